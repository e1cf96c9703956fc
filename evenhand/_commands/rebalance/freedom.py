"""What `rebalance` may move, by the game's declarations and the study's [rebalance]."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from reports.audit.standing import accepts
from sim.declared import Lever
from sim.errors import InputError, suggest
from sim.sheets.cells import fold
from sim.study import Cell, Study
from sim.study.keys import as_toml, path_of

TABLE = "rebalance"
KEEP, ALLOW = "keep", "allow"


@dataclass(frozen=True)
class Freedom:
    """The patterns are dotted keys, in which * stands for anything."""

    study: Study
    keep: Sequence[str]
    allow: Sequence[str]

    @classmethod
    def of(cls, study: Study, cell: Cell) -> "Freedom":
        table = study.settings.get(TABLE, {})
        for key in sorted(table.keys() - {KEEP, ALLOW}):
            where = study.origins.get((TABLE, key), f"{study.source}, [{TABLE}]")
            raise InputError(f'{where}: unknown key "{key}". {suggest(key, [KEEP, ALLOW])}')
        levers = [f"rules.{lever.rule}" for lever in study.game.levers]
        keep = _patterns(study, KEEP, list(cell.settings()), "setting")
        return cls(study, keep, _patterns(study, ALLOW, levers, "lever"))

    def keeps(self, key: str) -> bool:
        return any(_matches(pattern, key) for pattern in self.keep)

    @property
    def levers(self) -> list[Lever]:
        return [
            lever
            for lever in self.study.game.levers
            if not self.keeps(key := f"rules.{lever.rule}")
            and (not lever.defines_game or any(_matches(it, key) for it in self.allow))
        ]

    def permits(self, changes: Mapping[str, Any]) -> bool:
        return all(self._permits(key, value) for key, value in changes.items())

    def _permits(self, key: str, value: Any) -> bool:
        root, *rest = path_of(key)
        if root == "rules":
            return any(it.rule == rest[0] and _is_within(it, value) for it in self.levers)
        kinds = [kind for kind in self.study.game.components if kind.sheet == root]
        return not self.keeps(key) and any(rest[-1] in (*it.costs, *it.movable) for it in kinds)


def _is_within(lever: Lever, value: Any) -> bool:
    return (lever.low is None or value >= lever.low) and (lever.high is None or value <= lever.high)


def _matches(pattern: str, key: str) -> bool:
    """A pattern that names a table, or a row, covers all that is in it."""
    wanted, path = ".".join(map(fold, path_of(pattern))), list(map(fold, path_of(key)))
    return any(accepts(wanted, ".".join(path[: end + 1])) for end in range(len(path)))


def _patterns(study: Study, key: str, known: list[str], what: str) -> list[str]:
    """One that matches nothing is refused, for a misspelt one would pin nothing."""
    given = study.settings.get(TABLE, {}).get(key, [])
    where = study.origins.get((TABLE, key), f"{study.source}, [{TABLE}] {key}")
    patterns = [given] if isinstance(given, str) else given
    if not isinstance(patterns, list) or not all(isinstance(it, str) for it in patterns):
        example = as_toml(known[-1:])
        raise InputError(f"{where}: give a list of keys, such as {example}, not {as_toml(given)}.")
    problems = [
        f'{where}: "{pattern}" names no {what} of this game. {suggest(pattern, known)}'
        for pattern in patterns
        if not any(_matches(pattern, it) for it in known)
    ]
    if problems:
        raise InputError(*problems)
    return patterns
