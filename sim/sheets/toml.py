"""Studies and puzzles: TOML as people save it."""

import tomllib
from pathlib import Path
from typing import Any

from sim.errors import InputError
from sim.sheets.text import MEGABYTE, read_text

MOST_TOML_BYTES = MEGABYTE


def read_toml(path: str | Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path, MOST_TOML_BYTES))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {error}") from None
