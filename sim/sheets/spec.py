"""What a game says about a sheet, and what it is given once the sheet has been read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

Row = dict[str, Any]


@dataclass(frozen=True)
class Column:
    """An empty cell reads as `default`, or else as 0, False or "". A required one is an error."""

    name: str
    doc: str
    kind: Literal["int", "bool", "text"] = "int"
    required: bool = False
    default: Any = None
    low: int = 0
    high: int = 1000
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class SheetSpec:
    name: str
    doc: str
    bundled: Path
    columns: tuple[Column, ...]
    key: tuple[str, ...] = ("name",)  # a row's name is these columns' values, joined by spaces
    most_rows: int = 1000
    other_columns: Column | None = None  # how to read columns that the user names, if any
    # Their names, given the sheets declared before this one. Any further columns are notes.
    other_names: Callable[[dict[str, "Sheet"]], list[str]] | None = None
    removed_by: str = ""  # a column in which 0 removes the row, such as "copies"
    mark: str = ""  # where the bundled sheet comes from: "second-hand" or "stand-in"
    cannot_express: str = ""  # for the legend that `init` writes
    # numbering(rules): the rows' names in the order that the game's code numbers them from 0, if
    # that is not the sheet's own. A number that stands for no row has an empty name.
    numbering: Callable[[Any], Sequence[str]] | None = None
    # Other plausible forms of a stand-in: by a few words for each, its changes by dotted key.
    alternatives: Mapping[str, Mapping[str, Any]] = field(default_factory=dict, compare=False)


@dataclass
class Sheet:
    """Checked rows. Each has every declared column, as an int, a bool or a str."""

    spec: SheetSpec
    rows: list[Row]
    source: str  # the file or files, as the user named them; "bundled" for ours
    places: dict[str, str] = field(default_factory=dict)  # by row name: "cards.csv, row 14"
    ignored: list[str] = field(default_factory=list)  # columns that mean nothing to the game
    warnings: list[str] = field(default_factory=list)  # what was in doubt as it was read

    def name_of(self, row: Row) -> str:
        return " ".join(str(row[column]) for column in self.spec.key)

    def numbered(self, rules: Any) -> list[str]:
        """The rows' names, at the numbers that the game's code knows them by."""
        numbering = self.spec.numbering
        return list(numbering(rules) if numbering else map(self.name_of, self.rows))

    def place(self, row: Row | None = None, column: str = "") -> str:
        """How an error about the sheet, one row or one cell begins."""
        whole = f"the bundled {self.spec.name} sheet" if self.source == "bundled" else self.source
        if row is None:
            return whole
        name = self.name_of(row)
        return f"{self.places.get(name, whole)} ({name})" + (f", column {column}" if column else "")
