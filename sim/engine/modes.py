"""Choosing between the two modes, so that compiling never changes a game."""

from dataclasses import replace
from types import FunctionType
from typing import Any

from sim.engine.compiled_match import CompiledMatch, compile_loop, compile_strategy
from sim.engine.match import Match, PlainMatch, Player
from sim.game import Game
from sim.user_code import quote_line
from sim.warnings import warn


def fastest_match(game: Game, rules: Any, players: list[Player]) -> Match:
    """A match of a compiled game, in which any code that might play otherwise stays plain."""
    if _is_in_doubt(compile_loop(game), "the game"):
        return PlainMatch(game, rules, players)
    seated = [
        as_plain(player)
        if player.strategy.is_compiled
        and _is_in_doubt(compile_strategy(game, player.strategy), "the strategy")
        else player
        for player in players
    ]
    return CompiledMatch(game, rules, seated)


def as_plain(player: Player) -> Player:
    """The same player, with its strategy's function no longer marked as a kernel."""
    function: Any = player.strategy.function
    unmarked = FunctionType(function.__code__, function.__globals__, closure=function.__closure__)
    return replace(player, strategy=replace(player.strategy, function=unmarked))


def _is_in_doubt(entry: Any, what: str) -> bool:
    for file, line, cause in entry.doubts:
        place = quote_line(file, line)
        warn(f"{place}\nBecause of this line {what} is played as plain Python, far slower: {cause}")
    return bool(entry.doubts)
