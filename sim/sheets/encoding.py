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

# What text looks like as Windows-1252, if it is in another encoding and if it is not.
_ODD = r"[^\x00-\x7f\xa0«»‘’‚“”„–—…•·´\xad×]"  # beyond ASCII, and no punctuation
_OTHER_SCRIPT = re.compile(rf"{_ODD}{{4,}}|(?<![A-Za-z])(?:[^\x00-\x7f][@-~]?){{3,}}(?![a-z]{{2}})")
_OTHER_LETTERS = re.compile(
    rf"(?![¡¿°])(?:(?={_ODD})\W|[¹³¼½¾ªºˆƒ])[^\W\d]"  # a sign before a letter
    r"|[a-z][¹¼½¾ˆƒ¥¯¨¸£]"  # or after one
    r"|[a-z][À-ÖØ-ÞŠŽŒŸ]|[a-z][ì‚„…][a-z]"  # a capital, or these, inside a word
    r"|[ðþýÐÞÝ\ufffd]"  # which are more often Turkish than Icelandic
    rf"|{_ODD}{{3}}|(?<!\w){_ODD}{{2}}(?!\w)"
)
_ACCENTED_WORD = re.compile("[A-Za-z]{2}[À-ÿ]|[À-ÿ][a-z]{2}")
_FEWEST_BYTES = 4  # of another script, for each accented word and one more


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
    runs = [
        it for it in _OTHER_SCRIPT.findall(western) if len(re.findall(_ODD, it)) > 1 or len(it) > 3
    ]
    is_odd = bool(runs or _OTHER_LETTERS.search(western))
    if max(found.values(), default=0) > 1:  # a single letter may come of any encoding
        best = max(found, key=found.__getitem__)
        if best != WESTERN or not is_odd:
            return best, []
    if not is_odd or not readings:
        return WESTERN, []
    cells = _FOREIGN_CELL.findall(data[:_LONGEST_SAMPLE]) or [data[:40]]
    scripts = _ranked(b" ".join(cells)) if runs else []
    # A file is read as Windows-1252 unless that is plainly wrong.
    is_foreign = sum(map(len, runs)) >= _FEWEST_BYTES * (1 + len(_ACCENTED_WORD.findall(western)))
    likely = [*scripts, WESTERN] if is_foreign else [WESTERN, *scripts[:2]]
    order = [it for it in dict.fromkeys([*likely, *_LATIN, *readings]) if it in readings]
    odd = (it for it in cells if _OTHER_LETTERS.search(it.decode(WESTERN, "replace")))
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
