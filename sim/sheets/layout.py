"""The columns that a sheet may have, and the headings that name them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from sim.errors import InputError, suggest
from sim.sheets.cells import KINDS, LONGEST_TEXT, Unreadable, fold_heading
from sim.sheets.grid import MOST_COLUMNS
from sim.sheets.spec import Column, Sheet, SheetSpec


class Layout:
    """The columns that a sheet may have: the declared ones, and those that the user names."""

    def __init__(self, spec: SheetSpec, other_names: Iterable[str] = ()) -> None:
        self.spec = spec
        self.declared = [self._as_read(column) for column in spec.columns]
        self.others = [self.other(name) for name in other_names]
        self.columns = {fold_heading(column.name): column for column in self.declared + self.others}
        self.aliases = {fold_heading(name): it for it in self.declared for name in it.aliases}
        # The columns that tell a reader which row is which, even where they may repeat.
        texts = [column.name for column in spec.columns if column.kind == "text"]
        self.naming = spec.key or (*texts, *(column.name for column in spec.columns))[:1]

    @classmethod
    def after(cls, spec: SheetSpec, earlier: dict[str, Sheet]) -> "Layout":
        _check_declaration(spec)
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
        name = fold_heading(heading_text(heading))
        return self.columns.get(name) or self.aliases.get(name)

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


def heading_text(cell: Any) -> str:
    if isinstance(cell, Unreadable):
        return ""
    text = f"{cell:.15g}" if isinstance(cell, float) else str(cell)[:LONGEST_TEXT]
    return " ".join(text.split())


def _check_declaration(spec: SheetSpec) -> None:
    where, names = f'The SheetSpec "{spec.name}"', [column.name for column in spec.columns]
    problems = [
        f'{where}: the column "{it.name}" has the unknown kind {it.kind!r}. {suggest("", KINDS)}'
        for it in spec.columns
        if it.kind not in KINDS
    ] + [
        f'{where}: its key, "{name}", is not one of its columns. Give key=("COLUMN",) for the '
        "column that names a row, or key=() if none does."
        for name in spec.key
        if name not in names
    ]
    if problems:
        raise InputError(*problems)
