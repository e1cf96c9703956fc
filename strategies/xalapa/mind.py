"""What every solver with a clock shares: counting steps, holding the best so far, and calling.

A solver is asked twice a day: when it would call, and then what it held when its time ran out. If
the sand cut it short, it thinks the same thoughts again and stops sooner.
"""

from enum import IntEnum

from sim.engine import Record, Stream, copy, fresh_key, kernel, option, seed, uniform
from sim.engine.bits import count_bits
from sim.xalapa.puzzle import MOST_CHALLENGES, Puzzle, failures, gap, penalty_for
from sim.xalapa.state import NEVER, Phase, View
from strategies.xalapa.bidding import Bids


class Call(IntEnum):
    AT_ONCE = 0  # on an empty board
    SOLVED = 1  # as soon as it believes every challenge met
    POLISHED = 2  # when it believes so, and has found nothing better for `patience` steps
    NEVER = 3


class Thinking(Bids):
    budget: int = option(1_000_000, "The most steps that it spends on a puzzle.", low=0)
    call: int = option("polished", 'When it calls "done".', choices=Call, mark="model", tuned=True)
    patience: int = option(
        15,
        "The steps that it spends on bettering a solution before it calls.",
        low=0,
        mark="model",
        tuned=(0, 240),
    )
    slip: float = option(
        0.0,
        "The chance that it overlooks a challenge all day.",
        low=0,
        high=1,
        mark="model",
        assumed=(0.005, 0.1),
    )


class Mind(Record):
    puzzle: Puzzle  # with the penalties that it plays for
    heeded: int  # the challenges that it has not overlooked, as bits
    key: int  # of today's thoughts
    rng: Stream
    head_start: int  # the placement that it found while bidding

    steps: int
    last_step: int
    patience: int  # NEVER, if it will not call
    seen_failures: int  # of the placement last looked at

    held: int  # its best placement so far
    held_since: int
    held_penalty: int
    held_failures: int  # as far as it knows


@kernel(inline=False)
def must_think(mind: Mind, view: View, params: Thinking, rng: Stream) -> bool:
    """Whether this decision needs a search. If so, the mind is made ready for one."""
    if view.phase == Phase.CHECK or (view.phase == Phase.PLACE and mind.held_since <= view.steps):
        return False
    if view.phase != Phase.PLACE:
        read_puzzle(mind, view, params, rng)
    seed(mind.rng, mind.key)
    mind.last_step = min(view.steps, params.budget)
    mind.patience = 0 if params.call == Call.SOLVED else params.patience
    if view.phase == Phase.BID or params.call == Call.NEVER:
        mind.patience = NEVER
    elif params.call == Call.AT_ONCE:
        mind.last_step = 0
    # It begins with what it found while bidding, which takes a step a stone to put down.
    stones = mind.head_start if count_bits(mind.head_start) <= mind.last_step else 0
    mind.steps = count_bits(stones)
    hold(mind, stones, failures(mind.puzzle, stones) & mind.heeded)
    return view.puzzle.count > 0


@kernel
def read_puzzle(mind: Mind, view: View, params: Thinking, rng: Stream) -> None:
    has_looked = view.bids[view.seat] > 0
    mind.head_start = mind.held if has_looked else 0
    mind.key = fresh_key(rng)
    if not has_looked:
        mind.heeded = 0
        for index in range(MOST_CHALLENGES):
            if uniform(rng) >= params.slip:
                mind.heeded |= 1 << index
    copy(mind.puzzle, view.puzzle)
    for index in range(view.puzzle.count):
        challenge = mind.puzzle.challenges[index]
        if view.phase == Phase.BID:  # a long run from the left matters more than all beyond it
            challenge.penalty = 1 << (MOST_CHALLENGES - index)
        if challenge.penalty == 0:
            mind.heeded &= ~(1 << index)


@kernel
def hold(mind: Mind, stones: int, failed: int) -> None:
    mind.held, mind.held_since, mind.held_failures = stones, mind.steps, failed
    mind.held_penalty = penalty_for(mind.puzzle, stones, failed)


@kernel
def call_step(mind: Mind) -> int:
    """The step after which it calls if it finds nothing better, or NEVER."""
    if mind.held_failures or mind.patience == NEVER:
        return NEVER
    # Where stones are free, one solution is as good as another.
    return mind.held_since + (mind.patience if mind.puzzle.stone_penalty else 0)


@kernel
def has_time(mind: Mind) -> bool:
    return mind.steps < min(mind.last_step, call_step(mind))


@kernel
def look_at(mind: Mind, stones: int, has_pattern: bool = True) -> int:
    """Spend a step on a placement, and hold it if it is the best yet. Gives the sum of its gaps."""
    puzzle, distance = mind.puzzle, 0
    failed = 0 if has_pattern else mind.heeded & 1
    for index in range(1, puzzle.count):
        size = gap(puzzle, index, stones) * (mind.heeded >> index & 1)
        failed |= (size > 0) << index
        distance += size
    mind.seen_failures = failed
    if has_time(mind):
        mind.steps += 1
        if penalty_for(puzzle, stones, failed) < mind.held_penalty:
            hold(mind, stones, failed)
    return distance
