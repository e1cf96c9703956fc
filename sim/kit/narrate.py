"""A card game's replay: each action in words, and what it changed on the table."""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from sim.game import Step
from sim.kit.layout import OWNER_INDEX, Part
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
    parts: list[Part],
    say: Callable[[Step], str],
    round_name: str,
) -> Iterator[str]:
    told = [part for part in parts if part.is_zone or part.is_number]
    told = [part for part in told if re.split(r"\W", part.path)[1] not in _TOLD_OTHERWISE]
    yield "At the start:"
    yield from _changes(type(steps[0].before)(), steps[0].before, rules, told)
    for number, played in itertools.groupby(steps, lambda step: step.before.round):
        yield from ("", f"{round_name.capitalize()} {number}")
        for step in played:
            yield f"{names[step.seat]} {say(step)}."
            yield from _changes(step.before, step.after, rules, told)


def _changes(before: Any, after: Any, rules: Any, parts: list[Part]) -> Iterator[str]:
    by_owner: dict[int, list[str]] = {owner: [] for owner in range(TABLE, rules.players)}
    for part in parts:
        for owner, label, path in _instances(part, rules.players):
            old, new = (eval(f"state{path}", {"state": state}) for state in (before, after))
            if change := _change(part, label, old, new, rules):
                by_owner[owner].append(change)
    for owner, changes in by_owner.items():
        if changes:
            yield f"    {'table' if owner == TABLE else f'seat {owner + 1}'}: {'; '.join(changes)}"


def _instances(part: Part, players: int) -> Iterator[tuple[int, str, str]]:
    """The owner, the name and the path of each field that the part stands for."""
    sizes = {index: players if index == OWNER_INDEX else size for index, size in part.loops}
    name = part.path.rpartition(".")[2].partition("[")[0].replace("_", " ")
    if part.is_zone and part.path.endswith("]"):  # one of the "hands"
        name = name.removesuffix("s")
    for values in itertools.product(*map(range, sizes.values())):
        places, path = dict(zip(sizes, values, strict=True)), part.path
        for index, value in places.items():
            path = path.replace(f"[{index}]", f"[{value}]")
        owner = places.pop(OWNER_INDEX, TABLE)
        yield owner, " ".join([name, *(str(place + 1) for place in places.values())]), path


def _change(part: Part, label: str, old: Any, new: Any, rules: Any) -> str:
    if part.is_zone:
        return _zone_change(part, label, old, new, rules)
    if old == new:
        return ""
    if part.kind is bool:
        return label if new else f"not {label}"
    if part.is_card:
        return f"{label} {rules.cards[new].name if new != NO_CARD else 'none'}"
    return f"{label} {f'seat {new + 1}' if part.is_seat else new}"


def _zone_change(part: Part, label: str, old: Zone, new: Zone, rules: Any) -> str:
    gained, lost = Counter(new) - Counter(old), Counter(old) - Counter(new)
    if not gained and not lost:
        return ""
    if not new:
        return f"{label} empty"
    if part.seen is NOBODY and len(new) > 1:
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
