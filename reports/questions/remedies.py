"""The changes that the audit tries against a finding."""

import itertools
from collections.abc import Iterator
from typing import Any

from reports.questions.findings import Finding, Remedy
from reports.questions.installed import questions_of
from sim.catalog import entry_points
from sim.study.cell import Cell
from sim.study.keys import shown

MOST_NUDGES = 12


def remedies_for(finding: Finding, cell: Cell) -> list[Remedy]:
    """The finding's own, and then what the game offers for a question that any game is asked."""
    points = [point for point in entry_points("remedies") if point.name == cell.game]
    if not points and not questions_of(cell.game):
        return list(itertools.islice(_nudges(cell), MOST_NUDGES))
    return [*finding.remedies, *(it for point in points for it in point.load()(finding, cell))]


def _nudges(cell: Cell) -> Iterator[Remedy]:
    """For a game that we know nothing of: each switch flipped, each number doubled and halved."""
    for name, value in cell.rules.items():
        others: list[Any] = [not value] if isinstance(value, bool) else []
        if type(value) in (int, float):
            others = [2 * value or 1, type(value)(value / 2)]
        for other in (it for it in others if it != value):
            text = f"changing {name} from {shown(value)} to {shown(other)}"
            yield Remedy(text, {f"rules.{name}": other})
