"""playtests: hold a log of real games against the simulation."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from evenhand._commands.playing import Changes, PathLike
from reports.notebook import Displayed
from reports.page import Page
from reports.playtests.outcome import Outcome
from reports.playtests.page import as_text, page_of
from sim.runner.coordinator import Machines
from sim.study import StudyLike


@dataclass(frozen=True)
class Playtests(Displayed):
    """What a log of real games says beside the simulation. It prints as the command would.

    Attributes:
        path: The folder, with report.html, playtests.json, and the games as read, in games.csv.
        games: How many of the log's were used.
        skipped: The others, each with `where` and `reason`.
        closest_table: "weak", "middling" or "strong"; None if the log cannot tell.
        surprises: What luck does not explain, each with `key` and `text`.
        findings: The simulation's, each with the log's `verdict` on it.
    """

    path: Path
    verdict: str
    games: int
    skipped: list[dict[str, Any]]
    closest_table: str | None
    surprises: list[dict[str, Any]]
    findings: list[dict[str, Any]]
    _outcome: Outcome = field(repr=False)

    def _page(self) -> Page:
        return page_of(self._outcome)

    def __fspath__(self) -> str:
        return str(self.path)

    def __str__(self) -> str:
        return as_text(self._outcome)

    def as_json(self) -> dict[str, Any]:
        """What --json prints."""
        return self._outcome.as_json()


def playtests(
    study: StudyLike,
    log: Any = None,
    *,
    columns: Mapping[str, str] | None = None,
    title: str | None = None,
    games: int | None = None,
    seed: int | None = None,
    set: Changes | None = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Playtests:
    """Compare real games with simulated ones, and write report.html in the result's folder.

    `log` is a sheet, a BG Stats export, or a pandas or polars frame; by default, the study's own.
    `columns` corrects how it is read, as in {"Pts": "score"}, and `title` is what it calls the
    game. `games` are simulated at each table of skill and number of players.
    """
    from evenhand._commands.playtests.job import Job  # which imports the audit, as that does us

    job = Job.of(study, log, columns, title, games, seed, set, out)
    outcome = job.carry_out(Machines(jobs, scheduler))
    data = outcome.as_json()
    names = ("verdict", "games", "skipped", "closest_table", "surprises", "findings")
    return Playtests(outcome.folder, **{name: data[name] for name in names}, _outcome=outcome)
