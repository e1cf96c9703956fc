"""Finding games and strategies: built in or installed, by entry point, or in a user's file."""

import functools
import hashlib
import sys
from importlib import metadata
from pathlib import Path
from types import FunctionType
from typing import Any

from sim.declaration import check_declaration
from sim.errors import InputError, suggest
from sim.game import Game
from sim.learning import LEARNED
from sim.strategy import ForAnyGame, Strategy, strategy_of
from sim.user_code import UserCode, file_in

ANY_GAME = "any_game"  # the entry point name of strategies that are not tied to one game
NO_FILES = UserCode()
_CORE = Path(__file__).parent
_PLAYING_CORE = (
    "engine",
    "strategy.py",
    "study/seating.py",
    "study/prepare.py",
    "study/conditions.py",
    "runner/chunk.py",
    "runner/rows.py",
    "runner/declared_rows.py",
    "store/encoding.py",
)


@functools.cache
def _installed() -> Any:
    return metadata.entry_points()


def entry_points(group: str) -> list[metadata.EntryPoint]:
    return sorted(_installed().select(group=f"evenhand.{group}"))


def game_names() -> list[str]:
    return [point.name for point in entry_points("games")]


def find_game(name: str, code: UserCode | None = None) -> Game:
    """A game by name, or from a file: in `code` if given, and otherwise on disk."""
    if file_in(name):
        game = (code or UserCode.gather(Path(), [name])).lookup(name, Game, "Game")
    elif points := [point for point in entry_points("games") if point.name == name]:
        game = points[0].load()
    else:
        raise InputError(f'unknown game "{name}". {suggest(name, game_names())}')
    check_declaration(game, name)
    return game


@functools.cache
def _offered(game: Game) -> dict[str, Any]:
    points = entry_points("strategies")
    found: dict[str, Any] = {}
    for owner in (ANY_GAME, game.family or game.name):
        for point in points:
            found.update(point.load() if point.name == owner else {})
    found.update(game.strategies)
    return found


def _lacks(game: Game, name: str) -> str:
    """What the game would have to declare for this strategy to play it."""
    found = _offered(game).get(name)
    return found.needs if isinstance(found, ForAnyGame) and not getattr(game, found.needs) else ""


def is_slow(game: Game, name: str) -> bool:
    """Whether a strategy is built on others, as `search` is, which plays games for each move."""
    found = _offered(game).get(name)
    return isinstance(found, ForAnyGame) and found.searches


def learns(game: Game, name: str) -> bool:
    """Whether this is our `learned`, and not a game's own strategy of that name."""
    return name == LEARNED and isinstance(_offered(game).get(name), ForAnyGame)


def strategy_names(game: Game, *, only_simple: bool = False) -> list[str]:
    """`only_simple` leaves out those that search, or that must first be trained."""
    names = [name for name in _offered(game) if not _lacks(game, name)]
    return [it for it in names if not (only_simple and isinstance(_offered(game)[it], ForAnyGame))]


@functools.cache
def _named_strategy(game: Game, name: str) -> Strategy:
    if name not in _offered(game):
        raise InputError(f'unknown strategy "{name}". {suggest(name, strategy_names(game))}')
    if part := _lacks(game, name):
        raise InputError(f'"{name}" plays only games that declare `{part}`. Choose another.')
    found = _offered(game)[name]
    if isinstance(found, ForAnyGame):
        found = found.build(game, functools.partial(_named_strategy, game))
    return strategy_of(found)


def find_strategy(game: Game, name: str, code: UserCode = NO_FILES) -> Strategy:
    if file_in(name):
        return strategy_of(code.lookup(name, FunctionType, "strategy"))
    return _named_strategy(game, name)


def code_hash(game_name: str, strategies: list[str], code: UserCode) -> str:
    """A hash of the source that decides how these strategies play this game."""
    game = find_game(game_name, code)
    functions: list[Any] = [find_strategy(game, name, code).function for name in strategies]
    functions += [game.apply, game.observe]  # the kit's, if it derived that
    if any(is_slow(game, name) for name in strategies):
        functions.append(find_strategy(game, game.playout).function)
    parts = {code.digest(file) for file in map(file_in, [game_name, *strategies]) if file}
    for module in (sys.modules[function.__module__] for function in functions):
        if module.__spec__ is not None:
            file = Path(module.__file__ or "")
            parts.add(_source_hash(file.parent if module.__package__ else file))
    parts |= {_source_hash(_CORE / path) for path in _PLAYING_CORE}
    return hashlib.sha256(" ".join(sorted(parts)).encode()).hexdigest()[:16]


@functools.cache
def _source_hash(path: Path) -> str:
    files = sorted(path.rglob("*.py"), key=Path.as_posix) if path.is_dir() else [path]
    source = b"\0".join(file.read_bytes().replace(b"\r\n", b"\n") for file in files)
    return hashlib.sha256(source).hexdigest()
