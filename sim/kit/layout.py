"""A state, taken apart into its zones, streams and numbers, each with the marks that it has."""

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
PRIVATE = "box"  # the state's one field that is in no view


@dataclass(frozen=True)
class Part:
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

    def marked(self, marks: tuple[Any, ...]) -> "Part":
        names = {Seen: "seen", Pool: "pool", range: "values"}
        return replace(self, **{names[type(mark)]: mark for mark in marks if type(mark) in names})


def parts_of(state: type, most_players: int) -> list[Part]:
    """The state's parts, or an error that says which marks are wrong."""
    parts = [part for part in _parts(state, Part()) if not part.path.startswith(f".{PRIVATE}[")]
    problems = [
        f"{state.__name__}{part.path}: {problem}"
        for part in parts
        for problem in _problems(part, most_players)
    ]
    if problems:
        raise InputError(*problems)
    return parts


def _parts(kind: type, outer: Part) -> Iterator[Part]:
    for name, field in fields_of(kind).items():
        part = replace(outer, path=f"{outer.path}.{name}", kind=field.element)
        if field.dtype is None:
            raise InputError(
                f"{kind.__name__}.{name}: a card game's state cannot hold this. Make it a number, "
                "a zone, a Record, or a list of a fixed size such as Annotated[list[int], 4]."
            )
        for size, marks in zip(field.shape, field.marks, strict=False):
            is_owner = BY_SEAT in marks and not part.has_owner
            index = OWNER_INDEX if is_owner else f"index_{len(part.loops)}"
            part = replace(part, path=f"{part.path}[{index}]", loops=(*part.loops, (index, size)))
        marks = sum(field.marks, ())
        part = replace(part.marked(marks), is_card=RowOf(SHEET) in marks, is_seat=SEAT in marks)
        yield from _parts(field.element, part) if _is_own_record(field) else [part]


def _is_own_record(field: Field) -> bool:
    return field.holds_records and not issubclass(field.element, Zone | Stream)


def _problems(part: Part, most_players: int) -> Iterator[str]:
    if part.is_zone and part.seen is None:
        yield "say who sees this zone, as in Annotated[kit.Zone, kit.EVERYONE]."
    if (part.seen in (OWNER, OTHERS) or part.pool.by_seat) and not part.has_owner:
        yield "it is marked as a seat's, but whose? Put it in a list that is marked BY_SEAT."
    if dict(part.loops).get(OWNER_INDEX, most_players) < most_players:
        yield f"the list has too few places. Give it one for each of {most_players} players."
    if part.is_number and part.is_hidden and not part.values:
        yield "say what this hidden number may be, as in Annotated[int, kit.OWNER, range(1, 7)]."
    if part.pool.name and not part.pool.name.isidentifier():
        yield f'the pool "{part.pool.name}" needs a name of one word.'


def pools_of(parts: list[Part]) -> list[Pool]:
    return list(dict.fromkeys(part.pool for part in parts if part.is_zone and part.is_hidden))


def unseen_field(pool: Pool) -> str:
    return f"unseen_{pool.name}" if pool.name else "unseen"


def view_of(state: type[CardState], parts: list[Part], most_players: int) -> type[Record]:
    """The state's own shape, less its streams, and with the unseen cards of each pool."""
    hints = _shown_hints(state) | {"viewer": Annotated[int, SEAT, UNREAD]}
    del hints[PRIVATE]
    for pool in pools_of(parts):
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
