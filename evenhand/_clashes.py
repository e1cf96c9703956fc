"""evenhand's private packages have common names, and a user's own file may hide one."""

import sys
from importlib.util import find_spec
from pathlib import Path

PRIVATE_PACKAGES = ("sim", "strategies", "reports", "configs")


def refuse_clashes() -> None:
    home = Path(__file__).resolve().parent.parent
    for name in PRIVATE_PACKAGES:
        spec = (
            getattr(sys.modules[name], "__spec__", None) if name in sys.modules else find_spec(name)
        )
        if spec and spec.origin and Path(spec.origin).resolve().parent != home / name:
            raise ImportError(
                f"{spec.origin} hides evenhand's own package `{name}`. Rename it, or start Python "
                "in another folder. The evenhand command and evenhand.testing are not affected."
            )
