"""A strongest table of learners, who have taught themselves each variant that the audit plays."""

import copy
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from evenhand._commands.audit.bout import LEARNER, Bout, bout
from evenhand._commands.audit.strong import MIDDLING, STRONG, WEAK, StrongPlay
from evenhand._commands.audit.tutor import Tutor, differ_only_in_prices
from evenhand._commands.playing import fresh_seed
from evenhand._commands.workspace import Workspace, numbered, side_by_side
from reports.measure.folder import RunFolder
from sim.errors import InputError, RunError
from sim.learning.regime import usual_budget
from sim.learning.teaching import forecast_training, self_play
from sim.learning.variant import Variant
from sim.learning.weights import nearest_bundled, weights_in
from sim.runner.coordinator import Machines
from sim.study import Cell, Study, plan_of
from sim.study.learners import naming_no_weights
from sim.study.line_up import StrategyTable, best_bots, tables_of

GAMES_FOR_FULL_TRAINING = 20_000  # at each table; with fewer, training shrinks in proportion
FEWEST_GAMES = 100  # with fewer it does not train at all
ENOUGH_TRAINING = 0.25  # of the usual budget, to count as strong
SHARE_FOR_THE_BOUT, MOST_IN_THE_BOUT = 0.5, 4_000
SECOND_PUPIL = "To check the findings, a second bot"
RANDOM: StrategyTable = {"name": "random", "label": "random"}
CARELESS: StrategyTable = LEARNER | {"label": "careless learned", "noise": 0.3}


class LearnedPlay(StrongPlay):
    def __init__(self, study: Study, games: int, training: float | None = None) -> None:
        super().__init__(study)
        self._study, self._own, self._games = study, plan_of(study), games
        by_games = min(games / GAMES_FOR_FULL_TRAINING, 1) * (games >= FEWEST_GAMES)
        self._share = by_games if training is None else training
        variant = Variant.of(study.game, self._own.cells[0])
        self._nearest = nearest_bundled(study.game, variant)
        known = weights_in(self._nearest).variant if self._nearest else None
        self._is_bundled = bool(known and variant.plays_as(known))
        # Bundled weights know what a price means, however briefly they adapt to it.
        self._is_known = bool(known and differ_only_in_prices(study.game, known, variant))
        self._bots = best_bots(study.game)
        self._tutor: Tutor | None = None
        self._second: Tutor | None = None  # by another seed, and idle until it is asked
        self._earlier: LearnedPlay | None = None
        self._bout: Bout | None = None
        self._failure = ""
        self._leads = bool(self._share or self._is_bundled)
        self.skills = self._tables() if self._leads else self.skills

    @property
    def is_strong(self) -> bool:
        """Bots that a well-trained learner cannot beat are strong too."""
        is_trained = self._is_known or self._share >= ENOUGH_TRAINING
        return is_trained and not self._failure

    @property
    def learns_at(self) -> list[str]:
        line_ups = {skill: _each(it.get("strategies")) for skill, it in self.skills.items()}
        return [skill for skill, it in line_ups.items() if LEARNER in it or CARELESS in it]

    def start_from(self, earlier: StrongPlay) -> None:
        if isinstance(earlier, LearnedPlay):
            self._earlier = earlier

    def seconds_to_begin(self, machines: Machines) -> float:
        if self._is_bundled or not self._share:
            return 0
        game, code, start = self._study.game, self._own.code, self._nearest
        budget = usual_budget(game.is_compiled, adapts=bool(start)).share(self._share)
        practice = self_play(self._own.cells[0], code)
        with suppress(InputError, RunError):  # the audit would go on without a learner
            return forecast_training(practice, code, budget, start, machines)[1]
        return 0

    def begin(self, folder: Path, machines: Machines, first: StrongPlay | None = None) -> None:
        """Two variants that are compared have the same kind of player at each table."""
        if self._place:
            return
        super().begin(folder, machines)
        if isinstance(first, LearnedPlay):
            self.skills, self._leads = first.skills, first._leads
            if first._tutor:
                self._tutor = replace(first._tutor, own=self._own, folder=folder / STRONG)
                self._tutor.inherited, self._tutor.taught = _taught(first), []
                self._tutor.weights_for(self._own.cells[0])
        elif self._leads:
            place = folder / STRONG, machines
            self._learn(Tutor(self._own, self._share, self._seed, *place, _taught(self._earlier)))

    def _learn(self, tutor: Tutor) -> None:
        self._tutor, cell = tutor, self._own.cells[0]
        again = fresh_seed(self._seed, "again")
        self._second = replace(tutor, seed=again, taught=[], pupil=SECOND_PUPIL)
        try:
            tutor.weights_for(cell)
            self._bout = bout(self._bots or [RANDOM], cell.players, self._play)
        except (InputError, RunError) as error:
            self._failure, self._tutor = " ".join(str(error).splitlines()[:2]), None
            self.skills, self._leads = self._study.game.skills, False
        else:
            self._leads = self._bout.lead > 0 or not self._bots
            self.skills = self._tables()

    def _tables(self) -> Mapping[str, Mapping[str, Any]]:
        """Hand-written bots keep the lower tables, and the top one too until they are beaten."""
        if declared := self._study.game.skills:
            *_, top = declared
            learned = {top: {**declared[top], "strategies": [LEARNER]}}
            return {**declared, **(learned if self._leads else {})}
        best = [self._bout.best] if self._bout else self._bots[:1]
        if not self._leads:
            middling, strong = [LEARNER], best
        else:
            middling, strong = (best if self._bots else [CARELESS]), [LEARNER]
        line_ups = {WEAK: [RANDOM], MIDDLING: middling, STRONG: strong}
        return {skill: {"strategies": line_up} for skill, line_up in line_ups.items()}

    def _play(self, line_ups: list[list[StrategyTable]]) -> RunFolder:
        assert self._place is not None
        settings = {"seed": fresh_seed(self._seed, "bout"), "detail_deals": 0}
        plans = [plan_of(self._study.changed(settings | {"strategies": it})) for it in line_ups]
        cells = numbered([self.seated(it.cells[0]) for it in plans])
        games = int(min(max(self._games, FEWEST_GAMES) * SHARE_FOR_THE_BOUT, MOST_IN_THE_BOUT))
        plan = side_by_side(self._study, cells, [games] * len(cells))
        return Workspace(*self._place).play(plan, "bout-")

    def seated(self, cell: Cell) -> Cell:
        labels = naming_no_weights(cell, self._study.game)
        if not (self._tutor and labels):
            return cell
        weights = self._tutor.weights_for(cell, may_train=not self._is_held)
        if weights is None:
            return cell
        given = cell.weights | dict.fromkeys(labels, weights)
        return replace(cell, weights=given, learners=[])

    def made_for(self, cell: Cell) -> Self:
        held = self.held()
        held._tutor = self._tutor and self._tutor.knowing_only(cell)
        return held

    def second_opinion(self) -> Self | None:
        if not (self._tutor and self._second and self._leads and self._share) or self._is_known:
            return None
        other = copy.copy(self)
        other._tutor = self._second
        other._tutor.inherited = _taught(self._earlier and self._earlier.second_opinion())
        other._tutor.weights_for(self._own.cells[0])
        return other

    def words(self, line_up: str) -> str:
        if not (self._tutor and self._bout and self._leads):
            return line_up
        games = weights_in(self._tutor.taught[0]).games
        return f"{line_up}. It taught itself in {games:,} games, and {self._bout.words}"

    def notes(self) -> list[str]:
        if self._failure:
            return [f"No player could learn this game, so none did. {self._failure}"]
        if not self._bout:
            return [f"No player learned this game: that needs --games {FEWEST_GAMES} or more."]
        notes, best = [], self._bout.best["label"]
        if not self.is_strong:
            needed = round(ENOUGH_TRAINING * GAMES_FOR_FULL_TRAINING)
            notes.append(
                "The learner trained too briefly to count as strong, and may miss what a good "
                f"player would find. It needs --games {needed} or more, or --effort."
            )
        if self._bout.lead <= 0:
            so = "Perhaps no choice matters" if not self._bots else f'So "{best}" plays as strong'
            after = f" {so}." * (not self._bots or not self._leads)
            notes.append(f'The learner is not shown to beat "{best}": {self._bout.words}.{after}')
        return notes


def _each(line_up: Any) -> list[Any]:
    return tables_of(line_up) if isinstance(line_up, str | Mapping) else list(line_up or ())


def _taught(players: LearnedPlay | None) -> list[bytes]:
    """Those for the variant that they were made for come first."""
    return list(players._tutor.taught) if players and players._tutor else []
