"""The changes that the audit tries against a finding."""

import itertools
from collections.abc import Iterator
from typing import Any

from reports.questions.findings import Finding, Remedy
from reports.questions.installed import family_of, questions_of, remedies_of
from reports.words.settings import setting_name
from sim.declared import Lever
from sim.declared.stored import declared_in
from sim.study.cell import Cell
from sim.study.keys import shown

MOST_NUDGES = 12


def remedies_for(finding: Finding, facts: dict[str, Any], cell: Cell) -> list[Remedy]:
    """The finding's own and its game's. A game that offers none has its rules nudged."""
    family, declared = family_of(facts, cell), declared_in(facts).levers
    offered = [remedy for remedies in remedies_of(family) for remedy in remedies(finding, cell)]
    if finding.remedies or remedies_of(family) or questions_of(family):
        fixed = {f"rules.{lever.rule}" for lever in declared if lever.defines_game}
        return [it for it in (*finding.remedies, *offered) if fixed.isdisjoint(it.changes)]
    levers = declared or [Lever(rule) for rule in cell.rules]
    movable = (lever for lever in levers if not lever.defines_game)
    nudges = (nudge for lever in movable for nudge in _nudges(lever, cell.rules[lever.rule]))
    return list(itertools.islice(nudges, MOST_NUDGES))


def _nudges(lever: Lever, value: Any) -> Iterator[Remedy]:
    """A switch is flipped. A number is doubled and halved, as far as its lever goes."""
    others: list[Any] = [not value] if isinstance(value, bool) else []
    if type(value) in (int, float):
        more, less = 2 * value or 1, value / 2
        others = [
            type(value)(more if lever.high is None else min(more, lever.high)),
            type(value)(less if lever.low is None else max(less, lever.low)),
        ]
    key = f"rules.{lever.rule}"
    for other in (other for other in others if other != value):
        text = f"changing {setting_name(key)} from {shown(value)} to {shown(other)}"
        yield Remedy(text, {key: other})
