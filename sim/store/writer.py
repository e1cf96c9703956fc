"""Writing a run folder so that, whenever the process dies, what is committed is whole.

A part's files are written aside and renamed in. Its `games/` file goes last, and commits it.
"""

import io
import json
import os
import platform
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib import metadata
from pathlib import Path
from typing import Any

import filelock
import polars as pl

from sim.errors import OTHER_FOLDER, InputError
from sim.files import write_whole
from sim.store.encoding import schema_of
from sim.store.facts import facts_of
from sim.store.manifest import MANIFEST, Manifest
from sim.store.parts import EMPTY_PART, Part, gaps, parts_in
from sim.store.receipt import is_intact
from sim.study.cell import Cell, differences, digest_of
from sim.study.keys import shown
from sim.study.plan import Plan

LOCK, ASIDE = ".lock", ".writing"
WARNINGS = "warnings"  # among a manifest's notes
RUNS = Path("runs")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "icon\r", "__macosx", "lost+found")


def folder_name(study: str) -> str:
    return "".join(c if c.isalnum() or c in "-_" else "_" for c in study)[:60]


def default_folder(plan: Plan) -> Path:
    """The run of this study that the plan continues, if there is one, and otherwise a new name."""
    wanted = [cell.identity for cell in plan.cells]
    name = folder_name(plan.name) + ("" if plan.kind == "run" else f"-{plan.kind}")
    own = RUNS / f"{name}-{digest_of(sorted(wanted))[:8]}"
    if own.exists() or len(wanted) == 1:
        return own
    smaller = {}
    for folder in RUNS.glob(f"{name}-{'[0-9a-f]' * 8}"):
        try:
            cells = Manifest.read(folder).cells
        except InputError:
            continue
        if {cell.identity for cell in cells} <= {*wanted}:
            smaller[folder] = len(cells)
    return max(sorted(smaller), key=smaller.__getitem__, default=own)


def stored_manifest(folder: Path, plan: Plan) -> Manifest | None:
    """The run in `folder` that the plan continues; None if there is none. Refuses anything else."""
    if (folder / MANIFEST).exists():
        stored = Manifest.read(folder)
        wanted = {cell.identity for cell in plan.cells}
        if stored.kind != plan.kind:
            raise InputError(
                f"{folder} holds the results of `evenhand {stored.kind}`. {OTHER_FOLDER}"
            )
        for cell in stored.cells:
            if cell.identity not in wanted:
                raise InputError(
                    f"{folder} holds another run: {_why_not(cell, plan)}. {OTHER_FOLDER}"
                )
        return stored
    if not is_vacant(folder):
        raise InputError(f"{folder} is not an empty folder, and holds no run. {OTHER_FOLDER}")
    return None


def is_vacant(folder: Path) -> bool:
    """Absent, or empty but for hidden files and those that a file manager leaves."""
    if not folder.is_dir():
        return not folder.exists()
    return all(it.name[0] == "." or it.name.lower() in _SYSTEM_FILES for it in folder.iterdir())


def _why_not(stored: Cell, plan: Plan) -> str:
    twin = next((cell for cell in plan.cells if cell.keys == stored.keys), None)
    if stored.game != plan.cells[0].game:
        return f"it is of {stored.game}"
    if twin is None:
        swept = stored.title or "nothing swept"
        return f"it has a cell with {swept}, and this study has none"
    if changed := differences(stored, twin):
        return f"since it was played, {changed[0]}"
    if stored.code != twin.code:
        return "it was played by another version of the code"
    return "its detail_deals or its sheets' order differ"


class Writer:
    def __init__(self, folder: Path, plan: Plan) -> None:
        self.folder, self.aside = folder, folder.resolve() / ASIDE
        self.manifest = _merged(stored_manifest(folder, plan), plan, folder)
        self._schemas = {name: schema_of(it) for name, it in self.manifest.facts["tables"].items()}
        self._of_cells = {text for cell in self.manifest.cells for text in cell.warnings}

    def begin(self) -> None:
        shutil.rmtree(self.aside, ignore_errors=True)
        self.aside.mkdir()
        self._put(MANIFEST, self.manifest.to_json().encode())
        for table in ("cells", *self._schemas):
            (self.folder / table).mkdir(exist_ok=True)
        self._put("cells/cells.parquet", _parquet(cells_frame(self.manifest.cells)))
        for table, schema in self._schemas.items():
            self._put(f"{table}/{EMPTY_PART}", _parquet(pl.DataFrame(schema=schema)))
        self.remove_uncommitted()

    def remove_uncommitted(self) -> None:
        """Remove half-written parts, and incomplete deals that are now to be played further."""
        committed = set()
        stored = parts_in(self.folder / "games")
        for cell, games in enumerate(self.manifest.games):
            committed |= {part for part in stored[cell] if part.is_whole or part.end_game == games}
        for table in self._schemas:  # games first, which uncommits
            for parts in parts_in(self.folder / table).values():
                for part in {*parts} - committed:
                    (self.folder / table / part.name).unlink()

    def remove_damaged(self) -> int:
        """Remove each part that has a file missing or altered, and return their count of games."""
        parts = [part for own in parts_in(self.folder / "games").values() for part in own]
        damaged = [part for part in parts if not is_intact(self.folder, part)]
        for part in damaged:
            (self.folder / "games" / part.name).unlink()
        if damaged:
            self.remove_uncommitted()
        return sum(part.games for part in damaged)

    def missing(self) -> list[tuple[int, int, int]]:
        """(cell, first game, end) for each stretch that is still to be played."""
        parts = parts_in(self.folder / "games")
        return [
            (cell, *gap)
            for cell, games in enumerate(self.manifest.games)
            for gap in gaps(parts[cell], games)
        ]

    def commit(self, part: Part, files: dict[str, bytes | Path]) -> None:
        """Each is a file's content, or else the file, already written aside."""
        for table, content in files.items():
            if isinstance(content, Path):
                content.replace(self.folder / table / part.name)
            else:
                self._put(f"{table}/{part.name}", content)

    def keep_warnings(self, warnings: list[str]) -> None:
        """So that every later report of these games shows them."""
        kept = self.manifest.notes.get(WARNINGS, [])
        if new := [text for text in warnings if text not in kept and text not in self._of_cells]:
            notes = self.manifest.notes | {WARNINGS: [*kept, *new]}
            self.manifest = replace(self.manifest, notes=notes)
            self._put(MANIFEST, self.manifest.to_json().encode())

    def _put(self, name: str, content: bytes) -> None:
        write_whole(self.folder / name, content, self.aside / "file")


def _parquet(frame: pl.DataFrame) -> bytes:
    buffer = io.BytesIO()
    frame.write_parquet(buffer)
    return buffer.getvalue()


def cells_frame(cells: list[Cell]) -> pl.DataFrame:
    """A column for each swept key: of numbers if all its values are, and otherwise of text."""
    columns: dict[str, list[Any]] = {"cell": list(range(len(cells)))}
    for key in dict.fromkeys(key for cell in cells for key in cell.keys):
        values = [cell.keys.get(key, "") for cell in cells]
        kinds = {*map(type, values)}
        if kinds == {int, float}:
            values = [*map(float, values)]
        elif kinds not in ({int}, {float}, {bool}):
            values = [*map(shown, values)]
        columns[key] = values
    return pl.DataFrame(columns)


def _merged(stored: Manifest | None, plan: Plan, folder: Path) -> Manifest:
    """Stored cells keep their numbers and their games, and new ones follow."""
    games: dict[str, int] = {}
    cells: dict[str, Cell] = {}
    for source in (stored, plan) if stored else (plan,):
        for cell, count in zip(source.cells, source.games, strict=True):
            taught = cells.get(cell.identity, cell).taught  # one player, for all of a cell's games
            cells[cell.identity] = cell if taught is cell.taught else replace(cell, taught=taught)
            games[cell.identity] = max(count, games.get(cell.identity, 0))
    earlier = stored and stored.notes.get(WARNINGS)  # for the games that gave them stay
    try:
        study_folder = os.path.relpath(Path(plan.code.folder).resolve(), folder.resolve())
    except ValueError:  # on another drive
        study_folder = str(Path(plan.code.folder).resolve())
    return Manifest(
        name=plan.name,
        kind=plan.kind,
        facts=json.loads(json.dumps(facts_of(plan.game))),
        versions={"evenhand": metadata.version("evenhand"), "python": platform.python_version()},
        study_folder=Path(study_folder).as_posix() if plan.code.texts else "",
        notes=plan.notes | ({WARNINGS: earlier} if earlier else {}),
        games=list(games.values()),
        cells=list(cells.values()),
    )


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make the folder, and keep other commands from writing to it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(folder / LOCK, timeout=0)
        lock.acquire()
    except filelock.Timeout:
        raise InputError(
            f"another command is writing to {folder}. Wait for it, or use another --out."
        ) from None
    except OSError as error:
        raise InputError(
            f"cannot write to {folder}: {error.strerror}. Use another --out."
        ) from None
    try:
        yield
    finally:
        lock.release()


@contextmanager
def writing(folder: Path, plan: Plan) -> Iterator[Writer]:
    """Hold the folder's lock, and have the folder ready for the plan's parts."""
    stored_manifest(folder, plan)  # before the lock, which is a file: refusing must leave no trace
    with locked(folder):
        try:
            writer = Writer(folder, plan)
            writer.begin()
            yield writer
        finally:
            shutil.rmtree(folder / ASIDE, ignore_errors=True)
