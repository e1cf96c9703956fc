"""`init`: a commented study and editable sheets to start from."""

import csv
import io
import json
import os
import re
import textwrap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from reports.words.phrases import opening
from sim.catalog import find_game
from sim.engine.options import Option, options_of
from sim.errors import InputError, command_line
from sim.game import Game
from sim.given import as_path, as_setting
from sim.sheets import bundled_sheets
from sim.sheets.spec import Sheet
from sim.sheets.write import LEGEND_WIDTH, as_csv, as_xlsx, legend_text, sentence
from sim.user_code import file_in

STUDY = "study.toml"
LEGEND = "legend.txt"
EMPTY_LOG = "playtests.csv"


def init(game: str, folder: str | Path = ".", *, xlsx: bool = False) -> list[Path]:
    """Write a study of a game, its sheets, their legend and an empty log; return their paths.

    The sheets are CSV files, or with `xlsx` workbooks that carry their own legends.
    If the study or a sheet exists already, nothing is written.
    """
    game = as_setting(game)
    found, folder = find_game(game), as_path(folder)
    files = starting_files(_name_from(folder, game), found, xlsx)
    if not os.path.lexists(folder / EMPTY_LOG):  # a designer may have begun one already
        files[EMPTY_LOG] = _empty_log(found)
    return write_all(files, folder)


def starting_files(name: str, game: Game, xlsx: bool) -> dict[str, bytes]:
    """A study of the game that `name` names, its sheets and their legend, by file name."""
    sheets = {
        f"{name}.{'xlsx' if xlsx else 'csv'}": sheet
        for name, sheet in bundled_sheets(game.sheets).items()
    }
    files = {STUDY: _study(name, game, sheets, xlsx).encode()}
    files |= {name: as_xlsx(sheet) if xlsx else as_csv(sheet) for name, sheet in sheets.items()}
    if sheets and not xlsx:
        legends = (legend_text(sheet, name) for name, sheet in sheets.items())
        files[LEGEND] = ("\n\n\n".join(legends) + "\n").encode()
    return files


def _name_from(folder: Path, game: str) -> str:
    """A study names a user's own game by the path from its own folder."""
    file = file_in(game)
    if not file or Path(file).is_absolute():
        return game
    from_folder = os.path.relpath(Path(file).resolve(), folder.resolve())
    return Path(from_folder).as_posix() + game[len(file) :]


def write_all(contents: dict[str, bytes], folder: Path) -> list[Path]:
    files = {folder / name: content for name, content in contents.items()}
    if taken := [path for path in files if os.path.lexists(path)]:
        raise InputError(
            *(f"{path}: this file exists already." for path in taken),
            "Nothing was written. Name another folder, or move what is in the way.",
        )
    written: list[Path] = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path, content in files.items():
            with path.open("xb") as file:
                written.append(path)
                file.write(content)
    except OSError as error:
        for path in written:
            path.unlink()
        cause = error.strerror if folder.is_dir() or not os.path.lexists(folder) else "it is a file"
        raise InputError(
            f"{folder}: files cannot be written there ({cause}). Name another folder."
        ) from None
    return written


def _study(name: str, game: Game, sheets: dict[str, Sheet], xlsx: bool) -> str:
    rules: type = game.rules
    sections = [
        _table_settings(name, game),
        _rules(options_of(rules)),
        _components(sheets, xlsx),
        _override(list(sheets.values())),
        _sweep(game.players, options_of(rules)),
        _check(),
        _playtests(),
    ]
    return "\n\n".join(text for lines in sections if (text := "\n".join(lines))) + "\n"


def _table_settings(name: str, game: Game) -> Iterator[str]:
    yield _comment(f"A study of {game.title or game.name}. Play it with: evenhand run {STUDY}")
    yield _comment("To use a setting that is switched off, remove the # before it.")
    yield f"\ngame = {_toml(name)}\n"
    yield _comment(f"From {game.players[0]} to {game.players[-1]}.")
    yield f"players = {game.default_players or game.players[-1]}\n"
    yield _comment(f"Who plays. To see the others and their options: {command_line('list', name)}")
    yield f"strategies = {_toml(game.line_up)}\n"
    yield _comment("More games give narrower intervals. Another seed gives other deals.")
    yield "# games = 100_000\n# seed = 1"


def _rules(options: dict[str, Option]) -> Iterator[str]:
    if options:
        yield _comment("The rules that you can change, each shown with its default.")
        yield "[rules]"
    for name, option in options.items():
        yield ""
        yield _comment(_describe(option))
        yield f"# {name} = {'...' if option.default is None else _toml(option.default)}"


def _describe(option: Option) -> str:
    parts = [sentence(option.doc)]
    if option.choices:
        parts.append(f"One of {', '.join(map(_toml, option.words))}.")
    elif option.low is not None and option.high is not None:
        parts.append(f"From {option.low:,} to {option.high:,}.")
    if option.default is None:
        parts.append("The game decides, unless you put a value in place of the dots.")
    if option.mark:
        parts.append(f"({option.mark})")
    return " ".join(parts)


def _components(sheets: dict[str, Sheet], xlsx: bool) -> Iterator[str]:
    if not sheets:
        return
    legend = "Each one's Legend tab" if xlsx else LEGEND
    yield _comment(
        f"The sheets to edit. {legend} explains the columns. For an expansion, give a list, as in "
        '["bundled", "expansion.csv"]: later rows add or replace by name.'
    )
    yield "[components]"
    for file, sheet in sheets.items():
        mark = f"  # as bundled: {sheet.spec.mark}" if sheet.spec.mark else ""
        yield f"{_key(sheet.spec.name)} = {_toml(file)}{mark}"


def _override(sheets: list[Sheet]) -> Iterator[str]:
    numbers = (
        (sheet, row, column)
        for sheet in sheets
        for row in sheet.rows
        for column, value in row.items()
        if type(value) is int and value and column not in sheet.spec.key
    )
    if example := next(numbers, None):
        sheet, row, column = example
        yield _comment("Change single values, and leave the sheet as it is.")
        yield f"# [{_key(sheet.spec.name)}.{_toml(sheet.name_of(row))}]"
        yield f"# {_key(column)} = {row[column]}"


def _sweep(players: range, options: dict[str, Option]) -> Iterator[str]:
    yield _comment("Play every combination of these values. Any setting can be swept.")
    yield "# [sweep]"
    yield f"# players = {_toml(list(players))}"
    for name, option in options.items():
        if type(option.default) is int and option.default < (option.high or 0):
            yield f'# "rules.{name}" = {_toml([option.default, option.default + 1])}'
            break


def _check() -> Iterator[str]:
    yield _comment(
        "For `evenhand check`: how far a metric may drift from the baseline. "
        "Add min or max to set limits of your own."
    )
    yield '# [check.metrics."win_share.seat.*"]'
    yield "# tolerance = 0.01"


def _playtests() -> Iterator[str]:
    yield _comment("Your own games. The audit then leads with the players who are most like yours.")
    yield "# [playtests]"
    yield f"# log = {_toml(EMPTY_LOG)}"


def _empty_log(game: Game) -> bytes:
    """A row for each player, or for each round if that is how long a side lasts."""
    dealt = [opening(it.name) for it in game.assignments if it.to == "seat"]
    if game.sides and game.sides.each_round:
        headings = ["Date", "Players", "Winning side"]
    else:
        side = ["Side"] if game.sides and not game.sides.is_cooperative else []
        rounds = opening(f"{game.round_name}s")
        headings = ["Date", "Game #", "Player", "Seat", *dealt, *side, "Score", "Won", rounds]
    text = io.StringIO()
    csv.writer(text).writerow([*headings, "Notes"])
    return text.getvalue().encode("utf-8-sig")


def _comment(text: str) -> str:
    return textwrap.fill(text, LEGEND_WIDTH, initial_indent="# ", subsequent_indent="# ")


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else _toml(name)


def _toml(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{ " + ", ".join(f"{_key(k)} = {_toml(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False)  # TOML writes single values as JSON does
