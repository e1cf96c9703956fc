"""One thread's share of training: it plays games in the game's own loop, and reviews them."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from sim.engine.compiled_match import CompiledMatch
from sim.engine.match import Match, Played, Player
from sim.engine.records import dtype_of
from sim.errors import RunError
from sim.game import Setup
from sim.learning.lessons import Diary
from sim.learning.network import BLANK
from sim.learning.pupil import Pupil, compiled_review
from sim.learning.regime import Regime
from sim.learning.strategy import Brain
from sim.learning.vocabulary import Path
from sim.runner.chunk import match_of
from sim.runner.failure import GAME_FAULTS, explain_failure
from sim.study.cell import Cell
from sim.study.prepare import players_of
from sim.user_code import UserCode

RIVALS_SHARE = 0.5  # of a score that counts against the others
MOST_SCORE_SIZES = 3


@dataclass(frozen=True, eq=False)
class Drill:
    """Who plays a batch of games, and at what prices."""

    cell: Cell
    setup: Setup


class Practice:
    """A drill's learners play with the pupil's network."""

    def __init__(self, code: UserCode, pupil: Pupil, tally: Any) -> None:
        self._code, self._pupil, self._tally = code, pupil, tally
        self._diaries = np.zeros(1, dtype_of(Diary))
        self._diary, self._position = self._diaries[0], np.zeros(2, np.int64)
        self._brains: list[Brain] = []
        self._unknown_actions: set[int] = set()
        self._matches: dict[Drill, Match] = {}

    @property
    def decisions(self) -> int:
        """In the games that it last played."""
        return int(self._diary["decision_count"])

    def play(
        self, drill: Drill, games: range, seed: int, regime: Regime, lesson: Any
    ) -> np.ndarray:
        """Play these games, add what they teach to the tally, and return their results."""
        diary, match, restarts = self._diary, self._match_for(drill), None
        fixtures = drill.cell.schedule.fixtures(games.start, games.stop, 0)
        match.most_moves = min(regime.most_moves, match.game.most_moves)
        diary["noise"] = regime.noise
        diary["game_at"], diary["seat_at"] = self._position_in(match)
        while restarts != match.restarts:  # a restart would leave games in the diary twice
            restarts = match.restarts
            diary["decision_count"] = diary["change_count"] = diary["option_count"] = 0
            try:
                played = match.play(fixtures, seed)
            except GAME_FAULTS as error:
                cell = replace(drill.cell, seed=seed)
                failure = explain_failure(error, match, fixtures, games.start, 0, cell)
                raise RunError(f"training stopped. {failure}") from error
        rewards = _rewards(match, played, regime)
        compiled_review()(self._pupil.layout.network, diary, lesson, rewards, self._tally)
        if self._tally["met_unknown"]:
            options, self._tally["met_unknown"] = diary["options"][: diary["option_count"]], False
            self._unknown_actions.update(options["action"][options["row"] == BLANK].tolist())
        return played.results

    def take_unknown(self) -> tuple[set[int], set[Path]]:
        """The actions, and the parts of a plain view, that it has met since it was last asked."""
        actions, self._unknown_actions = self._unknown_actions, set()
        paths = {path for brain in self._brains for path in brain.unknown}
        for brain in self._brains:
            brain.unknown.clear()
        return actions, paths

    def _match_for(self, drill: Drill) -> Match:
        if drill not in self._matches:
            game = self._pupil.layout.game
            players = players_of(game, drill.cell, drill.setup, self._code)
            for params in learners_params(drill.cell, players):
                params.think_with(self._pupil.layout, drill.setup.sheets)
                params.diary = self._diaries.ctypes.data
                self._brains.append(params.brain)
            match = self._matches[drill] = match_of(game, drill.setup.rules, players)
            if not isinstance(match, CompiledMatch):
                match.players = [self._noting_position(match, player) for player in players]
        return self._matches[drill]

    def _position_in(self, match: Match) -> tuple[int, int]:
        if isinstance(match, CompiledMatch):
            return match.position_addresses()
        return self._position.ctypes.data, self._position[1:].ctypes.data

    def _noting_position(self, match: Match, player: Player) -> Player:
        def call(*arguments: Any) -> int:
            self._position[:] = match.desk.fixture, match.state.seat
            return player.strategy.call(*arguments)

        return replace(player, strategy=replace(player.strategy, call=call))


def learners_params(cell: Cell, players: list[Player]) -> list[Any]:
    return [player.params for player in players if player.label in cell.learners]


def _rewards(match: Match, played: Played, regime: Regime) -> np.ndarray:
    """Each seat's share of the win and, early on, something for its score."""
    players, sign = match.rules.players, -1 if match.game.low_wins(match.rules) else 1
    scores = played.results["score"][:, :players] * (sign / regime.score_size)
    rivals = (scores.sum(axis=1, keepdims=True) - scores) / max(players - 1, 1)
    lead = np.clip(scores - RIVALS_SHARE * rivals, -MOST_SCORE_SIZES, MOST_SCORE_SIZES)
    return win_shares(match, played) + regime.shaping * lead


def win_shares(match: Match, played: Played) -> np.ndarray:
    """For each game and seat, by side if the game has sides. A capped game is lost by all."""
    results, players = played.results, match.rules.players
    if match.game.is_won_by_sides:
        seats = played.rows[[table.name for table in match.tables].index("seats")]
        return seats["side_win"].reshape(-1, players).astype(float)
    return results["won"][:, :players] / np.maximum(results["winners"], 1)[:, None]
