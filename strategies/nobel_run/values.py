"""What buying or publishing a card is worth to a policy just now, in prestige.

A card that makes the deck's average card a tenth better is worth a tenth of the prestige that the
leader still needs, times `building` or `upkeep`. So decks matter less as the end comes near.
"""

from typing import NamedTuple

from sim.engine import kernel
from sim.nobel_run.cards import DATA, EFFORT, MONEY
from sim.nobel_run.rules import Rules
from sim.nobel_run.state import NOBODY, Player, View
from strategies.nobel_run.style import Style

NEAR_THE_END = 0.25  # of the goal, left for the leader to go
BLOCKED_DEMAND = 1.0  # added for a resource that it needs in order to pay a block
SCARCITY_FLOOR = 2  # keeps a resource that it lacks from being worth without bound


class Outlook(NamedTuple):
    money: float  # what each unit on a card adds to its yield
    effort: float
    data: float
    average: float  # the yield of the deck's average card
    stake: float  # the prestige that one more unit of yield in the deck is worth
    future: float  # 1, falling to 0 as the time in which to use a new card runs out


@kernel
def outlook_of(view: View, rules: Rules, style: Style) -> Outlook:
    me = view.players[view.seat]
    money, effort = weight(me, style, MONEY), weight(me, style, EFFORT)
    data = weight(me, style, DATA)
    total = me.strength + money * me.income[MONEY] + effort * me.income[EFFORT]
    total += data * me.income[DATA]
    to_go = prestige_to_go(view, rules)
    keenness = style.building if view.round <= style.horizon else style.upkeep
    # A deck that is all drawn every turn loses nothing by one more card.
    average = total / me.card_count if me.card_count >= rules.hand_size else 0.0
    future = min(to_go / (NEAR_THE_END * rules.prestige_goal), 1.0)
    return Outlook(money, effort, data, average, keenness * to_go / (total + average + 1), future)


@kernel
def weight(me: Player, style: Style, resource: int) -> float:
    """A resource is worth more the more prestige needs it, and the less of it the deck gives."""
    demand = style.demand[resource] + BLOCKED_DEMAND * (me.barred >> resource & 1)
    return demand * me.strength / (me.income[resource] + SCARCITY_FLOOR)


@kernel
def prestige_to_go(view: View, rules: Rules) -> float:
    """How far the leader is from the goal. Alone, it is the share of the rounds that is left."""
    if view.last_seat != NOBODY:
        return 0.0
    most = 0
    for seat in range(rules.players):
        most = max(most, view.players[seat].prestige)
    to_go = float(rules.prestige_goal - most)
    if rules.players == 1:
        return min(to_go, rules.prestige_goal * (1 - view.round / rules.solo_rounds))
    return to_go


@kernel
def worth_in_deck(outlook: Outlook, rules: Rules, style: Style, card: int) -> float:
    """What playing a card adds from now on, which is less than 0 for one below the average."""
    gives = rules.cards[card].gives
    own = style.strength[card] + outlook.money * gives[MONEY] + outlook.effort * gives[EFFORT]
    return outlook.stake * (own + outlook.data * gives[DATA] - outlook.average)


@kernel
def worth_buying(outlook: Outlook, rules: Rules, style: Style, card: int) -> float:
    if rules.cards[card].is_paper:
        return style.promise[card]
    later = worth_in_deck(outlook, rules, style, card) + outlook.future * style.promise[card]
    return later + style.when_bought[card]


@kernel
def worth_publishing(outlook: Outlook, rules: Rules, style: Style, card: int) -> float:
    in_deck = worth_in_deck(outlook, rules, style, card)
    loss = in_deck * (style.hoarding if in_deck > 0 else style.thinning)
    return style.when_published[card] - loss
