"""audit: play the experiments that a designer needs, and report what is wrong."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from evenhand._commands.audit.auditor import prepare
from evenhand._commands.playing import Changes, PathLike
from reports.audit.data import as_json
from reports.audit.folder import AuditRecord
from reports.audit.page import audit_page
from reports.audit.results import Results
from reports.notebook import Displayed
from reports.page import Page
from sim.runner.coordinator import Machines
from sim.study import StudyLike


@dataclass(frozen=True)
class Audit(Displayed):
    """What an audit found. Each list is ranked, and is as in findings.json.

    Attributes:
        findings: The problems that are firm.
        conditional: Those that hang on an assumption or a bot, which `depends_on` names.
        accepted: Those that the study says are meant.
    """

    path: Path
    verdict: str
    findings: list[dict[str, Any]]
    conditional: list[dict[str, Any]] = field(default_factory=list)
    accepted: list[dict[str, Any]] = field(default_factory=list)

    def _page(self) -> Page:
        return audit_page(Results.read(self.path, AuditRecord.read(self.path)))

    def __fspath__(self) -> str:
        return str(self.path)


def audit(
    study: StudyLike,
    *,
    effort: Literal["quick", "normal", "thorough"] = "normal",
    against: StudyLike | None = None,
    only: str | None = None,
    plots: Literal["png", "svg"] = "svg",
    games: int | None = None,
    seed: int | None = None,
    set: Changes | None = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Audit:
    """Find what is wrong with a game, try changes, and write report.html in the audit's folder.

    With `against`, the variant that came before, each finding is marked as new, worse, mended or
    already there; `set` does not change that variant. `only` is such as "seats,length".
    """
    auditor = prepare(study, against, effort, only, games, seed, set, out)
    data = as_json(auditor.carry_out(Machines(jobs, scheduler), plots))
    lists = data["findings"], data["conditional"], data["accepted"]
    return Audit(auditor.folder, data["verdict"], *lists)
