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
from importlib import metadata
from pathlib import Path
from typing import Any

import filelock
import polars as pl

from sim.errors import InputError
from sim.store.facts import facts_of
from sim.store.manifest import MANIFEST, Manifest
from sim.store.parts import EMPTY_PART, Part, gaps, parts_in
from sim.study.cell import Cell, differences, digest_of
from sim.study.keys import shown
from sim.study.plan import Plan

LOCK, ASIDE = ".lock", ".writing"
RUNS = Path("runs")
_TYPES = {"int": pl.Int64, "float": pl.Float64, "bool": pl.Boolean, "text": pl.String}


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
    mend = "Nothing was changed. Choose another folder with --out."
    if (folder / MANIFEST).exists():
        stored = Manifest.read(folder)
        wanted = {cell.identity for cell in plan.cells}
        if stored.kind != plan.kind:
            raise InputError(f"{folder} holds the results of `evenhand {stored.kind}`. {mend}")
        for cell in stored.cells:
            if cell.identity not in wanted:
                raise InputError(f"{folder} holds another run: {_why_not(cell, plan)}. {mend}")
        return stored
    if folder.exists() and (not folder.is_dir() or {*os.listdir(folder)} - {LOCK, ASIDE}):  # noqa: PTH208
        raise InputError(f"{folder} is not an empty folder, and holds no run. {mend}")
    return None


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
        self.folder = folder
        self.manifest = _merged(stored_manifest(folder, plan), plan, folder)
        self._schemas = {name: schema_of(it) for name, it in self.manifest.facts["tables"].items()}

    def begin(self) -> None:
        shutil.rmtree(self.folder / ASIDE, ignore_errors=True)
        (self.folder / ASIDE).mkdir()
        self._put(MANIFEST, self.manifest.to_json().encode())
        for table in ("cells", *self._schemas):
            (self.folder / table).mkdir(exist_ok=True)
        self._put("cells/cells.parquet", _parquet(cells_frame(self.manifest.cells)))
        for table, schema in self._schemas.items():
            if not (self.folder / table / EMPTY_PART).exists():
                self._put(f"{table}/{EMPTY_PART}", _parquet(pl.DataFrame(schema=schema)))
        self.remove_uncommitted()

    def remove_uncommitted(self) -> None:
        """Remove half-written parts, and incomplete deals that are now to be played further."""
        committed = set()
        for cell, parts in parts_in(self.folder / "games").items():
            for part in parts:
                if part.is_whole or part.end_game == self.manifest.games[cell]:
                    committed.add(part)
        for table in self._schemas:  # games first, which uncommits
            for parts in parts_in(self.folder / table).values():
                for part in {*parts} - committed:
                    (self.folder / table / part.name).unlink()

    def missing(self) -> list[tuple[int, int, int]]:
        """(cell, first game, end) for each stretch that is still to be played."""
        parts = parts_in(self.folder / "games")
        return [
            (cell, *gap)
            for cell, games in enumerate(self.manifest.games)
            for gap in gaps(parts[cell], games)
        ]

    def commit(self, part: Part, tables: dict[str, dict[str, Any]]) -> None:
        for table in sorted(tables, key=lambda name: name == "games"):
            self._put(f"{table}/{part.name}", encode(part, tables[table], self._schemas[table]))

    def _put(self, name: str, content: bytes) -> None:
        aside = self.folder / ASIDE / "file"
        aside.write_bytes(content)
        aside.replace(self.folder / name)


def schema_of(table: dict[str, Any]) -> dict[str, Any]:
    return {column: _TYPES[it["type"]] for column, it in table["columns"].items()}


def encode(part: Part, columns: dict[str, Any], schema: dict[str, Any]) -> bytes:
    return _parquet(frame_of(part, columns, schema))


def frame_of(part: Part, columns: dict[str, Any], schema: dict[str, Any]) -> pl.DataFrame:
    """A text column comes as (numbers, the names that they stand for)."""
    series = [
        pl.Series(name, values[1], pl.String).gather(values[0])
        if isinstance(values, tuple)
        else pl.Series(name, values).cast(schema[name])
        for name, values in columns.items()
    ]
    cell = pl.Series("cell", [part.cell], pl.Int64).new_from_index(0, len(series[0]))
    return pl.DataFrame([cell, *series])


def _parquet(frame: pl.DataFrame) -> bytes:
    buffer = io.BytesIO()
    frame.write_parquet(buffer, compression="zstd", compression_level=1, statistics=False)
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
            cells[cell.identity] = cell
            games[cell.identity] = max(count, games.get(cell.identity, 0))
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
        notes=plan.notes,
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
