"""A component's fair price, and the verdict that follows from it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from reports.any_game.components.likeness import Twins, gives_as_much
from reports.any_game.components.stock import Component
from reports.measure.bounds import Bounds
from reports.measure.intervals import Span

STRONG, WEAK, FAIR, UNDECIDED = "strong", "weak", "fair", "undecided"


@dataclass(frozen=True)
class Appraisal:
    """Of a set of twins. `error` is its fair price less its price.

    If no price is fair, it stands well below the lowest. For components with no cost, `error` is
    their gain less their peers'.
    """

    twins: Twins
    error: Span
    limit: float
    step: int = 1
    tried: tuple[float, float] = (0, 0)  # the lowest price and the highest
    taken_share: float | None = None
    is_sure: bool = False  # that it differs from its peers, even allowing for how many are judged
    doubt: str = ""
    dearest: float = math.inf  # no fair price was looked for above this

    @property
    def component(self) -> Component:
        return self.twins[0]

    @property
    def has_no_fair_price(self) -> bool:
        """It is a poor choice however little it costs."""
        price, is_known = self.component.price, self.error.value is not None and not self.doubt
        is_priced = is_known and bool(self.component.costs)
        return is_priced and price + self.error.ends[1] < self.component.lowest_price

    @property
    def crossing(self) -> float | None:
        """Where its gain meets its peers', if it does."""
        if self.error.value is None or self.doubt or not self.component.costs:
            return None
        price = self.component.price + self.error.value
        return price if price < self.dearest and not self.has_no_fair_price else None

    @property
    def fair_price(self) -> Span | None:
        """None unless the games bound it from above."""
        low, high = (self.component.price + end for end in self.error.ends)
        if self.crossing is None or high >= self.dearest:
            return None
        return replace(self.error, value=self.crossing, ends=(low, high), is_difference=False)

    @property
    def move(self) -> int:
        """Towards its fair price, as far as was tried. It is 0 if no price is fair."""
        lowest, highest = (it - self.component.price for it in self.tried)
        move = self.step * round((self.error.value or 0) / self.step)
        if move > 0 and not self.fair_price:  # it is only known to be more than some price
            move = min(move, self.step * math.ceil(max(self.error.ends[0], self.limit) / self.step))
        return 0 if self.has_no_fair_price else int(min(max(move, lowest), highest))

    @property
    def lean(self) -> str:
        """The verdict that it nearly has, if it is surely off and seems to be past the limit."""
        error, has_cost = self.error, bool(self.component.costs)
        if self.doubt or error.value is None or not self.is_sure:
            return ""
        # A price is a whole number of steps, so an error rounds to the nearest.
        is_past = self._allowed(1).excess(error.value) >= self.step / 2 * has_cost
        if is_past and self._allowed(0.5).excludes(error):
            return STRONG if error.value > 0 else WEAK
        return ""

    @property
    def verdict(self) -> str:
        error, allowed = self.error, self._allowed(1)
        if self.doubt or error.value is None:
            return UNDECIDED
        if self.lean and allowed.excludes(error):
            return self.lean
        if not self.component.costs:
            return FAIR if allowed.holds(error) else UNDECIDED
        is_near = Bounds.around(0, self.limit + self.step).holds(error)
        return (
            FAIR if is_near and allowed.excess(error.value) <= 0 and self.fair_price else UNDECIDED
        )

    def _allowed(self, part: float) -> Bounds:
        reach = part * self.limit
        return Bounds.around(0, reach) if self.component.costs else Bounds(high=reach)


def in_order(appraisals: Sequence[Appraisal]) -> list[Appraisal]:
    """With no fair price below that of one that gives less. The less certain gives way."""
    settled: dict[str, Appraisal] = {}
    priced = [it for it in appraisals if it.crossing is not None]
    for own in sorted(priced, key=lambda it: (it.fair_price is None, it.error.margin)):
        component, value = own.component, own.crossing or 0
        for other in (it for it in settled.values() if it.crossing is not None):
            if gives_as_much(component, other.component):
                value = max(value, other.component.price + (other.error.value or 0))
            if gives_as_much(other.component, component):
                value = min(value, other.component.price + (other.error.value or 0))
        error = value - component.price
        ends = min(own.error.ends[0], error), max(own.error.ends[1], error)
        settled[component.name] = replace(own, error=replace(own.error, value=error, ends=ends))
    return [settled.get(it.component.name, it) for it in appraisals]


def believable(appraisals: Sequence[Appraisal]) -> list[Appraisal]:
    """A component cannot be worth clearly more than a better one that is no bargain itself."""
    fairly_priced = [it.component for it in appraisals if it.verdict != STRONG]

    def checked(own: Appraisal) -> Appraisal:
        if own.verdict != STRONG or not own.component.costs:
            return own
        least = own.component.price + own.error.ends[0]
        for other in fairly_priced:
            if gives_as_much(other, own.component) and least > other.price + own.limit:
                return replace(
                    own,
                    doubt=f"It seemed worth more than {other.name}, which gives as much or more, "
                    "so that figure is not to be believed.",
                )
        return own

    return list(map(checked, appraisals))
