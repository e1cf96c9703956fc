"""A strategy: a function that names the arguments it wants, and returns an action.

    view     what its seat may know        rules    the rule options and the sheets
    legal    the legal actions             rng      its own random stream
    memory   its own record, cleared for each game (a dict, in plain Python, if not annotated)
    params   its parameters, as the record of options with which it is annotated

Any other argument must have a default, and is a parameter too: `def hold(view, at=20)`.
"""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, get_type_hints

from sim.engine.forward import forward
from sim.engine.kernel import is_kernel
from sim.engine.records import Record
from sim.errors import InputError, suggest
from sim.game import Game

ARGUMENTS = ("view", "legal", "rules", "rng", "params", "memory")


@dataclass(frozen=True)
class ForAnyGame:
    """A strategy that is built for the game in hand: `build(game, find)` returns the function.

    `find(name)` gives another of that game's strategies. `needs` names a part of `Game` without
    which it cannot play. One that `searches` plays whole games for each move.
    """

    build: Callable[[Game, Callable[[str], "Strategy"]], Callable[..., int]]
    needs: str
    searches: bool = True


@dataclass(frozen=True, eq=False)
class Strategy:
    function: Callable[..., int]
    call: Callable[..., int]  # the function, taking all of ARGUMENTS in order
    params: type[Record]
    memory: type  # a Record, or dict

    @property
    def is_compiled(self) -> bool:
        return is_kernel(self.function)

    @property
    def doc(self) -> str:
        return " ".join((inspect.getdoc(self.function) or "").split("\n\n")[0].split())


@functools.cache
def strategy_of(function: Callable[..., int]) -> Strategy:
    code = function.__code__
    place = f"{code.co_filename}, line {code.co_firstlineno} ({function.__name__})"
    arguments = inspect.signature(function).parameters
    defaults = {name: it.default for name, it in arguments.items() if name not in ARGUMENTS}
    for name, default in defaults.items():
        if not isinstance(default, int | float | str):
            raise InputError(
                f'{place}: nothing fills the argument "{name}". {suggest(name, ARGUMENTS)} '
                f"To make it a parameter, give it a number as its default: {name}=1."
            )
        if isinstance(default, str) and is_kernel(function):
            raise InputError(
                f'{place}: compiled code cannot use text, and "{name}" is text. '
                "Make it a number, or remove @evenhand.kernel."
            )
    hints = _hints(function, ["params", "memory", *defaults], place)
    kinds = {name: hints.get(name, type(value)) for name, value in defaults.items()}
    base = _record_kind(hints.get("params")) or Record
    params = type("Params", (base,), {"__annotations__": kinds, **defaults}) if defaults else base
    memory = _record_kind(hints.get("memory")) or (dict if "memory" in arguments else Record)
    if memory is dict and is_kernel(function):
        raise InputError(f"{place}: annotate a compiled strategy's memory with a Record class.")
    passes = [name if name in ARGUMENTS else f"params.{name}" for name in arguments]
    for at, argument in enumerate(arguments.values()):
        if argument.kind is argument.KEYWORD_ONLY:
            passes[at] = f"{argument.name}={passes[at]}"
    return Strategy(function, forward(function, ARGUMENTS, passes), params, memory)


def _hints(function: Callable[..., int], names: list[str], place: str) -> dict[str, Any]:
    """Only those that matter: the others may name types that exist for a type checker alone."""
    wanted = {name: it for name, it in function.__annotations__.items() if name in names}
    try:
        return get_type_hints(SimpleNamespace(__annotations__=wanted), function.__globals__)
    except NameError as error:
        raise InputError(f"{place}: in an annotation, {error}. Define or import it.") from None


def _record_kind(hint: Any) -> type[Record] | None:
    return hint if isinstance(hint, type) and issubclass(hint, Record) else None
