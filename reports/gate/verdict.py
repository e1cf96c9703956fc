"""What a check found, as data. The terminal, JSON, JUnit and Markdown all start from this."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from reports.gate.advice import LARGER_BASELINE, MORE_GAMES, NEW_WEIGHTS, NOTHING
from reports.gate.decision import OPEN, OUTSIDE, TOLERANCE, WITHIN, Condition
from reports.gate.evidence import Inference
from reports.measure.metrics import as_row
from sim.study.cell import Cell, warnings_of
from sim.warnings import warnings_so_far

PASS, DRIFT, UNDECIDED = "pass", "drift", "undecided"
STATUS = {PASS: 0, DRIFT: 1, UNDECIDED: 3}
SETTINGS, CODE = "settings", "code"


@dataclass(frozen=True)
class CellFacts:
    """What changed in one cell since the baseline."""

    title: str
    settings: list[str]
    code_changed: bool | None  # None if the baseline's settings could not be played
    fingerprint_deals: int
    notes: list[str]


@dataclass(frozen=True)
class Row:
    condition: Condition
    title: str  # of its cell
    parts: dict[str, Inference] = field(default_factory=dict)  # if both settings and code changed
    remedy: str = ""  # if the budget left it open
    remedy_games: int = 0

    @property
    def name(self) -> str:
        return self.condition.metric + (f" [{self.title}]" if self.title else "")

    @property
    def size(self) -> float:
        """Shares in their own units, and means relative to where they were."""
        it = self.condition
        change = abs(it.evidence.value or 0.0) if it.kind == TOLERANCE else it.excess
        known = it.before or it.now
        return change if not known or known.is_share else change / max(abs(known.value or 0), 1)

    def as_json(self) -> dict[str, Any]:
        it = self.condition
        return as_row(it.cell, it.metric, it.evidence) | {
            "kind": it.kind,
            "limit": it.limit,
            "state": it.state,
            "before": it.before and it.before.value,
            "now": it.now and it.now.value,
            "parts": {k: as_row(it.cell, it.metric, v) for k, v in self.parts.items()},
        }


@dataclass(frozen=True)
class CheckResult:
    name: str  # of the study
    study: list[Cell]
    baseline: Path
    cells: dict[int, CellFacts]
    found: list[Row]
    one_sided: list[str]  # metrics and cells, in words
    games: int  # read by the full check
    fingerprint_games: int
    folder: Path | None  # of the full check, if there was one
    accept: str  # the command that records a new baseline
    only_warns: bool
    passed_over: list[str]  # patterns of the sides and assignments that the baseline does not watch
    blind_spots: list[str]  # why some cells cannot be judged, in sentences
    seconds: float = 0.0

    @property
    def rows(self) -> list[Row]:
        """Broken conditions, then open ones, then the rest; in each, the largest change first."""

        def order(row: Row) -> tuple[int, bool, float]:
            it = row.condition
            return (OUTSIDE, OPEN, WITHIN).index(it.state), it.kind != TOLERANCE, -row.size

        return sorted(self.found, key=order)

    def having(self, state: str) -> list[Row]:
        return [row for row in self.rows if row.condition.state == state]

    @property
    def verdict(self) -> str:
        states = {row.condition.state for row in self.found}
        if self.one_sided or OUTSIDE in states:
            return DRIFT
        return UNDECIDED if OPEN in states or self.blind_spots else PASS

    @property
    def status(self) -> int:
        return 0 if self.verdict == UNDECIDED and self.only_warns else STATUS[self.verdict]

    @property
    def remedies(self) -> dict[str, list[Row]]:
        """Of an undecided check: the open rows, by what would settle them."""
        rows = self.having(OPEN) if self.verdict == UNDECIDED else []
        kinds = NOTHING, LARGER_BASELINE, MORE_GAMES
        return {k: own for k in kinds if (own := [row for row in rows if row.remedy == k])}

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys([*warnings_of(self.study), *warnings_so_far()]))

    def as_json(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "status": self.status,
            "baseline": str(self.baseline),
            "folder": self.folder and str(self.folder),
            "games": self.games,
            "fingerprint_games": self.fingerprint_games,
            "cells": [{"cell": number, **vars(it)} for number, it in self.cells.items()],
            "conditions": [row.as_json() for row in self.rows],
            "one_sided": self.one_sided,
            "not_watched": self.passed_over,
            "blind_spots": self.blind_spots,
            "settled_by": [*self.remedies, *([NEW_WEIGHTS] if self.blind_spots else [])],
            "accept": self.accept,
            "warnings": self.warnings,
        }
