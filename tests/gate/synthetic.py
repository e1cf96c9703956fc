"""Made-up studies whose true metrics are known, put through the gate's own sizing and decision.

A deal's result in each group of metrics is one of a few kinds, so a look of any size is one draw
from a multinomial. Groups are independent, which makes the family as large as it can be.
"""

from dataclasses import dataclass, replace

import numpy as np

from reports.gate import sizing
from reports.gate.decision import OPEN, OUTSIDE, Case, LookFigures, decide
from reports.gate.fingerprint import FIRST_RUNG
from reports.measure.limits import Limit
from reports.measure.sums import Sums

TOLERANCE = 0.01
REDRAWN = 0.5  # the share of deals that a changed setting sends another way altogether


@dataclass(frozen=True)
class Group:
    values: dict  # for each metric, its value in each kind of deal
    chances: np.ndarray
    is_share: bool = True

    def bears_on(self, name):
        """1 for each kind of deal that counts towards the metric."""
        return np.ones(len(self.chances))

    def moved(self, tolerances, everything=False):
        """With its first metric's true value raised by so many tolerances."""
        first = next(iter(self.values.values()))
        mean = first @ self.chances
        step = tolerances * TOLERANCE * (1 if self.is_share else mean)
        if everything and len(self.values) > 1:
            return replace(self, chances=self.chances + step * (-1.0) ** np.arange(len(first)))
        top, share = np.arange(len(first)) == first.argmax(), step / (first.max() - mean)
        return replace(self, chances=(1 - share) * self.chances + share * top)


class Dealt(Group):
    """An assignment. Each deal has one row, and is won or lost: two kinds of deal for each row."""

    def bears_on(self, name):
        return self.values[name] + np.roll(self.values[name], 1)

    def moved(self, tolerances, everything=False):
        """With the first row's win share raised, or every row's."""
        by_row = self.chances.reshape(-1, 2)
        steps = tolerances * TOLERANCE * by_row.sum(axis=1, keepdims=True) * np.array([1, -1])
        steps[1:] *= everything
        return replace(self, chances=(by_row + steps).ravel())


def _dealt(name, how_often, win_shares):
    wins = np.eye(2 * len(how_often))[::2]
    chances = [[n * share, n * (1 - share)] for n, share in zip(how_often, win_shares, strict=True)]
    return Dealt({f"{name}.{at + 1}": row for at, row in enumerate(wins)}, np.ravel(chances))


def _winners(name, chances):
    rows = np.eye(len(chances))
    return Group({f"{name}.{at + 1}": row for at, row in enumerate(rows)}, np.array(chances))


def _rate(name, chance):
    return Group({name: np.array([1.0, 0.0])}, np.array([chance, 1 - chance]))


def _length(rounds, chances):
    return Group({"length": np.array(rounds, float)}, np.array(chances), is_share=False)


CELLS = [
    [
        _winners("seat", [0.53, 0.47]),
        _rate("capped", 0.0),
        _length([6, 9, 12, 18, 30], [0.2, 0.4, 0.3, 0.09, 0.01]),
    ],
    [
        _winners("seat", [0.29, 0.26, 0.23, 0.22]),
        _winners("strategy", [0.03, 0.17, 0.35, 0.45]),
        _rate("capped", 0.002),
        _rate("spy", 0.4),
        _length([10, 14, 20, 60], [0.3, 0.5, 0.198, 0.002]),
    ],
]
CELLS_WITH_SIDES = [
    [
        _winners("side", [0.42, 0.58]),
        _dealt("faction", [0.2, 0.2, 0.2, 0.2, 0.2], [0.25, 0.02, 0.2, 0.35, 0.43]),
        _dealt("scenario", [0.03, 0.17, 0.8], [0.5, 0.9, 0.6]),
        _length([4, 5, 6], [0.3, 0.4, 0.3]),
    ],
]


def all_moved(cells, tolerances):
    return [[it.moved(tolerances, everything=True) for it in cell] for cell in cells]


def one_moved(cells, tolerances, turn):
    """Each group takes its turn."""
    groups = [it for cell in cells for it in cell]
    chosen = groups[turn % len(groups)]
    return [[it.moved(tolerances) if it is chosen else it for it in cell] for cell in cells]


def _together(old, new):
    """The chance of each pair of results on one deal."""
    kept = np.minimum(old, new)
    lost, gained = old - kept, new - kept
    close = np.diag(kept) + np.outer(lost, gained) / max(lost.sum(), 1e-300)
    return REDRAWN * np.outer(old, new) + (1 - REDRAWN) * close


class Deals:
    """One cell's deals, played with the old and the new truth."""

    def __init__(self, old, new, rng):
        self.groups, self.rng, self.count = old, rng, 0
        self.chances = [_together(a.chances, b.chances) for a, b in zip(old, new, strict=True)]
        self.seen = [np.zeros(it.shape) for it in self.chances]

    def reach(self, deals):
        for seen, chances in zip(self.seen, self.chances, strict=True):
            seen += self.rng.multinomial(deals - self.count, chances.ravel()).reshape(seen.shape)
        self.count = deals
        return self

    def figures(self, *sides):
        """Of the old (0), of the new (1), or of the new less the old (0, 1)."""
        found = {}
        for group, seen in zip(self.groups, self.seen, strict=True):
            kinds = np.nonzero(seen)
            counts = seen[kinds]
            for name, values in group.values.items():
                both = values, group.bears_on(name)
                rows = np.array([row[kinds[side]] for side in sides for row in both])
                ends = rows[::2].min(axis=1), rows[::2].max(axis=1)
                found[name] = Sums(rows @ counts, rows * counts @ rows.T, *ends).estimate(
                    (-1, 1)[-len(sides) :],
                    games=self.count,
                    deals=self.count,
                    is_share=group.is_share,
                )
        return found


def _case(old, new, limits, conditions, by_setting, rng):
    """With a baseline drawn afresh, of the size that `baseline` would choose."""
    played, deals = Deals(old, old, rng), sizing.FIRST_LOOK
    while played.count < deals:
        stored = played.reach(deals).figures(0)
        needed = sizing.deals_needed(stored, limits, conditions)
        deals = sizing.next_size(deals, needed)
    rung = sizing.rung_for(sizing.doublings(FIRST_RUNG, deals), stored, limits)
    # Changed code alters as few deals as it can, so the fingerprint is most likely to err.
    altered = max(abs(a.chances - b.chances).sum() / 2 for a, b in zip(old, new, strict=True))
    matches = by_setting or (altered > 0 and rng.random() < (1 - altered) ** rung)
    budget = sizing.usual_budget(deals, needed, 10**7)
    return Case(limits, stored, budget, rung if matches else 0, is_same=not by_setting)


def verdict(cells, truth, by_setting, rng):
    """Of one baseline and one check. The change is in a setting, or else in the code."""
    limits = [{name: Limit(TOLERANCE) for it in cell for name in it.values} for cell in cells]
    count = sizing.count_conditions(limits)
    cases = {
        at: _case(cells[at], it, limits[at], count, by_setting, rng) for at, it in enumerate(truth)
    }
    fresh = [Deals(old, new, rng) for old, new in zip(cells, truth, strict=True)]

    def look(cell, deals):
        it = fresh[cell].reach(deals)
        if not by_setting:
            return LookFigures(it.figures(1))
        stored = cases[cell].stored
        rungs = sizing.doublings(FIRST_RUNG, stored["length"].deals)
        matched = sizing.rung_for(rungs, stored, limits[cell], deals)
        return LookFigures(it.figures(1), it.figures(0), it.figures(0, 1), matched)

    found = decide(cases, lambda wanted: {at: look(at, deals) for at, deals in wanted.items()})
    states = {it.state for it in found}
    return "drift" if OUTSIDE in states else "undecided" if OPEN in states else "pass"
