"""Writing the gate's files, and never over one that matters."""

import json
import os
from pathlib import Path

from reports.gate.baseline import KIND
from sim.errors import InputError, RunError
from sim.files import write_whole
from sim.given import as_path


def refuse_unwritable(paths: list[Path], *inputs: object) -> None:
    """Before any game is played, so that none is wasted."""
    taken = [as_path(it).resolve() for it in inputs if isinstance(it, str | os.PathLike)]
    for path in paths:
        if path.resolve() in taken:
            raise InputError(f"{path} is named twice, and would be overwritten. Name another file.")
        taken.append(path.resolve())
        nearest = next(it for it in (path, *path.absolute().parents) if os.path.exists(it))  # noqa: PTH110
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a file.")
        if not os.access(nearest, os.W_OK) or (nearest != path and not nearest.is_dir()):
            raise InputError(
                f"cannot write {path}: {nearest} does not allow it. Name another file."
            )


def refuse_to_replace(path: Path) -> None:
    """A baseline may replace only a baseline, however damaged."""
    content = path.read_bytes() if path.is_file() else b""
    if not content.strip() or KIND.encode() + b'"' in content.replace(b"\0", b""):
        return
    try:
        json.loads(content)
    except (ValueError, RecursionError):
        if path.suffix.lower() == ".json":
            return
    raise InputError(f"{path} is not a baseline, and was left as it is. Give another --out.")


def write(path: Path, text: str, *, whole: bool = False) -> None:
    """With `whole`, a failure leaves the old file as it was."""
    content = text.encode(errors="backslashreplace")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if whole:
            write_whole(path.resolve(), content)
        else:  # it may be a pipe, or a file that a CI runner holds
            path.write_bytes(content)
    except OSError as error:
        raise RunError(f"cannot write {path}: {error.strerror}.") from error
