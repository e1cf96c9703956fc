"""Studies and puzzles: TOML as people save it, with errors that say what to type instead."""

import re
import tomllib
from pathlib import Path
from typing import Any

from sim.errors import InputError
from sim.sheets.text import MEGABYTE, read_text

MOST_TOML_BYTES = MEGABYTE
DEEPEST_NESTING = 16
LONGEST_WORD = 200  # a number or a bare key

_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\[\s\S]|[^\\])*?(?:"{3,5}|\\?\Z)'
    r"|'''[\s\S]*?(?:'{3,5}|\Z)"
    r'|"(?:\\.|[^"\\\n])*+"?'
    r"|'[^'\n]*'?"
    r"|#.*"
)
# What a web page or a word processor leaves in text that is copied from it.
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200b\u202f\u3000\ufeff]")
_OPEN_QUOTE = re.compile(r"Unterminated|character '\\n'|Expected \"'+\"")
_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)$")

# The first that matches a faulty line, less its strings and comment, explains it.
_MENDS = (
    (r"[“”„‘’«»]", 'It has curly quotes, which word processors put in. Type straight ones: ".'),
    (r"^\s*(```|//|;)", "Remove it, or begin it with # to make it a comment."),
    (r"=\s*$", "Give a value after the = sign."),
    (r"=\s*(?i:yes|no|on|off)\s*$|\b(True|False|TRUE|FALSE)\b", "Write true or false."),
    (r"=\s*-?\d+([, ]\d{3})+\s*$", "Write thousands as in 100000 or 100_000, decimals as in 0.5."),
    (r"=\s*-?\d+,\d+\s*$", "Write a decimal with a point, as in 0.5, and a list as in [2, 3]."),
    (r"=\s*-?(\.\d+|\d+\.|0\d+)\s*$", "Write numbers as in 7 or 0.5."),
    (r"=\s*[\d.]+\s*%", "Write a share as a decimal: 0.05 for 5%."),
    (r"^\s*\[[^=]*\w +\w", 'Put quotes around a name with spaces, as in [sheet."Two words"].'),
    (r"^[^=]*\w +\w[^=]*=", "Join a name's words with _, or put quotes around it."),
    (r"^[^=]*[^\x00-\x7f][^=]*(=|\]\s*$)", "Put quotes around a name with accents or signs."),
    (r"^\s*[\w.]+\s*(:|$)", "Write each setting as: name = value."),
    (r"=[^\[{]*,", "Put a list in square brackets, as in [2, 3, 4]."),
    (r"[=\[,]\s*(?!true|false)[^\W\d_][^=]*$", 'Put quotes around text, as in "text".'),
)


def read_toml(path: str | Path) -> dict[str, Any]:
    text = read_text(path, MOST_TOML_BYTES)
    bare = _STRING_OR_COMMENT.sub(_mask, text)
    text = _ODD_SPACE.sub(lambda space: space[0] if bare[space.start()] == "\0" else " ", text)
    _check_limits(bare, str(path))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}, {_explain(str(error), text, bare)}") from None


def _mask(found: re.Match[str]) -> str:
    """Blank out a string or a comment, and keep every position in the text."""
    filler = " " if found[0].startswith("#") else "\0"
    return "\n".join(filler * len(line) for line in found[0].split("\n"))


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _check_limits(bare: str, name: str) -> None:
    """Refuse what would exhaust the parser's stack, time or memory."""
    long_word = re.search(rf"(?<!\w)\w{{{LONGEST_WORD + 1}}}", bare)
    if long_word:
        raise InputError(
            f"{name}, line {_line_at(bare, long_word.start())}: a number or a name has more than "
            f"{LONGEST_WORD} characters. Shorten it."
        )
    depth = dots = 0
    for sign in re.finditer(r"[\[\]{}.,=\n]", bare):
        depth += (sign[0] in "[{") - (sign[0] in "]}")
        dots = dots + 1 if sign[0] == "." else 0
        if depth + dots > DEEPEST_NESTING:
            raise InputError(
                f"{name}, line {_line_at(bare, sign.start())}: lists, tables or dotted names are "
                f"nested more than {DEEPEST_NESTING} deep. Check the brackets and dots."
            )


def _explain(message: str, text: str, bare: str) -> str:
    """The parser's complaint as a line's number, the cause, the mend and the line itself."""
    place = _PLACE.search(message)
    cause = _PLACE.sub("", message)
    number = int(place[1]) if place and place[1] else _line_at(text, len(text.rstrip()))
    opened = _unclosed(bare)
    if opened is not None and _line_at(bare, opened) < number:
        number, cause = _line_at(bare, opened), "Unclosed"
    if _OPEN_QUOTE.search(cause):
        number = min(number, _line_at(text, _open_quote(text)))
    line = text.split("\n")[number - 1]
    bare_line = bare.split("\n")[number - 1][: 2 * LONGEST_WORD]
    shown = "".join(letter if letter.isprintable() else " " for letter in line.strip()[:100])
    return f"line {number}: {_mend(cause, line, bare_line)}\n    {shown}"


def _unclosed(bare: str) -> int | None:
    """Where the first bracket that is never closed opens."""
    opened: list[int] = []
    for bracket in re.finditer(r"[\[\]{}]", bare):
        if bracket[0] in "[{":
            opened.append(bracket.start())
        elif opened:
            opened.pop()
    return opened[0] if opened else None


def _open_quote(text: str) -> int:
    """Where the first string that is never closed opens."""
    strings = (found for found in _STRING_OR_COMMENT.finditer(text) if found[0][0] != "#")
    unclosed = (s.start() for s in strings if len(s[0]) == 1 or s[0][-1] != s[0][0])
    return next(unclosed, len(text))


def _mend(cause: str, line: str, bare_line: str) -> str:
    if cause.startswith(("Cannot", "Duplicate")):
        return "this is already set above. Keep one of the two, and each [section] once."
    if "\\" in line and re.search("scape|hex|Unicode", cause):
        return "a backslash has a special meaning between double quotes. In a path, use / instead."
    if _OPEN_QUOTE.search(cause):
        curly = " Curly quotes do not close it." if re.search("[“”‘’]", line) else ""
        return f"a quotation mark is not closed. Close it with a straight one.{curly}"
    if cause == "Unclosed":
        return "a bracket is opened and never closed. Close it."
    for pattern, mend in _MENDS:
        if re.search(pattern, bare_line):
            return f"this line cannot be read. {mend}"
    if cause.startswith("Unclosed"):
        return "a list or a table lacks a comma or its closing bracket. Add it."
    return f"this line is not valid TOML ({cause}). Write each setting as: name = value."
