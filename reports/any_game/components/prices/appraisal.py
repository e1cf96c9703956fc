"""A component's fair price, and the verdict that follows from it."""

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

    Past the prices that were tried, a figure stands one step beyond the last. For components with
    no cost, `error` is their gain less their peers'.
    """

    twins: Twins
    error: Span
    limit: float
    step: int = 1
    tried: tuple[float, float] = (0, 0)  # the lowest price and the highest
    taken_share: float | None = None
    is_sure: bool = False  # that it differs from its peers, even allowing for how many are judged
    doubt: str = ""

    @property
    def component(self) -> Component:
        return self.twins[0]

    @property
    def crossing(self) -> float | None:
        """Where its gain meets its peers', if that is among the prices tried."""
        if self.error.value is None or self.doubt or not self.component.costs:
            return None
        price = self.component.price + self.error.value
        return price if self.tried[0] <= price <= self.tried[1] else None

    @property
    def fair_price(self) -> Span | None:
        """None unless the prices tried bound it from above. Below, the lowest cost does."""
        price, (low, high) = self.component.price, self.error.ends
        if self.crossing is None or price + high >= self.tried[1] + self.step:
            return None
        low = price + low if price + low >= self.tried[0] else self.component.lowest_price
        ends = min(low, self.crossing), price + high
        return replace(self.error, value=self.crossing, ends=ends, is_difference=False)

    @property
    def seems_weak(self) -> bool:
        return self.error.is_below(0) and (self.error.value or 0) < -self.limit

    @property
    def move(self) -> int:
        """Towards its fair price, as far as was tried. It is 0 if no price is fair."""
        price, (lowest, highest) = self.component.price, self.tried
        wanted = price + (self.error.value or 0)
        if price + self.error.ends[1] < lowest <= self.component.lowest_price:
            return 0
        move = self.step * round((wanted - price) / self.step)
        return int(min(max(move, lowest - price), highest - price))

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
