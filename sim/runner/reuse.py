"""Stored games are reused only if they would be played the same today.

The hash of the source cannot know that, for code may read a file, the environment or an installed
package. So each command plays a sample of the games again, before it first touches a folder.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from sim.catalog import code_hash
from sim.errors import OTHER_FOLDER, InputError
from sim.runner.chunk import Job
from sim.runner.dispatch import cluster_of
from sim.runner.machines import Machines
from sim.runner.progress import tell
from sim.runner.sample import DifferentRowsError, Sample, games_in
from sim.store.manifest import MANIFEST, Manifest
from sim.store.parts import parts_in
from sim.store.receipt import is_intact
from sim.study.cell import Cell
from sim.study.plan import references_in
from sim.user_code import UserCode, file_in

# Times the square root of the stored games. A change that alters as few of them as the margin of
# a win share, which is about one over that root, is then missed once in 20,000 tries.
SAMPLED_GAMES = 10

Runs = Sequence[tuple[str, UserCode]]  # patterns for the runs in a folder, each with their code

# By run folder, the last command that sampled it, and the last that knew it to be undamaged.
_sampled: dict[Path, str] = {}
_sound: dict[Path, str] = {}


class StaleError(InputError):
    """Stored games no longer play as they did."""


def folder_to_continue(
    usual: Path, runs: Runs, machines: Machines, *, may_move: bool = False, is_strict: bool = False
) -> Path:
    """`usual`, unless its games no longer play as they did.

    Then it is refused, or with `may_move` left as it is for the first of USUAL-2, USUAL-3... that
    will do. With `is_strict`, every stored game is played again, and not only a sample.
    """
    try:
        _sample_all(usual, runs, machines, is_strict)
        return usual
    except StaleError as error:
        if not may_move:
            raise StaleError(f"{error} {OTHER_FOLDER}") from None
        stale = error
    for number in itertools.count(2):
        folder = beside(usual, number)
        if not folder.exists():
            tell(
                f"{stale} That folder is left as it is, and the games are played anew in {folder}."
            )
            break
        with suppress(StaleError):
            if _sample_all(folder, runs, machines, is_strict):
                break
    return folder


def beside(folder: Path, suffix: object) -> Path:
    named = folder.resolve() if folder.name in ("", "..") else folder
    return named.with_name(f"{named.name}-{suffix}")


def trust(folder: Path, code: UserCode) -> bool:
    """Note that this command writes to the folder. Returns whether it may be damaged."""
    place = folder.resolve()
    is_in_doubt = _sound.get(place) != code.command
    _sampled[place] = _sound[place] = code.command
    return is_in_doubt


def note_a_copy(folder: Path, copy: Path) -> None:
    """The runs that were sampled in the folder need not be sampled again in its copy."""
    for run, command in list(_sampled.items()):
        if run.is_relative_to(folder.resolve()):
            _sampled[copy.resolve() / run.relative_to(folder.resolve())] = command


def suspects(cell: Cell) -> str:
    """The user's own code in a cell, or else all of its code."""
    names = references_in(cell)
    return " with ".join([name for name in names if file_in(name)] or names)


def _sample_all(folder: Path, runs: Runs, machines: Machines, is_strict: bool) -> bool:
    """Raises StaleError. Returns whether the folder has any run of today's source."""
    found = list(_runs_in(folder, runs))
    new = [it for it in found if _sampled.get(it[0].resolve()) != it[2].command]
    counts = [_sample(*run, machines, is_strict) for run in new]
    _sampled.update({run.resolve(): code.command for run, _, code in new})
    if stored := sum(stored for stored, _ in counts):
        again = sum(again for _, again in counts)
        some = "all" if again == stored else f"{again:,}"
        tell(
            f"Reusing the {stored:,} games stored in {folder}: "
            f"{some} were played again, and came out the same."
        )
    return bool(found)


def _runs_in(folder: Path, runs: Runs) -> Iterator[tuple[Path, Manifest, UserCode]]:
    """Those that today's source could continue. A file that only the run names is never loaded."""
    for pattern, code in runs:
        for file in sorted(folder.glob(f"{pattern}/{MANIFEST}")):
            with suppress(InputError):
                manifest = Manifest.read(file.parent)
                kinds = {cell.code: cell for cell in manifest.cells}.values()
                if all(_is_of(cell, code) for cell in kinds):
                    yield file.parent, manifest, code


def _is_of(cell: Cell, code: UserCode) -> bool:
    names = [entry.name for entry in cell.strategies]
    return (
        all(map(code.has, [cell.game, *names])) and code_hash(cell.game, names, code) == cell.code
    )


def _sample(
    run: Path, manifest: Manifest, code: UserCode, machines: Machines, is_strict: bool
) -> tuple[int, int]:
    """How many sound games the run has, and how many of them were played again."""
    cells, listed = manifest.cells, parts_in(run / "games")
    sound = {at: [it for it in listed[at] if is_intact(run, it)] for at in range(len(cells))}
    if sound == listed:
        _sound[run.resolve()] = code.command
    if not (parts := {number: own for number, own in sound.items() if own}):
        return 0, 0
    stored = games_in(parts)
    sample = Sample(run, cells, parts, stored if is_strict else SAMPLED_GAMES * math.sqrt(stored))
    try:
        with cluster_of(machines, cells, code) as cluster:
            sample.play_again(Job(code, manifest.facts), machines, cluster)
    except DifferentRowsError as error:
        raise StaleError(
            f"Game {error.game} of {run} no longer plays as it did, though the source is the same. "
            f"Something else that {suspects(cells[error.cell])} depends on has changed, such as a "
            "data file or an installed package, or else its games do not repeat."
        ) from None
    return stored, sample.games
