"""A game told as it went, with who suspected whom.

Private beliefs are shown for any bot whose memory has `suspicion`, a weight for each seat, or
`belief`, a weight for each location.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from sim.game import FINISHED, Step
from sim.spyfall.options import UNHEARD, VAGUE, Rules
from sim.spyfall.play import ANSWER_SLOT, QUESTION_SLOT
from sim.spyfall.rounds import spy_wins
from sim.spyfall.sheets import SUITS
from sim.spyfall.state import NO, Ending, Phase
from sim.spyfall.tables import ENDINGS

FIT_WORDS = ("no fit", "a stretch", "fits", "fits well")
INDENT = " " * 7


def narrate(steps: list[Step], rules: Rules, names: list[str]) -> Iterator[str]:
    yield f"At the table: {', '.join(names)}."
    yield "Square brackets hold what players privately believe, and how sure they are."
    for (_, spy), of_round in groupby(steps, lambda step: (step.before.round, step.before.spy)):
        yield ""
        yield from _Teller(rules, spy).tell(list(of_round))


class _Teller:
    """Tells one round."""

    def __init__(self, rules: Rules, spy: int) -> None:
        self.rules, self.seats = rules, range(rules.players)
        self.names = [f"Seat {seat + 1}" for seat in self.seats]
        self.spy = spy
        self.names[spy] += " (spy)"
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
            f"Seat {state.dealer + 1} deals, and Seat {self.spy + 1} is the spy."
        )
        cast = (f"{names[s]}: {roles[state.players[s].role]}" for s in self.seats if s != state.spy)
        yield f"{INDENT}Roles. {'; '.join(cast)}."

    def _step(self, step: Step) -> Iterator[str]:
        state, name = step.before, self.names[step.seat]
        minutes, seconds = divmod(state.seconds_left, 60)
        clock = f"{minutes:2}:{seconds:02}  "
        match state.phase:
            case Phase.ASK:
                yield from self._beliefs(only_if_changed=True)
            case Phase.QUESTION:
                yield f"{clock}{name} asks {self.names[state.answerer]} {self._about(step)}."
                yield from self._misjudgements(step, QUESTION_SLOT)
            case Phase.ANSWER:
                yield f"{INDENT}{name} answers {self._about(step)}."
                yield from self._misjudgements(step, ANSWER_SLOT)
                if step.after and not step.after.seconds_left:
                    yield " 0:00  Time is up."
            case Phase.ACCUSE:
                self.agreed = []
                yield from self._beliefs() if state.seconds_left else ()
                yield f"{clock}{name} accuses {self.names[step.action]}."
            case Phase.AGREE:
                yield from self._agreement(step)
            case Phase.GUESS:
                yield from self._beliefs()
                yield f"{clock}{name} owns up and guesses: {self.rules.locations[step.action]}."
            case Phase.DISCUSS | Phase.VOTE:
                self.named.append(f"{step.seat + 1} names {step.action + 1}")
                if len(self.named) == self.rules.players:
                    heading = "The vote" if state.phase == Phase.VOTE else "Discussion"
                    yield f"{INDENT}{heading}. Seat {', '.join(self.named)}."
                    self.named = []

    def _about(self, step: Step) -> str:
        if step.action == VAGUE:
            return "vaguely"
        state, topic = step.before, step.action
        fit = "a repeat" if state.used[topic] else FIT_WORDS[self.rules.fit[topic][state.location]]
        return f'about "{self.rules.topics[topic]}" ({fit})'

    def _misjudgements(self, step: Step, slot: int) -> Iterator[str]:
        """Only those that make a good remark sound wrong to an agent: they explain suspicions."""
        state, fit = step.before, self.rules.fit
        if not step.after or state.used[step.action] or fit[step.action][state.location] < SUITS:
            return
        for seat in self.seats:
            taken = step.after.players[seat].heard[slot].topic
            if seat != self.spy and taken != UNHEARD and fit[taken][state.location] < SUITS:
                yield (
                    f'{INDENT}  [{self.names[seat]} takes it for "{self.rules.topics[taken]}" '
                    f"({FIT_WORDS[fit[taken][state.location]]})]"
                )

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

    def _beliefs(self, only_if_changed: bool = False) -> Iterator[str]:
        leads = {seat: lead for seat in self.seats if (lead := self._lead_of(seat))}
        leanings = {seat: lead[0] for seat, lead in leads.items()}
        if not leads or (only_if_changed and leanings.items() <= self.leanings.items()):
            return
        self.leanings, guess, told = leanings, leads.pop(self.spy, None), []
        for suspect in sorted({lead[0] for lead in leads.values()}):
            sure = {seat + 1: lead[1] for seat, lead in leads.items() if lead[0] == suspect}
            seats, chances = (
                ", ".join(map(str, sure)),
                ", ".join(f"{it:.0%}" for it in sure.values()),
            )
            who = f"Seats {seats} suspect" if len(sure) > 1 else f"Seat {seats} suspects"
            told.append(f"{who} Seat {suspect + 1} ({chances})")
        if guess:
            told.append(f"the spy leans to {self.rules.locations[guess[0]]} ({guess[1]:.0%})")
        yield f"{INDENT}  [{'; '.join(told)}]"

    def _lead_of(self, seat: int) -> tuple[int, float] | None:
        if seat == self.spy:
            return _lead(self.memories.get(seat), "belief", self.rules.location_count)
        return _lead(self.memories.get(seat), "suspicion", self.rules.players)

    def _reveal(self, state: Any) -> Iterator[str]:
        ended = state.last_round
        ending = Ending(ended.ending).name.lower()
        winner = "The spy wins" if spy_wins(ended.ending) else "The agents win"
        yield f"{INDENT}{winner}: {ENDINGS[ending]} ({ending})."
        totals = (f"Seat {s + 1} has {state.scores[s]} (+{ended.points[s]})" for s in self.seats)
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
