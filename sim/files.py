"""Writing a file: finding out in time that it can be, and leaving the old one if that fails."""

import os
from pathlib import Path

from sim.errors import InputError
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


def write_whole(path: Path, content: bytes, aside: Path | None = None) -> None:
    """Write aside, and rename in. `aside` is for a folder that must never hold a stray file."""
    aside = aside or path.with_name(f".{path.name}.{os.getpid()}")
    try:
        aside.write_bytes(content)
        aside.replace(path)
    except BaseException:
        aside.unlink(missing_ok=True)
        raise
