"""Warnings about a file that plays, but perhaps not as its designer sees it."""

import re
from collections.abc import Iterator, Mapping, Sequence

from sim.sheets.cells import blank_value, fold, fold_heading, is_empty, shown
from sim.sheets.grid import column_letters
from sim.sheets.layout import Layout
from sim.sheets.part import Entry, Part
from sim.sheets.spelling import is_note

MOST_LISTED = 5
MOST_COLUMNS_LISTED = 30
_LOST_LETTERS = re.compile("\\?\\?\\w|\\w\\?\\?|^\\?\\?|\ufffd|[ÃÂÐÑ][\x80-\xbf]|â€")


def listed(items: Sequence[str], most: int = MOST_LISTED) -> str:
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def short_lines(part: Part) -> Iterator[str]:
    """A line may leave out its last cells, but one that lost a separator looks just the same."""
    header, rows = part.header, part.grid.rows
    if not part.grid.separator or sum(not it.optional for it in header.columns.values()) < 2:
        return
    width = max(at for at, cell in enumerate(header.headings.cells, 1) if not is_empty(cell))
    short = [entry for entry in part.played if 1 < len(rows[entry.number]) < width]
    if short:
        yield (
            f"{part.grid.source}: fewer cells than the header's {width} in {_rows(short)}. "
            "If a separator is missing, the values after it are in the wrong columns. "
            "Give every line all its separators."
        )


def set_aside(part: Part) -> Iterator[str]:
    """What is hidden or struck out may be meant to be gone, or only to be out of the way."""
    grid, played = part.grid, part.played
    mend = "Delete what is not in the game"
    if hidden := [entry for entry in played if entry.number in grid.hidden]:
        yield f"{grid.source}: hidden, but played all the same: {_rows(hidden)}. {mend}."
    struck = [
        f"{_rows([entry])} in column{'s' * (len(cells) > 1)} {listed(cells)}"
        for entry in played
        if (cells := _struck_cells(part, entry))
    ]
    if struck:
        yield f"{grid.source}: struck out, but played all the same: {listed(struck)}. {mend}."
    for index, column in part.header.columns.items():
        if (part.header.number, index) in grid.struck:
            yield f'{grid.source}: the heading "{column.name}" is struck out, but was read. {mend}.'


def _struck_cells(part: Part, entry: Entry) -> list[str]:
    return [
        column_letters(index)
        for index, column in part.header.columns.items()
        if (entry.number, index) in part.grid.struck and column.name in entry.filled
    ]


def absent_columns(part: Part, layout: Layout, earlier: Mapping[str, Entry]) -> Iterator[str]:
    """`earlier` has the rows so far. A later file keeps their values in the user's own columns."""
    played, header = part.played, part.header
    is_adding = earlier and any(fold(entry.name) not in earlier for entry in played)
    given = {name for entry in earlier.values() for name in entry.row} if is_adding else set()
    absent = [
        column.name
        for column in layout.declared + [it for it in layout.others if it.name in given]
        if column.name not in header.names and column.name not in part.from_tab
        if not column.optional and (not blank_value(column) or _loses(column.name, played, earlier))
    ]
    if not absent or not played:
        return
    rows = _rows(played) if earlier else "every row"
    names, are, they, them = listed(absent, MOST_COLUMNS_LISTED), "s", "they count", "them"
    if len(absent) == 1:
        are, they, them = "", "it counts", "it"
    said = [f"{part.grid.source} lacks the column{are} {names}, so {they} as empty or 0 in {rows}."]
    if lost := [name for name in absent if _loses(name, played, earlier)]:
        said.append(f"A row replaces the whole earlier one, which loses its {listed(lost)}.")
    if unknown := [shown(heading) for heading in header.ignored if not is_note(heading)]:
        said.append(f"If one is headed {' or '.join(unknown[:MOST_LISTED])}, rename it.")
    yield " ".join([*said, f"If this is meant, add {them} with no values."])


def _loses(column: str, played: list[Entry], earlier: Mapping[str, Entry]) -> bool:
    """Whether a replaced row had a value other than the default that it gets now."""
    pairs = ((earlier.get(fold(entry.name)), entry) for entry in played)
    return any(
        old and column in new.row and old.row[column] != new.row[column] for old, new in pairs
    )


def doubtful_names(part: Part, earlier: Mapping[str, Entry]) -> Iterator[str]:
    """Names that were garbled before we saw them, and new ones that may be meant for old ones."""
    source, new = part.grid.source, [it for it in part.played if fold(it.name) not in earlier]
    if garbled := [entry for entry in new if _LOST_LETTERS.search(entry.name)]:
        yield (
            f"{source}: the name looks garbled in {_rows(garbled)}, as when a file is saved in "
            "the wrong encoding. Type it again, and save the file as UTF-8 or xlsx."
        )
    old = {_bare(entry.name): entry.name for entry in earlier.values() if entry.name}
    for entry in [it for it in new if _bare(it.name) and _bare(it.name) in old][:MOST_LISTED]:
        yield (
            f'{entry.where}: this adds a row beside "{old[_bare(entry.name)]}". '
            "To replace that one, spell it so."
        )
    if moved := [it for it in part.played if _changes_tab(part, earlier.get(fold(it.name)))]:
        yield (
            f"{source}: {_rows(moved)} replaced a row of that name in another "
            f"{' and '.join(part.from_tab)}. To play both, rename one."
        )


def _changes_tab(part: Part, old: Entry | None) -> bool:
    return old is not None and any(old.row[name] != it for name, it in part.from_tab.items())


def _bare(name: str) -> str:
    return re.sub(r"[ .,'_-]", "", fold(name))


def ignored_columns(source: str, headings: list[str]) -> str:
    return f"These columns of {source} do nothing, and were ignored: {', '.join(headings)}."


def hints(part: Part, layout: Layout) -> Iterator[str]:
    by_heading = {fold_heading(heading): hint for heading, hint in layout.spec.hints.items()}
    for heading in part.header.ignored:
        if hint := by_heading.get(fold_heading(heading)):
            yield f"{part.grid.source}: the column {shown(heading)} changes nothing. {hint}"


def _rows(entries: list[Entry]) -> str:
    return listed([f"row {it.number}" + (f" ({it.name})" if it.name else "") for it in entries])
