"""The buy policies in plain Python, for the benchmark. A test holds them to the same choices."""

import functools
from operator import attrgetter

from tests.nobel_run.plain_rules import Card, Chance, Table

by_rank = attrgetter("rank")


def ranked_cards(rows):
    """The sheet's cards, with what the policies look up about them worked out once."""
    cards = [Card(row) for row in rows]
    for card in cards:
        card.strength, card.boosts = max(card.gives), any(card.published)
        card.hostile = bool(card.attack or card.block or card.smear)
        has_other_use = bool(card.hostile or card.special or card.boosts)
        use = card.strength + card.prestige + has_other_use
        card.rank = (use, sum(card.gives), card.gives[2], card.name)
    for rank, card in enumerate(sorted(cards, key=by_rank)):
        card.rank = rank
    return cards


@functools.cache
def cheapest_uses(gives, money, effort, data):
    """For each card the resource that it is played for, or None: the earliest are spared first."""
    if money <= 0 and effort <= 0 and data <= 0:
        return (None,) * len(gives)
    if not gives:
        return None
    (m, e, d), rest = gives[0], gives[1:]
    if (uses := cheapest_uses(rest, money, effort, data)) is not None:
        return (None, *uses)
    if m and money > 0 and (uses := cheapest_uses(rest, money - m, effort, data)) is not None:
        return (0, *uses)
    if e and effort > 0 and (uses := cheapest_uses(rest, money, effort - e, data)) is not None:
        return (1, *uses)
    if d and data > 0 and (uses := cheapest_uses(rest, money, effort, data - d)) is not None:
        return (2, *uses)
    return None


def uses_for(card, gives, pool):
    money, effort, data = card.cost
    return cheapest_uses(gives, money - pool[0], effort - pool[1], data - pool[2])


class Policy:
    """`style` has the product's parameters, and the numbers that it derives from the sheet once."""

    def __init__(self, style, names, cards):
        self.style = style
        self.promise = {card: style.promise[names.index(card.name)] for card in cards}

    def choose(self, table):
        me = table.asked
        hand = me.hand
        hand.sort(key=by_rank, reverse=True)
        if table.question != "turn":
            return self.answer(table, hand)
        if not hand and not any(table.pool) and all(any(c.cost) for c in table.display if c):
            return ("end_turn",)
        move = (me.blocks and self.block_payment(table, hand)) or self.hostility(table, hand)
        if move:
            return move
        self.look_ahead(table)
        gives = tuple([card.gives for card in hand])
        move, wanted, worth = self.best_purchase(table, hand, gives)
        if not table.has_published and (card := self.publication(table, gives, wanted, worth)):
            return ("publish", card)
        return move or self.ending(table, hand)

    def leader(self, table):
        seat = table.asked.seat
        others = table.players[seat + 1 :] + table.players[:seat]
        return max(others, key=attrgetter("prestige")).seat

    def answer(self, table, hand):
        if table.question == "blind":
            return ("blind_discard", self.leader(table))
        if table.question == "attacked":
            choices = [card for card in reversed(hand) if card.gives[table.attacked]]
            enough = (card for card in choices if card.gives[table.attacked] >= table.owed)
            return ("give_up", next(enough, choices[0]))
        for card in hand:
            if card.smear and card.smear >= card.prestige:
                return ("smear", card, self.leader(table))
        return ("decline",)

    def block_payment(self, table, hand):
        for index, (block, owed) in reversed(list(enumerate(table.active.blocks))):
            if table.block_payment != "at_once" or table.active.holds(block.resource) >= owed:
                for card in reversed(hand):
                    if card.gives[block.resource]:
                        return ("pay_block", card, index)
        return None

    def hostility(self, table, hand):
        for card in hand:
            if card.hostile and len(table.players) > 1:
                may_publish, good = not table.has_published, max(card.strength, card.prestige)
                may_smear = may_publish or table.smear_timing == "any_time"
                if may_smear and card.smear and card.smear >= card.prestige:
                    return ("smear", card, self.leader(table))
                is_time = table.round >= self.style.block_from or not card.attack
                if may_publish and is_time and card.block > good:
                    return ("block", card, self.leader(table))
                if card.attack > good:
                    return ("attack", card, self.leader(table))
        return None

    def look_ahead(self, table):
        me, style, goal = table.active, self.style, table.prestige_goal
        strength, money, effort, data = me.totals
        self.size = size = len(me.hand) + len(me.deck) + len(me.discards) + len(table.played)
        demand = style.demand
        if me.blocks:
            barred = {block.resource for block, _ in me.blocks}
            demand = [want + (at in barred) for at, want in enumerate(demand)]
        self.money = demand[0] * strength / (money + 2)
        self.effort = demand[1] * strength / (effort + 2)
        self.data = demand[2] * strength / (data + 2)
        total = strength + self.money * money + self.effort * effort + self.data * data
        to_go = 0
        if table.turns_left is None:
            to_go = goal - max(0, *[player.earned - player.smeared for player in table.players])
        keenness = style.building if table.round <= style.horizon else style.upkeep
        self.average = total / size if size >= table.hand_size else 0
        self.stake = keenness * to_go / (total + self.average + 1)
        self.future = min(to_go / (0.25 * goal), 1)

    def in_deck(self, card):
        money, effort, data = card.gives
        own = card.strength + self.money * money + self.effort * effort + self.data * data
        return self.stake * (own - self.average)

    def worth(self, card):
        if card.paper:
            return self.promise[card]
        return self.in_deck(card) + self.future * self.promise[card]

    def best_of(self, table, offers, gives, pool, most):
        """The best of the offers that can be paid for, if any is worth more than `most`."""
        money, effort, data = pool
        for m, e, d in gives:
            money, effort, data = money + m, effort + e, data + d
        best = None
        for at, card in enumerate(offers):
            if card:
                m, e, d = card.cost
                if m <= money and e <= effort and d <= data:
                    worth = self.worth(card)
                    if worth > most and table.active.may_buy(card):
                        uses = uses_for(card, gives, pool)
                        if uses is not None:
                            best, most = (at, card, uses), worth
        return best, most

    def best_purchase(self, table, hand, gives):
        least = -1e9 if table.round - table.last_sale > self.style.patience else 0
        tops = [deck[-1] for deck in table.decks.values() if deck]
        offers = table.display + tops if table.fees else table.display
        best, most = self.best_of(table, offers, gives, table.pool, least)
        move = wanted = None
        if best:
            slot, wanted, uses = best
            plays = [(card, use) for card, use in zip(hand, uses, strict=True) if use is not None]
            is_shown = slot < len(table.display)
            move = ("buy", wanted, slot, plays) if is_shown else ("buy_top", wanted, plays)
        for top in () if table.fees else tops:
            if uses_for(top, gives, table.pool) is None or (worth := self.worth(top)) <= most:
                continue
            for at in reversed(range(len(hand) if table.active.may_buy(top) else 0)):
                if uses_for(top, gives[:at] + gives[at + 1 :], table.pool) is not None:
                    move, wanted, most = ("discard", hand[at]), top, worth
                    break
        return move, wanted, max(most, 0)

    def publication(self, table, gives, wanted, wanted_worth):
        style, hand, is_near_end = self.style, table.active.hand, self.future < 1
        if self.size <= style.smallest_deck and not is_near_end:
            return None
        may_score = table.round >= style.publish_from or is_near_end
        best, most = None, 0
        for at, card in enumerate(hand):
            in_deck = self.in_deck(card)
            worth = card.prestige - in_deck * (style.hoarding if in_deck > 0 else style.thinning)
            if card.boosts:
                rest, pool = self.after_publishing(table, gives, at)
                gain = self.best_of(table, table.display, rest, pool, 0)[1] - wanted_worth
                worth += gain if gain > 0 else -self.future * self.promise[card]
            if worth > most and (may_score or not card.prestige):
                best, most = at, worth
        if best is None:
            return None
        if wanted is None or most * (1 - 0.5 * self.future) > wanted_worth:
            return hand[best]
        if table.decks[wanted.deck][-1:] == [wanted]:
            return None
        return (
            None
            if uses_for(wanted, *self.after_publishing(table, gives, best)) is None
            else hand[best]
        )

    def after_publishing(self, table, gives, at):
        more = table.active.hand[at].published
        return gives[:at] + gives[at + 1 :], list(map(int.__add__, table.pool, more))

    def ending(self, table, hand):
        if table.active.blocks:
            for card in hand:
                if not card.gives[table.active.blocks[0][0].resource]:
                    return ("discard", card)
            return ("keep_hand",) if 0 < len(hand) < table.hand_size else ("end_turn",)
        for card in hand if table.draw_two == "at_once" else ():
            if card.special == "draw_two":
                return ("discard", card)
        is_few = 0 < len(hand) <= min(self.style.keeps, table.hand_size - 1)
        if is_few and all(self.in_deck(card) > 0 and not card.special for card in hand):
            return ("keep_hand",)
        return ("end_turn",)


def count_decks(table):
    for player in table.players:
        player.totals = (0, 0, 0, 0)
        for card in player.hand + player.deck + player.discards:
            _count(player, card, 1)


def note(table, move):
    """Keep the totals of a deck up to date, before a move is made."""
    if move[0] in ("publish", "block", "smear"):
        _count(table.asked, move[1], -1)
    elif move[0] in ("buy", "buy_top") and not move[1].paper:
        _count(table.asked, move[1], 1)


def _count(player, card, copies):
    (strength, money, effort, data), (m, e, d) = player.totals, card.gives
    strength += copies * card.strength
    player.totals = strength, money + copies * m, effort + copies * e, data + copies * d


def play_game(cards, policies, seed):
    table = Table(cards, len(policies), Chance(seed))
    count_decks(table)
    while table.outcome is None:
        move = policies[table.asked.seat].choose(table)
        note(table, move)
        table.make(move)
    return table
