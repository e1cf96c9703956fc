"""Templates of phrases, such as "draw {n} [cards] | +{n} cards".

`|` parts ways of saying one thing, and [brackets] hold what may be left out. `{n}` is a number,
and any other slot is one of a list of words. Each word may be written with or without a final s.
"""

import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from sim.kit.phrases import Reader
from sim.sheets.cells import fold

NUMBER = "n"
_COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
SPELT = {"a": 1, "an": 1} | {word: number for number, word in enumerate(_COUNTING, 1)}
NUMBERS = rf"[0-9]{{1,9}}(?![0-9]|[.,][0-9])|(?:{'|'.join(SPELT)})\b"
_TOKENS = re.compile(r"\{\w+\}|\[|\]|[\w']+|\S")

Words = Mapping[str, Sequence[str]]  # what each slot may hold, by number; "" is no word


def slots_of(template: str) -> list[str]:
    """Its slots other than the number, in order."""
    return [slot for slot in dict.fromkeys(re.findall(r"\{(\w+)\}", template)) if slot != NUMBER]


def number_in(text: str | None) -> int:
    return 1 if text is None else SPELT.get(text) or int(text)


@dataclass(frozen=True)
class Reading:
    """A template, by its place in a list, and what filled it."""

    index: int
    number: int
    values: list[int]


def read(reader: Reader, templates: Sequence[str], words: Words) -> Reading | None:
    """Read past the template that takes up the most text."""
    matches = [
        (found, index)
        for index, template in enumerate(templates)
        for form in template.split("|")
        if (found := reader.peek(_pattern(form, words)))
    ]
    if not matches:
        return None
    found, index = max(matches, key=lambda match: len(match[0][0].rstrip()))
    reader.take(re.escape(found[0]))
    filled = found.groupdict()
    values = [_value(filled.get(slot), words[slot]) for slot in slots_of(templates[index])]
    return Reading(index, number_in(filled.get(NUMBER)), values)


def _pattern(form: str, words: Words) -> str:
    parts = []
    for token in _TOKENS.findall(fold(form)):
        slot = token[1:-1] if token.startswith("{") else ""
        if token in ("[", "]"):
            parts.append("(?:" if token == "[" else ")?")
        elif slot == NUMBER:
            parts.append(f"(?P<{slot}>{NUMBERS}) ?")
        elif slot:
            names = sorted(filter(None, map(fold, words[slot])), key=len, reverse=True)
            either = "|".join(map(re.escape, names)) or "(?!)"
            parts.append(rf"(?P<{slot}>{either})(?:e?s)?(?!\w) ?")
        elif token[0].isalnum():
            parts.append(rf"{re.escape(token.removesuffix('s') or token)}(?:e?s)?\b ?")
        else:
            parts.append(f"{re.escape(token)} ?")
    return "".join(parts) + r"(?<! )"


def _value(word: str | None, names: Sequence[str]) -> int:
    """A slot that was left out holds -1."""
    return -1 if word is None else [fold(name) for name in names].index(word)


def wordings(template: str, words: Words, number: int) -> Iterator[str]:
    """Ways of filling a template, in full and with all left out that may be. The usual is first."""
    for form, left_out in itertools.product(template.split("|"), (r"[\[\]]", r"\[.*?\]")):
        form = " ".join(re.sub(left_out, "", form).split())
        slots = slots_of(form)
        if number == 1:
            form = re.sub(r"(\{n\} (?:\w+ )?\w+?)s\b", r"\1", form)
        for chosen in itertools.product(*(filter(None, words[slot]) for slot in slots)):
            yield form.format(n=number, **dict(zip(slots, chosen, strict=True)))
