"""The changes that are made so far, each with its reason, and why other findings were left."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from evenhand._commands.playing import Changes
from reports.audit.results import Item, Results
from reports.audit.standing import accepts
from sim.study import Cell
from sim.study.keys import path_of


@dataclass(frozen=True)
class Step:
    """Changes that are made, or taken back, together."""

    changes: Changes
    findings: Sequence[str]  # the keys of those that it is to mend
    reason: str


@dataclass
class Draft:
    original: Cell
    steps: list[Step] = field(default_factory=list)
    excuses: dict[str, str] = field(default_factory=dict)  # by finding

    @property
    def changes(self) -> dict[str, Any]:
        """By dotted key."""
        return self.with_({})

    def with_(self, changes: Changes) -> dict[str, Any]:
        """All that would then differ from the original."""
        every = {key: it for step in self.steps for key, it in step.changes.items()} | {**changes}
        return {key: value for key, value in every.items() if value != self.before(key)}

    def without(self, *steps: Step) -> "Draft":
        return replace(self, steps=[it for it in self.steps if it not in steps])

    def before(self, key: str) -> Any:
        root, name, *column = path_of(key)
        if root == "rules":
            return self.original.rules[name]
        return self.original.rows(root)[name][column[0]]

    def first_step(self, key: str) -> Step:
        """Of a value that is moved twice, for that reason speaks of the designer's own value."""
        return next(step for step in self.steps if key in step.changes)

    def excuse(self, findings: Sequence[str], why: str) -> None:
        self.excuses |= dict.fromkeys(findings, why)


def firm(results: Results) -> list[Item]:
    """Each firm finding, with those that are listed under it."""
    return [it for leader in results.problems for it in (leader, *leader.also)]


def is_meant(key: str, results: Results) -> bool:
    """Whether the study accepts that finding, be it a problem in this audit or not."""
    return any(accepts(pattern, key) for pattern in results.record.accept)
