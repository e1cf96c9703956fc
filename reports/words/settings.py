"""Settings as a designer would name them, in place of their dotted keys."""

from collections.abc import Sequence

from reports.words.phrases import listed, opening
from sim.study.cell import Cell, differences

_OF_THE_STUDY = {
    "players": "the number of players",
    "seating": "the seating",
    "seed": "the seed",
    "strategies": "the line-up",
}


def setting_name(key: str, *, is_whole: bool = False) -> str:
    """Such as "the cost money of Postdoc". A whole row or strategy has no column in its key."""
    table, _, rest = key.partition(".")
    if not rest:
        return _OF_THE_STUDY.get(key, spaced(key))
    if table == "rules":
        return rule_names([rest])[0]
    if table == "components":
        return f"the {spaced(rest)} sheet"
    if table == "assign":
        return f"the dealing of each {spaced(rest)}"
    name, _, column = (rest, "", "") if is_whole or "." not in rest else rest.rpartition(".")
    owner = f'the strategy "{name}"' if table == "strategies" else name
    return f"the {spaced(column)} of {owner}" if column else owner


def rule_names(rules: Sequence[str]) -> list[str]:
    """One phrase for them all, or none if there are none."""
    quoted = listed([f'"{spaced(rule)}"' for rule in rules])
    return [f"the rule{'s' * (len(rules) > 1)} {quoted}"] if rules else []


def spaced(name: str) -> str:
    return name.replace("_", " ")


def changes_in_words(first: Cell, second: Cell) -> list[str]:
    """A sentence for each setting that differs."""
    settings = first.settings() | second.settings()
    found = differences(first, second, lambda key: setting_name(key, is_whole=key not in settings))
    return [f"{opening(text) if text.startswith('the ') else text}." for text in found]
