"""The baseline file. It is data alone, and is read without asking the game anything.

Its layout is its own, not that of a class, so that code may change and old files still open.
"""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from reports.gate.evidence import spread_of
from reports.measure.intervals import Estimate
from sim.errors import InputError
from sim.sheets import read_text
from sim.study.cell import Cell, Entry, SheetData

FORMAT = 2  # 1 had neither `assign` nor the metrics of sides and assignments
KIND = "evenhand baseline"
MOST_BYTES = 200_000_000
FIGURES = 8  # the order in which sums were added changes only later ones


@dataclass(frozen=True)
class Recorded:
    """One cell of a baseline."""

    cell: Cell
    figures: dict[str, Estimate]
    tolerances: dict[str, float]  # of the metrics that were watched; the others only had bounds
    fingerprints: dict[int, str]  # by the number of deals

    @property
    def deals(self) -> int:
        return max(self.fingerprints)


@dataclass(frozen=True)
class Baseline:
    game: str
    cells: list[Recorded]

    def to_json(self) -> str:
        sheets: dict[str, SheetData] = {}
        cells = [_cell_to_json(it, sheets) for it in self.cells]
        data = {"kind": KIND, "format": FORMAT, "game": self.game, "cells": cells}
        data["sheets"] = {name: _sheet_to_json(sheet) for name, sheet in sheets.items()}
        return _laid_out(data | {"checksum": _checksum(data)}) + "\n"

    @classmethod
    def read(cls, path: Path) -> "Baseline":
        mend = "Restore it, or record it again with `evenhand baseline`."
        try:
            text = read_text(path, MOST_BYTES)
        except InputError as error:
            raise InputError(f"{error} A baseline is made by `evenhand baseline`.") from None
        try:
            data = json.loads(text)
            _refuse_other_files(data, path)
            if data.pop("checksum") != _checksum(data):
                raise InputError(
                    f"{path} is damaged: it was edited or merged after it was recorded. {mend} "
                    "Tolerances and bounds are set in the study."
                )
            sheets = {name: _sheet_from_json(it) for name, it in data["sheets"].items()}
            return cls(data["game"], [_cell_from_json(it, data, sheets) for it in data["cells"]])
        except json.JSONDecodeError as error:
            cause = "a merge conflict" if "\n<<<<<<<" in text else f"not JSON ({error.msg})"
            place = f"{path}, line {error.lineno}"
            raise InputError(f"{place}: damaged, or no baseline: {cause}. {mend}") from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(
                f"{path} is damaged ({type(error).__name__}: {error}). {mend}"
            ) from None


def _refuse_other_files(data: Any, path: Path) -> None:
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise InputError(f"{path} is not a baseline. Give a file that `evenhand baseline` wrote.")
    if data["format"] > FORMAT:
        raise InputError(
            f"{path} has format {data['format']}, from a newer evenhand; this one reads up to "
            f"{FORMAT}. Upgrade evenhand to use it."
        )


def _checksum(data: dict[str, Any]) -> str:
    """Of the content, so that a formatter may change the layout, the keys' order, or 1.0 to 1."""
    plain = json.loads(json.dumps(data), parse_int=float)
    return hashlib.sha256(json.dumps(plain, sort_keys=True).encode()).hexdigest()[:16]


def _laid_out(value: Any, indent: str = "", key: str = "") -> str:
    """A line for each setting, metric and row, so that a diff shows what changed."""
    is_table = isinstance(value, dict)
    items = list(value.items()) if is_table else []
    items = [("", item) for item in value] if isinstance(value, list) else items
    is_nested = any(isinstance(item, dict | list) for _, item in items)
    if not items or not (is_nested or key in ("rules", "params", "fingerprints")):
        return json.dumps(value, ensure_ascii=False)
    inner = indent + " "
    heads = [json.dumps(name, ensure_ascii=False) + ": " if is_table else "" for name, _ in items]
    lines = [inner + at + _laid_out(v, inner, k) for at, (k, v) in zip(heads, items, strict=True)]
    opening, closing = "{}" if is_table else "[]"
    return opening + "\n" + ",\n".join(lines) + "\n" + indent + closing


def _cell_to_json(recorded: Recorded, sheets: dict[str, SheetData]) -> dict[str, Any]:
    cell = recorded.cell
    return {
        "keys": cell.keys,
        "players": cell.players,
        "seating": cell.seating,
        "seed": cell.seed,
        "rules": cell.rules,
        **({"assign": cell.assign} if cell.assign else {}),
        "strategies": [
            {"label": it.label, "name": it.name, "params": it.params, "terms": it.terms}
            for it in cell.strategies
        ],
        "sheets": {name: _stored_once(name, it, sheets) for name, it in cell.sheets.items()},
        "edits": cell.edits,
        "games": cell.schedule.games_in(recorded.deals),
        "deals": recorded.deals,
        "metrics": {
            name: _figure_to_json(it, recorded.tolerances.get(name))
            for name, it in recorded.figures.items()
        },
        "fingerprints": {str(deals): it for deals, it in recorded.fingerprints.items()},
    }


def _cell_from_json(it: Any, data: Any, sheets: dict[str, SheetData]) -> Recorded:
    cell = Cell(
        game=data["game"],
        players=it["players"],
        seating=it["seating"],
        seed=it["seed"],
        detail_deals=0,
        rules=it["rules"],
        strategies=[
            Entry(e["label"], e["name"], e["params"], e["terms"]) for e in it["strategies"]
        ],
        sheets={name: sheets[stored_as] for name, stored_as in it["sheets"].items()},
        edits=it["edits"],
        code="",
        keys=it["keys"],
        assign=it.get("assign", {}),
    )
    metrics = it["metrics"]
    return Recorded(
        cell,
        {name: _figure_from_json(m, it["games"], it["deals"]) for name, m in metrics.items()},
        {name: m["tolerance"] for name, m in metrics.items() if "tolerance" in m},
        {int(deals): digest for deals, digest in it["fingerprints"].items()},
    )


def _figure_to_json(it: Estimate, tolerance: float | None) -> dict[str, Any]:
    numbers = {"value": it.value, "error": it.error, "effective_deals": it.effective_deals}
    numbers |= {} if it.is_share else {"spread": spread_of(it)}
    # What should be an error of 0 comes out as rounding noise, which differs between machines.
    numbers["error"] = 0.0 if it.error < 1e-7 * abs(it.value or 0) else float(f"{it.error:.5g}")
    rounded = {k: v if v is None else float(f"{v:.{FIGURES}g}") for k, v in numbers.items()}
    return rounded | ({"tolerance": tolerance} if tolerance else {})


def _figure_from_json(it: dict[str, Any], games: int, deals: int) -> Estimate:
    value, spread = it["value"], it.get("spread")
    middle = value or 0.0
    return Estimate(
        value,
        games,
        deals,
        is_share=spread is None,
        error=it["error"],
        effective_deals=it["effective_deals"],
        extremes=(0.0, 1.0) if spread is None else (middle - spread, middle + spread),
    )


def _stored_once(name: str, sheet: SheetData, sheets: dict[str, SheetData]) -> str:
    for stored_as, other in sheets.items():
        if stored_as.partition("#")[0] == name and other.digest == sheet.digest:
            return stored_as
    stored_as = f"{name}#{len(sheets) + 1}" if name in sheets else name
    sheets[stored_as] = sheet
    return stored_as


def _sheet_to_json(sheet: SheetData) -> dict[str, Any]:
    columns = list(dict.fromkeys(column for row in sheet.rows.values() for column in row))
    rows = [[name, *map(row.get, columns)] for name, row in sheet.rows.items()]
    return {"columns": columns, "rows": rows}


def _sheet_from_json(it: dict[str, Any]) -> SheetData:
    rows = {
        name: {k: v for k, v in zip(it["columns"], values, strict=True) if v is not None}
        for name, *values in it["rows"]
    }
    return SheetData("the baseline's sheet", [], rows)
