"""What people write in a log's cells."""

import re
from collections.abc import Iterable
from typing import Any

from reports.playtests.log.records import UnusableError
from sim.sheets.cells import Unreadable, fold, is_empty, read_cell
from sim.sheets.spec import Column
from sim.sheets.spelling import words_of

LARGEST = 10**9
_NUMBER = Column("", "", "float", low=-LARGEST, high=LARGEST)
_TICK = Column("", "", "bool")
_NOTHING = re.compile(r"[-?]*|n/?a|nan|null")
_SUM = re.compile(r"=?-?[\d.,]+( ?[+-] ?[\d.,]+)+")
_WON = {"w", "win", "won", "winner", "victory", "success", "shared", "*", "✅", "☑", "🏆"}
_LOST = {"l", "loss", "lost", "lose", "loser", "defeat", "fail", "failed", "nobody", "none", "☐"}
_TIED = {"tie", "tied", "draw", "drawn"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
_PLACE = re.compile(r"(?:seat|player|p|#)? ?(\d{1,3})(?:st|nd|rd|th|\.0*)?(?: ?(?:p|players?))?")
_UNFINISHED = re.compile(
    r"\b(unfinished|incomplete|dnf|(not|never|n't) finish(ed)?|stopped early|called off)\b"
    r"|\bdidn't finish"
    r"|(^|\bgame (was )?|\bwe )(abandoned|aborted|stopped)( *$|[,.;:]| (after|at|in)\b)"
)
_DRAFT = re.compile(r"\(.*?\)|\[.*?\]|\b(prototype|proto|playtests?|(draft|version|v) ?[\d.]*)\b")


def text_of(cell: Any) -> str:
    """Folded, and empty if the cell says nothing."""
    text = f"{cell:.15g}" if isinstance(cell, float) else fold(str(cell))
    return "" if is_empty(cell) or _NOTHING.fullmatch(text) else text


def number_in(cell: Any, what: str) -> float | None:
    """A number, or a sum such as 12+4+5."""
    if not (text := text_of(cell)):
        return None
    text = re.sub(r" ?(points|pts|vps?)$", "", text.lstrip("'"))
    terms = re.findall(r"-?[\d.,]+", text.replace(" ", "")) if _SUM.fullmatch(text) else [text]
    try:
        return sum(read_cell(term, _NUMBER) for term in terms)
    except ValueError:
        cause = "has no value" if isinstance(cell, Unreadable) else "is not a number"
        raise UnusableError(f"{what} {cause}") from None


def is_number(cell: Any) -> bool:
    try:
        return number_in(cell, "") is not None
    except UnusableError:
        return False


def place_in(cell: Any) -> int | None:
    """Such as 2, "2nd", "P2", "seat 2" or "second"."""
    text = text_of(cell)
    if (word := text.removesuffix(" player")) in _ORDINALS:
        return _ORDINALS.index(word) + 1
    if is_number(cell) and (number := float(number_in(cell, "") or 0)).is_integer():
        return int(number)
    return int(found[1]) if (found := _PLACE.fullmatch(text)) else None


def tick_in(cell: Any) -> bool | None:
    """None if it is neither a yes nor a no."""
    if not (text := text_of(cell)):
        return None
    if text in _WON or text in _LOST:
        return text in _WON
    if is_number(cell) and 0 <= (share := number_in(cell, "") or 0) <= 1:
        return share > 0
    try:
        return bool(read_cell(text, _TICK))
    except ValueError:
        return None


def is_tie(cell: Any) -> bool:
    return text_of(cell) in _TIED


def says_unfinished(cell: Any) -> bool:
    return bool(_UNFINISHED.search(text_of(cell)))


def parts_of(cell: Any) -> list[str]:
    """Of a list. A spreadsheet may have made the number 1.2 of "1,2"."""
    parts = re.split(r"[,;/&+]| and |(?<=\d)[. ](?=[1-9])", text_of(cell))
    return [part.strip() for part in parts if part.strip()]


def name_in(cell: Any, names: Iterable[str]) -> str | None:
    """The game's own spelling of a faction or a side, if the cell holds one."""
    text, known = text_of(cell), {fold(name): name for name in names}
    loose = {_singular(folded): name for folded, name in known.items()}
    return known.get(text) or loose.get(_singular(text)) if text else None


def _singular(name: str) -> str:
    return re.sub("(ies|y|s)$", "", name.removeprefix("the "))


def is_titled(cell: Any, titles: Iterable[str]) -> bool:
    """Whether it names this game, perhaps as "Title (prototype)" or "Title v3"."""
    text = text_of(cell)
    forms = {"".join(words_of(it)) for it in (text, _DRAFT.sub("", text))}
    return any("".join(words_of(title)) in forms for title in titles)
