"""rebalance: find a few changes that mend an audit's firm findings, and write them into copies."""

from typing import Literal

from evenhand._commands.playing import Changes, PathLike, open_study
from evenhand._commands.rebalance import folder
from evenhand._commands.rebalance.audits import Audits
from evenhand._commands.rebalance.freedom import Freedom
from evenhand._commands.rebalance.mender import Mender
from evenhand._commands.rebalance.result import Rebalanced, result_of
from sim.given import as_path
from sim.runner.coordinator import Machines, compile_plan, resumable
from sim.runner.forecast import Forecast
from sim.store.writer import locked
from sim.study import Study, StudyLike
from sim.study.cell import digest_of
from sim.study.rewrite import rewrite_study
from sim.user_code import as_one_command

__all__ = ["Rebalanced", "Rebalancer", "rebalance"]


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
        self.freedom = Freedom.of(study, design.cell)
        tables = [study.settings.get(name) for name in ("audit", "rebalance")]
        self.request = digest_of([design.cell.digest, design.games, tables])
        folder.refuse_other_use(self.out, self.request)

    def forecast(self) -> Forecast:
        """Of the first audit."""
        return self.audits.first.forecast(self.machines)

    def run(self) -> Rebalanced:
        compile_plan(self.audits.first.design.plain())
        self.audits.refuse_stale_games()
        with as_one_command(), resumable(self.out), locked(self.out):
            if not (self.out / folder.MARKER).exists():
                folder.mark(self.out, self.request)
            outcome = Mender(self.audits, self.freedom).outcome()
            folder.mark(self.out, self.request)  # or a stop now would look like an edit
            written = rewrite_study(self.study, outcome.draft.changes, self.out)
            folder.mark(self.out, self.request, written.files)
            return result_of(self.out, written, outcome)
