"""The folder that `rebalance` writes, which must hold nothing of the user's that it would lose."""

import json
from collections.abc import Iterable
from pathlib import Path

from sim.errors import OTHER_FOLDER, InputError
from sim.files import write_whole
from sim.store.writer import is_vacant
from sim.study.cell import digest_of_bytes

MARKER = "rebalance.json"


def refuse_other_use(out: Path, request: str) -> None:
    """`request` is a digest of all that decides the result."""
    if is_vacant(out):
        return
    try:
        marker = json.loads((out / MARKER).read_bytes())
        earlier, files = marker["request"], dict(marker["files"])
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(
            f"{out} is not an empty folder, nor one of rebalance's. {OTHER_FOLDER}"
        ) from None
    if earlier != request:
        raise InputError(
            f"{out} holds the rebalance of other settings, or other code. {OTHER_FOLDER}"
        )
    for name, digest in files.items():
        if (out / name).is_file() and digest_of_bytes((out / name).read_bytes()) != digest:
            raise InputError(
                f"{out / name} has been edited since rebalance wrote it. {OTHER_FOLDER}"
            )


def mark(out: Path, request: str, files: Iterable[Path] = ()) -> None:
    written = {it.relative_to(out).as_posix(): digest_of_bytes(it.read_bytes()) for it in files}
    write_whole(out / MARKER, json.dumps({"request": request, "files": written}).encode())
