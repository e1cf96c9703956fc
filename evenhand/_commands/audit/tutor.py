"""Weights for each variant that an audit plays: bundled, adapted, or trained from nothing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sim.game import Game
from sim.learning.regime import usual_budget
from sim.learning.teaching import kept_weights, self_play
from sim.learning.variant import Variant
from sim.learning.weights import fitting_bundled, nearest_bundled, weights_in
from sim.runner.coordinator import Machines
from sim.study import Cell, Plan

SHARE_FOR_A_SIDE_VARIANT = 0.25  # of the budget to adapt, from weights for as many players


@dataclass
class Tutor:
    """`own` is the audited variant, which is always taught first and in full."""

    own: Plan
    share: float  # of the usual budgets; with none, it makes do with what there is
    seed: int
    folder: Path
    machines: Machines
    inherited: Sequence[bytes] = ()  # those taught for the variant that this one is compared with
    taught: list[bytes] = field(default_factory=list)
    pupil: str = "A bot"  # to a reader

    def weights_for(self, cell: Cell, may_train: bool = True) -> bytes | None:
        """Frozen weights know what a price means, so only the audited variant's prices count.

        Each other player count is taught once, and not again for each change that is tried there.
        """
        game = self.own.game
        variant, is_own = Variant.of(game, cell), not self.taught
        is_other_count = variant.players != self.own.cells[0].players
        if may_train and (bundled := fitting_bundled(game, variant)):
            return self._kept(bundled) if is_own or is_other_count else bundled
        start = self._nearest(variant)
        known = start and weights_in(start).variant
        is_same_count = bool(known and known.players == variant.players)
        if start and known and is_same_count:
            if variant.plays_as(known):
                return self._kept(start) if is_own else start
            is_held = not may_train or (is_other_count and start in self.taught)
            if not is_own and (is_held or differ_only_in_prices(game, variant, known)):
                return start
        if not self.share:
            return start and self._kept(start)
        part = SHARE_FOR_A_SIDE_VARIANT if is_same_count and not is_own else 1
        # Weights that were trained briefly have as much left to learn as to adapt to.
        share = math.sqrt(self.share) if start and not game.weights else self.share
        return self._kept(self._trained(cell, start, share * part))

    def knowing_only(self, cell: Cell) -> "Tutor":
        """One that has this variant's weights, and no others for as many players."""
        others = [it for it in self.taught if weights_in(it).variant.players != cell.players]
        return replace(self, taught=[*filter(None, [self.weights_for(cell)]), *others])

    def _kept(self, weights: bytes) -> bytes:
        if weights not in self.taught:
            self.taught.append(weights)
        return weights

    def _nearest(self, variant: Variant) -> bytes | None:
        """The first of the audit's own for as many players, so that no errors pile up."""
        game = self.own.game
        bundled = nearest_bundled(game, variant)
        alike = [
            it for it in self.taught if differ_only_in_prices(game, weights_in(it).variant, variant)
        ]
        known = [it for it in (*alike, *self.taught, *self.inherited, bundled) if it]
        same = (it for it in known if weights_in(it).variant.players == variant.players)
        return next(same, known[0] if known else None)

    def _trained(self, cell: Cell, start: bytes | None, share: float) -> bytes:
        budget = usual_budget(self.own.game.is_compiled, adapts=bool(start)).share(share)
        practice = replace(self_play(cell, self.own.code), seed=self.seed)
        doing = "adapting to a version of" if start else "learning"
        notice = f"{self.pupil} is {doing} the {cell.players}-player game."
        given = practice, self.own.code, budget, start, self.machines, self.folder, notice
        return kept_weights(*given)


def differ_only_in_prices(game: Game, one: Variant, other: Variant) -> bool:
    costs = {(kind.sheet, cost) for kind in game.components for cost in kind.costs}

    def unpriced(variant: Variant) -> Variant:
        sheets = {
            sheet: {
                name: {column: it for column, it in row.items() if (sheet, column) not in costs}
                for name, row in rows.items()
            }
            for sheet, rows in variant.sheets.items()
        }
        return replace(variant, sheets=sheets)

    return unpriced(one).plays_as(unpriced(other))
