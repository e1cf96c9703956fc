"""baseline and check."""

import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from evenhand._commands.gate.checking import Check
from evenhand._commands.gate.files import write
from evenhand._commands.gate.recording import record
from evenhand._commands.playing import Changes, PathLike, open_study
from evenhand._no_verdict import UNFINISHED, report_error, withdraw_verdict
from reports.gate.junit import as_junit
from reports.gate.markdown import as_markdown
from reports.gate.text import as_text
from reports.gate.verdict import CheckResult
from reports.notebook import Displayed
from sim.files import refuse_unwritable
from sim.given import as_path
from sim.runner.coordinator import Machines
from sim.study import StudyLike

if TYPE_CHECKING:
    from reports.page import Page


@dataclass(frozen=True)
class Verdict(Displayed):
    """What `check` found. It is true if the command would exit with 0, and prints as it would.

    Attributes:
        verdict: "pass", "drift" or "undecided".
        status: The command's exit status.
    """

    verdict: str
    status: int
    _outcome: CheckResult = field(repr=False)

    def __bool__(self) -> bool:
        return self.status == 0

    def __str__(self) -> str:
        return as_text(self._outcome)

    def _page(self) -> "Page":
        from reports.gate.page import page_of

        return page_of(self._outcome)

    def as_json(self) -> dict[str, Any]:
        """What --json prints."""
        return self._outcome.as_json()


def baseline(
    study: StudyLike,
    out: PathLike,
    *,
    games: int | None = None,
    seed: int | None = None,
    set: Changes | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Path:
    """Record a study's balance in the file `out`, for `check`, and return its path.

    It plays enough games for the study's tolerances, or else `games`, and warns if that is too few.
    """
    opened = open_study(study, set, games=games, seed=seed)
    for warning in record(opened, as_path(out), Machines(jobs, scheduler)).warnings:
        warnings.warn(warning, stacklevel=2)
    return as_path(out)


def check(
    study: StudyLike,
    baseline: PathLike,
    *,
    games: int | None = None,
    seed: int | None = None,
    set: Changes | None = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    junit: PathLike | None = None,
    markdown: PathLike | None = None,
) -> Verdict:
    """Say whether balance has moved since the baseline, in at most `games` games a cell.

    Drift is a verdict, not an error. The files `junit` and `markdown` are written in any case.
    """
    forms = [(junit, as_junit), (markdown, as_markdown)]
    files = [(as_path(path), form) for path, form in forms if path is not None]
    withdraw_verdict(junit, markdown)
    try:
        refuse_unwritable([path for path, _ in files], baseline, study)
        opened = open_study(study, set, games=games, seed=seed)
        outcome = Check(opened, baseline, Machines(jobs, scheduler)).outcome(out, set or {})
        for path, form in files:
            write(path, form(outcome))
    except BaseException as error:
        report_error(str(error) or UNFINISHED, junit, markdown)
        raise
    return Verdict(outcome.verdict, outcome.status, outcome)
