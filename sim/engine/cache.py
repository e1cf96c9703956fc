"""Machine code on disk. A file that is damaged, or cannot be written, costs only a compile."""

import hashlib
import os
import pickle
import tempfile
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any

from numba.core.serialize import dumps

from sim.files import write_whole

CHECKSUM_BYTES = hashlib.sha256().digest_size


def _named_folder() -> Path:
    import platformdirs

    return Path(os.environ.get("EVENHAND_CACHE_DIR") or platformdirs.user_cache_dir("evenhand"))


def cache_folder() -> Path | None:
    """Where machine code is kept, or None if nowhere can be written."""
    folder = _named_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return None
    return folder


def _checksum(key: str, content: bytes) -> bytes:
    return hashlib.sha256(key.encode() + content).digest()


def load(key: str) -> Any:
    """What was saved under the key, or None. Damaged machine code would crash, so it is checked."""
    try:
        stored = (_named_folder() / f"{key}.code").read_bytes()
    except OSError:
        return None
    checksum, content = stored[:CHECKSUM_BYTES], stored[CHECKSUM_BYTES:]
    with suppress(ImportError, AttributeError):  # it names a class that has since moved
        return pickle.loads(content) if checksum == _checksum(key, content) else None
    return None


def save(key: str, value: Any) -> None:
    if folder := cache_folder():
        content, aside = dumps(value), folder / f"{uuid.uuid4().hex}.tmp"
        with suppress(OSError):
            write_whole(folder / f"{key}.code", _checksum(key, content) + content, aside)
