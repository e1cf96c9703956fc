"""run.json: all that is needed to understand a run's tables, and to go on with it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sim.errors import InputError
from sim.study.cell import Cell, cells_from_json, cells_to_json

FORMAT = 1
MANIFEST = "run.json"


@dataclass(frozen=True)
class Manifest:
    name: str
    kind: str
    facts: dict[str, Any]  # see facts.py
    versions: dict[str, str]
    study_folder: str  # where the user's own Python files lay, from the run's folder
    notes: dict[str, Any]
    games: list[int]  # how many each cell is to have
    cells: list[Cell]

    def to_json(self) -> str:
        data = {"format": FORMAT, **vars(self), **cells_to_json(self.cells)}
        return json.dumps(data, ensure_ascii=False, indent=1 if len(self.cells) < 100 else None)

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        path = folder / MANIFEST
        if not path.is_file():
            raise InputError(
                f"{folder} is not a run folder: it has no {MANIFEST}. "
                "Give the folder that a command such as `evenhand run` printed."
            )
        try:
            data = json.loads(path.read_text(encoding="utf-8"))
            if data["format"] > FORMAT:
                raise InputError(
                    f"{path} has format {data['format']}, and this evenhand reads up to {FORMAT}. "
                    "Upgrade evenhand to open it."
                )
            values = {name: data[name] for name in cls.__dataclass_fields__}
            return cls(**{**values, "cells": cells_from_json(data)})
        except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(
                f"{path} is damaged ({type(error).__name__}: {error}). "
                "Restore it, or play the study again into another folder."
            ) from None
