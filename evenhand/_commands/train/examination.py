"""Trying new weights on fresh deals: against a fixed opponent, and beside the hand-written bots."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

from evenhand._commands.playing import fresh_seed, play
from evenhand._commands.train.habits import habits_in
from evenhand._commands.train.result import Trained
from reports.measure.fair import won_by
from reports.words.phrases import listed
from sim.catalog import is_slow, learns
from sim.errors import InputError
from sim.learning import LEARNED
from sim.learning.weights import weights_in
from sim.runner.machines import Machines
from sim.study import Plan, Study, plan_of
from sim.study.line_up import tables_of, unused_label
from sim.user_code import UserCode

GAMES, PLAIN_GAMES = 10_000, 1_000  # against the opponent
SHARE_FOR_HABITS = 0.2
MOST_BOTS = 3  # beside which its habits are shown

Table = dict[str, Any]  # one strategy, as a study writes it


class Examination:
    """`bout` seats the learner against its opponents, or alone if there is nobody to beat."""

    def __init__(self, study: Study, challenge: bool, machines: Machines) -> None:
        game, cell = study.game, plan_of(study).cells[0]
        self.study, self.machines = study, machines
        line_up = tables_of(study.settings.get("strategies", game.line_up))
        self.label = LEARNED if not challenge else unused_label("challenger", cell.labels)
        self.bots = _hand_written(study, line_up)
        has_rivals = cell.players > 1 and not (game.sides and len(game.sides.names) == 1)
        if challenge and (cell.learners or not has_rivals):
            cause = 'its "learned" has no weights yet' if has_rivals else "the game has no rivals"
            raise InputError(f"--challenge needs a line-up to beat, and {cause}.")
        opponents = (line_up if challenge else self.bots[:1]) if has_rivals else []
        names = listed([f'"{label}"' for label in dict.fromkeys(it["label"] for it in opponents)])
        self.against = f" against {names}" if opponents else ""
        seated = opponents and opponents * math.ceil((cell.players - 1) / len(opponents))
        self._games = GAMES if game.is_compiled else PLAIN_GAMES
        self._seed = fresh_seed(cell.seed, "examination")
        self.bout = self._plan([{"name": LEARNED, "label": self.label}, *seated], 0)

    def _plan(self, strategies: list[Table], detail_deals: int | str) -> Plan:
        settings = {"strategies": strategies, "seating": "rotate", "seed": self._seed}
        plan = plan_of(self.study.changed(settings | {"detail_deals": detail_deals}))
        cell = plan.cells[0]
        if strategies[0]["label"] == self.label:
            weights = {label: it for label, it in cell.weights.items() if label != self.label}
            cell = replace(cell, weights=weights, learners=[self.label])
        games = int(self._games * (SHARE_FOR_HABITS if detail_deals else 1))
        return replace(plan, cells=[cell]).with_deals(max(cell.schedule.deals_in(games), 2))

    def of(self, file: Path, data: bytes, folder: Path) -> Trained:
        tables = [{"name": LEARNED, "label": self.label}, *self.bots]
        plans = [self.bout, *(self._plan([table], "all") for table in tables)]
        cells = [
            replace(it.cells[0], taught=data if it.cells[0].learners else b"", keys={"table": at})
            for at, it in enumerate(plans)
        ]
        names = [
            name for cell in cells for name in (cell.game, *(it.name for it in cell.strategies))
        ]
        code, games = UserCode.gather(self.study.folder, names), [it.games[0] for it in plans]
        run = play(replace(self.bout, cells=cells, games=games, code=code), folder, self.machines)
        return Trained(
            path=file,
            games=weights_in(data).games,
            win_share=won_by(run, 0, self.label),
            against=self.against,
            habits=habits_in(run, range(1, len(cells)), self.study.game, code),
            round_name=self.study.game.round_name,
        )


def _hand_written(study: Study, line_up: list[Table]) -> list[Table]:
    """The best-known first: the game's quick strategy, and then the line-up's, from its end."""
    game = study.game
    tables = [*tables_of([game.playout]), *reversed(line_up)]
    quick = [it for it in tables if not (learns(game, it["name"]) or is_slow(game, it["name"]))]
    by_label = {
        it["label"]: it for it in quick if it["name"] != "random" and it["label"] != LEARNED
    }
    return list(by_label.values())[:MOST_BOTS] or tables_of(["random"])
