"""What a game says about a sheet, and what it is given once the sheet has been read."""

import itertools
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from configs import FOLDER

Row = dict[str, Any]


@dataclass(frozen=True)
class Column:
    """An empty cell reads as `default`, or else as 0, False or "". A required one is an error.

    `aliases` are other headings that mean this column. A file that lacks the column gives a
    warning, unless it is `optional` or its default is something other than 0.
    """

    name: str
    doc: str
    kind: Literal["int", "float", "bool", "text"] = "int"
    required: bool = False
    default: Any = None
    low: float = 0
    high: float = 1000
    choices: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    optional: bool = False


@dataclass(frozen=True)
class SheetSpec:
    """A sheet of a game.

    Attributes:
        bundled: The game's own file. It may end in "#Tab".
        key: The columns whose values, joined by spaces, are a row's name. With `()` rows need no
            names, and may repeat.
        other_columns: How to read columns that the user names, if there are any.
        other_names: Their names, given the sheets declared before this one. Any further columns
            are notes.
        removed_by: A column in which 0 removes the row, such as "copies".
        mark: Where the bundled sheet comes from: "second-hand" or "stand-in".
        cannot_express: What the sheet cannot say, for the legend that `init` writes.
        numbering: `numbering(rules)` lists the rows' names in the order that the game's code
            numbers them from 0, if that is not the sheet's own. A number that stands for no row
            has an empty name.
        alternatives: Other plausible forms of a stand-in: by a few words for each, its changes by
            dotted key.
        hints: By heading, a sentence for whoever gives a column that the game does not read.
        needs_values: If True, a row with nothing but its name is a heading or a note.
    """

    name: str
    doc: str
    bundled: Path
    columns: tuple[Column, ...]
    key: tuple[str, ...] = ("name",)
    most_rows: int = 1000
    other_columns: Column | None = None
    other_names: Callable[[dict[str, "Sheet"]], list[str]] | None = None
    removed_by: str = ""
    mark: str = ""
    cannot_express: str = ""
    numbering: Callable[[Any], Sequence[str]] | None = None
    alternatives: Mapping[str, Mapping[str, Any]] = field(default_factory=dict, compare=False)
    hints: Mapping[str, str] = field(default_factory=dict, compare=False)
    needs_values: bool = False

    @property
    def is_shipped(self) -> bool:
        """Whether its own file came with evenhand, and so is no file of the user's."""
        return Path(self.bundled).is_relative_to(FOLDER)


@dataclass
class Sheet:
    """Checked rows. Each has every declared column, as an int, a float, a bool or a str."""

    spec: SheetSpec
    rows: list[Row]
    source: str  # the file or files, as the user named them; "bundled" for ours
    places: dict[str, str] = field(default_factory=dict)  # by row name: "cards.csv, row 14"
    ignored: list[str] = field(default_factory=list)  # columns that mean nothing to the game
    warnings: list[str] = field(default_factory=list)  # what was in doubt as it was read
    spare: list[str] = field(default_factory=list)  # unused headings, of the bundled file too
    names: list[str] = field(default_factory=list)  # of the rows in order, if they have no key

    def __post_init__(self) -> None:
        if not self.spec.key and not self.names:
            self.names = numbered_names(self.spec, self.rows)

    def name_of(self, row: Row) -> str:
        if not self.spec.key:
            index = next((at for at, other in enumerate(self.rows) if other is row), None)
            return self.names[self.rows.index(row) if index is None else index]
        return " ".join(str(row[column]) for column in self.spec.key)

    def numbered(self, rules: Any) -> list[str]:
        """The rows' names, at the numbers that the game's code knows them by."""
        numbering = self.spec.numbering
        return list(numbering(rules) if numbering else map(self.name_of, self.rows))

    def place(self, row: Row | None = None, column: str = "") -> str:
        """How an error about the sheet, one row or one cell begins."""
        whole, spec = self.source, self.spec
        if whole == "bundled":
            whole = f"the bundled {spec.name} sheet" if spec.is_shipped else Path(spec.bundled).name
        if row is None:
            return whole
        name = self.name_of(row)
        return f"{self.places.get(name, whole)} ({name})" + (f", column {column}" if column else "")


def numbered_names(spec: SheetSpec, rows: list[Row]) -> list[str]:
    """For rows without a key: the first text of each, numbered where it repeats, as "Coin (2)"."""
    texts = [column.name for column in spec.columns if column.kind == "text"][:1]
    labels = [next((row[text] for text in texts if row.get(text)), "row") for row in rows]
    counts = Counter(label.casefold() for label in labels)
    taken, names = set(counts), []
    numbers = {label: itertools.count(1) for label in counts}
    for label in labels:
        name = label
        while counts[label.casefold()] > 1 and name.casefold() in taken:
            name = f"{label} ({next(numbers[label.casefold()])})"
        taken.add(name.casefold())
        names.append(name)
    return names
