"""Trying new weights on fresh deals: against a fixed opponent, and beside the hand-written bots."""

from dataclasses import replace
from pathlib import Path

from evenhand._commands.playing import fresh_seed
from evenhand._commands.train.habits import habits_in
from evenhand._commands.train.result import Trained
from evenhand._commands.workspace import Workspace, numbered, side_by_side
from reports.measure.fair import won_by
from reports.words.phrases import listed
from sim.errors import InputError
from sim.learning import LEARNED
from sim.learning.weights import weights_in
from sim.study import Cell, Study, plan_of
from sim.study.keys import as_toml
from sim.study.learners import as_sole_learner
from sim.study.line_up import StrategyTable, best_bots, filling, quick_bots, tables_of, unused_label

GAMES, PLAIN_GAMES = 10_000, 1_000  # against the opponent
SHARE_FOR_HABITS = 0.2
MOST_BOTS = 3  # beside which its habits are shown


class Examination:
    """`bout` seats the learner against its opponents, or alone if there is nobody to beat."""

    def __init__(self, study: Study, challenge: bool) -> None:
        self.study, game, cell = study, study.game, plan_of(study).cells[0]
        line_up = tables_of(study.settings.get("strategies", game.line_up))
        self.label = unused_label("challenger", cell.labels) if challenge else LEARNED
        self.bots = _bots(study, line_up)
        has_rivals = cell.players > 1 and not (game.sides and game.sides.is_cooperative)
        if challenge and (cell.learners or not has_rivals):
            cause = 'its "learned" has no weights yet' if has_rivals else "the game has no rivals"
            raise InputError(f"--challenge needs a line-up to beat, and {cause}.")
        opponents = (line_up if challenge else self.bots[:1]) if has_rivals else []
        self.against = listed(list(dict.fromkeys(_named(it, challenge) for it in opponents)))
        self._games = GAMES if game.is_compiled else PLAIN_GAMES
        self._seed = fresh_seed(cell.seed, "examination")
        seated = self._with_learner(filling(opponents, cell.players), 0)
        self.bout = side_by_side(study, [seated], [self._games])

    def _cell(self, strategies: list[StrategyTable], detail_deals: int | str) -> Cell:
        settings = {"strategies": strategies, "seating": "rotate", "seed": self._seed}
        return plan_of(self.study.changed(settings | {"detail_deals": detail_deals})).cells[0]

    def _with_learner(self, others: list[StrategyTable], detail_deals: int | str) -> Cell:
        cell = self._cell([{"name": LEARNED, "label": self.label}, *others], detail_deals)
        return as_sole_learner(cell, self.label)

    def of(self, file: Path, data: bytes, workspace: Workspace) -> Trained:
        cells = [
            replace(it, taught=data) for it in (*self.bout.cells, self._with_learner([], "all"))
        ]
        cells += [self._cell([bot], "all") for bot in self.bots]
        games = [self._games, *(int(self._games * SHARE_FOR_HABITS) for _ in cells[1:])]
        plan = side_by_side(self.study, numbered(cells), games)
        run = workspace.play(plan)
        return Trained(
            path=file,
            games=weights_in(data).games,
            win_share=won_by(run, 0, self.label),
            against=self.against,
            habits=habits_in(run, range(1, len(cells)), self.study.game, plan.code),
            _round_name=self.study.game.round_name,
        )


def _bots(study: Study, line_up: list[StrategyTable]) -> list[StrategyTable]:
    """The game's best, against which an audit holds its learner too, and then the study's."""
    by_label: dict[str, StrategyTable] = {}
    for bot in (*best_bots(study.game), *quick_bots(study.game, line_up)):
        by_label.setdefault(bot["label"], bot)
    by_label.pop(LEARNED, None)
    return list(by_label.values())[:MOST_BOTS] or tables_of(["random"])


def _named(bot: StrategyTable, is_the_studys: bool) -> str:
    """A bot of the game's choosing is named with its settings, which the study does not show."""
    settings = [f"{key} = {as_toml(it)}" for key, it in bot.items() if key not in ("name", "label")]
    is_spelt_out = settings and not is_the_studys
    return f'"{bot["label"]}" ({", ".join(settings)})' if is_spelt_out else f'"{bot["label"]}"'
