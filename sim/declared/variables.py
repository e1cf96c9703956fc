"""The type variables of a game: its own kinds of state, rules and view."""

from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:  # with defaults, so that a bare `Game` is a whole annotation under --strict
    import typing_extensions

    S = typing_extensions.TypeVar("S", default=Any)
    R = typing_extensions.TypeVar("R", default=Any)
    V = typing_extensions.TypeVar("V", default=Any)
else:
    S, R, V = TypeVar("S"), TypeVar("R"), TypeVar("V")
