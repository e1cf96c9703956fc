"""Measuring, changing and adapting, until nothing more is gained."""

from dataclasses import dataclass

from evenhand._commands.rebalance.audits import Audits
from evenhand._commands.rebalance.character import Character
from evenhand._commands.rebalance.draft import Draft
from evenhand._commands.rebalance.freedom import Freedom
from evenhand._commands.rebalance.levers import Levers
from evenhand._commands.rebalance.prices import Prices
from reports.any_game.components.prices.question import KEY
from reports.audit.results import Results
from reports.words.phrases import counted
from sim.runner.progress import tell

MOST_AUDITS = 3  # after the first
MOST_ROUNDS = 2  # of measuring only the prices again, which is much quicker


@dataclass(frozen=True)
class Outcome:
    draft: Draft
    audits: list[Results]  # the first is of the original, and the last is of the draft

    @property
    def before(self) -> Results:
        return self.audits[0]

    @property
    def after(self) -> Results:
        return self.audits[-1]


class Mender:
    def __init__(self, audits: Audits, freedom: Freedom) -> None:
        self.audits, self.character = audits, Character(audits)
        self.draft = Draft(audits.first.design.cell)
        self.prices = Prices(self.draft, freedom, self.character)
        self.levers = Levers(audits, self.draft, freedom, self.character, self.prices)
        self._rounds = 0

    def outcome(self) -> Outcome:
        """The last draft that an audit has shown to keep the game's character."""
        tell("Auditing the game as it stands.")
        audits = [self.audits.before()]
        confirmed, tried = Outcome(self.draft.without(), [*audits]), [self.draft.changes]
        for number in range(1, MOST_AUDITS + 1):
            if confirmed.after is audits[-1]:
                self._mend_prices(audits[-1])
                self.levers.mend(audits[-1])
            else:
                self.character.take_back(self.draft)
            if self.draft.changes in tried:
                break
            tried.append(self.draft.changes)
            tell(f"Auditing afresh ({number} of at most {MOST_AUDITS}), with {self._so_far}.")
            audits.append(self.audits.after(self.draft.changes, number))
            if self.character.is_kept(audits[0], audits[-1]):
                confirmed = Outcome(self.draft.without(), [*audits])
        return confirmed

    def _mend_prices(self, results: Results) -> None:
        while self.prices.mend(results) and self._rounds < MOST_ROUNDS:
            self._rounds += 1
            tell(f"Measuring the prices again, with {self._so_far}.")
            results = self.audits.between(self.draft.changes, KEY, self._rounds)

    @property
    def _so_far(self) -> str:
        return counted(len(self.draft.changes), "change")
