"""Learning from played games: an actor and a critic, who share the network's layers.

Gradients are summed as whole numbers, which gives the same sum however the games were shared out
among threads.
"""

from typing import Annotated, Any

from sim.engine import Float32, Int8, Int16, Int32, Record, clear, copy, kernel
from sim.engine.bits import lowest_bit, without_lowest_bit
from sim.game import MOST_PLAYERS
from sim.learning.lanes import (
    WIDTH,
    add,
    add_scaled,
    dot,
    exchange,
    keep_where_positive,
    positives,
    word_at,
)
from sim.learning.network import (
    BLANK,
    CONSTANT,
    FIRST_UNIT_ROW,
    GAP_BITS,
    HIDDEN_ONE,
    MOST_ROWS,
    ONE,
    RISE_BITS,
    VALUE_ROW,
    Change,
    Network,
    Option,
    Thought,
    Vector,
    cut_off,
)

MOST_DECISIONS = 1 << 18  # between two lessons
MOST_ITEMS = 1 << 24  # their changes, or their options
FINE = 1 << 14  # a gradient's units in 1
COUNTER, COUNTED = CONSTANT, 1  # that unit's gradient is free to count how often each row is picked
RESTRAINT = 2e-5  # pulls each unit, and the mean of the logits, towards zero
LEAST_PUSH = 1 / FINE

Sums = Annotated[list[Int32], WIDTH]
Reals = Annotated[list[Float32], WIDTH]


class Decision(Record):
    total: Vector
    hidden: Vector
    game: Int32
    seat: Int8
    chosen: Int16
    total_odds: Int32
    first_change: Int32
    change_count: Int32
    first_option: Int32
    option_count: Int32


class Diary(Record):
    """The decisions of some games, in the order that they were made."""

    # The addresses of the loop's game number and seat: for crediting results, never for deciding.
    game_at: int
    seat_at: int
    noise: float  # the share of decisions that are made at random, to meet what others might do
    decision_count: int
    change_count: int
    option_count: int
    decisions: Annotated[list[Decision], MOST_DECISIONS]
    changes: Annotated[list[Change], MOST_ITEMS]
    options: Annotated[list[Option], MOST_ITEMS]


class Lesson(Record):
    """How to learn at this point of the training."""

    trust: float  # λ: how far a decision is judged by what followed, and not by the critic
    entropy: float  # the reward for keeping choices open
    critic: float  # the weight of the critic's errors
    urge: float  # the reward for trying a new action, however poor it has seemed so far
    novelty: Annotated[list[Float32], MOST_ROWS]  # of each action's row


class Trail(Record):
    """What the rest of a game says about one seat's earlier decisions."""

    value: float  # at its next decision, or its reward
    advantage: float


class Tally(Record):
    """What one thread has drawn from its games."""

    gradient: Annotated[list[Sums], MOST_ROWS]
    push: Reals  # on the hidden layer
    push_back: Reals  # on the first
    whole_push: Sums
    nothing: Sums
    first_layer: Vector
    # By seat, those of its later decisions: a row stays in the sum until it is exchanged.
    later_pushes: Annotated[list[Sums], MOST_PLAYERS]
    trails: Annotated[list[Trail], MOST_PLAYERS]
    lowest: Annotated[list[Int16], MOST_ROWS]  # the level that each input reached
    highest: Annotated[list[Int16], MOST_ROWS]
    met_unknown: bool  # an action that has no row


@kernel
def note(diary: Diary, thought: Thought, options: int, chosen: int) -> None:
    items = max(diary.change_count + thought.change_count, diary.option_count + options)
    if diary.decision_count == MOST_DECISIONS or items > MOST_ITEMS:
        raise MemoryError
    decision = diary.decisions[diary.decision_count]
    diary.decision_count += 1
    copy(decision.total, thought.total)
    copy(decision.hidden, thought.hidden)
    decision.game, decision.seat = word_at(diary.game_at), word_at(diary.seat_at)
    decision.chosen, decision.total_odds = chosen, thought.total_odds
    decision.first_change, decision.change_count = diary.change_count, thought.change_count
    decision.first_option, decision.option_count = diary.option_count, options
    diary.change_count += thought.change_count
    diary.option_count += options
    changes = diary.changes[decision.first_change : diary.change_count]
    copy(changes, thought.changes[: thought.change_count])
    copy(diary.options[decision.first_option : diary.option_count], thought.options[:options])


@kernel
def push_output(network: Network, tally: Tally, decision: Decision, row: int, push: float) -> None:
    """Ask for more, or less, of one row times the hidden layer."""
    add_scaled(tally.gradient[row], decision.hidden, push * (FINE / HIDDEN_ONE))
    add_scaled(tally.push, network.rows[row], push * (FINE / ONE))


@kernel
def push_option(
    network: Network, tally: Tally, decision: Decision, option: Option, push: float
) -> None:
    push_output(network, tally, decision, option.row, push)
    if option.rise:
        dearer = option.rise / (1 << RISE_BITS)
        push_output(network, tally, decision, option.price_row, push * dearer)


@kernel
def push_logits(
    network: Network,
    tally: Tally,
    lesson: Lesson,
    decision: Decision,
    options: Any,
    advantage: float,
) -> None:
    mean_logit, novelty, per_odd = 0.0, 0.0, 1 / decision.total_odds
    for index in range(decision.option_count):
        option = options[decision.first_option + index]
        mean_logit += option.odds * per_odd * option.logit
        novelty += lesson.novelty[option.row]
    urge, given = lesson.urge / decision.option_count, 0.0
    for index in range(decision.option_count):
        option = options[decision.first_option + index]
        chance, surprise = option.odds * per_odd, (mean_logit - option.logit) / (1 << GAP_BITS)
        push = chance * (lesson.entropy * surprise - advantage)
        push += urge * (lesson.novelty[option.row] - novelty * chance)
        if option.row == BLANK:
            tally.met_unknown = True
        elif index != decision.chosen and abs(push) > LEAST_PUSH:
            push_option(network, tally, decision, option, push)
            given += push
    # The pushes add up to nothing. The least error there would move all the logits together, which
    # no game would ever oppose, until they overflowed.
    chosen = options[decision.first_option + decision.chosen]
    if chosen.row != BLANK:
        level = mean_logit / (1 << GAP_BITS)
        push_option(network, tally, decision, chosen, -given - RESTRAINT * level)


@kernel
def push_layers(network: Network, tally: Tally, decision: Decision) -> None:
    """Pass the push on the hidden layer back, to the units' rows and to the sum."""
    add_scaled(tally.push, decision.hidden, -RESTRAINT * FINE / HIDDEN_ONE)
    keep_where_positive(tally.push, tally.push, decision.hidden)
    tally.push[CONSTANT] = 0
    cut_off(tally.first_layer, decision.total)
    keep_where_positive(tally.push_back, tally.push, tally.first_layer)
    units = positives(tally.first_layer)
    while units:
        unit, units = lowest_bit(units), without_lowest_bit(units)
        row = FIRST_UNIT_ROW + unit
        add_scaled(tally.gradient[row], tally.push, tally.first_layer[unit] * (1 / HIDDEN_ONE))
        tally.push_back[unit] += dot(tally.push, network.rows[row]) * (1 / ONE)
    add_scaled(tally.push_back, decision.total, -RESTRAINT * FINE / HIDDEN_ONE)
    clear(tally.push)


@kernel
def push_inputs(tally: Tally, decision: Decision, diary: Diary) -> None:
    later_pushes = tally.later_pushes[decision.seat]
    clear(tally.whole_push)
    add(tally.whole_push, tally.push_back)
    tally.whole_push[COUNTER] = COUNTED
    add(later_pushes, tally.whole_push)
    for index in range(decision.first_option, decision.first_option + decision.option_count):
        add(tally.gradient[diary.options[index].offer_row], tally.whole_push)
    for index in range(decision.first_change, decision.first_change + decision.change_count):
        change = diary.changes[index]
        add(tally.gradient[change.new_row], later_pushes)
        exchange(tally.gradient[change.old_row], later_pushes, tally.nothing)
        tally.lowest[change.input] = min(tally.lowest[change.input], change.level)
        tally.highest[change.input] = max(tally.highest[change.input], change.level)


@kernel
def own_share(diary: Diary, decision: Decision) -> float:
    """How likely the choice was by the network alone, beside how likely it was with the noise."""
    chance = diary.options[decision.first_option + decision.chosen].odds / decision.total_odds
    return chance and chance / ((1 - diary.noise) * chance + diary.noise / decision.option_count)


def review(network: Network, diary: Diary, lesson: Lesson, rewards: Any, tally: Tally) -> None:
    """Go back through the diary, and add what each decision teaches to the tally."""
    game = -1
    for index in range(diary.decision_count - 1, -1, -1):
        decision = diary.decisions[index]
        if decision.game != game:
            game = decision.game
            for seat in range(network.players):
                clear(tally.trails[seat])
                clear(tally.later_pushes[seat])
                tally.trails[seat].value = rewards[game, seat]
        trail = tally.trails[decision.seat]
        value = dot(decision.hidden, network.rows[VALUE_ROW]) / (ONE * HIDDEN_ONE)
        gain = trail.value - value + lesson.trust * trail.advantage
        trail.advantage = gain * own_share(diary, decision)
        trail.value = value
        push_output(network, tally, decision, VALUE_ROW, lesson.critic * trail.advantage)
        push_logits(network, tally, lesson, decision, diary.options, trail.advantage)
        push_layers(network, tally, decision)
        push_inputs(tally, decision, diary)
