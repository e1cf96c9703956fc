"""Cards from a sheet: one record class gives its columns, its legend and its rows."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

from sim.declared import Components
from sim.engine import Record, kernel
from sim.engine.marks import RowOf
from sim.engine.records import fields_of
from sim.errors import InputError
from sim.game import BaseRules
from sim.kit.effects import Effects
from sim.kit.moves import add
from sim.kit.reading import read_effects
from sim.kit.vocabulary import HINTS, Vocabulary
from sim.kit.zones import KINDS, MOST_COPIES, NO_CARD, SHEET, Holding, Zone
from sim.sheets.cells import fold_heading
from sim.sheets.spec import Column, Row, Sheet, SheetSpec
from sim.warnings import warn

Role = Literal["cost", "better", "worse"]
_KINDS: dict[type, Any] = {int: "int", float: "float", bool: "bool", str: "text"}
SAME = ""  # in a column of copies for one player count: as under "copies"


@dataclass(frozen=True)
class _Heading:
    doc: str = ""
    role: Role | None = None
    default: Any = None
    low: float = 0
    high: float = 99
    choices: type[IntEnum] | None = None


def column(
    doc: str,
    role: Role | None = None,
    *,
    default: Any = None,
    low: float = 0,
    high: float = 99,
    choices: type[IntEnum] | None = None,
) -> Any:
    """Describe a field of a card, which is a column of the sheet.

    `role` says that it is part of the price, or that more of it is always "better" or "worse"
    for its owner. Those are the columns that may be moved to balance the game. With `choices`,
    the sheet gives a member's name and the field holds its number. An empty cell is then the
    member numbered 0, or an error if there is none.
    """
    return _Heading(doc, role, default, low, high, choices)


class Card(Record):
    """The base of a game's card. Each field that has a `column`, or is `Effects`, is read from
    the sheet, and any other is left to the rules' `prepare`."""

    name: str
    copies: int = column("How many there are; 0 leaves it out.", default=1, high=MOST_COPIES)


C = TypeVar("C", bound=Card)
Cards = Annotated[list[C], KINDS]


class CardRules(BaseRules):
    """The base of a card game's rules, to which a game adds `cards: Cards[ITS_CARD]`.

    `cards` is in the order of the names, after a blank at NO_CARD. A field of type `CardId` that
    is named after a card, such as `gold`, is given that card.

    Attributes:
        kinds: The cards are numbered from 1 up to, but not including, this.
    """

    kinds: int


@kernel
def add_all(zone: Zone, rules: Any) -> None:
    """Bring every copy of every card out of the box, in `start`."""
    for card in range(1, rules.kinds):
        add(zone, card, rules.cards[card].copies)


@kernel
def rows_missing(zone: Holding, rules: CardRules) -> int:
    """How many rows of the sheet have no copy in a zone."""
    missing = 0
    for card in range(1, rules.kinds):
        missing += zone.copies[card] == 0
    return missing


def card_names(rules: Any) -> list[str]:
    return [face.name for face in rules.cards[: rules.kinds]]


class CardSheet:
    """The sheet of one kind of card."""

    def __init__(self, kind: type[Card], players: range, vocabulary: Vocabulary | None) -> None:
        self.kind, self.players, self.vocabulary = kind, players, vocabulary
        fields = fields_of(kind)
        values = {name: getattr(kind, name, None) for name in fields}
        self.headings = {name: it for name, it in values.items() if isinstance(it, _Heading)}
        self.effects = [name for name, field in fields.items() if field.element is Effects]
        if self.effects and not vocabulary:
            raise InputError(
                f"{kind.__name__}.{self.effects[0]} holds effects, so give the game `effects`."
            )

    def spec(self, file: Path) -> SheetSpec:
        return SheetSpec(
            SHEET,
            "One row for each kind of card.",
            file,
            tuple(self._columns()),
            most_rows=KINDS - 1,
            removed_by="copies",
            numbering=card_names,
            hints=HINTS if self.effects else {},
        )

    def components(self, taken_by: list[str]) -> Components:
        costs, better, worse = (
            [name for name, heading in self.headings.items() if heading.role == role]
            for role in ("cost", "better", "worse")
        )
        columns = {"costs": costs, "better": better, "worse": worse, "movable": better + worse}
        columns["aside"] = [it.name for it in self._columns() if it.name.startswith("copies_for_")]
        return Components("card", SHEET, taken_by=taken_by, copies="copies", **columns)  # type: ignore[arg-type]

    def _columns(self) -> Iterator[Column]:
        yield Column("name", "The card's name, unlike any other.", "text", required=True)
        for name, heading in self.headings.items():
            yield self._column(name, heading)
        for name in self.effects:
            assert self.vocabulary
            yield Column(name, self.vocabulary.legend(), "text")
        for players in self.players if len(self.players) > 1 else ():
            doc = f"How many there are with {players} at the table, if not as under copies."
            name = f"copies_for_{players}"
            yield Column(name, doc, default=SAME, high=MOST_COPIES, optional=True)

    def _column(self, name: str, heading: _Heading) -> Column:
        field = fields_of(self.kind)[name]
        if field.is_list or field.element not in _KINDS:
            raise InputError(
                f"{self.kind.__name__}.{name}: a column holds an int, a float, a bool or a str."
            )
        if not heading.choices:
            limits = {"low": heading.low, "high": heading.high, "default": heading.default}
            return Column(name, heading.doc, _KINDS[field.element], **limits)
        words = {int(member): member.name.lower() for member in heading.choices}
        default = words.get(heading.default or 0)
        return Column(name, heading.doc, "text", not default, default, choices=(*words.values(),))

    def fill(self, rules: Any, sheet: Sheet) -> None:
        """Give the rules their cards, whatever the order of the sheet's rows."""
        rows = sorted(sheet.rows, key=lambda row: _natural_order(row["name"]))
        rows = [row for row in rows if _copies(row, rules.players)]
        names, problems = ["", *(row["name"] for row in rows)], list[str]()
        rules.kinds = len(names)
        for card, row in enumerate(rows, 1):
            try:
                rules.cards[card] = self._card(row, names, sheet)
            except InputError as error:
                problems += error.problems
            rules.cards[card].copies = _copies(row, rules.players)
        if problems:
            raise InputError(*problems)
        by_field_name = {fold_heading(name): card for card, name in enumerate(names)}
        for field in _named_cards(rules):
            setattr(rules, field, by_field_name.get(fold_heading(field), NO_CARD))

    def _card(self, row: Row, names: list[str], sheet: Sheet) -> Card:
        face = self.kind(name=row["name"])
        for name, heading in self.headings.items():
            choices = {member.name.lower(): int(member) for member in heading.choices or ()}
            setattr(face, name, choices.get(row[name], row[name]))
        for name in self.effects:
            assert self.vocabulary
            place = sheet.place(row, name)
            setattr(face, name, read_effects(row[name], self.vocabulary, names, place))
        return face


def warn_of_missing(rules: Any, sheet: Sheet) -> None:
    for field in _named_cards(rules):
        if getattr(rules, field) == NO_CARD:
            warn(
                f'{sheet.place()}: the game\'s code refers to a card called "{field}", and there '
                "is none. Rules and strategies that need it will go without."
            )


def _named_cards(rules: Any) -> list[str]:
    fields = fields_of(type(rules)).items()
    return [name for name, field in fields if field.marks == ((RowOf(SHEET),),)]


def _copies(row: Row, players: int) -> int:
    own = row.get(f"copies_for_{players}", SAME)
    return row["copies"] if own == SAME or not row["copies"] else own


def _natural_order(name: str) -> list[Any]:
    """ "Card 2" comes before "Card 10"."""
    parts = re.split(r"([0-9]+)", name.casefold())
    return [[int(part) if at % 2 else part for at, part in enumerate(parts)], name]
