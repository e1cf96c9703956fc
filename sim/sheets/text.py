"""A file's bytes, and its text whatever the encoding and line ends."""

import codecs
import re
from pathlib import Path

from sim.errors import InputError, suggest
from sim.sheets.encoding import WESTERN, is_damaged_utf8

MEGABYTE = 1_000_000
MOST_TEXT_BYTES = 5 * MEGABYTE

_MARKS = {  # UTF-32 comes first, because its mark begins with that of UTF-16
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_FEW = 3  # control characters: more than these, early in a file, and it is binary
_SAVE_AS_UTF8 = "Save it as UTF-8 text."


def read_text(path: str | Path, most_bytes: int = MOST_TEXT_BYTES) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with every line end as "\\n"."""
    return decode(read_bytes(Path(path), str(path), most_bytes), str(path))


def read_bytes(path: Path, name: str, most_bytes: int) -> bytes:
    """`name` is the file as the user wrote it."""
    try:
        if path.is_dir():
            raise InputError(f"{name}: this is a folder. Name a file in it.")
        with path.open("rb") as file:
            size = path.stat().st_size
            check_size(size, name, most_bytes)
            data = file.read(size or most_bytes + 1)  # a pipe tells no size
    except FileNotFoundError:
        raise InputError(f"{name}: {_not_found(path)}") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{name}: the file cannot be read ({cause}).") from None
    check_size(len(data), name, most_bytes)
    return data


def check_size(size: int, name: str, most_bytes: int) -> None:
    if size > most_bytes:
        raise InputError(
            f"{name}: the file is larger than the limit of {most_bytes / MEGABYTE:g} MB. "
            "Check that it is the right file, and remove what the game does not need."
        )


def decode(data: bytes, name: str, encoding: str = "", other_mend: str = "") -> str:
    encoding = encoding or unicode_form(data) or WESTERN
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if b"\0" in data and encoding in ("utf-8", WESTERN):
            raise _not_text(name) from None
        line = _unix(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        raise InputError(
            f"{name}, line {line}: a character is damaged, or in an encoding other than "
            f"{encoding}. {_SAVE_AS_UTF8}{other_mend}"
        ) from None
    text = text.lstrip("\ufeff").removesuffix("\x1a")  # DOS ended its files so
    if control := _CONTROL.search(text):
        if len(_CONTROL.findall(text[:1000])) > _FEW:
            raise _not_text(name)
        line = _unix(text[: control.start()]).count("\n") + 1
        raise InputError(f"{name}, line {line}: a control character. Retype this line.")
    if text.startswith("{\\rtf"):
        raise InputError(f"{name}: this is rich text (RTF). Save it as plain text.")
    return _unix(text)


def unicode_form(data: bytes) -> str:
    """The encoding, if it is one of Unicode's; otherwise nothing."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows by the zero in every second byte of Latin text.
    start = data[:400]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return "utf-8" if is_damaged_utf8(data) else ""
    return "utf-8"


def _unix(text: str) -> str:
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _not_text(name: str) -> InputError:
    return InputError(f"{name}: this is not a text file. {_SAVE_AS_UTF8}")


def _not_found(path: Path) -> str:
    folder = path.absolute().parent
    alike = sorted(file.name for file in folder.glob("*") if file.stem[:1] == path.stem[:1])
    hint = suggest(path.name, alike)
    return f"there is no such file in {folder}. " + (
        hint if hint.startswith("Did") else "Check its name and folder."
    )
