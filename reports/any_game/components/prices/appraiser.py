"""From a component's gains and its peers', to its fair price and its verdict."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np

from reports.any_game.components.likeness import twins_among
from reports.any_game.components.prices.appraisal import STRONG, WEAK, Appraisal
from reports.any_game.components.prices.gains import Gains, gains_of
from reports.any_game.components.prices.markets import AS_IT_STANDS
from reports.any_game.components.prices.peers import FEWEST_PEERS, Peers
from reports.any_game.components.prices.takings import taken_shares, takings_of
from reports.any_game.components.stock import steps_of, stock
from reports.measure.folder import RunFolder
from reports.measure.intervals import LEVEL, Span

FEWEST_OFFERS = 10
DECLINED = 0.1  # the share of its offers, with no other to take, below which one is unwanted
BEYOND = 6  # in steps: how far above the dearest a fair price is looked for
STANDS_OUT = 2.5  # in spreads of its peers, for one with no cost
SUREST = 10  # in standard errors; one price may not outvote all the others
FINEST = 0.5  # in steps; only whole ones are tried, so no fair price is known more closely
SMALLEST_ERROR = 1e-6


@dataclass(frozen=True)
class Limits:
    steps: float  # how far a price may be from fair
    gain: float  # what taking one must add to the chance of winning, to matter
    level: float  # of confidence, allowing for all that the audit judges


@dataclass(frozen=True)
class Gaps:
    """At each move of its price, upwards: a component's gain, and that less the going rate."""

    moves: np.ndarray
    gains: np.ndarray
    gaps: np.ndarray
    errors: np.ndarray  # of the gaps
    scatter: np.ndarray  # the further variance, had the sheet had other peers
    headroom: np.ndarray  # how much higher the going rate may be, where no peer costs as much
    is_declined: np.ndarray


def appraise(runs: Sequence[RunFolder], limits: Limits, are_strong: bool) -> list[Appraisal]:
    """`are_strong` says that the players have learned the game, or that no learner beats them."""
    survey, usual = runs[0], runs[0].cells[AS_IT_STANDS]
    on_sale = twins_among(stock(survey.declared, usual).values())
    steps = steps_of(on_sale)
    games = sum(run.stored_games(at) for run in runs for at in range(len(run.cells)))
    unknown = Span(None, games, games, is_share=False, is_difference=True)
    blanks = [
        Appraisal(twins, unknown, limits.steps * step, step, taken_share=share)
        for twins, share in zip(on_sale, taken_shares(survey, AS_IT_STANDS, on_sale), strict=True)
        for step in [steps[twins[0].kind.sheet]]
    ]
    if not (gains := gains_of(takings_of(runs, on_sale), [it.step for it in blanks])):
        doubt = "Too few games were played, or won and lost, to price it."
        return [replace(it, doubt=doubt) for it in blanks]
    found = []
    for sheet in steps:
        alike = {at: it[0] for at, it in enumerate(on_sale) if it[0].kind.sheet == sheet}
        appraiser = Appraiser(gains, Peers(alike, gains), limits, are_strong, bool(usual.weights))
        found += [appraiser.appraised(blanks[at], at) for at in alike]
    return found


@dataclass(frozen=True)
class Appraiser:
    """Of one sheet's components."""

    gains: Gains
    peers: Peers
    limits: Limits
    are_strong: bool
    have_learned: bool

    def appraised(self, blank: Appraisal, at: int) -> Appraisal:
        if doubt := next(self._obstacles(at), ""):
            return replace(blank, doubt=doubt)
        price, tried = blank.component.price, self.gains.demands[at].moves
        gaps = self._gaps(blank, at)
        found = _priced(blank, gaps) if blank.component.costs else self._unpriced(blank, gaps)
        # A bargain at a higher price is one at its own, and likewise a waste at a lower.
        way = np.sign(found.error.value or 0)
        least = np.maximum(
            _reach(self.limits.level) * gaps.errors,
            _reach(LEVEL) * np.sqrt(gaps.errors**2 + gaps.scatter),
        )
        found = replace(
            found,
            tried=(price + min(tried[0], 0), price + max(tried[-1], 0)),
            is_sure=bool(np.any((way * gaps.gaps > least)[way * gaps.moves >= 0])),
        )
        return replace(found, doubt=next(self._doubts(found, at, gaps), ""))

    def _obstacles(self, at: int) -> Iterator[str]:
        demand = self.gains.demands[at]
        if demand.offers < FEWEST_OFFERS:
            yield f"It was {'hardly ever' if demand.offers else 'never'} on offer."
        if not self.have_learned and demand.shares.max() < DECLINED:
            yield "These bots hardly ever took it, which says nothing about it."
        if len(self.peers.others(at)) < FEWEST_PEERS:
            yield "Too few others are wanted to compare it with."

    def _gaps(self, blank: Appraisal, at: int) -> Gaps:
        component, step, moves = blank.component, blank.step, np.zeros(1)
        if component.costs:
            lowest = component.lowest_price - component.price
            highest = (
                max(max(it.price for it in self.peers.others(at)) - component.price, 0)
                + BEYOND * step
            )
            moves = np.unique([lowest, *step * np.arange(-(-lowest // step), highest // step + 1)])
        own, rate = self.gains.weights(at, moves), self.peers.rate(at, moves)
        (gains, luck), (gaps, errors) = self.gains.of(own), self.gains.of(own - rate.weights)
        errors = np.sqrt(errors**2 + rate.unknown) + SMALLEST_ERROR
        # Where players decline it, it is below its peers however little those gain.
        is_declined = self.gains.demands[at].share_at(moves) < DECLINED
        is_declined &= gains <= _reach(self.limits.level) * luck
        gaps = np.where(is_declined, np.minimum(gaps, -SUREST * errors / 2), gaps)
        return Gaps(
            moves, gains, gaps, errors, rate.scatter * ~is_declined, rate.headroom, is_declined
        )

    def _unpriced(self, blank: Appraisal, gaps: Gaps) -> Appraisal:
        """Those with no cost differ by design, so one must stand out from that."""
        gap, margin = float(gaps.gaps[0]), _reach(LEVEL) * float(gaps.errors[0])
        error = replace(blank.error, value=gap, ends=(gap - margin, gap + margin), is_share=True)
        return replace(blank, error=error, limit=self.limits.gain + STANDS_OUT * self.peers.spread)

    def _doubts(self, found: Appraisal, at: int, gaps: Gaps) -> Iterator[str]:
        if found.lean == WEAK and not self.are_strong:
            yield "These players have not learned the game, so they may only be using it badly."
        share, gain = (
            self.gains.demands[at].share_at(np.zeros(1))[0],
            gaps.gains[gaps.moves == 0][0],
        )
        if found.lean == STRONG and gain <= self.limits.gain * share and self.gains.may_decline:
            yield "Taking one adds too little to the chance of winning to matter."


def _reach(level: float) -> float:
    return NormalDist().inv_cdf((1 + level) / 2)


def _priced(blank: Appraisal, found: Gaps) -> Appraisal:
    """At the price where its falling gap is 0. The interval holds those where it might be."""
    moves, gaps, margins = found.moves, found.gaps, _reach(LEVEL) * found.errors
    votes = np.cumsum([0, *np.clip(gaps / found.errors, -SUREST, SUREST)])
    crossed = int(np.argmax(votes))
    least, most = gaps - margins - found.headroom, gaps + margins
    above = [int(at) + 1 for at in np.flatnonzero(least > 0) if at < crossed]
    below = [int(at) for at in np.flatnonzero(most < 0) if at >= crossed]
    value = _zero_before(crossed, moves, gaps)
    low = _zero_before(max(above, default=0), moves, least)
    high = _zero_before(min(below, default=len(moves)), moves, most)
    blur = FINEST * blank.step
    low, high = max(min(low, value - blur), moves[0]), max(high, value + blur)
    fall = (gaps[0] - gaps[-1]) / (moves[-1] - moves[0])
    if found.is_declined[0] or most[0] < -max(fall, 0) * blank.limit:
        low = value = high = moves[0] - blank.limit - blank.step
    error = replace(blank.error, value=float(value), ends=(float(low), float(high)))
    return replace(blank, error=error, dearest=blank.component.price + float(moves[-1]))


def _zero_before(index: int, moves: np.ndarray, values: np.ndarray) -> float:
    if not 0 < index < len(moves):
        return moves[-1] if index else moves[0]
    return float(np.interp(0, values[[index, index - 1]], moves[[index, index - 1]]))
