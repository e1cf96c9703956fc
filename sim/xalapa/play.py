"""The course of a game.

Each day sets the same challenges for all. Everyone places stones on their own board until the sand
runs out, then takes a penalty for each stone and each failed challenge. The lowest total wins.

In Atlacoya, players first bid how many challenges they will meet from the left, and win or lose
the bid's points. A mistake tile excuses one failure. The highest total wins.
"""

from sim.engine import Legal, clear, kernel, offer
from sim.engine.bits import bit, count_bits, lowest_bit
from sim.game import FINISHED
from sim.xalapa.dealing import hand_out_boards, lay_out, pose, shuffle_decks
from sim.xalapa.puzzle import failures, is_placement, penalty_for
from sim.xalapa.rules import Bidding, Rules, Terms, Variant
from sim.xalapa.solo import add_best_day, best_total
from sim.xalapa.state import (
    COVER,
    NEVER,
    TAKE_MINUS,
    TAKE_PLUS,
    Effort,
    Phase,
    State,
    View,
    is_call,
)
from sim.xalapa.tables import note_day
from sim.xalapa.timer import run_timer, steps_in


@kernel
def sit(state: State, rules: Rules, seat: int, terms: Terms) -> None:
    player = state.seats[seat]
    player.speed, player.board, player.side = terms.speed, terms.board_index, terms.side_index


@kernel
def start(state: State, rules: Rules, deal: int) -> None:
    hand_out_boards(state, rules, deal)
    shuffle_decks(state, rules, deal)
    if rules.variant == Variant.ATLACOYA:
        for seat in range(rules.players):
            state.seats[seat].score = rules.start_points
            state.seats[seat].tiles = rules.mistake_tiles
    begin_day(state, rules)


@kernel(inline=False)
def begin_day(state: State, rules: Rules) -> None:
    lay_out(state, rules)
    for seat in range(rules.players):
        clear(state.seats[seat].today)
    state.phase = Phase.BID if rules.variant == Variant.ATLACOYA else Phase.THINK
    state.seat = 0


@kernel
def legal(state: State, rules: Rules, legal: Legal) -> None:
    """Bids and Atlacoya's choices are listed. Placements and calls are left to `allows`."""
    if state.phase == Phase.BID:
        for bid in range(rules.challenge_count + 1):
            if rules.may_bid[bid]:
                offer(legal, bid)
    elif state.phase == Phase.CHECK:
        player = state.seats[state.seat]
        if player.today.covered == player.today.failed:
            offer(legal, TAKE_PLUS)
        elif count_bits(player.today.covered) < player.tiles:
            offer(legal, COVER)
        offer(legal, TAKE_MINUS)


@kernel
def allows(state: State, rules: Rules, action: int) -> bool:
    if is_call(action):
        return state.phase == Phase.THINK
    return is_placement(rules.sides[state.seats[state.seat].side], rules.stones, action)


@kernel
def apply(state: State, rules: Rules, action: int) -> None:
    today = state.seats[state.seat].today
    if state.phase == Phase.BID:
        today.bid = action
    elif state.phase == Phase.CHECK:
        settle(today, rules, action)
    elif is_call(action):
        today.call = ~action
    else:
        today.stones, today.has_placed = action, True
        if state.phase == Phase.THINK:
            today.call = NEVER
    if state.phase != Phase.CHECK or today.is_settled:
        move_on(state, rules)


@kernel
def settle(today: Effort, rules: Rules, choice: int) -> None:
    """Cover the leftmost open failure, or end the day. Only the plus points cost the tiles."""
    if choice == COVER:
        today.covered |= bit(lowest_bit(today.failed & ~today.covered))
    elif choice == TAKE_PLUS:
        today.points, today.tiles_spent = rules.plus[today.bid], count_bits(today.covered)
    else:
        today.points = -rules.minus[today.bid]
    today.is_settled = choice != COVER


@kernel
def move_on(state: State, rules: Rules) -> None:
    """Go to the next seat with something to decide, through the phases and on to the next day."""
    while True:
        state.seat += 1
        if state.seat == rules.players:
            state.seat = 0
            if state.phase == Phase.THINK:
                run_timer(state, rules)
            elif state.phase == Phase.PLACE:
                check_placements(state, rules)
            if state.phase == (Phase.CHECK if rules.variant == Variant.ATLACOYA else Phase.PLACE):
                end_day(state, rules)
                return
            state.phase += 1
        if state.phase != Phase.PLACE or not state.seats[state.seat].today.has_placed:
            return


@kernel
def check_placements(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        today = state.seats[seat].today
        pose(state.puzzle, state, rules, seat)
        today.failed = failures(state.puzzle, today.stones)
        if rules.variant == Variant.BASIC:
            today.points = penalty_for(state.puzzle, today.stones, today.failed)


@kernel
def end_day(state: State, rules: Rules) -> None:
    for seat in range(rules.players):
        player = state.seats[seat]
        player.score += player.today.points
        player.tiles -= player.today.tiles_spent
    if rules.players == 1:
        add_best_day(state, rules)
    note_day(state, rules)
    if state.round == rules.days:
        state.outcome = FINISHED
    else:
        state.round += 1
        begin_day(state, rules)


@kernel
def observe(state: State, rules: Rules, seat: int, view: View) -> None:
    player = state.seats[seat]
    view.seat, view.day, view.phase = seat, state.round, state.phase
    view.failed, view.covered = player.today.failed, player.today.covered
    for other in range(rules.players):
        view.scores[other], view.tiles[other] = state.seats[other].score, state.seats[other].tiles
        view.bids[other] = 0 if state.phase == Phase.BID else state.seats[other].today.bid
    pose(view.puzzle, state, rules, seat)
    if state.phase == Phase.THINK:
        view.steps = steps_in(float(rules.day_seconds), player)
    elif state.phase != Phase.BID:
        view.steps = player.today.steps
    elif rules.bid == Bidding.SEEN:
        view.steps = steps_in(float(rules.look_seconds), player)
    else:
        view.steps = view.puzzle.count = 0
        clear(view.puzzle.pattern)
        clear(view.puzzle.challenges)


@kernel
def score(state: State, rules: Rules, seat: int) -> int:
    return state.seats[seat].score


@kernel
def wins(state: State, rules: Rules, seat: int) -> bool:
    player = state.seats[seat]
    if rules.players == 1:
        return abs(player.score - best_total(state, rules)) <= rules.solo_margin
    for other in range(rules.players):
        rival = state.seats[other]
        if rules.variant == Variant.BASIC:
            if rival.score < player.score:
                return False
        elif (rival.score, rival.tiles) > (player.score, player.tiles):
            return False
    return True
