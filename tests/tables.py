"""Seat strategies at a game without a study or a run folder."""

import numpy as np

from sim.engine import configure
from sim.engine.compiled_match import CompiledMatch
from sim.engine.loop import Fixture
from sim.engine.match import PlainMatch, Player
from sim.engine.records import dtype_of
from sim.game import Setup
from sim.strategy import strategy_of


def match_of(game, seats, *, sheets=None, plain=False, **rules):
    """`seats` has a strategy function for each seat, or (function, params[, terms])."""
    setup = Setup(len(seats), sheets or {})
    setup.rules = configure(game.rules, setup, **rules)
    players = []
    for seat in seats:
        function, params, terms = (*seat, {}, {})[:3] if isinstance(seat, tuple) else (seat, {}, {})
        strategy = strategy_of(function)
        params = configure(strategy.params, setup, **params)
        terms = configure(game.terms, setup, **terms)
        players.append(Player(function.__name__, strategy, params, terms))
    return (PlainMatch if plain else CompiledMatch)(game, setup.rules, players)


def fixtures(count, first=0, *, detailed=True):
    """Deals with bot k in seat k."""
    games = np.zeros(count, dtype_of(Fixture))
    games["deal"], games["detailed"] = np.arange(first, first + count), detailed
    games["line_up"] = np.arange(games["line_up"].shape[1])
    return games


def trace(match, deal=0, seed=1):
    match.play(fixtures(1, deal), seed, traced=True)
    return match.steps
