"""A sheet from its sources: the bundled file, the user's own, and expansions."""

import difflib
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from sim.errors import InputError, suggest
from sim.sheets.cells import blank_value, fold, shown
from sim.sheets.delimited import read_delimited
from sim.sheets.grid import Grid
from sim.sheets.header import Layout
from sim.sheets.rows import Entry, read_rows
from sim.sheets.spec import Sheet, SheetSpec
from sim.sheets.text import MEGABYTE, MOST_TEXT_BYTES, check_size, decode, read_bytes

BUNDLED = "bundled"
MOST_SOURCES = 50
MOST_WORKBOOK_BYTES = 50 * MEGABYTE  # pictures of the cards may be in it
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def bundled_sheets(specs: Iterable[SheetSpec]) -> dict[str, Sheet]:
    sheets: dict[str, Sheet] = {}
    for spec in specs:
        sheets[spec.name] = load_sheet(spec, [BUNDLED], Path(), sheets)
    return sheets


def load_sheet(
    spec: SheetSpec, sources: list[str], folder: Path, earlier: dict[str, Sheet]
) -> Sheet:
    """Each source is "bundled", a path from `folder`, or "book.xlsx#Tab".

    Later rows add or replace by name. `earlier` holds the sheets declared before this one.
    """
    if not 1 <= len(sources) <= MOST_SOURCES or not all(source.strip() for source in sources):
        raise InputError(
            f'components.{spec.name}: name from 1 to {MOST_SOURCES} files, or "{BUNDLED}".'
        )
    layout = Layout.after(spec, earlier)
    entries: dict[str, Entry] = {}
    ignored: list[str] = []
    problems: list[str] = []
    for source in sources:
        try:
            part = read_rows(_read_grid(source, folder, layout), layout, source == BUNDLED)
        except InputError as error:
            problems += error.problems
            continue
        problems += part.problems
        ignored += part.ignored
        if not problems:
            problems += _merge(entries, part.entries, layout)
    if problems:
        raise InputError(*problems)
    rows = [entry.row for entry in entries.values()]
    places = {entry.name: entry.place for entry in entries.values()}
    sheet = Sheet(spec, rows, " + ".join(sources), places, list(dict.fromkeys(ignored)))
    if not rows:
        raise InputError(f"{sheet.place()}: every row has 0 in {spec.removed_by}. Keep some.")
    if len(rows) > spec.most_rows:
        raise layout.too_many_rows(sheet.place())
    _square_up(sheet, layout)
    return sheet


def _read_grid(source: str, folder: Path, layout: Layout) -> Grid:
    if source == BUNDLED:
        path, name, tab = layout.spec.bundled, f"the bundled {layout.spec.name} sheet", ""
    else:
        if any(letter < " " for letter in source):
            raise InputError(
                f"components.{layout.spec.name}: {shown(source)} holds a control character, as "
                "when a path has \\n or \\t in it. Write the path with / instead of \\."
            )
        name, tab = _split_tab(source, folder)
        path = _locate(name, folder)
    is_text = path.suffix.lower() in (".csv", ".tsv", ".txt")
    data = read_bytes(path, name, MOST_TEXT_BYTES if is_text else MOST_WORKBOOK_BYTES)
    if data.startswith(_WORKBOOK_STARTS):  # the content decides, for people rename files
        from sim.sheets.workbook import read_workbook

        return read_workbook(data, name, tab, layout)
    if tab:
        raise InputError(f'{source}: only a workbook has tabs. Remove "#{tab}".')
    check_size(len(data), name, MOST_TEXT_BYTES)
    return read_delimited(decode(data, name), name, layout)


def _split_tab(source: str, folder: Path) -> tuple[str, str]:
    """A file's name and a tab's may both hold "#", so look for where the file's name ends."""
    ends = [index for index, letter in enumerate(source) if letter == "#"]
    for end in [len(source), *ends]:
        if _is_file(_locate(source[:end], folder)):
            return source[:end], source[end + 1 :]
    end = next((end for end in ends if Path(source[:end]).suffix), len(source))
    return source[:end], source[end + 1 :]


def _locate(name: str, folder: Path) -> Path:
    """A study written on Windows works elsewhere too."""
    return folder / (name if _is_file(folder / name) else name.replace("\\", "/"))


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # reading it will say why
        return False


def _merge(entries: dict[str, Entry], later: list[Entry], layout: Layout) -> list[str]:
    """Add, replace and remove rows by name, and return the problems."""
    named = {fold(entry.name) for entry in later}
    untouched = [entry.name for key, entry in entries.items() if key not in named]
    accented = [name for name in untouched if not name.isascii()]
    problems = []
    for entry in later:
        key = fold(entry.name)
        if not entry.removes:
            entries[key] = _replacing(entries[key], entry, layout) if key in entries else entry
            problems += [
                f'{entry.where}: an earlier sheet has "{name}". Spell it so to replace that row, '
                "and save the file as UTF-8 or xlsx. Or give a new row a name that differs more."
                for name in accented
                if _lost_accents(fold(name), key)
            ]
        elif not entries.pop(key, None) and _misses_its_row(entry, untouched, layout.spec):
            problems.append(
                f"{entry.where}: 0 in {layout.spec.removed_by} removes a row, but "
                f"no earlier sheet has this one. {suggest(entry.name, untouched)}"
            )
    return problems


def _replacing(old: Entry, new: Entry, layout: Layout) -> Entry:
    """The new row under the old spelling of its name, on which deals and overrides depend.

    Of the columns that the user names, it keeps those that the later file does not have.
    """
    key = {column: old.row[column] for column in layout.spec.key}
    return replace(new, name=old.name, row=old.row | new.row | key)


def _lost_accents(name: str, typed: str) -> bool:
    """As in "Lodz" for "Łódź", or the "?ód?" that saving as Windows-1252 makes of it."""
    if len(name) != len(typed) or not set(name) & set(typed):
        return False
    pairs = zip(name, typed, strict=True)
    return all(old == new or (new.isascii() and not old.isascii()) for old, new in pairs)


def _misses_its_row(entry: Entry, names: list[str], spec: SheetSpec) -> bool:
    """Was this meant to remove an earlier row? If not, it is a new row that is switched off."""
    alike = difflib.get_close_matches(fold(entry.name), map(fold, names), n=1, cutoff=0.85)
    only_names_it = entry.filled <= {*spec.key, spec.removed_by}
    return bool(alike or (names and only_names_it))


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
