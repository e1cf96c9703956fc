"""The mark on functions that are compiled. It imports nothing, so that importing a game is quick.

A kernel stays an ordinary function when Python calls it, on plain records. It becomes machine code
when the game loop or a compiled strategy reaches it (see `compiler.py`).
"""

from collections.abc import Callable
from typing import Any, TypeVar, overload

OUR_PACKAGES = ("sim.", "strategies.")
MARKS = ("kernel_inline", "is_rare")  # the attributes that say how a function is compiled
F = TypeVar("F", bound=Callable[..., Any])


@overload
def kernel(function: F, /) -> F: ...
@overload
def kernel(*, inline: bool) -> Callable[[F], F]: ...
def kernel(function: Any = None, /, *, inline: bool = True) -> Any:
    """Compile this function, and whatever it calls.

    Give `inline=False` to one that is long and called from several places, or recursive.
    """

    def mark(function: Any) -> Any:
        function.kernel_inline = inline
        return function

    return mark if function is None else mark(function)


def rare(function: F) -> F:
    """A kernel that most runs never call, and that is therefore laid out of the others' way."""
    function.is_rare = True  # type: ignore[attr-defined]
    return kernel(inline=False)(function)


def is_kernel(function: object) -> bool:
    return hasattr(function, "kernel_inline")


def is_built_in(function: Callable[..., Any]) -> bool:
    """Whether evenhand itself defines this function."""
    return (function.__module__ or "").startswith(OUR_PACKAGES)


def native(function: F) -> F:
    """Mark a function whose compiled twin is written separately, in `native.py`."""
    function.has_native_twin = True  # type: ignore[attr-defined]
    return function
