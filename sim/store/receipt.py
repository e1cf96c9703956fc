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


def receipt_of(folder: Path, part: Part) -> Receipt | None:
    """None if the `games` file is missing or damaged, or is from before there were receipts."""
    try:
        before, checksum, after = _around_checksum((folder / "games" / part.name).read_bytes())
    except (FileNotFoundError, ValueError):
        return None
    if checksum != _checksum(before, after):
        return None
    return Receipt(**json.loads(after[: after.index(_CLOSING)]))


def is_intact(folder: Path, part: Part) -> bool:
    """Whether each of the part's files is there, and is byte for byte what was written."""
    receipt = receipt_of(folder, part)
    try:
        return receipt is not None and all(
            zlib.crc32((folder / table / part.name).read_bytes()) == checksum
            for table, (_, checksum) in receipt.files.items()
        )
    except FileNotFoundError:
        return False


def sums_of(folder: Path, part: Part) -> dict[str, Any]:
    """The part's sums; none if a glance shows that its files are not those that were summed."""
    receipt = receipt_of(folder, part)
    try:
        is_same = receipt is not None and all(
            (folder / table / part.name).stat().st_size == size
            for table, (size, _) in receipt.files.items()
        )
    except FileNotFoundError:
        return {}
    return receipt.sums if receipt and is_same else {}
