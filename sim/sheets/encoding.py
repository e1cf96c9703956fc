"""Which encoding a file without a mark is in. The bytes of an old one do not say."""

import re
from collections.abc import Iterable

from sim.sheets.cells import fold, shown

WESTERN = "cp1252"
# What spreadsheet programs save text as, by the language of the system.
OLD_ENCODINGS = (
    *(WESTERN, "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("cp932", "gb18030", "cp950", "cp949", "mac_roman", "cp850"),
)
_LATIN = ("cp1250", "cp1254", "cp1257", "mac_roman", "cp850")
_OTHER_SCRIPTS = [it for it in OLD_ENCODINGS if it != WESTERN and it not in _LATIN]
_UTF8_LETTER = re.compile(rb"[\xc3-\xc5][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
_FOREIGN_CELL = re.compile(rb"[^,;\t\r\n]*[\x80-\xff][^,;\t\r\n]*")
_LONGEST_SAMPLE = 20_000

# What other encodings look like, if they are read as Windows-1252.
_PUNCTUATION = "\xa0«»‘’‚“”„–—…•·´\xad×"
_ODD = f"[^\\x00-\\x7f{_PUNCTUATION}]"
_OTHER_SCRIPT = re.compile(f"{_ODD}{{4}}|(?<![A-Za-z])(?:[^\\x00-\\x7f][@-~]?){{3}}(?![a-z]{{2}})")
_SIGN = f"(?![¡¿])(?:(?={_ODD})\\W|[¹²³¼½¾ªºˆƒ])"
_OTHER_LATIN = re.compile(
    f"{_SIGN}[^\\W\\d]|[a-z][¹¼½¾ˆƒ¥¯¨¸£]|[a-z][À-ÖØ-ÞŠŽŒŸ]|[ðþýÐÞÝ\ufffd]|[a-z]ì[a-z]|[a-z][‚„…][a-z]"
    f"|{_ODD}{{3}}|(?<!\\w){_ODD}{{2}}(?!\\w)"
)


def is_damaged_utf8(data: bytes) -> bool:
    """UTF-8 with some bytes of another encoding in it, which any reading would garble."""
    text = data.decode("utf-8", "replace")
    bad = text.count("\ufffd")
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    return good >= 3 * bad or bool(_UTF8_LETTER.search(data) and "\ufffd\ufffd" not in text)


def old_encoding(data: bytes, name: str, expected: Iterable[str]) -> tuple[str, list[str]]:
    """The likeliest encoding, and a warning if it is in doubt.

    `expected` are names that the file may well hold. One that is there settles the matter.
    """
    readings = {it: text for it in OLD_ENCODINGS if (text := _decoded(data, it))}
    foreign = [fold(it) for it in expected if not it.isascii()]
    folded = {encoding: fold(text) for encoding, text in readings.items()} if foreign else {}
    found = {it: sum(len(word) for word in foreign if word in text) for it, text in folded.items()}
    western = data.decode(WESTERN, "replace")
    is_other_script = bool(_OTHER_SCRIPT.search(western))
    is_odd = is_other_script or bool(_OTHER_LATIN.search(western))
    if max(found.values(), default=0) > 1:  # a single letter may come of any encoding
        best = max(found, key=found.__getitem__)
        if best != WESTERN or not is_odd:
            return best, []
    if not is_odd or not readings:
        return WESTERN, []
    cells = _FOREIGN_CELL.findall(data[:_LONGEST_SAMPLE]) or [data[:40]]
    others = _ranked(b" ".join(cells)) if is_other_script else []
    order = [it for it in dict.fromkeys([*others, WESTERN, *_LATIN, *readings]) if it in readings]
    odd = (it for it in cells if _OTHER_LATIN.search(it.decode(WESTERN, "replace")))
    return order[0], [_doubt(name, next(odd, cells[0]), order)]


def _decoded(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return ""


def _ranked(words: bytes) -> list[str]:
    """It is given only the words in doubt: a header and numbers would outweigh them."""
    from charset_normalizer import from_bytes

    return [match.encoding for match in from_bytes(words, cp_isolation=_OTHER_SCRIPTS)]


def _doubt(name: str, cell: bytes, order: list[str]) -> str:
    first: dict[str, str] = {}
    for encoding in order:
        first.setdefault(shown(cell.decode(encoding, "replace")), encoding)
    (read, chosen), *others = first.items()
    choices = "".join(f', or "{name}#{encoding}" for {text}' for text, encoding in others[:3])
    return (
        f"{name}: the encoding is in doubt. It was read as {chosen}, which gives {read}. Save the "
        f'file as UTF-8, or name its encoding: "{name}#{chosen}" if that is right{choices}.'
    )
