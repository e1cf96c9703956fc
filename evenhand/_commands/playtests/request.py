"""Which log to read and how, from a study's [playtests] and the command's own arguments."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from evenhand._commands.init import EMPTY_LOG
from reports.playtests.log import SIDE, Expected, Log, read_log
from sim.errors import InputError, suggest
from sim.given import as_path, as_setting
from sim.sheets.frames import Frame
from sim.study import Cell, Study

KEYS = {"log": str, "columns": dict, "title": str, "table": str}


def settings_of(study: Study) -> dict[str, Any]:
    given, where = study.settings.get("playtests", {}), f"{study.source}, [playtests]"
    for key, value in given.items():
        if key not in KEYS:
            raise InputError(f'{where}: unknown key "{key}". {suggest(key, KEYS)}')
        if not isinstance(value, KEYS[key]):
            form = 'such as { Pts = "score" }' if key == "columns" else "one text, in quotes"
            raise InputError(f'{where}: "{key}" must be {form}.')
    return dict(given)


def log_for(
    study: Study,
    cell: Cell,
    log: Any = None,
    columns: Mapping[str, str] | None = None,
    title: str | None = None,
) -> Log:
    """A log that is given is sought from the working folder, and the study's from its own."""
    own, game = settings_of(study), study.game
    source = own.get("log") if log is None else as_setting(log)
    if not isinstance(source, str):
        raise InputError(
            f'Give a log: a file, or from Python a frame. Or put log = "{EMPTY_LOG}" under '
            f"[playtests] in {study.source}."
        )
    folder = study.folder if log is None and study.origin("playtests", "log")[0] != "-" else Path()
    is_named = isinstance(source, Frame) or not source.startswith("~")
    dealt = {
        it.name: cell.assignable.get(it.name, []) for it in game.assignments if it.to == "seat"
    }
    sides = list(game.sides.names) if game.sides else []
    expected = Expected(
        [it for it in (title, own.get("title"), game.title, game.name) if it],
        game.players,
        cell.players,
        game.round_name,
        dealt | ({SIDE: sides} if sides[1:] else {}),
        bool(game.sides and game.sides.each_round),
    )
    is_another = log is not None and "log" in own and not _is_own_log(source, study)
    corrections = {**({} if is_another else own.get("columns", {})), **(columns or {})}
    return read_log(source if is_named else str(as_path(source)), folder, expected, corrections)


def _is_own_log(source: str, study: Study) -> bool:
    """The study's `columns` describe the log that it names, and may not fit another."""
    own = settings_of(study)["log"]
    return source == own or as_path(source).resolve() == (study.folder / as_path(own)).resolve()


def refuse_if_empty(log: Log) -> None:
    if log.games:
        return
    if not log.skipped:
        raise InputError(f"{log.source} has no games yet. Fill some in, under its headings.")
    first = {it.reason: it.where for it in reversed(log.skipped)}
    raise InputError(
        *(f"{log.source}, {where}: {reason}." for reason, where in reversed(first.items())),
        "Every game was skipped. If the log has another title for this game, give that with "
        "--title. If a column was misread, say what it holds, as in --column B=ignore.",
    )
