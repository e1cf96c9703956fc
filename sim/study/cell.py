"""A cell: one fully resolved set of conditions. It is plain data, stored and sent as it stands."""

import base64
import functools
import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from sim.sheets.doubts import ignored_columns
from sim.sheets.spec import Row
from sim.study.keys import shown
from sim.study.seating import Schedule, schedule

ALL_DEALS = 2**62


def digest_of(data: Any) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


@functools.lru_cache(maxsize=16)
def digest_of_bytes(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@dataclass(frozen=True)
class Entry:
    """A strategy in the line-up, with every parameter and term spelled out."""

    label: str
    name: str
    params: dict[str, Any]
    terms: dict[str, Any]


@dataclass(frozen=True)
class SheetData:
    """A sheet as it was read, before a cell's edits."""

    source: str
    ignored: list[str]
    rows: dict[str, Row]  # by name
    is_ours: bool = False  # it is still largely the bundled sheet, so that sheet's mark applies
    warnings: list[str] = field(default_factory=list)  # what was in doubt as it was read

    @functools.cached_property
    def digest(self) -> str:
        return digest_of(list(self.rows.items()))

    @property
    def all_warnings(self) -> list[str]:
        ignored = ignored_columns(self.source, self.ignored)
        return [*self.warnings, ignored] if self.ignored else self.warnings


@dataclass(frozen=True)
class Cell:
    game: str  # its name, or its file
    players: int
    seating: str
    seed: int
    detail_deals: int
    rules: dict[str, Any]
    strategies: list[Entry]
    sheets: dict[str, SheetData]
    edits: dict[str, dict[str, Row | None]]  # by sheet and name: the edited row; None if removed
    code: str  # a hash of the source that plays it
    keys: dict[str, Any] = field(default_factory=dict)  # the swept values that made it
    overrides: dict[str, Any] = field(default_factory=dict)  # what is not at its default
    warnings: list[str] = field(default_factory=list)  # given as it was resolved, but for sheets'
    low_score_wins: bool | None = None  # None in a run from before this was stored
    assign: dict[str, Any] = field(default_factory=dict)  # the assignments that the study sets
    assignable: dict[str, list[str]] = field(default_factory=dict)  # the names that each can take
    weights: dict[str, bytes] = field(default_factory=dict, repr=False)  # `learned`'s, by label
    # The labels of `learned` that have none, and what they were taught before they played. That
    # follows from the rest of the cell, and so is in no digest.
    learners: list[str] = field(default_factory=list)
    taught: bytes = field(default=b"", repr=False)
    # By label: the rows, as "sheet.Name", that a trained player has never seen.
    unknown_rows: dict[str, list[str]] = field(default_factory=dict)
    # By component: the chance that its offer begins a toss (see sim/engine/tosses.py).
    tosses: dict[str, float] = field(default_factory=dict)

    def rows(self, sheet: str) -> dict[str, Row]:
        """A sheet's rows as they are played, by name."""
        rows = {**self.sheets[sheet].rows, **self.edits.get(sheet, {})}
        return {name: row for name, row in rows.items() if row is not None}

    @functools.cached_property
    def entries(self) -> dict[str, Entry]:
        """Each label once, in the order that numbers them."""
        return {entry.label: entry for entry in self.strategies}

    @property
    def labels(self) -> list[str]:
        return list(self.entries)

    @property
    def schedule(self) -> Schedule:
        numbers = tuple(self.labels.index(entry.label) for entry in self.strategies)
        return schedule(numbers, self.players, self.seating == "rotate")

    @functools.cached_property
    def settings_digest(self) -> str:
        """Equal for two cells that the same code would play alike."""
        line_up: list[Any] = [vars(entry) for entry in self.strategies]
        line_up += map(digest_of_bytes, self.weights.values())
        sheets = {name: sheet.digest for name, sheet in self.sheets.items()}
        table = [self.game, self.players, self.seating, self.seed, *sorted(self.assign.items())]
        table += sorted(self.tosses.items())
        return digest_of([table, self.rules, line_up, sheets, self.edits])

    @functools.cached_property
    def digest(self) -> str:
        """Equal for two cells that store the same rows."""
        return digest_of([self.settings_digest, self.detail_deals, self.code])

    @functools.cached_property
    def identity(self) -> str:
        """What tells the cells of a run apart."""
        return digest_of([self.digest, self.keys])

    @property
    def title(self) -> str:
        return ", ".join(f"{key} = {shown(value)}" for key, value in self.keys.items())

    def settings(self) -> dict[str, Any]:
        """Every setting by its dotted key, for saying how two cells differ."""
        flat = {"players": self.players, "seating": self.seating, "seed": self.seed}
        flat["strategies"] = [entry.label for entry in self.strategies]
        flat |= {f"rules.{name}": value for name, value in self.rules.items()}
        flat |= {f"assign.{name}": setting for name, setting in self.assign.items()}
        for label, entry in self.entries.items():
            values = {"name": entry.name, **entry.params, **entry.terms}
            flat |= {f"strategies.{label}.{name}": value for name, value in values.items()}
        for sheet in self.sheets:
            for name, row in self.rows(sheet).items():
                flat |= {f"{sheet}.{name}.{column}": value for column, value in row.items()}
        return flat


def warnings_of(cells: Iterable[Cell]) -> list[str]:
    """All that was in doubt about these cells and their sheets, once each."""
    found: dict[str, None] = {}
    for cell in cells:
        for sheet in cell.sheets.values():
            found |= dict.fromkeys(sheet.all_warnings)
        found |= dict.fromkeys(cell.warnings)
    return list(found)


def differences(first: Cell, second: Cell, named: Callable[[str], str] = str) -> list[str]:
    """Each setting that differs, in words. A whole row or strategy that came or went is one.

    `named` gives the words for a dotted key.
    """
    dealt = {f"assign.{name}": "dealt" for name in first.assign | second.assign}
    old, new = dealt | first.settings(), dealt | second.settings()
    found = [
        f"{named(key)} went from {shown(old[key])} to {shown(new[key])}"
        for key in old
        if key in new and old[key] != new[key]
    ]
    found += [
        f'the weights of "{label}" changed'
        for label, weights in first.weights.items()
        if weights != second.weights.get(label, weights)
    ]
    for one, other, verb in ((new, old, "added"), (old, new, "removed")):
        owners = {key.rpartition(".")[0] for key in other}
        for key in one:
            if key not in other:
                owner = key.rpartition(".")[0]
                found.append(f"{named(key if owner in owners else owner)} was {verb}")
    return list(dict.fromkeys(found))


def cells_to_json(cells: list[Cell]) -> dict[str, Any]:
    """Cells, with each distinct sheet, and each set of weights, stored once."""
    sheets: dict[str, Any] = {}
    weights: dict[str, bytes] = {}
    stored = []

    def reference_to(data: bytes) -> str:
        weights[digest_of_bytes(data)] = data
        return digest_of_bytes(data)

    for cell in cells:
        references = {}
        for name, sheet in cell.sheets.items():
            references[name] = digest_of([sheet.digest, sheet.source, sheet.all_warnings])
            sheets[references[name]] = {it: getattr(sheet, it) for it in sheet.__dataclass_fields__}
        plain = {name: getattr(cell, name) for name in Cell.__dataclass_fields__}
        line_up = [vars(entry) for entry in cell.strategies]
        plain["weights"] = {label: reference_to(data) for label, data in cell.weights.items()}
        plain["taught"] = reference_to(cell.taught) if cell.taught else ""
        stored.append({**plain, "strategies": line_up, "sheets": references})
    encoded = {name: base64.b64encode(data).decode() for name, data in weights.items()}
    return {"cells": stored, "sheets": sheets} | ({"weights": encoded} if encoded else {})


def cells_from_json(data: dict[str, Any]) -> list[Cell]:
    sheets = {reference: SheetData(**sheet) for reference, sheet in data["sheets"].items()}
    weights = {name: base64.b64decode(text) for name, text in data.get("weights", {}).items()}
    return [
        Cell(
            **{
                **cell,
                "strategies": [Entry(**entry) for entry in cell["strategies"]],
                "sheets": {name: sheets[reference] for name, reference in cell["sheets"].items()},
                "weights": {label: weights[it] for label, it in cell.get("weights", {}).items()},
                "taught": weights[cell["taught"]] if cell.get("taught") else b"",
            }
        )
        for cell in data["cells"]
    ]
