"""baseline and check."""

import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from evenhand._commands.gate.checking import Check
from evenhand._commands.gate.files import refuse_unwritable, write
from evenhand._commands.gate.recording import record
from evenhand._commands.playing import Changes, PathLike, open_study
from reports.gate.junit import as_junit, error_as_junit
from reports.gate.markdown import as_markdown, error_as_markdown
from reports.gate.text import as_text
from reports.gate.verdict import Outcome
from sim.errors import InputError, RunError
from sim.runner.coordinator import Machines
from sim.study import StudyLike


@dataclass(frozen=True)
class Verdict:
    """What `check` found. It is true if the command would exit with 0, and prints as it would."""

    verdict: str  # "pass", "drift" or "undecided"
    status: int  # the command's exit status
    _outcome: Outcome = field(repr=False)

    def __bool__(self) -> bool:
        return self.status == 0

    def __str__(self) -> str:
        return as_text(self._outcome)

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
    for warning in record(opened, Path(out), Machines(jobs, scheduler)).warnings:
        warnings.warn(warning, stacklevel=2)
    return Path(out)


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
    forms = [(junit, as_junit, error_as_junit), (markdown, as_markdown, error_as_markdown)]
    files = [(Path(path), form, of_error) for path, form, of_error in forms if path is not None]
    refuse_unwritable([path for path, _, _ in files], baseline, study)
    try:
        opened = open_study(study, set, games=games, seed=seed)
        outcome = Check(opened, Path(baseline), Machines(jobs, scheduler)).outcome(out, set or {})
    except (InputError, RunError) as error:
        for path, _, of_error in files:  # or the last run's verdict would stand
            write(path, of_error(str(error)))
        raise
    for path, form, _ in files:
        write(path, form(outcome))
    return Verdict(outcome.verdict, outcome.status, outcome)
