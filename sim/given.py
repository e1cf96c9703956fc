"""What a script or a notebook gives us, as the plain values that a study file would hold."""

import os
from collections.abc import Iterator, KeysView, Mapping, ValuesView
from pathlib import Path
from typing import Any

from sim.sheets.frames import Frame, frame_of, is_frame

PathLike = str | os.PathLike[str]


def as_path(given: PathLike) -> Path:
    """No shell expands the ~ of `out="~/x"` or `--out=~/x`."""
    return Path(os.path.expanduser(given))  # noqa: PTH111  (pathlib raises on "~$cards.xlsx")


def as_setting(value: Any) -> Any:
    """Numbers, arrays and series as Python's own, and paths and frames as text, at any depth."""
    if isinstance(value, Frame) or is_frame(value):
        return value if isinstance(value, Frame) else frame_of(value)
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    if isinstance(value, str):
        return as_path("~").as_posix() + value[1:] if value[:2] in ("~/", "~\\") else value[:]
    if isinstance(value, Mapping):
        return {key: as_setting(item) for key, item in value.items()}
    if hasattr(value, "to_list") or getattr(value, "ndim", 0) > 0:
        return as_setting(list(value))
    if isinstance(value, list | tuple | Iterator | KeysView | ValuesView):
        return [as_setting(item) for item in value]
    if hasattr(value, "dtype") and hasattr(value, "item"):
        # By way of its digits, so that a 32-bit 0.1 does not become 0.10000000149.
        return float(str(value)) if value.dtype.kind == "f" else value.item()
    return value
