"""replay: one game of a run, in words."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from evenhand._commands.playing import PathLike
from evenhand._commands.telling import cast, narrated, result
from reports.measure.folder import RunFolder
from sim.catalog import code_hash
from sim.engine.match import Match
from sim.errors import InputError, RunError
from sim.given import as_path, as_setting
from sim.runner.chunk import Tables, new_match, tables_of
from sim.runner.coordinator import announce_compiling
from sim.runner.failure import GAME_FAULTS, explain_failure
from sim.store.encoding import frame_of, schema_of
from sim.store.parts import Part
from sim.study import Cell
from sim.study.cell import warnings_of
from sim.study.plan import code_of, references_in
from sim.user_code import UserCode, begin_command, file_in
from sim.warnings import warn


def replay(run: PathLike, game: int, *, cell: int = 0) -> str:
    """Tell a game of a run, move by move. It is played again, and checked against its rows."""
    begin_command()
    announce_compiling()
    folder = RunFolder(as_path(run))
    game, cell = as_setting(game), as_setting(cell)
    _check_numbers(folder, game, cell)
    conditions, code = folder.cells[cell], _users_code(folder, folder.cells[cell])
    warn(*warnings_of([conditions]))
    again = play_again(folder, game, cell, code)
    match, tables = again.match, again.tables
    ending = [] if again.is_stored else ["This game is not among the run's rows yet."]
    story = [*cast(match, tables), *narrated(match, again.labels)]
    return "\n".join([again.title, "", *story, "", *result(match, tables), *ending])


@dataclass(frozen=True)
class PlayedAgain:
    title: str
    match: Match  # with the steps of the game
    tables: Tables
    labels: list[str]  # by seat
    is_stored: bool


def play_again(folder: RunFolder, game: int, cell: int, code: UserCode) -> PlayedAgain:
    """It must come out as its rows say."""
    conditions = folder.cells[cell]
    match = new_match(conditions, code)
    fixture = conditions.schedule.fixtures(game, game + 1, conditions.detail_deals)
    labels = [conditions.labels[bot] for bot in fixture["line_up"][0][: conditions.players]]
    title = f"{folder.facts['title']}, game {game} (deal {fixture['deal'][0]})"
    title += f", with {conditions.title}" if conditions.keys else ""
    try:
        tables = tables_of(match, fixture, game, match.play(fixture, conditions.seed, traced=True))
    except GAME_FAULTS as error:
        story = [title, "", *narrated(match, labels)]
        failure = explain_failure(error, match, fixture, game, cell, conditions)
        raise RunError("\n".join([*story, "", str(failure)])) from error
    part = next((it for it in folder.parts[cell] if it.first_game <= game < it.end_game), None)
    if part is not None and (difference := _difference(folder, part, game, tables)):
        raise InputError(
            f"game {game} no longer plays as it did: {difference}. "
            f"{_what_changed(conditions, code)} Its tables and its report are unaffected."
        )
    return PlayedAgain(title, match, tables, labels, is_stored=part is not None)


def _check_numbers(folder: RunFolder, game: int, cell: int) -> None:
    if not 0 <= cell < len(folder.cells):
        raise InputError(f"{folder.path} has cells 0 to {len(folder.cells) - 1}, and no {cell}.")
    if not 0 <= game < folder.manifest.games[cell]:
        last = folder.manifest.games[cell] - 1
        raise InputError(f"{folder.path} has games 0 to {last}, and no game {game}.")


def _users_code(folder: RunFolder, cell: Cell) -> UserCode:
    """The user's own files, from where they lay beside the study; never from the run itself."""
    study_folder = (folder.path / folder.manifest.study_folder).resolve()
    for file in filter(None, map(file_in, references_in(cell))):
        if (study_folder / file).resolve().is_relative_to(folder.path.resolve()):
            raise InputError(
                f"{file} lies inside {folder.path}. Code stored in a run is never run."
            )
    return code_of([cell], _as_typed(study_folder))


def _as_typed(folder: Path) -> Path:
    """From the working folder, as its study was likely named, or its files would compile again."""
    here = Path.cwd().resolve()
    return folder.relative_to(here) if folder.is_relative_to(here) else folder


def _difference(folder: RunFolder, part: Part, game: int, tables: Tables) -> str:
    """How the replayed rows differ from the stored ones, in the columns that both have."""
    for name in folder.facts["tables"].keys() & tables.keys():
        stored = folder.read(name, [part]).filter(pl.col("game") == game)
        schema = schema_of(folder.describe(name))
        again = frame_of({k: v for k, v in tables[name].items() if k in schema}, schema)
        for column in again.columns:
            if not stored[column].equals(again[column]):
                then, now = (frame[column].head(8).to_list() for frame in (stored, again))
                return f"{name}.{column} was {then} and is now {now}"
    return ""


def _what_changed(cell: Cell, code: UserCode) -> str:
    if code_hash(cell.game, [entry.name for entry in cell.strategies], code) == cell.code:
        return (
            "The code is the same, so the rows were edited, or a strategy draws on something "
            "besides its arguments, such as the `random` module in place of its `rng`."
        )
    files = f" (evenhand, or {', '.join(code.texts)})" if code.texts else ""
    return f"The code of the game or of a strategy has changed since the run{files}."
