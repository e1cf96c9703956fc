"""Small functions that only pass their arguments on, made at run time."""

from collections.abc import Callable, Iterable
from typing import Any


def forward(target: Callable[..., Any], takes: Iterable[str], passes: Iterable[str]) -> Any:
    """`lambda *takes: target(*passes)`, with no closure: numba cannot cache one that has."""
    source = f"def entry({', '.join(takes)}): return target({', '.join(passes)})"
    namespace = {"target": target, "__name__": __name__}
    exec(compile(source, __file__, "exec"), namespace)
    return namespace["entry"]
