"""Handing out boards, and laying out each day's challenges."""

from sim.engine import copy, derive, kernel, seed
from sim.xalapa.decks import NOTHING, draw, pour
from sim.xalapa.puzzle import PATTERN, Puzzle
from sim.xalapa.rules import DECKS, PATTERN_DECK, Rules, Variant
from sim.xalapa.state import State

BOARD, SIDE, DECK = 0, 1, 2  # the purposes of a deal's keys


@kernel
def is_taken(state: State, rules: Rules, board: int) -> bool:
    for seat in range(rules.players):
        if state.seats[seat].board == board:
            return True
    return False


@kernel
def next_free_board(state: State, rules: Rules, deal: int) -> int:
    """Boards go out in the order of a hash of their names, so adding one disturbs few deals."""
    chosen, lowest = NOTHING, 0
    for board in range(rules.board_count):
        rank = derive(deal, BOARD, rules.boards[board].key >> 1)
        if (chosen == NOTHING or rank < lowest) and not is_taken(state, rules, board):
            chosen, lowest = board, rank
    return chosen


@kernel
def hand_out_boards(state: State, rules: Rules, deal: int) -> None:
    for seat in range(rules.players):
        player = state.seats[seat]
        if player.board == NOTHING:
            player.board = next_free_board(state, rules, deal)
        if player.side == NOTHING:
            entry = rules.boards[player.board]
            player.side = entry.first_side + derive(deal, SIDE, entry.key >> 1) % entry.sides


@kernel
def shuffle_decks(state: State, rules: Rules, deal: int) -> None:
    for deck in range(DECKS):
        copy(state.decks[deck].stock, rules.decks[deck])
        seed(state.decks[deck].rng, derive(deal, DECK, deck))


@kernel
def lay_out(state: State, rules: Rules) -> None:
    """Discard the last day's cards, then fill the places from left to right, top first."""
    for index in range(DECKS):
        pour(state.decks[index].in_play, state.decks[index].discards)
    state.layout.pattern = draw(state.decks[PATTERN_DECK], NOTHING)
    for index in range(rules.challenge_count):
        slot, challenge = rules.slots[index], state.layout.challenges[index]
        # In Atlacoya a failure costs a mistake tile, wherever it lies.
        challenge.penalty = 1 if rules.variant == Variant.ATLACOYA else slot.penalty
        if index == 0:
            challenge.top = challenge.bottom = PATTERN
        else:
            deck = state.decks[slot.deck]
            challenge.top = draw(deck, NOTHING) if slot.count == NOTHING else slot.count
            challenge.bottom = draw(deck, challenge.top)


@kernel(inline=False)
def pose(puzzle: Puzzle, state: State, rules: Rules, seat: int) -> None:
    """Write down a seat's puzzle for today. Once it has bid, only those challenges count."""
    player = state.seats[seat]
    copy(puzzle.board, rules.sides[player.side])
    copy(puzzle.pattern, rules.patterns[state.layout.pattern])
    copy(puzzle.challenges, state.layout.challenges)
    puzzle.count = player.today.bid if player.today.bid else rules.challenge_count
    puzzle.stones = rules.stones
    puzzle.stone_penalty = 0 if rules.variant == Variant.ATLACOYA else rules.stone_penalty
