"""Copying a study's sheets into a folder, with some cells changed."""

import csv
import io
import itertools
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sim.errors import InputError, suggest
from sim.sheets.cells import Unreadable
from sim.sheets.edit import edit_sheet
from sim.sheets.load import load_sheet, load_with_parts
from sim.sheets.rewrite.delimited import rewritten_text
from sim.sheets.rewrite.edits import CellChange, Edits, edits_for
from sim.sheets.sources import BUNDLED
from sim.sheets.spec import Sheet, SheetSpec
from sim.sheets.write import csv_text

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"


@dataclass
class Rewritten:
    components: dict[str, list[str]] = field(default_factory=dict)  # sources, from the new folder
    files: list[Path] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)  # of replaced formulas, and what is not kept


@dataclass
class _Copy:
    name: str
    original: Path | None  # a frame has none
    tabs: list[Edits] = field(default_factory=list)


def rewrite_sheets(
    specs: Sequence[SheetSpec],
    components: Mapping[str, list[str]],
    folder: Path,
    changes: Iterable[CellChange],
    out: Path,
) -> Rewritten:
    """Copy into `out` every file that `components` names from `folder`, with the changes made.

    A bundled sheet is copied only if it changes. Nothing is written unless the copies read back
    as the changed sheets, and an original is never written over.
    """
    changes, names = list(changes), [spec.name for spec in specs]
    for change in (it for it in changes if it.sheet not in names):
        raise InputError(f'unknown sheet "{change.sheet}". {suggest(change.sheet, names)}')
    result = Rewritten()
    copies: dict[Path | str, _Copy] = {}
    sheets: dict[str, Sheet] = {}
    expected: dict[str, Sheet] = {}
    for spec in specs:
        sources = components.get(spec.name, [BUNDLED])
        sheet, parts = load_with_parts(spec, sources, folder, sheets)
        own = [change for change in changes if change.sheet == spec.name]
        every_row = _changed(replace(sheet, spec=replace(spec, removed_by="")), own)
        sheets[spec.name], expected[spec.name] = sheet, _changed(sheet, own)
        layers = zip(sources, edits_for(sheet, every_row, parts), strict=True)
        result.components[spec.name] = [_copied(*layer, spec, copies) for layer in layers]
    contents = {copy.name: _content(copy, result.warnings) for copy in copies.values()}
    _check_originals(copies.values(), out)
    _check_read_back(contents, result.components, sheets, expected)
    result.files = _write(contents, out)
    return result


def _changed(sheet: Sheet, changes: list[CellChange]) -> Sheet:
    rows: dict[str, dict[str, object]] = {}
    for change in changes:
        rows.setdefault(change.row, {})[change.column] = change.value
    return edit_sheet(sheet, rows, "the change")


def _copied(source: str, edits: Edits, spec: SheetSpec, copies: dict[Path | str, _Copy]) -> str:
    """Plan a copy of this layer's file, and return the source that names it."""
    grid = edits.part.grid
    if source == BUNDLED and not edits.values:
        return BUNDLED
    key = grid.path.resolve() if grid.path else f"{spec.name} {source}"
    if key not in copies:
        name = Path(grid.path.name if grid.path else f"{spec.name}.csv")
        if grid.path and grid.path.read_bytes().startswith(_OLD_EXCEL):
            name = name.with_suffix(".xlsx")
        taken = {copy.name.casefold() for copy in copies.values()}
        copies[key] = _Copy(_free_name(name, taken), grid.path)
    copies[key].tabs.append(edits)
    return copies[key].name + (f"#{grid.named}" if grid.named else "")


def _free_name(name: Path, taken: set[str]) -> str:
    numbered = (f"{name.stem}-{number}{name.suffix}" for number in itertools.count(2))
    return next(it for it in itertools.chain([name.name], numbered) if it.casefold() not in taken)


def _content(copy: _Copy, warnings: list[str]) -> bytes:
    if copy.original is None:
        return _frame_as_csv(copy.tabs[0])
    data, tabs = copy.original.read_bytes(), [edits for edits in copy.tabs if edits.values]
    if copy.tabs[0].part.grid.separator or not (tabs or data.startswith(_OLD_EXCEL)):
        for edits in tabs:
            data = rewritten_text(data, edits)
        return data
    from sim.sheets.rewrite import ods, xlsx

    write = xlsx.rewritten_xlsx if b"xl/workbook.xml" in data else ods.rewritten_ods
    write = xlsx.converted_xls if data.startswith(_OLD_EXCEL) else write
    data, found = write(data, copy.original.name, tabs)
    warnings += found
    return data


def _frame_as_csv(edits: Edits) -> bytes:
    grid, text = edits.part.grid, io.StringIO()
    width = range(edits.part.header.width + len(edits.added))
    for number in grid.rows:
        cells = (edits.values.get((number, at), grid.cell(number, at)) for at in width)
        csv.writer(text).writerow(map(_frame_cell, cells))
    return text.getvalue().encode("utf-8-sig")


def _frame_cell(cell: object) -> str:
    if isinstance(cell, Unreadable):
        return ""
    return csv_text(cell if isinstance(cell, float) or type(cell) is int else str(cell))


def _check_originals(copies: Iterable[_Copy], out: Path) -> None:
    copies = list(copies)
    for target in filter(Path.exists, (out / copy.name for copy in copies)):
        if any(copy.original and target.samefile(copy.original) for copy in copies):
            raise InputError(f"{target} is one of the originals. Choose another folder with --out.")


def _check_read_back(
    contents: dict[str, bytes],
    components: dict[str, list[str]],
    sheets: dict[str, Sheet],
    expected: dict[str, Sheet],
) -> None:
    with tempfile.TemporaryDirectory() as trial:
        _write(contents, Path(trial))
        for name, wanted in expected.items():
            if load_sheet(wanted.spec, components[name], Path(trial), sheets).rows != wanted.rows:
                raise InputError(
                    f"{wanted.place()}: a changed copy would not read back as it should, so "
                    "nothing was written. Save it as CSV or xlsx, with a header of one row."
                )


def _write(contents: dict[str, bytes], out: Path) -> list[Path]:
    out.mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        (out / name).write_bytes(content)
    return [out / name for name in contents]
