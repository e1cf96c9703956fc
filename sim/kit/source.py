"""Kernels that are written at run time, for compiled code cannot look a field up by its name."""

from collections.abc import Iterable
from typing import Any

from sim.engine import kernel


def indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def define(heading: str, body: Iterable[str], /, **names: Any) -> Any:
    """The kernel `def HEADING: BODY`, in which `names` are the globals."""
    name = heading.partition("(")[0]
    source = "\n".join([f"def {heading}:", *indented(list(body) or ["pass"])])
    namespace = {**names, "__name__": __name__}
    exec(compile(source, f"<the kit's {name}>", "exec"), namespace)
    return kernel(namespace[name])
