"""Which of the game's columns a heading that names none may have been meant for."""

import difflib
import re

from sim.sheets.cells import fold

_LIKELY_MISSPELLING = 0.8  # difflib's ratio


def is_note(heading: str) -> bool:
    return bool({"note", "notes", "comment", "comments"} & set(words_of(heading)))


def words_of(heading: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(heading))


def likely_meant(heading: str, missing: list[str]) -> str:
    """The missing column of which this heading looks like a misspelling, if any."""
    if is_note(heading) or not missing:
        return ""
    likeness, name = max((_likeness(heading, name), name) for name in missing)
    return name if likeness >= _LIKELY_MISSPELLING else ""


def _likeness(heading: str, name: str) -> float:
    typed, meant = words_of(heading), words_of(name)
    ours, theirs = "".join(typed), "".join(meant)
    ratio = max(
        difflib.SequenceMatcher(None, ours, theirs).ratio(),
        difflib.SequenceMatcher(None, "".join(sorted(typed)), "".join(sorted(meant))).ratio(),
    )
    # The ratio is too harsh on these: one slip in a short word, "Score (VP)", "cost" and "copy".
    one_slip = len(ours) == len(theirs) > 3 and (
        sorted(ours) == sorted(theirs)
        or sum(a != b for a, b in zip(ours, theirs, strict=True)) == 1
    )
    with_more_words = set(meant) <= set(typed)
    cut_short = len(ours) > 3 and theirs.startswith((ours, re.sub("y$", "ie", ours)))
    if one_slip or with_more_words or cut_short:
        return max(ratio, _LIKELY_MISSPELLING + ratio / 100)
    return ratio
