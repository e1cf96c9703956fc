"""A game, its rules and its bots, ready to play: the Python shell around the loop."""

import copy
import functools
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from types import SimpleNamespace
from typing import Any

import numpy as np

from sim.engine.actions import listed
from sim.engine.conditions import Conditions
from sim.engine.dealer import dealer_for
from sim.engine.declared_tables import DeclaredTable, tables_played
from sim.engine.loop import Desk, Fixture, Result, build_loop
from sim.engine.offers import offers_for, takeable
from sim.engine.records import Record, clone, pack, unpack
from sim.engine.tosses import tosses_for
from sim.game import MOST_PLAYERS, Game, Step
from sim.strategy import Strategy

SPARE_ROUNDS = 64


@dataclass(frozen=True)
class Player:
    """A labelled strategy with its prepared parameters and terms."""

    label: str
    strategy: Strategy
    params: Record
    terms: Record
    conditions: Conditions = field(default_factory=Conditions)


@dataclass(frozen=True)
class Played:
    results: np.ndarray  # a Result for each fixture
    rows: list[np.ndarray]  # for each of the match's tables


@dataclass(frozen=True)
class Decision:
    """Plain copies of all that a strategy is about to be given."""

    state: Any
    view: Any
    legal: list[int]
    rng: Any
    memory: Any


class TamperingError(Exception):
    """A strategy wrote to the rules or to its parameters, which would leak from game to game."""


class Match(ABC):
    """Subclasses keep the working memory: plain records, or arrays for compiled code."""

    desk: Any
    state: Any

    def __init__(self, game: Game, rules: Any, players: list[Player]) -> None:
        self.game, self.rules, self.players = game, rules, players
        self.steps: list[Step] = []
        self.pending: Decision | None = None
        self.restarts = 0  # for want of room in a table
        self.most_moves = game.most_moves  # a caller may lower it, to cut long games short
        self.tables = tables_played(game)
        cell = game, rules, players[0].conditions
        self._most_rows = [
            it.most_rows(*cell) if isinstance(it, DeclaredTable) else it.most_rows
            for it in self.tables
        ]
        self._rows_per_game = list(map(float, self._most_rows))

    @functools.cached_property
    def shown_rules(self) -> Any:
        """The copy that plain strategies get. It is slow to make, and compiled ones need none."""
        return clone(self.rules)

    @functools.cached_property
    def shown_params(self) -> list[Any]:
        return [clone(player.params) for player in self.players]

    def _declared_desk(self) -> dict[str, Record]:
        """The fields of the desk that follow from the game's declarations."""
        given = self.game, self.rules, [player.conditions for player in self.players]
        dealer = {"dealer": dealer_for(*given)} if self.game.assignments else {}
        if not takeable(self.game):
            return {**dealer}
        tosses = tosses_for(self.players[0].conditions)
        return {**dealer, "offers": offers_for(*given), "tosses": tosses}

    @abstractmethod
    def _run(self, fixtures: np.ndarray, room: list[int], traced: bool) -> Played:
        """Run the loop once, with room for so many rows in each table."""

    @abstractmethod
    def plain_state(self) -> Any:
        """A plain copy of the state as it stands."""

    def play(self, fixtures: np.ndarray, seed: int, *, traced: bool = False) -> Played:
        """Play the fixtures. With `traced`, the last one's decisions are left in `steps`."""
        while True:
            self.steps, self.pending = [], None
            self.desk.seed, self.desk.sign = seed, -1 if self.game.low_wins(self.rules) else 1
            self.desk.fixture, self.desk.deciding, self.desk.out_of_room = 0, False, False
            self.desk.most_moves = self.most_moves
            self.desk.rows[:] = [0] * len(self.desk.rows)
            self.desk.most_rows[: len(self.tables)] = self._most_rows
            played = self._run(fixtures, self._room(len(fixtures)), traced)
            if not self.desk.out_of_room:
                break
            self.restarts += 1
            for index, used in enumerate(self.desk.rows[: len(self.tables)]):
                needed = 1.5 * used / max(self.desk.fixture, 0.25)
                self._rows_per_game[index] = max(self._rows_per_game[index], needed)
        self._close_step(self.plain_state() if traced else None)
        if self._was_tampered_with():
            raise TamperingError
        return played

    def _room(self, games: int) -> list[int]:
        """For each table's rows. Only one that is written each round can need more than it did."""
        sizes = zip(self.tables, self._rows_per_game, self._most_rows, strict=True)
        return [
            int(rows * games) + most_rows * (SPARE_ROUNDS if table.each_round else 1)
            for table, rows, most_rows in sizes
        ]

    def _was_tampered_with(self) -> bool:
        given = [player.params for player in self.players]
        return self.shown_rules != self.rules or self.shown_params != given

    def _traced(self, decision: Decision, decide: Callable[[], int], memory: Any) -> int:
        """Make a decision and note it. `memory()` reads the strategy's memory afterwards."""
        self._close_step(decision.state)
        self.pending = decision
        action, state = decide(), decision.state
        self.steps.append(
            Step(state, state.seat, decision.view, decision.legal, action, memory(), None)
        )
        return action

    def _close_step(self, after: Any) -> None:
        if self.steps:
            self.steps[-1] = replace(self.steps[-1], after=after)


class PlainMatch(Match):
    """Plays everything as plain Python, kernels too."""

    def __init__(self, game: Game, rules: Any, players: list[Player]) -> None:
        super().__init__(game, rules, players)
        self.desk, self.state = Desk(**self._declared_desk()), game.state()

    def plain_state(self) -> Any:
        return clone(self.state)

    def _run(self, fixtures: np.ndarray, room: list[int], traced: bool) -> Played:
        tables = self.tables
        bots = [
            SimpleNamespace(
                call=self._tracing(player.strategy.call) if traced else player.strategy.call,
                params=params,
                memories=[None] * MOST_PLAYERS,
                memory_kind=player.strategy.memory,
            )
            for player, params in zip(self.players, self.shown_params, strict=True)
        ]
        results = [Result() for _ in fixtures]
        buffers = [[t.row() for _ in range(size)] for t, size in zip(tables, room, strict=True)]
        build_loop(self.game)(
            self.state,
            self.rules,
            self.shown_rules,
            [self.game.view() for _ in range(self.rules.players)],
            bots,
            [player.terms for player in self.players],
            self.desk,
            unpack(fixtures, Fixture),
            results,
            buffers,
        )
        rows = [pack(buffers[at][: self.desk.rows[at]], t.row) for at, t in enumerate(tables)]
        return Played(pack(results, Result), rows)

    def _tracing(self, call: Callable[..., int]) -> Callable[..., int]:
        def traced(view: Any, legal: Any, rules: Any, rng: Any, params: Any, memory: Any) -> int:
            offered = list(listed(self.desk.legal))
            return self._traced(
                Decision(
                    clone(self.state), clone(view), offered, clone(rng), copy.deepcopy(memory)
                ),
                lambda: call(view, legal, rules, rng, params, memory),
                lambda: copy.deepcopy(memory),
            )

        return traced
