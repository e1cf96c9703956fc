"""Reading a log of real games, as people keep one. Players' names go no further than this."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from reports.playtests.log.bg_stats import SUFFIXES, read_export
from reports.playtests.log.headings import Vocabulary
from reports.playtests.log.records import SIDE, Expected, Log, LoggedGame, Participant, Skipped
from reports.playtests.log.sheet import read_sheet
from sim.errors import InputError
from sim.sheets.table import read_table

__all__ = ["SIDE", "Expected", "Log", "LoggedGame", "Participant", "Skipped", "read_log"]


def read_log(source: Any, folder: Path, expected: Expected, columns: Mapping[str, str]) -> Log:
    """`source` is a path from `folder`, or a frame. `columns` corrects how a sheet's are read."""
    name = os.fspath(source) if isinstance(source, str | os.PathLike) else ""
    if name.lower().endswith(SUFFIXES):
        if columns:
            raise InputError(f"{name} is an export, and has no columns to correct. Leave them out.")
        return read_export(folder / name, name, expected)
    table = read_table(source, Vocabulary(expected).headings, "log", folder)
    return read_sheet(table, expected, columns)
