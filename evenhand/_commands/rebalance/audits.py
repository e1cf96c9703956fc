"""The audits that `rebalance` plays, each in a folder of its own, so that any can be resumed."""

from dataclasses import dataclass
from pathlib import Path

from evenhand._commands.audit.auditor import Auditor, prepare
from evenhand._commands.audit.design import Design
from evenhand._commands.audit.examples import keep_examples
from evenhand._commands.playing import Changes, fresh_seed
from evenhand._commands.playtests.leading import led_alike
from evenhand._commands.workspace import Workspace
from reports.audit.page import write_report
from reports.audit.results import Results
from reports.measure.folder import RunFolder
from sim.runner.coordinator import Machines
from sim.study import Plan, Study
from sim.study.cell import digest_of

AUDITS = "audits"


@dataclass
class Audits:
    study: Study
    effort: str
    games: int | None
    out: Path
    machines: Machines

    def __post_init__(self) -> None:
        self.first = self._auditor(self.study, "before")

    def before(self) -> Results:
        return self._whole(self.first)

    def after(self, study: Study, attempt: int) -> Results:
        """On deals that nothing was chosen on, by players who adapt afresh."""
        seeded = led_alike(study, self.first.design).changed(self._seed("after", attempt))
        return self._whole(self._auditor(seeded, f"after-{attempt}"))

    def between(self, changes: Changes, only: str, turn: int) -> Results:
        """Some questions, on fresh deals, with the first audit's players."""
        design = self.design(changes, "round", turn)
        name = f"round-{digest_of([design.cell.digest, only])[:8]}"
        auditor = self._auditor(design.study, name, only)
        auditor.design = design
        results = auditor.examine_both(self.machines)
        auditor.finish()
        return results

    def design(self, changes: Changes, *purpose: str | int, share: float = 1) -> Design:
        """A variant with the first audit's players, on the deals of some purpose."""
        first = self.first.design
        study = led_alike(first.study, first).changed({**changes, **self._seed(*purpose)})
        return Design(study, round(first.games * share), first.strong.held())

    def play(self, plan: Plan) -> RunFolder:
        return Workspace(self.out / AUDITS / "trials", self.machines).play(plan)

    def _seed(self, *purpose: str | int) -> dict[str, int]:
        return {"seed": fresh_seed(self.first.design.cell.seed, "rebalance", *purpose)}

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
