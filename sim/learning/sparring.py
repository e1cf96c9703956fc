"""A few games against a fixed opponent now and then, to show how a training is getting on."""

from collections import deque
from typing import TYPE_CHECKING

import numpy as np

from sim.runner.chunk import match_of
from sim.study.cell import Cell
from sim.study.prepare import prepare
from sim.user_code import UserCode

if TYPE_CHECKING:
    from sim.engine.match import Match
    from sim.learning.training import Training

SHARE_OF_GAMES = 0.015  # of those that it has just trained on
BOUTS_SHOWN = 4  # the latest, together
FEWEST_GAMES = 50  # for a figure to be shown


class Sparring:
    """`cell` seats the learner with its opponents. Nothing here changes what is learned."""

    def __init__(self, cell: Cell, code: UserCode, against: str) -> None:
        self._cell, self._code, self._against = cell, code, against
        self._match: Match | None = None
        self._bouts: deque[np.ndarray] = deque(maxlen=BOUTS_SHOWN)
        self._played = 0

    def remark(self, training: "Training") -> str:
        from sim.learning.practice import win_shares

        cell, match = self._cell, self._match or self._seat(training)
        due = cell.schedule.deals_in(int(training.regime.games * SHARE_OF_GAMES))
        if (end := cell.schedule.games_in(due)) > self._played:
            fixtures = cell.schedule.fixtures(self._played, end, 0)
            match.most_moves = min(training.regime.most_moves, match.game.most_moves)
            shares = win_shares(match, match.play(fixtures, cell.seed))
            learners = [cell.labels.index(label) for label in cell.learners]
            is_learner = np.isin(fixtures["line_up"][:, : cell.players], learners)
            self._bouts.append(shares[is_learner])
            self._played = end
        if sum(map(len, self._bouts)) < FEWEST_GAMES:
            return ""
        return f"; it wins about {np.concatenate(self._bouts).mean():.0%}{self._against}"

    def _seat(self, training: "Training") -> "Match":
        from sim.learning.practice import learners_params

        game, rules, players = prepare(self._cell, self._code)
        for params in learners_params(self._cell, players):
            params.think_with(training.pupil.layout, training.setup.sheets)
        self._match = match_of(game, rules, players)
        return self._match
