"""Tic-tac-toe, as a user would write a compiled game. Perfect play is a draw.

An action is a square:  0 1 2
                        3 4 5
                        6 7 8
"""

import functools
from typing import Annotated

import evenhand as eh

SQUARES = 9
EMPTY = 0  # a square that is taken holds its owner's seat + 1
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))
Board = Annotated[list[int], SQUARES]


class State(eh.BaseState):
    board: Board
    taken: int
    winner: int  # its seat + 1, or 0


class View(eh.Record):
    seat: int
    board: Board


@eh.kernel
def has_line(board, mark):
    for a, b, c in LINES:
        if board[a] == mark and board[b] == mark and board[c] == mark:
            return True
    return False


@eh.kernel
def start(state, rules, deal):
    pass


@eh.kernel
def legal(state, rules, legal):
    for square in range(SQUARES):
        if state.board[square] == EMPTY:
            eh.offer(legal, square)


@eh.kernel
def apply(state, rules, action):
    mark = state.seat + 1
    state.board[action] = mark
    state.taken += 1
    if has_line(state.board, mark):
        state.winner = mark
    if state.winner or state.taken == SQUARES:
        state.outcome = eh.FINISHED
    else:
        state.seat, state.round = state.taken % 2, state.taken // 2 + 1


@eh.kernel
def observe(state, rules, seat, view):
    view.seat = seat
    eh.copy(view.board, state.board)


@eh.kernel
def score(state, rules, seat):
    return 1 if state.winner == seat + 1 else 0


@eh.kernel
def imagine(view, rules, rng, state):
    eh.copy(state.board, view.board)
    for square in range(SQUARES):
        state.taken += view.board[square] != EMPTY
    state.seat, state.round = view.seat, state.taken // 2 + 1


@eh.kernel
def number_of(board):
    """The board, read as a number in base 3."""
    number = 0
    for square in range(SQUARES):
        number = 3 * number + board[square]
    return number


@functools.cache
def best_squares():
    """By minimax: for each board's number, the best squares for the player to move, as bits."""
    best = [0] * 3**SQUARES

    @functools.cache
    def worth(board, mark):
        if has_line(board, 3 - mark):
            return -1
        after = {
            square: -worth((*board[:square], mark, *board[square + 1 :]), 3 - mark)
            for square in range(SQUARES)
            if board[square] == EMPTY
        }
        most = max(after.values(), default=0)
        best[number_of(board)] = sum(1 << square for square in after if after[square] == most)
        return most

    worth((EMPTY,) * SQUARES, 1)
    return best


class Book(eh.Record):
    best: Annotated[list[int], 3**SQUARES]

    def prepare(self, setup):
        self.best = list(best_squares())


@eh.kernel
def perfect(view, legal, rng, params: Book):
    """Never loses, and takes any win that can be forced. It picks at random among the best."""
    best, chosen, seen = params.best[number_of(view.board)], legal[0], 0
    for square in legal:
        if best >> square & 1:
            seen += 1
            if eh.below(rng, seen) == 0:
                chosen = square
    return chosen


GAME = eh.Game(
    name="tic_tac_toe", players=range(2, 3), state=State, view=View,
    start=start, legal=legal, apply=apply, observe=observe, score=score, imagine=imagine,
    strategies={"perfect": perfect},
)  # fmt: skip
