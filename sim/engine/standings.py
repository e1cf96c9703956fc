"""Who leads and who trails after each round: a seat, or a side if the game is won by sides."""

from collections.abc import Callable
from typing import Annotated, Any

from sim.declared.sides import MOST_SIDES
from sim.engine.kernel import kernel
from sim.engine.records import Int8, Record
from sim.engine.winning import side_kernel
from sim.game import PLAYING, Game

ROUNDS_TRACKED = 1024
NOBODY = -1


class Standings(Record):
    leaders: Annotated[list[Int8], ROUNDS_TRACKED]  # after each round
    lasts: Annotated[list[Int8], ROUNDS_TRACKED]
    side_scores: Annotated[list[int], MOST_SIDES]


def _seat_ranking(game: Game) -> Callable[..., tuple[int, int]]:
    score = game.score

    @kernel
    def sole_best(state: Any, rules: Any, sign: int) -> int:
        best_seat, best = 0, sign * score(state, rules, 0)
        for seat in range(1, rules.players):
            standing = sign * score(state, rules, seat)
            if standing >= best:
                best_seat, best = (seat if standing > best else NOBODY), standing
        return best_seat

    @kernel
    def first_and_last(state: Any, rules: Any, sign: int, standings: Standings) -> tuple[int, int]:
        return sole_best(state, rules, sign), sole_best(state, rules, -sign)

    return first_and_last


@kernel
def _sole_best_side(scores: list[int], present: int, sign: int) -> int:
    best_side, best, side, is_first = NOBODY, 0, 0, True
    while present >> side:
        if present >> side & 1 and (is_first or sign * scores[side] >= best):
            is_ahead = is_first or sign * scores[side] > best
            best_side, best, is_first = (side if is_ahead else NOBODY), sign * scores[side], False
        side += 1
    return best_side


def _side_ranking(game: Game) -> Callable[..., tuple[int, int]]:
    score, side_of = game.score, side_kernel(game)

    @kernel
    def first_and_last(state: Any, rules: Any, sign: int, standings: Standings) -> tuple[int, int]:
        """A side stands where its best seat does."""
        scores, present = standings.side_scores, 0
        for seat in range(rules.players):
            side, standing = side_of(state, rules, seat), sign * score(state, rules, seat)
            scores[side] = max(scores[side], standing) if present >> side & 1 else standing
            present |= 1 << side
        return _sole_best_side(scores, present, 1), _sole_best_side(scores, present, -1)

    return first_and_last


def standings_kernel(game: Game) -> Callable[..., None]:
    """A kernel that notes the standings once the round `ended` is over."""
    first_and_last = _side_ranking(game) if game.is_won_by_sides else _seat_ranking(game)

    @kernel
    def note_standings(state: Any, rules: Any, ended: int, sign: int, standings: Standings) -> None:
        leader, last = first_and_last(state, rules, sign, standings)
        following = state.round + (state.outcome != PLAYING)
        for index in range(max(ended - 1, 0), min(following - 1, ROUNDS_TRACKED)):
            standings.leaders[index], standings.lasts[index] = leader, last

    return note_standings


@kernel
def note_lead(standings: Standings, result: Any) -> None:
    """Count the changes of sole leader, and see who led and trailed halfway."""
    rounds = min(result.rounds, ROUNDS_TRACKED)
    leader, changes = NOBODY, 0
    for ended in range(rounds):
        if standings.leaders[ended] != NOBODY:
            changes += leader != NOBODY and standings.leaders[ended] != leader
            leader = standings.leaders[ended]
    result.lead_changes = changes
    halfway = min(result.rounds // 2, rounds) - 1
    result.halfway_leader = standings.leaders[halfway] if halfway >= 0 else NOBODY
    result.halfway_last = standings.lasts[halfway] if halfway >= 0 else NOBODY
