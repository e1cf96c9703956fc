"""The race between a decision's actions: how each rival has fared against the policy's choice.

A rival and that choice are played out in the same imagined games, so luck largely cancels.
"""

import math
from collections.abc import Sequence
from typing import Annotated

from sim.engine import Record, Stream, kernel, shuffle
from sim.engine.actions import MOST_ACTIONS
from strategies.any_game.leads import lead_rate

FEWEST_GAMES = 2  # for each rival in the first heat; a small budget tries fewer rivals instead
CAUTION = 1.0  # standard errors by which a rival must be ahead

Sums = Annotated[list[float], MOST_ACTIONS]


class Race(Record):
    count: int  # of the rivals still in
    rivals: Annotated[list[int], MOST_ACTIONS]  # their places in `legal`
    games: int  # that each of them has played
    # By place in `legal`: the sums of what it gained in wins and in lead, and of their products.
    wins: Sums
    leads: Sums
    wins_squared: Sums
    leads_squared: Sums
    products: Sums
    all_leads_squared: float
    all_products: float


@kernel
def heats_for(rivals: int) -> int:
    """Each heat drops half of the rivals, and the last is a duel with the policy's choice."""
    heats = 1
    while rivals > 1:
        heats, rivals = heats + 1, (rivals + 1) // 2
    return heats


@kernel
def enter(race: Race, legal: Sequence[int], choice: int, playouts: int, rng: Stream) -> None:
    """Enter as many of the other actions as the budget can give a fair try."""
    race.count, race.games, race.all_leads_squared, race.all_products = 0, 0, 0.0, 0.0
    for place in range(len(legal)):
        if legal[place] != choice:
            race.rivals[race.count] = place
            race.count += 1
            race.wins[place] = race.leads[place] = race.products[place] = 0.0
            race.wins_squared[place] = race.leads_squared[place] = 0.0
    shuffle(rng, race.rivals, race.count)
    while race.count and FEWEST_GAMES * (race.count + 1) * heats_for(race.count) > playouts:
        race.count -= 1


@kernel
def note(race: Race, place: int, win: float, lead: float) -> None:
    race.wins[place] += win
    race.leads[place] += lead
    race.wins_squared[place] += win * win
    race.leads_squared[place] += lead * lead
    race.products[place] += win * lead
    race.all_leads_squared += lead * lead
    race.all_products += win * lead


@kernel(inline=False)
def gain(race: Race, place: int, errors: float) -> float:
    """A rival's total gain, plus so many standard errors."""
    rate = lead_rate(race.all_products, race.all_leads_squared)
    total = race.wins[place] + rate * race.leads[place]
    squares = race.wins_squared[place] + 2 * rate * race.products[place]
    squares += rate * rate * race.leads_squared[place]
    return total + errors * math.sqrt(max(squares - total * total / race.games, 0.0))


@kernel
def drop_worse_half(race: Race) -> None:
    """Rivals get the benefit of the doubt, or those that change nothing would crowd them out."""
    kept = (race.count + 1) // 2
    for rank in range(kept):
        best = rank
        for other in range(rank + 1, race.count):
            if gain(race, race.rivals[other], CAUTION) > gain(race, race.rivals[best], CAUTION):
                best = other
        race.rivals[rank], race.rivals[best] = race.rivals[best], race.rivals[rank]
    race.count = kept


@kernel
def is_upset(race: Race) -> bool:
    """Whether the last rival is clearly better than the policy's choice."""
    return gain(race, race.rivals[0], -CAUTION) > 0
