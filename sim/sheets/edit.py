"""A study's overrides of single values in a sheet."""

from collections import Counter
from dataclasses import replace
from itertools import compress
from typing import Any

from sim.errors import InputError, suggest
from sim.sheets.cells import fold, read_cell, shown
from sim.sheets.layout import Layout
from sim.sheets.spec import Row, Sheet


def edit_sheet(sheet: Sheet, edits: dict[str, dict[str, Any]], where: str) -> Sheet:
    """A copy of the sheet with {row name: {column: value}} applied. `where` begins each error."""
    spec = sheet.spec
    layout = Layout.of(sheet)
    names = [sheet.name_of(row) for row in sheet.rows]
    indexes = {fold(name): index for index, name in enumerate(names)}
    edited = replace(sheet, rows=[dict(row) for row in sheet.rows], places=dict(sheet.places))
    problems = []
    for name, values in edits.items():
        index = indexes.get(fold(name))
        if index is None:
            problems.append(
                f"{where}: {spec.name} has no row {shown(name)}. {suggest(name, names)}"
            )
            continue
        row, name = edited.rows[index], names[index]
        key = f"{spec.name}.{name}"
        flag, has_key, _ = where.partition(f" {key}.")  # such as "--set cards.Name.cost"
        problems += _edit_row(
            row, values, layout, f"{flag} {key}" if has_key else f"{where}: {key}"
        )
        # A game's own complaint about this row may be due to either place.
        place = sheet.places.get(name, sheet.place())
        edited.places[edited.name_of(row)] = f"{place}, as changed by {where}"
    if spec.removed_by:
        kept = [row[spec.removed_by] for row in edited.rows]
        edited.rows, edited.names = [*compress(edited.rows, kept)], [*compress(edited.names, kept)]
    if problems := problems or _check_whole(edited, where):
        raise InputError(*problems)
    return edited


def _edit_row(row: Row, values: Any, layout: Layout, where: str) -> list[str]:
    names = [column.name for column in layout.columns.values()]
    if not isinstance(values, dict):
        return [f"{where}: name the column to change. Choose from: {', '.join(names)}."]
    problems = []
    for heading, value in values.items():
        column = layout.find(heading)
        if column is None:
            problems.append(f"{where}: unknown column {shown(heading)}. {suggest(heading, names)}")
            continue
        try:
            row[column.name] = read_cell(value, column)
        except ValueError as error:
            problems.append(f"{where}.{column.name}: {error}")
    return problems


def _check_whole(sheet: Sheet, where: str) -> list[str]:
    if not sheet.rows:
        return [f"{where}: every row of {sheet.spec.name} is removed. Keep some."]
    counts = Counter(fold(sheet.name_of(row)) for row in sheet.rows)
    return [
        f"{where}: two rows of {sheet.spec.name} would be named {shown(name)}. Choose another name."
        for name, count in counts.items()
        if count > 1
    ]
