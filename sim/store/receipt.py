"""A part's receipt: the files that it has, with their checksums, and its sums.

It lies in the metadata of the part's `games/` file, and so is committed with it.
"""

import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sim.store.parts import Part

KEY = "evenhand"
_OPENING, _CLOSING = b"<receipt ", b"</receipt>"
_DIGITS = 8  # of a checksum


@dataclass(frozen=True)
class Receipt:
    files: dict[str, list[int]]  # by table, but for `games`: the size and the checksum
    sums: dict[str, Any]


def sealed(
    files: dict[str, bytes], sums: dict[str, Any], encode_games: Callable[[dict[str, str]], bytes]
) -> dict[str, bytes]:
    """The files, and last the `games` file, which is encoded with the receipt as its metadata."""
    listed = {table: [len(content), zlib.crc32(content)] for table, content in files.items()}
    text = json.dumps(vars(Receipt(listed, sums)), separators=(",", ":")).replace("<", r"\u003c")
    games = encode_games({KEY: f"{_OPENING.decode()}{'0' * _DIGITS}{text}{_CLOSING.decode()}"})
    before, _, after = _around_checksum(games)
    return files | {"games": before + _checksum(before, after) + after}


def _around_checksum(games: bytes) -> tuple[bytes, bytes, bytes]:
    start = games.rindex(_OPENING) + len(_OPENING)
    return games[:start], games[start : start + _DIGITS], games[start + _DIGITS :]


def _checksum(before: bytes, after: bytes) -> bytes:
    return b"%08x" % zlib.crc32(after, zlib.crc32(before))


def _receipt_in(games: bytes) -> Receipt:
    text = _around_checksum(games)[2]
    return Receipt(**json.loads(text[: text.index(_CLOSING)]))


def receipt_of(folder: Path, part: Part) -> Receipt | None:
    """None if the part has none that can be read, as in a run from before there were any."""
    try:
        with (folder / "games" / part.name).open("rb") as file:
            file.seek(-8, 2)  # Parquet ends with its footer's length, and four letters
            file.seek(-8 - int.from_bytes(file.read(4), "little"), 2)
            return _receipt_in(file.read())
    except (OSError, ValueError, TypeError):
        return None


def is_intact(folder: Path, part: Part) -> bool:
    """Whether each of the part's files is there, and is byte for byte what was written."""
    try:
        games = (folder / "games" / part.name).read_bytes()
        before, checksum, after = _around_checksum(games)
        return checksum == _checksum(before, after) and all(
            zlib.crc32((folder / table / part.name).read_bytes()) == expected
            for table, (_, expected) in _receipt_in(games).files.items()
        )
    except (FileNotFoundError, ValueError):
        return False
