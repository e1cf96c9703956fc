"""One thread's share of training: it plays games in the game's own loop, and reviews them."""

from dataclasses import replace
from typing import Any

import numpy as np

from sim.engine.compiled_match import CompiledMatch
from sim.engine.match import Match, Played, Player
from sim.engine.records import dtype_of
from sim.errors import RunError
from sim.learning.lessons import Diary
from sim.learning.network import BLANK
from sim.learning.pupil import Pupil, compiled_review
from sim.learning.regime import Regime
from sim.learning.strategy import Brain
from sim.learning.vocabulary import Path
from sim.runner.chunk import match_of
from sim.runner.failure import GAME_FAULTS, explain_failure
from sim.study.cell import Cell
from sim.study.prepare import prepare
from sim.user_code import UserCode

RIVALS_SHARE = 0.5  # of a score that counts against the others
MOST_SCORE_SIZES = 3


class Practice:
    """The labels that have no weights of their own play with the pupil's network."""

    def __init__(self, cell: Cell, code: UserCode, pupil: Pupil, tally: Any) -> None:
        self.cell, self.pupil, self._tally = cell, pupil, tally
        self._diaries = np.zeros(1, dtype_of(Diary))
        self._diary, self._position = self._diaries[0], np.zeros(2, np.int64)
        self._brains: list[Brain] = []
        self._unknown_actions: set[int] = set()
        game, rules, players = prepare(cell, code)
        for player in players:
            if player.label in cell.learners:
                self._enrol(player.params)
        self.match = match_of(game, rules, players)
        if isinstance(self.match, CompiledMatch):
            addresses = self.match.position_addresses()
        else:
            addresses = self._position.ctypes.data, self._position[1:].ctypes.data
            self.match.players = list(map(self._noting_position, players))
        self._diary["game_at"], self._diary["seat_at"] = addresses

    def _enrol(self, params: Any) -> None:
        params.think_with(self.pupil.layout)
        params.diary = self._diaries.ctypes.data
        self._brains.append(params.brain)

    def _noting_position(self, player: Player) -> Player:
        def call(*arguments: Any) -> int:
            self._position[:] = self.match.desk.fixture, self.match.state.seat
            return player.strategy.call(*arguments)

        return replace(player, strategy=replace(player.strategy, call=call))

    @property
    def decisions(self) -> int:
        """In the games that it last played."""
        return int(self._diary["decision_count"])

    def play(self, first: int, end: int, seed: int, regime: Regime, lesson: Any) -> np.ndarray:
        """Play these games, add what they teach to the tally, and return their results."""
        diary, match = self._diary, self.match
        fixtures = self.cell.schedule.fixtures(first, end, 0)
        match.most_moves, diary["noise"] = (
            min(regime.most_moves, match.game.most_moves),
            regime.noise,
        )
        restarts = None
        while restarts != match.restarts:  # a restart would leave games in the diary twice
            restarts = match.restarts
            diary["decision_count"] = diary["change_count"] = diary["option_count"] = 0
            try:
                played = match.play(fixtures, seed)
            except GAME_FAULTS as error:
                failure = explain_failure(
                    error, match, fixtures, first, 0, replace(self.cell, seed=seed)
                )
                raise RunError(f"training stopped. {failure}") from error
        rewards = self._rewards(played, regime)
        compiled_review()(self.pupil.layout.network, diary, lesson, rewards, self._tally)
        if self._tally["met_unknown"]:
            options, self._tally["met_unknown"] = diary["options"][: diary["option_count"]], False
            self._unknown_actions.update(options["action"][options["row"] == BLANK].tolist())
        return played.results

    def _rewards(self, played: Played, regime: Regime) -> np.ndarray:
        """Each seat's share of the win and, early on, something for its score."""
        match, players = self.match, self.cell.players
        sign = -1 if match.game.low_wins(match.rules) else 1
        scores = played.results["score"][:, :players] * (sign / regime.score_size)
        rivals = (scores.sum(axis=1, keepdims=True) - scores) / max(players - 1, 1)
        lead = np.clip(scores - RIVALS_SHARE * rivals, -MOST_SCORE_SIZES, MOST_SCORE_SIZES)
        return win_shares(match, played) + regime.shaping * lead

    def take_unknown(self) -> tuple[set[int], set[Path]]:
        """The actions, and the parts of a plain view, that it has met since it was last asked."""
        actions, self._unknown_actions = self._unknown_actions, set()
        paths = {path for brain in self._brains for path in brain.unknown}
        for brain in self._brains:
            brain.unknown.clear()
        return actions, paths


def win_shares(match: Match, played: Played) -> np.ndarray:
    """For each game and seat, by side if the game has sides. A capped game is lost by all."""
    results, players = played.results, match.rules.players
    if match.game.is_won_by_sides:
        seats = played.rows[[table.name for table in match.tables].index("seats")]
        return seats["side_win"].reshape(-1, players).astype(float)
    return results["won"][:, :players] / np.maximum(results["winners"], 1)[:, None]
