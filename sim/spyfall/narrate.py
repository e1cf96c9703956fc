"""A game told as it went, with who suspected whom.

Private beliefs are shown for any bot whose memory has `suspicion`, a weight for each seat, or
`belief`, a weight for each location.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from sim.game import FINISHED, Step
from sim.spyfall.options import VAGUE, Rules
from sim.spyfall.rounds import spy_wins
from sim.spyfall.state import NO, Ending, Phase
from sim.spyfall.tables import ENDINGS

FIT_WORDS = ("no fit", "a stretch", "fits", "fits well")
INDENT = " " * 7


def narrate(steps: list[Step], rules: Rules, names: list[str]) -> Iterator[str]:
    yield f"At the table: {', '.join(names)}."
    for _, of_round in groupby(steps, lambda step: step.before.round):
        yield ""
        yield from _Teller(rules).tell(list(of_round))


class _Teller:
    """Tells one round."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.seats = rules, range(rules.players)
        self.names = [f"Seat {seat + 1}" for seat in self.seats]
        self.leanings: dict[int, int] = {}  # as last told
        self.memories: dict[int, Any] = {}
        self.agreed: list[int] = []
        self.named: list[str] = []

    def tell(self, steps: list[Step]) -> Iterator[str]:
        yield from self._deal(steps[0].before)
        for step in steps:
            self.memories[step.seat] = step.memory
            yield from self._step(step)
        end = steps[-1].after  # a game that failed is told as far as it went
        if end and (end.outcome == FINISHED or end.round != steps[0].before.round):
            yield from self._reveal(end)

    def _deal(self, state: Any) -> Iterator[str]:
        names, roles = self.names, self.rules.roles[state.location]
        yield (
            f"Round {state.round}: {self.rules.locations[state.location]}. "
            f"{names[state.dealer]} deals, and {names[state.spy]} is the spy."
        )
        cast = (f"{names[s]}: {roles[state.players[s].role]}" for s in self.seats if s != state.spy)
        yield f"{INDENT}Roles. {'; '.join(cast)}."

    def _step(self, step: Step) -> Iterator[str]:
        state, name = step.before, self.names[step.seat]
        minutes, seconds = divmod(state.seconds_left, 60)
        clock = f"{minutes:2}:{seconds:02}  "
        match state.phase:
            case Phase.ASK:
                yield from self._beliefs(state, only_if_changed=True)
            case Phase.QUESTION:
                yield f"{clock}{name} asks {self.names[state.answerer]} {self._about(step)}."
            case Phase.ANSWER:
                yield f"{INDENT}{name} answers {self._about(step)}."
                if step.after and not step.after.seconds_left:
                    yield " 0:00  Time is up."
            case Phase.ACCUSE:
                self.agreed = []
                yield from self._beliefs(state) if state.seconds_left else ()
                yield f"{clock}{name} accuses {self.names[step.action]}."
            case Phase.AGREE:
                yield from self._agreement(step)
            case Phase.GUESS:
                yield from self._beliefs(state)
                yield f"{clock}{name} owns up and guesses: {self.rules.locations[step.action]}."
            case Phase.DISCUSS | Phase.VOTE:
                self.named.append(f"{name} names {self.names[step.action]}")
                if len(self.named) == self.rules.players:
                    heading = "The vote" if state.phase == Phase.VOTE else "Discussion"
                    yield f"{INDENT}{heading}. {'; '.join(self.named)}."
                    self.named = []

    def _about(self, step: Step) -> str:
        if step.action == VAGUE:
            return "vaguely"
        state, topic = step.before, step.action
        fit = "a repeat" if state.used[topic] else FIT_WORDS[self.rules.fit[topic][state.location]]
        return f'about "{self.rules.topics[topic]}" ({fit})'

    def _agreement(self, step: Step) -> Iterator[str]:
        if step.action == NO:
            agreed = ", ".join(self.names[seat] for seat in self.agreed)
            so_far = f"Yes from {agreed}. " if agreed else ""
            barred = step.before.guess_barred and step.before.accusations_made == 1
            bar = " The spy may no longer guess." if barred and step.before.seconds_left else ""
            yield f"{INDENT}{so_far}{self.names[step.seat]} says no, and it fails.{bar}"
            return
        self.agreed.append(step.seat)
        if len(self.agreed) == self.rules.players - 2:
            yield f"{INDENT}All agree."

    def _beliefs(self, state: Any, only_if_changed: bool = False) -> Iterator[str]:
        leanings, told = {}, []
        for seat in self.seats:
            is_spy = seat == state.spy
            choices = self.rules.locations if is_spy else self.names
            weights = "belief" if is_spy else "suspicion"
            if lead := _lead(self.memories.get(seat), weights, len(choices)):
                leanings[seat] = lead[0]
                thinks = "the spy leans to" if is_spy else f"{self.names[seat]} suspects"
                told.append(f"{thinks} {choices[lead[0]]} ({lead[1]:.0%})")
        if told and not (only_if_changed and leanings.items() <= self.leanings.items()):
            yield f"{INDENT}  [{'; '.join(told)}]"
            self.leanings = leanings

    def _reveal(self, state: Any) -> Iterator[str]:
        ended = state.last_round
        ending = Ending(ended.ending).name.lower()
        winner = "The spy wins" if spy_wins(ended.ending) else "The agents win"
        yield f"{INDENT}{winner}: {ENDINGS[ending]} ({ending})."
        totals = (f"{self.names[s]} has {state.scores[s]} (+{ended.points[s]})" for s in self.seats)
        yield f"{INDENT}Scores. {'; '.join(totals)}."


def _lead(memory: Any, name: str, count: int) -> tuple[int, float] | None:
    """The index with most weight, and its share, if it is at least twice the average."""
    weights = memory.get(name) if isinstance(memory, dict) else getattr(memory, name, None)
    if not isinstance(weights, Sequence) or not all(isinstance(w, int | float) for w in weights):
        return None
    weights = list(weights[:count])
    if not weights or not 0 < 2 * sum(weights) <= count * max(weights):
        return None
    return weights.index(max(weights)), max(weights) / sum(weights)
