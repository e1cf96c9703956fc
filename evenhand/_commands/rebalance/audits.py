"""The audits that `rebalance` plays, each in a folder of its own, so that any can be resumed."""

from dataclasses import dataclass
from pathlib import Path

from evenhand._commands.audit.auditor import Auditor, prepare
from evenhand._commands.audit.design import Design
from evenhand._commands.audit.examples import keep_examples
from evenhand._commands.playing import Changes, fresh_seed
from evenhand._commands.playtests.leading import led_alike
from evenhand._commands.rebalance.earlier import borrow_from_an_earlier_audit
from evenhand._commands.workspace import Workspace
from reports.audit.page import write_report
from reports.audit.results import Results
from sim.runner.coordinator import Machines
from sim.runner.reuse import folder_to_continue
from sim.study import Study

AUDITS = "audits"


@dataclass
class Audits:
    study: Study
    effort: str
    games: int | None
    out: Path
    machines: Machines

    def __post_init__(self) -> None:
        self.first = self._latest = self._auditor(self.study, "before")
        self.trials = Workspace(self.out / AUDITS / "trials", self.machines)

    def refuse_stale_games(self) -> None:
        """Each audit was chosen by those before it, so they stand or fall together."""
        code = self.first.design.plain().code
        runs = [(f"{AUDITS}/{pattern}", code) for pattern in ("*/*", "*/*/*")]
        folder_to_continue(self.out, runs, self.machines)

    def before(self) -> Results:
        borrow_from_an_earlier_audit(self.first, self.machines)
        return self._whole(self.first)

    def after(self, changes: Changes, number: int) -> Results:
        """On deals that nothing was chosen on, by players who adapt afresh."""
        self._latest = self._auditor(self._variant(changes, "after", number), f"after-{number}")
        self._latest.design.strong.start_from(self.first.design.strong)
        return self._whole(self._latest)

    def between(self, changes: Changes, only: str, number: int) -> Results:
        """One question, on fresh deals, with the latest audit's players."""
        design = self.design(changes, "round", number)
        auditor = self._auditor(design.study, f"round-{design.cell.digest[:8]}", only)
        auditor.design = design
        results = auditor.examine_both(self.machines)
        auditor.finish()
        return results

    def design(self, changes: Changes, *purpose: str | int, share: float = 1) -> Design:
        """A variant with the latest audit's players, on the deals of some purpose."""
        games, players = round(self.first.design.games * share), self._latest.design.strong
        return Design(self._variant(changes, *purpose), games, players.held())

    def _variant(self, changes: Changes, *purpose: str | int) -> Study:
        first = self.first.design
        seed = fresh_seed(first.cell.seed, "rebalance", *purpose)
        return led_alike(first.study, first).changed({**changes, "seed": seed})

    def _auditor(self, study: Study, name: str, only: str | None = None) -> Auditor:
        folder = self.out / AUDITS / name
        return prepare(study, None, self.effort, only, self.games, None, None, folder)

    def _whole(self, auditor: Auditor) -> Results:
        auditor.leave_a_stale_folder(self.machines)
        results = auditor.examine_both(self.machines)
        auditor.finish()
        keep_examples(results, auditor.design.plain().code)
        write_report(results, None)
        return results
