"""A study: settings as the user gave them, which can be changed by dotted key and then resolved."""

import functools
import itertools
import math
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sim.catalog import find_game
from sim.engine.options import options_of
from sim.errors import InputError, suggest
from sim.game import Game
from sim.given import as_setting
from sim.study.keys import MOST_CELLS, KeyPath, distinct_values, flatten, path_of, with_value
from sim.study.line_up import with_parameter
from sim.user_code import UserCode, file_in

CELL_VALUES = ("players", "seating", "seed", "detail_deals", "strategies")
CELL_TABLES = ("rules", "components", "assign")
STUDY_VALUES = ("game", "games", "precision", "max_games", "title", "question")
STUDY_TABLES = ("sweep", "check", "tune", "exploit", "audit", "playtests", "rebalance")
CASE = "case"
FILE_KEYS = ("name", "weights")  # of a strategy, that may name a file


@contextmanager
def blamed_on(where: str) -> Iterator[None]:
    """Begin each problem raised inside with the place where the user can mend it."""
    try:
        yield
    except InputError as error:
        problems = (it.removeprefix(f"{where}: ") for it in error.problems)
        raise InputError(*(f"{where}: {problem}" for problem in problems)) from None


@dataclass(frozen=True)
class Study:
    name: str
    source: str  # how errors name it
    folder: Path  # what its paths start from
    settings: dict[str, Any]
    origins: dict[KeyPath, str] = field(default_factory=dict)  # of settings from elsewhere

    @functools.cached_property
    def game(self) -> Game:
        name = self.settings["game"]
        with blamed_on(self.origin("game")):
            return find_game(name, UserCode.gather(self.folder, [name]))

    def origin(self, *path: str) -> str:
        """Where the user gave this setting."""
        prefixes = (path[:length] for length in range(len(path), 0, -1))
        return next((self.origins[it] for it in prefixes if it in self.origins), self.source)

    def check_keys(self) -> None:
        tables = [*CELL_TABLES, *STUDY_TABLES, *(spec.name for spec in self.game.sheets)]
        problems = []
        for key, value in self.settings.items():
            if key not in (*CELL_VALUES, *STUDY_VALUES, *tables):
                problems.append(f'{self.source}: unknown key "{key}". {self._mend_for(key)}')
            elif key in tables and not isinstance(value, dict):
                problems.append(f'{self.source}: "{key}" must be a table, headed [{key}].')
        if problems:
            raise InputError(*problems)

    def _mend_for(self, key: str) -> str:
        if key in options_of(self.game.rules):
            return f'It is a rule: write "rules.{key}", or put it under [rules].'
        if key in (each.name for each in self.game.assignments):
            return f'It is an assignment: write "assign.{key}", or put it under [assign].'
        sheets = [spec.name for spec in self.game.sheets]
        return suggest(key, [*CELL_VALUES, *STUDY_VALUES, *CELL_TABLES, *STUDY_TABLES, *sheets])

    def changed(self, changes: Mapping[str, Any], origin: str = "") -> "Study":
        """This study with values set by dotted key. A key that was swept no longer is.

        With an `origin`, such as "--set", errors name it, and files are sought from the working
        folder first.
        """
        study = self
        for key, value in sorted(
            flatten(as_setting(changes)), key=lambda pair: len(path_of(pair[0]))
        ):
            where = f"{origin} {key}" if origin else self.source
            study = study._with(key, self._rebased(key, value) if origin else value, where)
        return study

    def _with(self, key: str, value: Any, where: str) -> "Study":
        path, settings = path_of(key), self.settings
        with blamed_on(where):
            self._check_path(path)
            if path[0] == "strategies" and len(path) == 3:
                line_up = settings.get("strategies", self.game.line_up)
                settings = {**settings, path[0]: with_parameter(line_up, *path[1:], value)}
            else:
                settings = with_value(settings, path, value)
        if "sweep" in settings and path[0] != "sweep":
            kept = {k: v for k, v in flatten(settings["sweep"]) if path_of(k) != path}
            settings = {**settings, "sweep": kept}
        study = replace(self, settings=settings, origins={**self.origins, path: where})
        vars(study)["game"] = self.game
        return study

    def _check_path(self, path: KeyPath) -> None:
        root, sheets = path[0], [spec.name for spec in self.game.sheets]
        if root == "game":
            raise InputError("the game cannot be changed. Give another study instead.")
        if root in STUDY_TABLES or (root == "strategies" and len(path) == 3):
            return
        shapes = dict.fromkeys((*CELL_VALUES, *STUDY_VALUES), root)
        shapes |= {"rules": "rules.NAME", "components": "components.SHEET", "assign": "assign.NAME"}
        shapes |= {sheet: f"{sheet}.ROW.COLUMN" for sheet in sheets}
        if root not in shapes:
            raise InputError(f'unknown key "{root}". {self._mend_for(root)}')
        if len(path) != shapes[root].count(".") + 1:
            shape = "strategies.LABEL.PARAMETER" if root == "strategies" else shapes[root]
            quoting = f""" Quote a name that holds =, as in '{root}."A=B".COLUMN=1'."""
            raise InputError(f"write this key as {shape}.{quoting if root in sheets else ''}")

    def _rebased(self, key: str, value: Any) -> Any:
        """A value in which files of the working folder are named from the study's."""
        if path_of(key)[0] not in ("components", "strategies") or self.folder == Path():
            return value
        if isinstance(value, list):
            return [self._rebased(key, item) for item in value]
        if isinstance(value, dict):
            return {k: self._rebased(key, v) if k in FILE_KEYS else v for k, v in value.items()}
        file = (file_in(value) or value.partition("#")[0]) if isinstance(value, str) else ""
        if not file or Path(file).is_absolute() or not os.path.isfile(file):  # noqa: PTH113
            return value
        return Path(os.path.relpath(file, self.folder)).as_posix() + value[len(file) :]

    def varied(self, axes: Mapping[str, Any], origin: str = "--vary") -> "Study":
        """This study with more keys swept, each over a list of values or a text such as "2..4"."""
        sweep = {**dict(flatten(self.settings.get("sweep", {}))), **axes}
        origins = dict(self.origins)
        origins.update((("sweep", key), origin) for key in axes)
        return replace(self, settings={**self.settings, "sweep": sweep}, origins=origins)

    def unswept(self) -> "Study":
        return replace(self, settings={k: v for k, v in self.settings.items() if k != "sweep"})

    def variants(self) -> Iterator[tuple[dict[str, Any], "Study"]]:
        """For each cell, the swept values that name it and the study of that cell alone."""
        sweep = dict(flatten(self.settings.get("sweep", {})))
        cases = self._cases(sweep.pop("cases", None))
        axes = {key: self._axis(key, values) for key, values in sweep.items()}
        size = len(cases) * math.prod(map(len, axes.values()))
        if size > MOST_CELLS:
            raise InputError(
                f"{self.source}: the sweep has {size:,} cells, and the limit is {MOST_CELLS:,}. "
                "Sweep fewer keys, or take larger steps."
            )
        base = self.unswept()
        for (name, case), *values in itertools.product(cases.items(), *axes.values()):
            point, study = dict(zip(axes, values, strict=True)), base
            for key, value in sorted({**case, **point}.items(), key=lambda it: len(path_of(it[0]))):
                origin = self.origins.get(("sweep", key))
                where = f"{origin} {key}" if origin else f"{self.source}, [sweep] {key}"
                if path_of(key)[0] in (*STUDY_VALUES, *STUDY_TABLES):
                    raise InputError(f"{where}: this is the same for every cell; it cannot vary.")
                study = study._with(key, self._rebased(key, value) if origin else value, where)
            yield ({CASE: name} if name else {}) | point, study

    def _axis(self, key: str, values: Any) -> list[Any]:
        with blamed_on(f"{self.origins.get(('sweep', key), f'{self.source}, [sweep]')} {key}"):
            return distinct_values(values)

    def _cases(self, cases: Any) -> dict[str, dict[str, Any]]:
        if cases is None:
            return {"": {}}
        if not cases or not isinstance(cases, list) or not all(type(it) is dict for it in cases):
            raise InputError(f"{self.source}: write each case as a table, headed [[sweep.cases]].")
        named: dict[str, dict[str, Any]] = {}
        for number, case in enumerate(cases, 1):
            values = dict(flatten(case))
            name = str(values.pop("name", "")) or f"case {number}"
            if name in named:
                raise InputError(f'{self.source}: two cases are named "{name}". Rename one.')
            named[name] = values
        return named
