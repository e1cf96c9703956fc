"""A sheet from its sources: the bundled file, the user's own, and expansions."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from sim.errors import InputError
from sim.sheets import doubts
from sim.sheets.cells import blank_value
from sim.sheets.header import read_header
from sim.sheets.layers import merge, spell_alike
from sim.sheets.layout import Layout
from sim.sheets.part import Entry, Part
from sim.sheets.rows import read_rows
from sim.sheets.sources import BUNDLED, read_grid
from sim.sheets.spec import Sheet, SheetSpec

MOST_SOURCES = 50


def bundled_sheets(specs: Iterable[SheetSpec]) -> dict[str, Sheet]:
    sheets: dict[str, Sheet] = {}
    for spec in specs:
        sheets[spec.name] = load_sheet(spec, [BUNDLED], Path(), sheets)
    return sheets


def load_sheet(
    spec: SheetSpec, sources: list[str], folder: Path, earlier: dict[str, Sheet]
) -> Sheet:
    """Each source is "bundled", a path from `folder`, "book.xlsx#Tab" or a `Frame`.

    Later rows add or replace by name. `earlier` holds the sheets declared before this one.
    """
    return load_with_parts(spec, sources, folder, earlier)[0]


def load_with_parts(
    spec: SheetSpec, sources: list[str], folder: Path, earlier: dict[str, Sheet]
) -> tuple[Sheet, list[Part]]:
    """The sheet, and what each of its sources gave."""
    if not 1 <= len(sources) <= MOST_SOURCES or not all(source.strip() for source in sources):
        raise InputError(
            f'components.{spec.name}: name from 1 to {MOST_SOURCES} files, or "{BUNDLED}".'
        )
    layout = Layout.after(spec, earlier)
    parts, entries = _read_layers(sources, folder, layout)
    sheet = Sheet(spec, [entry.row for entry in entries], " + ".join(sources))
    if not sheet.rows:
        raise InputError(f"{sheet.place()}: every row has 0 in {spec.removed_by}. Keep some.")
    if len(sheet.rows) > spec.most_rows:
        raise layout.too_many_rows(sheet.place())
    for entry, name in zip(entries, sheet.names, strict=False):  # of rows that have no key
        entry.name = name
    sheet.places = {entry.name: entry.place for entry in entries}
    own = (part for part, source in zip(parts, sources, strict=True) if source != BUNDLED)
    sheet.ignored = list(dict.fromkeys(name for part in own for name in part.header.ignored))
    sheet.spare = list(dict.fromkeys(name for part in parts for name in part.header.ignored))
    sheet.warnings = list(dict.fromkeys(text for part in parts for text in part.warnings))
    _square_up(sheet, layout)
    return sheet, parts


def _read_layers(
    sources: list[str], folder: Path, layout: Layout
) -> tuple[list[Part], list[Entry]]:
    parts: list[Part] = []
    entries: dict[str, Entry] = {}
    spellings: dict[tuple[str, str], str] = {}
    problems: list[str] = []
    for source in sources:
        try:
            parts.append(part := _read_part(source, folder, layout, entries))
        except InputError as error:
            problems += error.problems
            continue
        problems += part.problems
        if not problems:
            spell_alike(part, spellings, layout.spec)
            part.warnings += doubts.absent_columns(part, layout, entries)
            part.warnings += [*doubts.doubtful_names(part, entries), *doubts.hints(part, layout)]
            problems += merge(entries, part.entries, layout)
    if problems:
        raise InputError(*problems)
    return parts, list(entries.values())


def _read_part(source: str, folder: Path, layout: Layout, earlier: dict[str, Entry]) -> Part:
    grid = read_grid(source, folder, layout, (entry.name for entry in earlier.values()))
    header = read_header(grid, layout)
    if source != BUNDLED:
        return read_rows(grid, header, layout, earlier)
    # A game's own file is played whatever its other headings are.
    part = read_rows(grid, replace(header, problems=[], misspelt=set()), layout, earlier)
    if not layout.spec.other_names:  # spare ones are then for rows taken out of another sheet
        part.warnings += header.problems
        if header.ignored:
            part.warnings.append(doubts.ignored_columns(grid.source, header.ignored))
    return part


def _square_up(sheet: Sheet, layout: Layout) -> None:
    """Give every row the same columns in the same order, whichever files they came from."""
    found = dict.fromkeys(name for row in sheet.rows for name in row)
    columns = [column for column in layout.columns.values() if column.name in found]
    columns += [layout.other(name) for name in found if not layout.find(name)]
    problems = [
        f'{sheet.place()}: the column "{column.name}" is missing. Add it.'
        for column in layout.others
        if column.required and column.name not in found
    ] + [
        f"{sheet.place(row, column.name)}: no file gives this value. Add it."
        for row in sheet.rows
        for column in columns
        if column.required and column.name not in row
    ]
    if problems:
        raise InputError(*problems)
    blanks = {column.name: blank_value(column) for column in columns}
    sheet.rows = [blanks | row for row in sheet.rows]
