"""A card game's replay: each action in words, and what it changed on the table."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from sim.game import Step
from sim.kit.layout import OWNER_INDEX, Leaf
from sim.kit.marks import NOBODY
from sim.kit.turns import CardState
from sim.kit.zones import NO_CARD, Zone

MOST_LISTED = 8  # a zone with more cards is told by what it gains and loses
TABLE = -1  # the owner of what is no seat's
_TOLD_OTHERWISE = {*CardState.__annotations__, "round", "outcome"} - {"out"}


def narrate(
    steps: list[Step],
    rules: Any,
    names: list[str],
    *,
    leaves: list[Leaf],
    say: Callable[[Step], str],
    round_name: str,
) -> Iterator[str]:
    told = [leaf for leaf in leaves if leaf.is_zone or leaf.is_number]
    told = [leaf for leaf in told if re.split(r"\W", leaf.path)[1] not in _TOLD_OTHERWISE]
    yield "At the start:"
    yield from _changes(type(steps[0].before)(), steps[0].before, rules, told)
    for number, played in itertools.groupby(steps, lambda step: step.before.round):
        yield from ("", f"{round_name.capitalize()} {number}")
        for step in played:
            yield f"{names[step.seat]} {say(step)}."
            yield from _changes(step.before, step.after, rules, told)


def _changes(before: Any, after: Any, rules: Any, leaves: list[Leaf]) -> Iterator[str]:
    by_owner: dict[int, list[str]] = {owner: [] for owner in range(TABLE, rules.players)}
    for leaf in leaves:
        for owner, label, path in _instances(leaf, rules.players):
            old, new = (eval(f"state{path}", {"state": state}) for state in (before, after))
            if change := _change(leaf, label, old, new, rules):
                by_owner[owner].append(change)
    for owner, changes in by_owner.items():
        if changes:
            yield f"    {'table' if owner == TABLE else f'seat {owner + 1}'}: {'; '.join(changes)}"


def _instances(leaf: Leaf, players: int) -> Iterator[tuple[int, str, str]]:
    """The owner, the name and the path of each field that the leaf stands for."""
    sizes = {index: players if index == OWNER_INDEX else size for index, size in leaf.loops}
    name = leaf.path.rpartition(".")[2].partition("[")[0].replace("_", " ")
    if leaf.is_zone and leaf.path.endswith("]"):  # one of the "hands"
        name = name.removesuffix("s")
    for values in itertools.product(*map(range, sizes.values())):
        places, path = dict(zip(sizes, values, strict=True)), leaf.path
        for index, value in places.items():
            path = path.replace(f"[{index}]", f"[{value}]")
        owner = places.pop(OWNER_INDEX, TABLE)
        yield owner, " ".join([name, *(str(place + 1) for place in places.values())]), path


def _change(leaf: Leaf, label: str, old: Any, new: Any, rules: Any) -> str:
    if leaf.is_zone:
        return _zone_change(leaf, label, old, new, rules)
    if old == new:
        return ""
    if leaf.kind is bool:
        return _flag(label, new)
    if leaf.is_card:
        return f"{label} {rules.cards[new].name if new != NO_CARD else 'none'}"
    return f"{label} {f'seat {new + 1}' if leaf.is_seat else new}"


def _flag(label: str, is_set: bool) -> str:
    """As "bidding" and "not bidding" for `is_bidding`, or "has not passed" for `has_passed`."""
    if label.startswith("has "):
        return label if is_set else label.replace("has ", "has not ", 1)
    return label.removeprefix("is ") if is_set else f"not {label.removeprefix('is ')}"


def _zone_change(leaf: Leaf, label: str, old: Zone, new: Zone, rules: Any) -> str:
    gained, lost = Counter(new) - Counter(old), Counter(old) - Counter(new)
    if not gained and not lost:
        return ""
    if not new:
        return f"{label} empty"
    if leaf.seen is NOBODY and len(new) > 1:
        return f"{label} of {len(new)}"
    if len(new) <= MOST_LISTED or not old:
        return f"{label} {_listed(new, rules)}"
    signed = [("+", gained), ("-", lost)]
    return " ".join(
        [label, *(f"{sign} {_listed(it.elements(), rules)}" for sign, it in signed if it)]
    )


def _listed(cards: Iterable[int], rules: Any) -> str:
    counts = Counter(rules.cards[card].name for card in cards)
    return ", ".join(
        name if copies == 1 else f"{name} x{copies}" for name, copies in counts.items()
    )
