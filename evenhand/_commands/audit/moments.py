"""The move of an example game at which its finding shows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from reports.questions import Example
from sim.declared.decoding import decode
from sim.engine.match import Match
from sim.game import CAPPED, Step


@dataclass(frozen=True)
class Moment:
    step: int
    why: str


def moment_of(match: Match, example: Example, about: Sequence[str], winners: list[int]) -> Moment:
    """The most particular that can be found. Seats in `winners` count from 0."""
    return (
        _offer(match, example, about)
        or _round(match, example)
        or _stall(match)
        or _lead(match, winners, example.seat - 1)
        or Moment(len(match.steps) - 1, "The game ends here.")
    )


def scores_in(match: Match, state: Any) -> list[int]:
    return [match.game.score(state, match.rules, seat) for seat in range(match.rules.players)]


def _offer(match: Match, example: Example, about: Sequence[str]) -> Moment | None:
    """Where a component is first taken, or else first passed over."""
    takes = {name for kind in match.game.components for name in kind.taken_by}
    if len(about) != 1 or not takes:
        return None

    def has_it(step: Step, actions: Iterable[int]) -> bool:
        decoded = (decode(match.game, match.rules, action, step.view) for action in actions)
        return any(it and it.kind.name in takes and about[0] in it.words.values() for it in decoded)

    own = [(at, it) for at, it in enumerate(match.steps) if example.seat in (0, it.seat + 1)]
    for at, step in own:
        if has_it(step, [step.action]):
            return Moment(at, f"Seat {step.seat + 1} takes {about[0]} for the first time.")
    for at, step in own:
        if has_it(step, step.legal):
            return Moment(at, f"Seat {step.seat + 1} could take {about[0]} here, and never does.")
    return None


def _round(match: Match, example: Example) -> Moment | None:
    steps = [at for at, step in enumerate(match.steps) if step.before.round == example.round]
    if not example.round or not steps:
        return None
    return Moment(steps[-1], f"This is the {match.game.round_name} that shows the finding.")


def _stall(match: Match) -> Moment | None:
    if match.steps[-1].after.outcome != CAPPED:
        return None
    for at, step in reversed(list(enumerate(match.steps))):
        if scores_in(match, step.before) != scores_in(match, step.after):
            return Moment(at, "No score changes after this, and the game is stopped unfinished.")
    return Moment(len(match.steps) - 1, "The game is stopped here, unfinished.")


def _lead(match: Match, winners: list[int], seat: int) -> Moment | None:
    """Where a lone winner went ahead for good: of the example's seat, or else of everyone."""
    if len(winners) != 1 or match.rules.players == 1:
        return None
    (winner,), sign = winners, -1 if match.game.low_wins(match.rules) else 1
    rivals = [it for it in range(match.rules.players) if it != winner]
    told = f"Seat {winner + 1} takes the lead here, and keeps it to the end."
    if seat in rivals:
        rivals = [seat]
        told = f"Seat {seat + 1} falls behind the winner, seat {winner + 1}, and never catches up."

    def leads(state: Any) -> bool:
        scores = scores_in(match, state)
        return all(sign * scores[winner] > sign * scores[rival] for rival in rivals)

    if not leads(match.steps[-1].after):
        return None
    for at, step in reversed(list(enumerate(match.steps))):
        if not leads(step.before):
            return Moment(at, told)
    return Moment(0, f"Seat {winner + 1} is ahead from the start, and stays ahead.")
