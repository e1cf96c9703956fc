"""train: learn to play a study's game, and say how well it plays and how."""

import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from evenhand._commands.playing import Changes, PathLike, open_study
from evenhand._commands.train.examination import Examination
from evenhand._commands.train.result import Trained
from evenhand._commands.workspace import Workspace
from sim.errors import InputError
from sim.files import refuse_unwritable
from sim.given import as_path
from sim.learning.regime import Budget, usual_budget
from sim.learning.sparring import Sparring
from sim.learning.teaching import forecast_training, self_play, teach
from sim.learning.variant import Variant
from sim.learning.weights import is_weights_file, read_weights
from sim.runner.machines import Machines
from sim.runner.progress import duration, tell
from sim.study import Study, StudyLike, plan_of
from sim.study.plan import MOST_GAMES
from sim.study.resolve import whole_number
from sim.study.study import blamed_on

__all__ = ["Trained", "Trainer", "train"]


def train(
    study: StudyLike,
    out: PathLike,
    *,
    games: int | None = None,
    start: PathLike | None = None,
    challenge: bool = False,
    seed: int | None = None,
    set: Changes | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Trained:
    """Learn to play the study's game, rules, sheets and player count, and write weights to `out`.

    `games` is the budget. It starts from nothing, or from the weights file `start`. It plays
    itself, or with `challenge` takes one seat against the study's line-up. The same call gives the
    same weights whatever `jobs` is, and goes on where it was stopped.
    """
    opened = open_study(study, set, games=games, seed=seed)
    return Trainer(opened, out, start, challenge, Machines(jobs, scheduler)).run()


@dataclass(frozen=True)
class TrainingForecast:
    games: int
    seconds: float

    def as_json(self) -> dict[str, Any]:
        return {"dry_run": True, **vars(self)}

    def __str__(self) -> str:
        cost = f"about {self.games:,} games: {duration(self.seconds)}, by a short trial"
        return f"This would train on {cost}.\nNothing was written."


class Trainer:
    def __init__(
        self,
        study: Study,
        out: PathLike,
        start: PathLike | None,
        challenge: bool,
        machines: Machines,
    ) -> None:
        self.out, self.machines, game = _writable(as_path(out)), machines, study.game
        if study.settings.get("sweep"):
            mend = "Fix each swept key with --set, such as --set players=2."
            raise InputError(f"{study.source} sweeps, and weights are for one variant. {mend}")
        if game.strong_play != "learned":
            raise InputError(
                f'{study.source}: "{game.name}" declares that its play is not to be learned. '
                "`evenhand audit` adapts its bots instead."
            )
        plan = plan_of(study)
        with blamed_on("--from"):
            variant = Variant.of(game, plan.cells[0])
            self.start = None if start is None else read_weights(as_path(start), variant)
        self.budget = usual_budget(game.is_compiled, adapts=bool(self.start))
        self.has_own_budget = study.origin("games").startswith("--")  # the study's is for its runs
        if self.has_own_budget:
            self.budget = Budget(whole_number(study, "games", 1, 1, MOST_GAMES))
        self.examination = Examination(study, challenge)
        bout = self.examination.bout
        self.code = bout.code
        self.cell = bout.cells[0] if challenge else self_play(plan.cells[0], plan.code)
        self.cell = replace(self.cell, seed=plan.cells[0].seed)

    def forecast(self) -> TrainingForecast:
        given = self.cell, self.code, self.budget, self.start, self.machines
        return TrainingForecast(*forecast_training(*given))

    def run(self) -> Trained:
        examination = self.examination
        against = examination.against and f" against {examination.against}"
        sparring = Sparring(examination.bout.cells[0], self.code, against)
        given = self.cell, self.code, self.budget, self.start, self.machines
        data = teach(*given, self.out, sparring)
        with tempfile.TemporaryDirectory() as folder:
            trained = examination.of(self.out, data, Workspace(Path(folder), self.machines))
        is_beaten = trained.against and trained.win_share.is_below(1 / self.cell.players)
        if is_beaten and self.has_own_budget:
            tell("It still loses, and may need more games. Leave out --games to train in full.")
        return trained


def _writable(out: Path) -> Path:
    refuse_unwritable([out])
    if out.exists() and out.stat().st_size and not is_weights_file(out):
        raise InputError(f"--out {out} exists, and holds no weights. Name another file.")
    return out
