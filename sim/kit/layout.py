"""A state, taken apart into its zones, streams and numbers, each with the marks that it has."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any

from sim.engine import Record, Stream
from sim.engine.marks import BY_SEAT, SEAT, UNREAD, RowOf, Secrecy
from sim.engine.records import Field, fields_of
from sim.errors import InputError
from sim.kit.marks import EVERYONE, NOBODY, OTHERS, OWNER, SHARED, Pool, Seen
from sim.kit.turns import CardState
from sim.kit.zones import SHEET, Sight, Zone

OWNER_INDEX = "owner"
INDEX = re.compile(r"\[\w+\]")  # in a path
PRIVATE = "box"  # the state's one field that is in no view


@dataclass(frozen=True)
class Leaf:
    """One field that is not a record of the game's own, as code reaches it."""

    path: str = ""  # such as ".players[owner].hand"
    loops: tuple[tuple[str, int], ...] = ()  # each index in the path, and the size of its list
    kind: Any = None
    seen: Seen | None = None
    pool: Pool = SHARED
    values: range | None = None  # that a hidden number may have
    is_card: bool = False
    is_seat: bool = False

    @property
    def is_zone(self) -> bool:
        return issubclass(self.kind, Zone)

    @property
    def is_number(self) -> bool:
        return not issubclass(self.kind, Record)

    @property
    def is_hidden(self) -> bool:
        return self.seen not in (None, EVERYONE)

    @property
    def has_owner(self) -> bool:
        return OWNER_INDEX in dict(self.loops)

    def marked(self, marks: tuple[Any, ...]) -> "Leaf":
        names = {Seen: "seen", Pool: "pool", range: "values"}
        return replace(self, **{names[type(mark)]: mark for mark in marks if type(mark) in names})


def leaves_of(state: type, most_players: int) -> list[Leaf]:
    """The state's leaves, or an error that says which marks are wrong."""
    leaves = [leaf for leaf in _leaves(state, Leaf()) if not leaf.path.startswith(f".{PRIVATE}[")]
    problems = [
        f"{state.__name__}{INDEX.sub('[...]', path)}: {problem}"
        for leaf in leaves
        for path, problem in _problems(leaf, most_players)
    ]
    if problems:
        raise InputError(*dict.fromkeys(problems))
    return leaves


def _leaves(kind: type, outer: Leaf) -> Iterator[Leaf]:
    for name, field in fields_of(kind).items():
        leaf = replace(outer, path=f"{outer.path}.{name}", kind=field.element)
        if field.dtype is None:
            raise InputError(
                f"{kind.__name__}.{name}: a card game's state cannot hold this. Make it a number, "
                "a zone, a Record, or a list of a fixed size such as Annotated[list[int], 4]."
            )
        for size, marks in zip(field.shape, field.marks, strict=False):
            is_owner = BY_SEAT in marks and not leaf.has_owner
            index = OWNER_INDEX if is_owner else f"index_{len(leaf.loops)}"
            leaf = replace(leaf, path=f"{leaf.path}[{index}]", loops=(*leaf.loops, (index, size)))
        marks = sum(field.marks, ())
        leaf = replace(leaf.marked(marks), is_card=RowOf(SHEET) in marks, is_seat=SEAT in marks)
        yield from _leaves(field.element, leaf) if _is_own_record(field) else [leaf]


def _is_own_record(field: Field) -> bool:
    return field.holds_records and not issubclass(field.element, Zone | Stream)


def _problems(leaf: Leaf, most_players: int) -> Iterator[tuple[str, str]]:
    """Each with the path of the field to mend."""
    path = leaf.path
    if leaf.is_zone and leaf.seen is None:
        yield path, "say who sees this zone, as in Annotated[kit.Zone, kit.EVERYONE]."
    if (leaf.seen in (OWNER, OTHERS) or leaf.pool.by_seat) and not leaf.has_owner:
        yield path, "it is marked as a seat's, but whose? Put it in a list marked kit.BY_SEAT."
    if dict(leaf.loops).get(OWNER_INDEX, most_players) < most_players:
        mend = f"Give it one for each of {most_players} players."
        yield path.partition(f"[{OWNER_INDEX}]")[0], f"the list has too few places. {mend}"
    if leaf.is_number and leaf.is_hidden and not leaf.values:
        example = "Annotated[int, kit.OWNER, range(1, 7)]"
        yield path, f"say what this hidden number may be, as in {example}."
    if leaf.pool.name and not leaf.pool.name.isidentifier():
        yield path, f'the pool "{leaf.pool.name}" needs a name of one word.'


def pools_of(leaves: list[Leaf]) -> list[Pool]:
    return list(dict.fromkeys(leaf.pool for leaf in leaves if leaf.is_zone and leaf.is_hidden))


def unseen_field(pool: Pool) -> str:
    return f"unseen_{pool.name}" if pool.name else "unseen"


def view_of(state: type[CardState], leaves: list[Leaf], most_players: int) -> type[Record]:
    """The state's own shape, less its streams, and with the unseen cards of each pool."""
    hints = _shown_hints(state) | {"viewer": Annotated[int, SEAT, UNREAD]}
    del hints[PRIVATE]
    for pool in pools_of(leaves):
        by_seat = Annotated[list[Sight], most_players, BY_SEAT]
        hints[unseen_field(pool)] = by_seat if pool.by_seat else Sight
    return type("View", (Record,), {"__annotations__": hints, "__module__": state.__module__})


def _shown_hints(kind: type) -> dict[str, Any]:
    fields = fields_of(kind).items()
    return {name: _shown_hint(field) for name, field in fields if field.element is not Stream}


def _shown_hint(field: Field) -> Any:
    hint, details = field.element, []
    if _is_own_record(field):
        hint = type(hint.__name__, (Record,), {"__annotations__": _shown_hints(hint)})
    elif field.holds_records:
        hint = Sight
    elif field.element is not bool and field.dtype is not None:
        details = [field.dtype.str]
    hint = _annotated(hint, details, field.marks[-1])
    for size, marks in reversed(list(zip(field.shape, field.marks, strict=False))):
        hint = _annotated(list[hint], [size], marks)  # type: ignore[valid-type]
    return hint


def _annotated(hint: Any, details: list[Any], marks: tuple[Any, ...]) -> Any:
    extras = [*details, *(mark for mark in marks if not isinstance(mark, Secrecy | range))]
    return Annotated[(hint, *extras)] if extras else hint


SEERS = {  # as code, given `table`, the set of all seats
    EVERYONE: "table",
    OWNER: f"(1 << {OWNER_INDEX})",
    OTHERS: f"(table ^ 1 << {OWNER_INDEX})",
    NOBODY: "0",
}
