"""An appraisal, in a designer's words."""

from reports.any_game.components.prices.appraisal import Appraisal
from reports.any_game.components.stock import Component
from reports.words.phrases import percent

NARROW = 2.5  # in steps, across an interval


def fault(component: Component, appraisal: Appraisal) -> str:
    way = "strong" if (appraisal.error.value or 0) > 0 else "weak"
    return f"{component.name} is too {way}{' for its cost' if component.costs else ''}"


def fair_price_words(appraisal: Appraisal) -> str:
    """Such as "5.2 (4.6 to 5.9)", "more than 9" or "none, even at 0"."""
    if appraisal.fair_price:
        return str(appraisal.fair_price)
    component = appraisal.component
    if appraisal.has_no_fair_price:
        return f"none, even at {component.lowest_price:g}"
    if appraisal.error.value is None or appraisal.doubt or not component.costs:
        return "unknown"
    low = component.price + appraisal.error.ends[0]
    return f"more than {round(low, 1):g}" if low > component.lowest_price else "unknown"


def share_words(share: float) -> str:
    return "under 1%" if 0 < share < 0.01 else percent(round(share, 2))


def why_undecided(appraisal: Appraisal) -> str:
    error, step = appraisal.error, appraisal.step
    if appraisal.doubt:
        return appraisal.doubt
    if not appraisal.component.costs:
        return "More games may settle it."
    if (
        error.value is None
        or not appraisal.fair_price
        or error.ends[1] - error.ends[0] > NARROW * step
    ):
        return "More games may settle it, unless there are too few others like it to compare with."
    way = "cheap" if (error.value or 0) > 0 else "dear"
    return f"It may be a little too {way}, but is not shown to be past the limit."


def fact(component: Component, appraisal: Appraisal) -> str:
    if appraisal.error.value is None:
        return f"{component.title} was not priced."
    share, words = appraisal.taken_share, fair_price_words(appraisal)
    taken = "Nobody could ever take it."
    if share is not None:
        taken = f"It is taken in {share_words(share)} of the turns that offer it."
    if not component.costs:
        return (
            f"Beside the others, the right to take {component.name} changes a player's chance of "
            f"winning by {appraisal.error} each time that it is on offer. {taken}"
        )
    if words == "unknown":
        return f"The fair price of {component.title} could not be settled. {taken}"
    if appraisal.has_no_fair_price:
        lowest = component.lowest_price
        cheapest = f"at a price of {lowest:g}" if lowest else "when free"
        return (
            f"No price is fair for {component.title}: it is a poor choice even {cheapest}. {taken}"
        )
    together = ", all resources together," if sum(map(bool, component.costs.values())) > 1 else ""
    return f"The fair price of {component.title}{together} is {words}. {taken}"
