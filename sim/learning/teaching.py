"""Seeing a training through: its progress, going on after a stop, and keeping what it gives."""

import contextlib
import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from sim.catalog import code_hash, find_game
from sim.errors import RunError
from sim.files import write_whole
from sim.learning import LEARNED
from sim.learning.regime import Budget, usual_budget
from sim.learning.variant import Variant
from sim.learning.weights import UnreadableError, nearest_bundled, weights_in
from sim.runner.coordinator import Interrupted, announce_compiling
from sim.runner.machines import Machines
from sim.runner.progress import Progress, duration, tell
from sim.study.cell import Cell, Entry
from sim.study.plan import Plan
from sim.study.resolve import DEFAULT_SEED
from sim.user_code import UserCode

if TYPE_CHECKING:
    from sim.learning.sparring import Sparring
    from sim.learning.training import Training

SECONDS_BETWEEN_SAVES = 2.0
SECONDS_WORTH_SAVING = 5.0
TRIAL_SECONDS = 3.0
SHARE_TO_JUDGE_PACE = 0.03
COMPILED_SPEED_UP = 25


def teach(
    cell: Cell,
    code: UserCode,
    budget: Budget,
    start: bytes | None,
    machines: Machines,
    file: Path | None,
    sparring: "Sparring | None" = None,
) -> bytes:
    """Train the cell's learners, and return their weights, which are also written to `file`.

    Until then FILE.partial holds the work so far, and the same call goes on from it.
    """
    from sim.learning.training import Training

    announce_compiling()
    partial = file and file.with_name(f"{file.name}.partial")
    saved = partial.read_bytes() if partial and partial.is_file() else b""
    training = Training(cell, code, budget, start, machines.cores, saved)
    if training.regime.games:
        tell(f"Going on from game {training.regime.games:,} of the training.")
    try:
        if training.regime.done < 1:
            training.stretch()  # which may compile, and so says nothing of the pace
        with contextlib.closing(Progress("Training", training.regime.expected_games)) as progress:
            _see_through(training, progress, partial, sparring)
    except KeyboardInterrupt:
        raise Interrupted("Interrupted. Run the same command again to go on training.") from None
    data = training.weights().to_bytes()
    if file and partial:
        _save(file, data)
        partial.unlink(missing_ok=True)
    return data


def _see_through(
    training: "Training", progress: Progress, partial: Path | None, sparring: "Sparring | None"
) -> None:
    regime, has_told = training.regime, training.game.is_compiled
    began = last_save = time.monotonic()
    done_at_first = regime.done
    while regime.done < 1:
        training.stretch()
        now = time.monotonic()
        if partial and now - last_save >= SECONDS_BETWEEN_SAVES:
            _save(partial, training.state())
            last_save = now
        if (done := regime.done - done_at_first) >= SHARE_TO_JUDGE_PACE:
            seconds = (now - began) / done * (1 - regime.done)
            if not has_told and seconds >= SECONDS_WORTH_SAVING:
                has_told = True
                tell(_what_compiling_saves(seconds))
            progress.expect(seconds, "This training")
            progress.total = regime.expected_games
            progress.remark = sparring.remark(training) if sparring else ""
            progress.advance(regime.games - progress.done)


def _what_compiling_saves(seconds: float) -> str:
    return (
        f"This game is plain Python, so training will take {duration(seconds)}. With "
        "@evenhand.kernel on its functions, as many games would take "
        f"{duration(seconds / COMPILED_SPEED_UP)}, as a rough guess."
    )


def _save(file: Path, data: bytes) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, data, file.with_name(f"{file.name}.new"))
    except OSError as error:
        mend = "Make room there, and run the same command again."
        raise RunError(f"cannot write {file}: {error.strerror}. {mend}") from None


def forecast_training(
    cell: Cell, code: UserCode, budget: Budget, start: bytes | None, machines: Machines
) -> tuple[int, float]:
    """Its games and its seconds, from the pace of its first stretches."""
    from sim.learning.training import Training

    announce_compiling()
    training = Training(cell, code, budget, start, machines.cores)
    training.stretch()
    regime, began, done = training.regime, time.monotonic(), training.regime.done
    while regime.done < 1 and time.monotonic() - began < TRIAL_SECONDS:
        training.stretch()
    return regime.expected_games, (time.monotonic() - began) / (regime.done - done or 1)


def self_play(cell: Cell, code: UserCode) -> Cell:
    """The cell's game, rules and sheets, with a learner in every seat."""
    return replace(
        cell,
        strategies=[Entry(LEARNED, LEARNED, {}, {})],
        code=code_hash(cell.game, [LEARNED], code),
        seating="rotate",
        detail_deals=0,
        keys={},
        weights={},
        learners=[LEARNED],
        taught=b"",
    )


def kept_file(cell: Cell, budget: Budget, start: bytes | None, folder: Path) -> Path:
    from sim.learning.training import key_of

    return folder / f"{key_of(cell, budget, start)}.weights"


def kept_weights(
    cell: Cell,
    code: UserCode,
    budget: Budget,
    start: bytes | None,
    machines: Machines,
    folder: Path | None,
    notice: str,
) -> bytes:
    """Weights from `teach`. A later call finds them in the folder, as its `kept_file`."""
    file = folder and kept_file(cell, budget, start, folder)
    with contextlib.suppress(OSError, UnreadableError):
        if file and weights_in(data := file.read_bytes()):
            return data
    tell(notice)
    return teach(cell, code, budget, start, machines, file)


def taught(plan: Plan, machines: Machines) -> Plan:
    """The plan, with weights for every `learned` that has none."""
    return replace(plan, cells=[_taught(cell, plan.code, machines) for cell in plan.cells])


def _taught(cell: Cell, code: UserCode, machines: Machines) -> Cell:
    """Its seed is fixed, so that runs on other deals meet the same player."""
    if cell.taught or not cell.learners:
        return cell
    from sim.engine.cache import cache_folder

    game = find_game(cell.game, code)
    start = nearest_bundled(game, Variant.of(game, cell))
    budget = usual_budget(game.is_compiled, adapts=bool(start))
    doing = "adapts the bundled ones" if start else "trains from nothing"
    notice = f'"learned" has no weights for {cell.title or "this study"}, so it {doing} first.'
    cache, practice = cache_folder(), replace(self_play(cell, code), seed=DEFAULT_SEED)
    folder = cache and cache / "weights"
    data = kept_weights(practice, code, budget, start, machines, folder, notice)
    return replace(cell, taught=data)
