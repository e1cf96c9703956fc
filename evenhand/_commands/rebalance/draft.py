"""The changes that are made so far, each with its reason, and why other findings were left."""

from dataclasses import dataclass, field
from typing import Any

from evenhand._commands.playing import Changes
from reports.audit.results import Item, Results
from sim.study import Cell
from sim.study.keys import path_of


@dataclass
class Draft:
    original: Cell
    changes: dict[str, Any] = field(default_factory=dict)  # by dotted key
    reasons: dict[str, str] = field(default_factory=dict)  # by dotted key
    excuses: dict[str, str] = field(default_factory=dict)  # by finding
    has_repriced: bool = False

    def before(self, key: str) -> Any:
        root, *rest = path_of(key)
        return self.original.rules[rest[0]] if root == "rules" else self._cell(root, *rest)

    def _cell(self, sheet: str, row: str, column: str) -> Any:
        return self.original.rows(sheet)[row][column]

    def with_(self, changes: Changes) -> dict[str, Any]:
        """All that would then differ from the original."""
        every = {**self.changes, **changes}
        return {key: value for key, value in every.items() if value != self.before(key)}

    def make(self, changes: Changes, reason: str) -> None:
        """A value that is moved twice keeps its first reason, which is of the original."""
        self.changes = self.with_(changes)
        self.reasons = {key: self.reasons.get(key, reason) for key in self.changes}


def firm(results: Results) -> list[Item]:
    """Each firm finding, with those that are listed under it."""
    return [it for leader in results.problems for it in (leader, *leader.also)]
