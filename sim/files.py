"""Writing a file so that a failure leaves the old one as it was."""

import os
from pathlib import Path


def write_whole(path: Path, content: bytes, aside: Path | None = None) -> None:
    """Write aside, and rename in. `aside` is for a folder that must never hold a stray file."""
    aside = aside or path.with_name(f".{path.name}.{os.getpid()}")
    try:
        aside.write_bytes(content)
        aside.replace(path)
    except BaseException:
        aside.unlink(missing_ok=True)
        raise
