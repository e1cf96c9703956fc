"""rebalance: find a few changes that mend an audit's firm findings, and write them into copies."""

from pathlib import Path
from typing import Literal

from evenhand._commands.playing import Changes, PathLike, open_study
from evenhand._commands.rebalance import folder
from evenhand._commands.rebalance.audits import Audits
from evenhand._commands.rebalance.character import Character
from evenhand._commands.rebalance.draft import Draft, firm
from evenhand._commands.rebalance.freedom import Freedom
from evenhand._commands.rebalance.levers import Levers
from evenhand._commands.rebalance.prices import reprice
from evenhand._commands.rebalance.result import Rebalanced, result_of
from reports.any_game.components.prices.question import KEY
from reports.audit.results import Results
from reports.words.phrases import counted
from sim.given import as_path
from sim.runner.coordinator import Machines, compile_plan, resumable
from sim.runner.forecast import Forecast
from sim.runner.progress import tell
from sim.store.writer import locked
from sim.study import Study, StudyLike, load_study
from sim.study.cell import digest_of
from sim.study.rewrite import STUDY, rewrite_study

__all__ = ["Rebalanced", "Rebalancer", "rebalance"]

MOST_ROUNDS = 3  # of measuring the prices again, before the levers
MOST_ATTEMPTS = 2  # at the confirming audit


def rebalance(
    study: StudyLike,
    out: PathLike,
    *,
    effort: Literal["quick", "normal", "thorough"] = "quick",
    games: int | None = None,
    seed: int | None = None,
    set: Changes | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Rebalanced:
    """Mend a game's firm findings with a few changes: prices first, and then its declared levers.

    It writes study.toml, edited copies of the sheets and report.html in `out`, and never touches
    the originals. The same call goes on where it was stopped.
    """
    opened = open_study(study, set, seed=seed)
    return Rebalancer(opened, out, effort, games, Machines(jobs, scheduler)).run()


class Rebalancer:
    def __init__(
        self, study: Study, out: PathLike, effort: str, games: int | None, machines: Machines
    ) -> None:
        self.study, self.out, self.machines = study, as_path(out), machines
        self.audits = Audits(study, effort, games, self.out, machines)
        design = self.audits.first.design
        self.freedom, self.draft = Freedom.of(study, design.cell), Draft(design.cell)
        self.character = Character(self.audits)
        tables = [study.settings.get(name) for name in ("audit", "rebalance")]
        self.request = digest_of([design.cell.digest, design.games, tables])
        folder.refuse_other_use(self.out, self.request)

    def forecast(self) -> Forecast:
        """Of the first audit."""
        return self.audits.first.forecast(self.machines)

    def run(self) -> Rebalanced:
        compile_plan(self.audits.first.design.plain())
        with resumable(self.out), locked(self.out):
            if not (self.out / folder.MARKER).exists():
                folder.mark(self.out, self.request)
            tell("Auditing the game as it stands.")
            before = self.audits.before()
            self._mend_prices(before)
            Levers(self.audits, self.draft, self.freedom, self.character).mend(before)
            files, after = self._confirm(before)
            return result_of(self.out, files, self.draft, before, after)

    def _mend_prices(self, results: Results) -> None:
        for turn in range(MOST_ROUNDS):
            if not self._reprices(results, is_first=not turn) or turn == MOST_ROUNDS - 1:
                return
            tell(f"Measuring the prices again, with {self._so_far}.")
            results = self.audits.between(self.draft.changes, KEY, turn)

    def _reprices(self, results: Results, *, is_first: bool = False) -> bool:
        earlier = self.draft.changes
        reprice(results, self.draft, self.freedom, self.character, is_first=is_first)
        return self.draft.changes != earlier

    def _confirm(self, before: Results) -> tuple[list[Path], Results]:
        """The audit is of the files as they are written. It may yet show a price to mend."""
        for attempt in range(1, MOST_ATTEMPTS + 1):
            files = rewrite_study(self.study, self.draft.changes, self.out).files
            folder.mark(self.out, self.request, files)
            if not self.draft.changes:
                return files, before
            tell(f"Auditing the game afresh, with {self._so_far}.")
            after = self.audits.after(load_study(self.out / STUDY), attempt)
            is_mispriced = any(it.question.key == KEY for it in firm(after))
            if attempt == MOST_ATTEMPTS or not (is_mispriced and self._reprices(after)):
                break
        return files, after

    @property
    def _so_far(self) -> str:
        return counted(len(self.draft.changes), "change")
