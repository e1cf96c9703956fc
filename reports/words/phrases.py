"""Lists, counts and percentages, as a sentence has them."""

from collections.abc import Sequence

MOST_NAMED = 6


def listed(words: Sequence[str], last: str = "and") -> str:
    """Such as "a, b and c"."""
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def some_of(names: Sequence[str]) -> str:
    """The first few, and how many more there are."""
    more = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    return listed([*names[:MOST_NAMED], *more])


def counted(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'s' * (count != 1)}"


def percent(share: float) -> str:
    return f"{100 * share:.3g}%"


def opening(words: str) -> str:
    """With a capital, to open a sentence. The rest keeps its case."""
    return words[:1].upper() + words[1:]


def first_sentence(text: str) -> tuple[str, str]:
    """And the rest."""
    first, stop, rest = text.partition(". ")
    return first + stop.strip(), rest
