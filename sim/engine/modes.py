"""Choosing between the two modes, so that compiling never changes a game."""

from dataclasses import replace
from types import FunctionType
from typing import Any

from sim.engine.compiled_match import CompiledMatch, compile_loop, compile_strategy
from sim.engine.doubts import Doubt
from sim.engine.loop import Fixture
from sim.engine.match import Match, PlainMatch, Player
from sim.engine.records import pack
from sim.engine.watch import remark
from sim.game import MOST_PLAYERS, Game
from sim.warnings import warn

PLAIN = "because of this line {} is played as plain Python, far slower"
COMPILED_ONLY = "this line may not do what you mean, and {} does not run as plain Python"


def fastest_match(game: Game, rules: Any, players: list[Player]) -> Match:
    """A match of a compiled game, in which any code that might play otherwise stays plain."""
    compiled = CompiledMatch(game, rules, players)
    plainer: Match
    if doubts := compile_loop(game).doubts:
        plainer, what = PlainMatch(game, rules, players), "the game"
    elif doubts := [doubt for player in players for doubt in _doubts_of(game, player)]:
        seated = [_as_plain(it) if _doubts_of(game, it) else it for it in players]
        plainer, what = CompiledMatch(game, rules, seated), "the strategy"
    else:
        return compiled
    is_usable = _runs(plainer)
    outcome = (PLAIN if is_usable else COMPILED_ONLY).format(what)
    warn(*(remark(file, line, f"{outcome}: {cause}") for file, line, cause in doubts))
    return plainer if is_usable else compiled


def doubts_in(match: Match) -> list[Doubt]:
    found = [_doubts_of(match.game, player) for player in match.players]
    return sorted({doubt for some in [compile_loop(match.game).doubts, *found] for doubt in some})


def _doubts_of(game: Game, player: Player) -> list[Doubt]:
    return compile_strategy(game, player.strategy).doubts if player.strategy.is_compiled else []


def _as_plain(player: Player) -> Player:
    """The same player, with its strategy's function no longer marked as a kernel."""
    function: Any = player.strategy.function
    unmarked = FunctionType(function.__code__, function.__globals__, closure=function.__closure__)
    return replace(player, strategy=replace(player.strategy, function=unmarked))


def _runs(match: Match) -> bool:
    """Code that uses a list as a numpy array, as in `hand.sum()`, has no plain form to keep to."""
    bots = len(match.players)
    line_ups = [[(first + seat) % bots for seat in range(MOST_PLAYERS)] for first in range(bots)]
    fixtures = [Fixture(deal=at, detailed=True, line_up=it) for at, it in enumerate(line_ups)]
    try:
        match.play(pack(fixtures, Fixture), seed=0)
    except (Exception, SystemExit) as error:  # any other fault is the run's to report
        return not isinstance(error, TypeError | AttributeError)
    return True
