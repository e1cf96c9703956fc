"""The questions and remedies that a package lists for a family of games, as entry points."""

from collections.abc import Callable
from typing import Any

from reports.questions.findings import Finding, Remedy
from reports.questions.question import Question
from sim.catalog import entry_points
from sim.study.cell import Cell


def family_of(facts: dict[str, Any], cell: Cell) -> str:
    """An installed game that names no family is its own."""
    return facts.get("family") or cell.game


def questions_of(family: str) -> list[Question]:
    return [question for listed in _loaded("questions", family) for question in listed]


def remedies_of(family: str) -> list[Callable[[Finding, Cell], list[Remedy]]]:
    return _loaded("remedies", family)


def _loaded(group: str, family: str) -> list[Any]:
    return [point.load() for point in entry_points(group) if point.name == family]
