"""From a component's gains and its peers', to its fair price and its verdict."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np

from reports.any_game.components.likeness import twins_among
from reports.any_game.components.prices.appraisal import STRONG, WEAK, Appraisal
from reports.any_game.components.prices.gains import Gains, gains_of
from reports.any_game.components.prices.peers import Peer, Peers, power_of
from reports.any_game.components.prices.takings import takings_of
from reports.any_game.components.stock import steps_of, stock
from reports.measure.folder import RunFolder
from reports.measure.intervals import LEVEL, Span

PASSES = 2
FEWEST_PEERS = 2
SUREST = 10  # in standard errors; one price may not outvote all the others
FINEST = 0.5  # in steps; only whole ones are tried, so no fair price is known more closely
SMALLEST_ERROR = 1e-6


@dataclass(frozen=True)
class Limits:
    steps: float  # how far a price may be from fair
    gain: float  # what taking one must add to the chance of winning, to matter
    level: float  # of confidence, allowing for all that the audit judges


def appraise(run: RunFolder, limits: Limits, are_strong: bool) -> list[Appraisal]:
    """`are_strong` says that the players have learned the game, or that no learner beats them."""
    on_sale = twins_among(stock(run.declared, run.cells[0]).values())
    takings, steps = takings_of(run, on_sale), steps_of(on_sale)
    unknown = Span(None, takings.games, takings.deals, is_share=False, is_difference=True)
    if not (gains := gains_of(takings, [steps[it[0].kind.sheet] for it in on_sale])):
        doubt = "There were too few games to price it."
        return [Appraisal(twins, unknown, limits.steps, doubt=doubt) for twins in on_sale]
    every = [Peer(twins[0], it) for twins, it in zip(on_sale, gains, strict=True)]
    learns = bool(run.cells[0].weights)

    def beside(peers: list[Peer]) -> Iterator[Appraisal]:
        by_sheet = {
            sheet: [it for it in peers if it.component.kind.sheet == sheet] for sheet in steps
        }
        powers = {sheet: power_of(by_sheet[sheet], step) for sheet, step in steps.items()}
        for twins, own in zip(on_sale, every, strict=True):
            component, sheet = own.component, own.component.kind.sheet
            others = [it for it in by_sheet[sheet] if it is not own]
            tried, share = own.gains.prices, own.gains.share_at(component.price)
            limit = limits.steps * steps[sheet] if component.costs else limits.gain
            blank = Appraisal(twins, unknown, limit, steps[sheet], (tried[0], tried[-1]), share)
            is_alone = bool(
                component.gives.difference(*(it.component.gives for it in every if it is not own))
            )
            among = Peers(component, others, steps[sheet], powers[sheet], is_alone)
            if not learns and own.gains.offers.any() and not own.gains.shares.any():
                yield replace(blank, doubt="These bots never took it, which says nothing about it.")
            else:
                yield _appraised(blank, own.gains, among, limits, are_strong)

    # One that is mispriced is no measure for the others, and may be hiding another.
    peers = [it for it in every if it.gains.share_at(it.component.price) is not None]
    found = list(beside(peers))
    strays = {it.component.name for it in found if it.seems_weak}
    for _ in range(PASSES):
        strays |= {it.component.name for it in found if it.lean == STRONG}
        found = list(beside([it for it in peers if it.component.name not in strays]))
    return found


def _appraised(
    blank: Appraisal, gains: Gains, peers: Peers, limits: Limits, are_strong: bool
) -> Appraisal:
    component = blank.component
    if not gains.offers.any():
        return replace(blank, doubt="It was never on offer.")
    if len(peers.others) < FEWEST_PEERS:
        return replace(blank, doubt="There are too few others on offer to compare it with.")
    usual, by_luck, by_choice = np.array([peers.usual(price) for price in gains.prices]).T
    gaps, errors = gains.gains - usual, np.hypot(gains.errors, by_choice) + SMALLEST_ERROR
    own = np.searchsorted(gains.prices, component.price)
    if component.costs:
        found = _crossings(gains.prices, gaps, errors, peers.step) - component.price
    else:
        found = gaps[own] + np.array([0, -1, 1]) * _reach(LEVEL) * errors[own]
    value, low, high = map(float, found)
    error = replace(blank.error, value=value, ends=(low, high), is_share=not component.costs)
    # A bargain at a higher price is one at its own, and likewise a waste at a lower.
    luck = np.hypot(gains.errors, by_luck) + SMALLEST_ERROR
    beyond = np.sign(value) * (gains.prices - component.price) >= 0
    is_sure = np.max(np.sign(value) * gaps[beyond] / luck[beyond]) > _reach(limits.level)
    appraisal = replace(blank, error=error, is_sure=bool(is_sure))
    is_dearest = peers.best_of_dearer(component.price) is None
    if appraisal.lean == STRONG or (is_dearest and value > appraisal.limit):
        doubts = _doubts_of_strength(appraisal, gains, peers, limits)
    elif appraisal.lean == WEAK:
        doubts = _doubts_of_weakness(appraisal, gains, peers, are_strong)
    else:
        return appraisal
    return replace(appraisal, doubt=next(doubts, ""))


def _reach(level: float) -> float:
    return NormalDist().inv_cdf((1 + level) / 2)


def _crossings(prices: np.ndarray, gaps: np.ndarray, errors: np.ndarray, step: int) -> np.ndarray:
    """The price at which a falling gap is 0, and the ends of its interval."""
    votes = np.cumsum([0, *np.clip(gaps / errors, -SUREST, SUREST)])
    lower, upper = gaps - _reach(LEVEL) * errors, gaps + _reach(LEVEL) * errors
    value = _zero_before(int(np.argmax(votes)), prices, gaps, step)
    low = _zero_before(int(max(np.flatnonzero(lower > 0), default=-1)) + 1, prices, lower, step)
    high = _zero_before(
        int(min(np.flatnonzero(upper < 0), default=len(prices))), prices, upper, step
    )
    blur = step * FINEST * (prices[0] <= value <= prices[-1])
    return np.array([value, min(low, high, value - blur), max(low, high, value + blur)])


def _zero_before(index: int, prices: np.ndarray, values: np.ndarray, step: int) -> float:
    if not 0 < index < len(prices):
        return prices[-1] + step if index else prices[0] - step
    return float(np.interp(0, values[[index, index - 1]], prices[[index, index - 1]]))


def _doubts_of_strength(
    appraisal: Appraisal, gains: Gains, peers: Peers, limits: Limits
) -> Iterator[str]:
    price = appraisal.component.price
    dearer = price + appraisal.limit if appraisal.component.costs else price
    (gain, error), best = gains.at(dearer), peers.best_of_dearer(dearer)
    needed = "so it may be needed, and not underpriced."
    if best is None:
        yield f"Nothing else costs as much, {needed}"
    elif gain - error <= best:
        yield f"It gains no more than others like it that cost as much or more, {needed}"
    if np.interp(price, gains.prices, gains.unpooled) <= peers.usual(price)[0]:
        yield "Players take it eagerly, but are not shown to lose much without it."
    dearest = gains.prices[gains.offers > 0][-1]
    if dearest > price and peers.is_only_source and gains.at(dearest)[0] > peers.usual(dearest)[0]:
        yield f"Nothing else gives what it gives, {needed}"
    if gains.at(price)[0] <= limits.gain * (appraisal.taken_share or 0):
        yield "Taking one adds too little to the chance of winning to matter."


def _doubts_of_weakness(
    appraisal: Appraisal, gains: Gains, peers: Peers, are_strong: bool
) -> Iterator[str]:
    cheaper = appraisal.component.price - appraisal.limit
    if not are_strong:
        yield "These players have not learned the game, so they may only be using it badly."
    if sum(gains.at(cheaper)) >= peers.usual_of_cheaper(cheaper):
        yield "It is not clearly worse than others that cost no more."
