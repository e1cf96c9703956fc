"""A number that stands for all that a view or state holds, so a search knows where it has been."""

from collections.abc import Callable
from typing import Any

from sim.engine import kernel, name_key
from sim.engine.records import Field, cached_by_class, fields_of
from sim.engine.streams import mix
from sim.game import Game

FLOAT_STEPS, LARGEST_FLOAT = 2.0**20, 2.0**40
MULTIPLIER, KEY_BITS = 0x2545F4914F6CDD1D, 2**63 - 1


def build_key(game: Game, kind: type) -> Callable[[Any], int]:
    if game.is_compiled:
        return _record_key(kind)
    return lambda record: name_key(repr(record))  # a plain game's may hold anything


@kernel
def _whole(number: float) -> int:
    return int(number * FLOAT_STEPS) if abs(number) < LARGEST_FLOAT else -1


@kernel
def _signed(word: int) -> int:
    return mix(word, 0)


@kernel
def _itself(number: int) -> int:
    return number + 0


@kernel
def _add(key: int, factor: int, number: int) -> tuple[int, int]:
    """Each place has a factor of its own, so the processor can work on several numbers at once."""
    return key + factor * (number + (number >> 32)) & KEY_BITS, factor * MULTIPLIER & KEY_BITS


@cached_by_class
def _record_key(kind: type) -> Callable[[Any], int]:
    """Compiled code cannot loop over a record's fields, so the kernel is written out for each."""
    lines = ["def key_of(record):", f" key, factor = 0, {MULTIPLIER}"]
    namespace: dict[str, Any] = {"add": _add, "__name__": __name__}
    for name, field in fields_of(kind).items():
        if field.dtype is None:  # it exists in plain Python only
            continue
        value, indent = f"record.{name}", " "
        for depth, size in enumerate(field.shape):
            lines.append(f"{indent}for at_{depth} in range({size}):")
            value, indent = f"{value}[at_{depth}]", f"{indent} "
        namespace[f"read_{name}"] = _reader(field)
        lines.append(f"{indent}key, factor = add(key, factor, read_{name}({value}))")
    exec(compile("\n".join([*lines, " return key"]), __file__, "exec"), namespace)
    return kernel(namespace["key_of"])


def _reader(field: Field) -> Callable[[Any], int]:
    """What makes a signed whole number of one of the field's items."""
    if field.holds_records:
        key_of = _record_key(field.element)
        return kernel(lambda record: mix(key_of(record), 0))
    if field.dtype == "u8":
        return _signed
    return _whole if field.element is float else _itself
