"""A changed study as files: a copy of its own, and edited copies of its sheets."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sim.errors import InputError
from sim.sheets.cells import fold, fold_heading
from sim.sheets.rewrite import CellChange, Rewritten, rewrite_sheets, rewritten_toml
from sim.sheets.sources import BUNDLED
from sim.study.keys import KeyPath, flatten, key_of, path_of, with_value
from sim.study.line_up import tables_of
from sim.study.load import bundled_studies
from sim.study.resolve import sources_of
from sim.study.study import Study
from sim.user_code import file_in
from sim.warnings import warn

STUDY = "study.toml"


def rewrite_study(study: Study, changes: Mapping[str, Any], out: Path) -> Rewritten:
    """Write `out`/study.toml and its sheets, so that they play as `study` with these changes.

    `changes` are by dotted key. One to a sheet goes into the file that gives the value, which is
    the study if that overrides it. The originals are never touched.
    """
    original = Path(study.source) if Path(study.source).is_file() else None
    if original and (out / STUDY).exists() and original.samefile(out / STUDY):
        raise InputError(f"{out / STUDY} is the original study. Choose another folder with --out.")
    names, cells = [spec.name for spec in study.game.sheets], []
    for key, value in flatten(changes):
        path = path_of(key)
        if path[0] not in names or len(path) != 3:
            study = study.changed({key: value})
        elif not (overrides := _overrides_of(study, path)):
            cells.append(CellChange(path[0], path[1], path[2], value))
        else:
            for override in overrides:
                study = study.changed({key_of(*override): value})
    sources = {name: sources_of(study, name) for name in names}
    written = rewrite_sheets(study.game.sheets, sources, study.folder, cells, out)
    settings = _seen_from(out, study.folder, _with_labels(study.settings))
    for name, copies in written.components.items():
        if copies != [BUNDLED]:
            is_list = len(copies) > 1 or isinstance(settings.get("components", {}).get(name), list)
            settings = with_value(settings, ("components", name), copies if is_list else copies[0])
    if original is None or original.suffix == ".py":
        original = bundled_studies().get(study.source)
    (out / STUDY).write_bytes(rewritten_toml(original, settings))
    written.files.insert(0, out / STUDY)
    warn(*written.warnings)
    return written


def _overrides_of(study: Study, path: KeyPath) -> list[KeyPath]:
    """Where the study itself sets this cell, however it spells the names."""
    sheet, row, column = path
    return [
        (sheet, own_row, own_column)
        for own_row, values in study.settings.get(sheet, {}).items()
        for own_column in values
        if fold(own_row) == fold(row) and fold_heading(own_column) == fold_heading(column)
    ]


def _with_labels(settings: dict[str, Any]) -> dict[str, Any]:
    """A bot may go by its file's path, which is about to change, or be one of several in a text."""
    line_up = settings.get("strategies")
    tables = tables_of(line_up) if line_up else []
    files = [it["name"] for it in tables if file_in(it["name"])]
    is_unclear = any(isinstance(line_up, str) or name.endswith(".py") for name in files)
    return settings | {"strategies": tables} if is_unclear else settings


def _seen_from(out: Path, folder: Path, value: Any) -> Any:
    """The settings, with each file that they name from `folder` named from `out`."""
    if isinstance(value, Mapping):
        return {key: _seen_from(out, folder, item) for key, item in value.items()}
    if isinstance(value, list | range):
        return [_seen_from(out, folder, item) for item in value]
    file = (file_in(value) or value.partition("#")[0]) if isinstance(value, str) else ""
    if "." not in file or Path(file).is_absolute() or not os.path.isfile(folder / file):  # noqa: PTH113
        return value
    try:
        moved = Path(os.path.relpath((folder / file).resolve(), out.resolve()))
    except ValueError:  # on another drive
        moved = (folder / file).resolve()
    return moved.as_posix() + value[len(file) :]
