"""Finding a sheet's header, and which of the game's columns each heading means."""

import difflib
import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from sim.errors import InputError
from sim.sheets.cells import LONGEST_TEXT, Unreadable, fold, fold_heading, is_empty, shown
from sim.sheets.grid import MOST_COLUMNS, Grid, column_letters
from sim.sheets.spec import Column, Sheet, SheetSpec

MOST_TITLE_ROWS = 50
_LIKELY_MISSPELLING = 0.8  # difflib's ratio


class Layout:
    """The columns that a sheet may have: the declared ones, and those that the user names."""

    def __init__(self, spec: SheetSpec, other_names: Iterable[str] = ()) -> None:
        self.spec = spec
        self.declared = [self._as_read(column) for column in spec.columns]
        self.others = [self.other(name) for name in other_names]
        self.columns = {fold_heading(column.name): column for column in self.declared + self.others}

    @classmethod
    def after(cls, spec: SheetSpec, earlier: dict[str, Sheet]) -> "Layout":
        layout = cls(spec, spec.other_names(earlier) if spec.other_names else ())
        if len(layout.columns) < len(layout.declared) + len(layout.others):
            clash = next(c for c in layout.declared + layout.others if layout.find(c.name) is not c)
            raise InputError(
                f'The {spec.name} sheet cannot tell the columns "{clash.name}" and '
                f'"{layout.columns[fold_heading(clash.name)].name}" apart. '
                f"Change that name in the {' or '.join(earlier)} sheet."
            )
        return layout

    @classmethod
    def of(cls, sheet: Sheet) -> "Layout":
        """The columns that a sheet has, once it has been read."""
        declared = {column.name for column in sheet.spec.columns}
        names = (name for row in sheet.rows[:1] for name in row)
        return cls(sheet.spec, (name for name in names if name not in declared))

    def other(self, name: str) -> Column:
        return replace(self.spec.other_columns or Column("", ""), name=name)

    def find(self, heading: Any) -> Column | None:
        return self.columns.get(fold_heading(heading_text(heading)))

    def known(self, cells: list[Any]) -> int:
        """How many of the sheet's columns these cells name."""
        found = (self.find(cell) for cell in cells[:MOST_COLUMNS] if cell != "")
        return len({column.name for column in found if column})

    @property
    def expected(self) -> str:
        names = ", ".join(column.name for column in self.declared + self.others[:3])
        more = ", ..." if self.others[3:] else "."
        return f"The {self.spec.name} sheet has a header with: {names}{more}"

    def too_many_rows(self, source: str) -> InputError:
        limit = f"at most {self.spec.most_rows:,} rows"
        return InputError(f"{source}: the {self.spec.name} sheet may have {limit}. Remove some.")

    def _as_read(self, column: Column) -> Column:
        """A row needs its name, and an empty cell must not remove it."""
        if column.name == self.spec.removed_by:
            return replace(column, low=0, required=column.required or column.default is None)
        if column.name in self.spec.key and column.default is None:
            return replace(column, required=True)
        return column


@dataclass
class Header:
    number: int
    width: int
    columns: dict[int, Column] = field(default_factory=dict)  # by index in a row
    ignored: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    misspelt: set[str] = field(default_factory=set)  # columns already reported

    @property
    def names(self) -> set[str]:
        return {column.name for column in self.columns.values()}


def heading_text(cell: Any) -> str:
    if isinstance(cell, Unreadable):
        return ""
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)[:LONGEST_TEXT]


def likeliest_header(grid: Grid, layout: Layout) -> tuple[int, int]:
    """The early row that names the most columns: how many it names, and its number."""
    best = 0, 0
    for number, cells in itertools.islice(grid.rows.items(), MOST_TITLE_ROWS + 1):
        if best[0] < len(layout.columns) and (known := layout.known(cells)) > best[0]:
            best = known, number
    return best


def read_header(grid: Grid, layout: Layout) -> Header:
    known, number = likeliest_header(grid, layout)
    named = (column.name for column in map(layout.find, grid.rows.get(number, [])) if column)
    if known < 2 and next(named, "") not in layout.spec.key:  # a value may look like a heading
        cause = "no row names the columns" if grid.rows else "the sheet is empty"
        raise InputError(f"{grid.source}: {cause}. {layout.expected}")
    header = Header(number, len(grid.rows[number]))
    unknown = _match_headings(header, grid, layout)
    missing = [column.name for column in layout.columns.values() if column.name not in header.names]
    for heading in unknown:
        if meant := _likely_meant(heading, missing):
            header.misspelt.add(meant)
            header.problems.append(
                f'{grid.source}, row {number}: unknown column {shown(heading)}. Did you mean "'
                f'{meant}"? If it only holds notes, put "note" in its heading.'
            )
    return header


def _match_headings(header: Header, grid: Grid, layout: Layout) -> list[str]:
    """Fill in the header's columns, and return the headings that name none."""
    names_are_free = layout.spec.other_columns and not layout.spec.other_names
    below = [cells for number, cells in grid.rows.items() if number > header.number]
    first_at: dict[str, int] = {}
    unknown = []
    for index, cell in enumerate(grid.rows[header.number]):
        where = f"{grid.source}, row {header.number}, column {column_letters(index)}"
        heading = " ".join(heading_text(cell).split())
        column = layout.find(heading)
        if isinstance(cell, Unreadable):
            header.problems.append(f"{where}: {cell.cause}")
        elif is_empty(heading):
            if not all(is_empty(cells[index]) for cells in below if index < len(cells)):
                header.ignored.append(f"column {column_letters(index)} (no heading)")
        elif column is None and (_is_note(heading) or not names_are_free):
            unknown.append(heading)
            header.ignored.append("".join(filter(str.isprintable, heading)))
        elif (first := first_at.setdefault(fold_heading(heading), index)) != index:
            header.problems.append(
                f"{where}: {shown(heading)} also heads column {column_letters(first)}. "
                "Remove or rename one of them."
            )
        else:
            header.columns[index] = column or layout.other(heading)
    return unknown


def _is_note(heading: str) -> bool:
    return bool({"note", "notes", "comment", "comments"} & set(_words(heading)))


def _words(heading: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(heading))


def _likely_meant(heading: str, missing: list[str]) -> str:
    """The missing column of which this heading looks like a misspelling, if any."""
    if _is_note(heading) or not missing:
        return ""
    likeness, name = max((_likeness(heading, name), name) for name in missing)
    return name if likeness >= _LIKELY_MISSPELLING else ""


def _likeness(heading: str, name: str) -> float:
    typed, meant = _words(heading), _words(name)
    ours, theirs = "".join(typed), "".join(meant)
    ratio = max(
        difflib.SequenceMatcher(None, ours, theirs).ratio(),
        difflib.SequenceMatcher(None, "".join(sorted(typed)), "".join(sorted(meant))).ratio(),
    )
    # The ratio is too harsh on these: one slip in a short word, "Score (VP)", "cost" and "copy".
    one_slip = len(ours) == len(theirs) > 3 and (
        sorted(ours) == sorted(theirs)
        or sum(a != b for a, b in zip(ours, theirs, strict=True)) == 1
    )
    with_more_words = set(meant) <= set(typed)
    cut_short = len(ours) > 3 and theirs.startswith((ours, re.sub("y$", "ie", ours)))
    if one_slip or with_more_words or cut_short:
        return max(ratio, _LIKELY_MISSPELLING + ratio / 100)
    return ratio
