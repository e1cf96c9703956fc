"""Opening a study: a file, a game's name, a bundled study's name, or settings from Python."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import configs
from sim.catalog import game_names
from sim.errors import InputError, suggest
from sim.given import as_path, as_setting
from sim.sheets import read_toml
from sim.study.study import Study
from sim.user_code import file_in

StudyLike = str | os.PathLike[str] | Mapping[str, Any] | Study


def bundled_studies() -> dict[str, Path]:
    """By name, such as "GAME/player_count"."""
    paths = sorted(configs.FOLDER.glob("*/*.toml"))
    return {f"{path.parent.name}/{path.stem}": path for path in paths}


def load_study(given: StudyLike) -> Study:
    study = given if isinstance(given, Study) else _open(given)
    if not isinstance(study.settings.get("game"), str):
        games = ", ".join(game_names())
        raise InputError(
            f'{study.source}: name the game at the top, as in game = "{game_names()[0]}". '
            f"The games are {games}, or a Python file of your own."
        )
    study.check_keys()
    return study


def _open(given: str | os.PathLike[str] | Mapping[str, Any]) -> Study:
    if isinstance(given, Mapping):
        return Study(Path(str(given.get("game"))).stem, "the study", Path(), as_setting(given))
    name, path = as_setting(given), as_path(given)
    if name in game_names() or file_in(name):
        return Study(Path(file_in(name) or name).stem, name, Path(), {"game": name})
    if path.is_file():
        return _read(path)
    if name in bundled_studies():
        return Study(name.replace("/", "-"), name, Path(), read_toml(bundled_studies()[name]))
    if (path / "study.toml").is_file():
        return _read(path / "study.toml")
    known = [*game_names(), *bundled_studies(), *map(str, path.parent.glob("*.toml"))]
    raise InputError(
        f'"{name}" is not a study file, a game or a bundled study. {suggest(name, known)}'
    )


def _read(path: Path) -> Study:
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".xls", ".ods"):
        raise InputError(
            f"{path} is a sheet, not a study. Name the game, and give the sheet with "
            f"--set components.SHEET={path}. `evenhand list GAME` names a game's sheets."
        )
    return Study(path.stem, str(path), path.parent, as_setting(read_toml(path)))
