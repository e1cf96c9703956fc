"""Writing the gate's files, and never over one that matters."""

import json
from pathlib import Path

from reports.gate.baseline import KIND
from sim.errors import InputError, RunError
from sim.files import write_whole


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
