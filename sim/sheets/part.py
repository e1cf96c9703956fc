"""What one file adds to a sheet."""

from dataclasses import dataclass, field

from sim.sheets.grid import Grid
from sim.sheets.header import Header
from sim.sheets.spec import Row


@dataclass
class Entry:
    """A row as one file gives it."""

    name: str  # empty if it has none that can be read
    row: Row
    source: str
    number: int
    filled: set[str]  # the columns whose cells are not empty
    faults: dict[str, str]  # by column
    removes: bool

    @property
    def numbers(self) -> dict[str, float]:
        """By column, those that it gives."""
        return {it: self.row[it] for it in self.filled if type(self.row[it]) in (int, float)}

    @property
    def place(self) -> str:
        return f"{self.source}, row {self.number}"

    @property
    def where(self) -> str:
        return f"{self.place} ({self.name})" if self.name else self.place


@dataclass
class Part:
    grid: Grid
    header: Header
    from_tab: Row  # values that the tab's name gives every row, for want of a column
    entries: list[Entry] = field(default_factory=list)
    totals: list[tuple[Entry, list[Entry]]] = field(default_factory=list)  # and what each sums
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def played(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.removes]
