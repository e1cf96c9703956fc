"""From a source, as a study names it, to its grid: a text file, a workbook's tab or a frame."""

import codecs
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from sim.errors import InputError
from sim.sheets.cells import shown
from sim.sheets.delimited import read_delimited
from sim.sheets.encoding import old_encoding
from sim.sheets.frames import FRAME_NAME, Frame
from sim.sheets.grid import Grid
from sim.sheets.layout import Layout
from sim.sheets.text import MEGABYTE, MOST_TEXT_BYTES, check_size, decode, read_bytes, unicode_form

BUNDLED = "bundled"
MOST_WORKBOOK_BYTES = 50 * MEGABYTE  # pictures of the cards may be in it
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_grid(source: str, folder: Path, layout: Layout, names: Iterable[str] = ()) -> Grid:
    """After "#" comes a workbook's tab, or a text file's encoding.

    `names` are those of rows that the file may well hold, which can show its encoding.
    """
    if isinstance(source, Frame):
        return source.grid
    path, name, suffix = _resolve(source, folder, layout)
    is_text = path.suffix.lower() in (".csv", ".tsv", ".txt")
    data = read_bytes(path, name, MOST_TEXT_BYTES if is_text else MOST_WORKBOOK_BYTES)
    if data.startswith(_WORKBOOK_STARTS):  # the content decides, for people rename files
        from sim.sheets.workbook import read_workbook

        return replace(read_workbook(data, name, suffix, layout), path=path, named=suffix)
    check_size(len(data), name, MOST_TEXT_BYTES)
    expected = [*names, *(column.name for column in layout.columns.values())]
    encoding, warnings = _encoding(data, name, suffix, expected)
    mend = f' Or name its encoding, as in "{name}#cp1251".'
    grid = read_delimited(decode(data, name, encoding, mend), name, layout)
    return replace(grid, path=path, named=suffix, encoding=encoding, warnings=warnings)


def _resolve(source: str, folder: Path, layout: Layout) -> tuple[Path, str, str]:
    """The file, how errors name it, and what follows its name."""
    spec = layout.spec
    if source == BUNDLED:
        file, suffix = _split_suffix(str(spec.bundled), Path())
        shipped = f"the bundled {spec.name} sheet"
        return Path(file), shipped if spec.is_shipped else _seen_from(folder, Path(file)), suffix
    if any(letter < " " for letter in source):
        raise InputError(
            f"components.{spec.name}: {shown(source)} holds a control character, as "
            "when a path has \\n or \\t in it. Write the path with / instead of \\."
        )
    name, suffix = _split_suffix(source, folder)
    if FRAME_NAME.fullmatch(source) and not _is_file(folder / source):
        raise InputError(
            f'components.{spec.name}: "{source}" was given from Python, and is no file. '
            "Give the frame again, or save it as CSV and name that."
        )
    return _locate(name, folder), name, suffix


def _seen_from(folder: Path, path: Path) -> str:
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # on another drive
        return str(path)


def _encoding(data: bytes, name: str, named: str, expected: list[str]) -> tuple[str, list[str]]:
    """A text file's encoding, and a warning if that is in doubt."""
    unicode = unicode_form(data)
    if not named:
        return (unicode, []) if unicode else old_encoding(data, name, expected)
    try:
        b"a".decode(named, "ignore")
    except (LookupError, ValueError):
        raise InputError(
            f"{name}#{named}: only a workbook has tabs, and this is no encoding such as cp1251, "
            f'big5 or shift_jis. Remove "#{named}".'
        ) from None
    encoding = codecs.lookup(named).name
    if not unicode or data.isascii() or "\ufffd" in data.decode(unicode, "replace"):
        return encoding, []
    doubt = f'{name} is {unicode} text, and was read as that. Remove "#{named}" from its name.'
    return unicode, [] if encoding.startswith(unicode[:5]) else [doubt]


def _split_suffix(source: str, folder: Path) -> tuple[str, str]:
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
