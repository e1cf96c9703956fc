"""A study with other settings, and with its comments and its order kept."""

from collections.abc import Mapping, MutableMapping
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from sim.sheets.text import read_text


def rewritten_toml(original: Path | None, settings: Mapping[str, Any]) -> bytes:
    """A file in UTF-8 that holds just these settings, and differs little from the original."""
    try:
        document = tomlkit.parse(read_text(original) if original else "")
        _bring_up_to(document, settings)
        text = tomlkit.dumps(document)
        is_faithful = tomlkit.parse(text).unwrap() == settings
    except TOMLKitError:  # such as at an odd space, which our own reader passes over
        is_faithful = False
    text = text if is_faithful else tomlkit.dumps(settings)
    is_windows = original is not None and b"\r" in original.read_bytes()
    return text.replace("\n", "\r\n" if is_windows else "\n").encode()


def _bring_up_to(table: MutableMapping[str, Any], wanted: Mapping[str, Any]) -> None:
    for key in [key for key in table if key not in wanted]:
        del table[key]
    for key, value in wanted.items():
        if isinstance(value, Mapping) and isinstance(table.get(key), MutableMapping):
            _bring_up_to(table[key], value)
        elif key not in table or table[key] != value:
            table[key] = value
