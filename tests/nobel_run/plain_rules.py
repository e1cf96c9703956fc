"""Nobel Run in plain Python, written from the rules. It shares no code with the engine.

It referees the engine in the tests, and is the baseline in the benchmark. A move is a tuple: the
name of a method of `Table`, and its arguments.
"""

import itertools
import random

RESOURCES = ("money", "effort", "data")
PRINTED = {
    "prestige_goal": 20,
    "hand_size": 5,
    "display_size": 5,
    "max_rounds": 100,
    "solo_rounds": 16,
    "payment": "pooled",
    "block_payment": "at_once",
    "smear_timing": "any_time",
    "smears_count": "at_once",
    "draw_two": "next_turn",
    "last_round": "equal_turns",
}
FULL_HAND = 16  # the product's stated limit


class Card:
    def __init__(self, row):
        self.name, self.deck, self.paper = row["name"], row["deck"], row["paper"]
        self.copies, self.starting, self.prestige = row["copies"], row["starting"], row["prestige"]
        self.cost = tuple(row[f"cost_{name}"] for name in RESOURCES)
        self.gives = tuple(row[name] for name in RESOURCES)
        self.published = tuple(row[f"publish_{name}"] for name in RESOURCES)
        self.resource = RESOURCES.index(row["attack"]) if row["attack"] else None
        self.attack, self.block = row["attack_amount"], row["block_amount"]
        self.smear, self.special = row["smear"], row["special"]

    def __repr__(self):
        return self.name


class Chance:
    def __init__(self, seed):
        self.random = random.Random(seed)

    def shuffle(self, pile, cards):
        """`pile` is a seat or the name of a market deck. The top card is the last."""
        self.random.shuffle(cards)

    def pick(self, seat, hand):
        return self.random.choice(hand)


class Player:
    def __init__(self, seat, forbidden):
        self.seat, self.forbidden = seat, forbidden
        self.hand, self.deck, self.discards, self.cv = [], [], [], []
        self.blocks = []  # [card, what is still owed]
        self.earned = self.smeared = 0

    @property
    def prestige(self):
        return self.earned - self.smeared

    def holds(self, resource):
        return sum(card.gives[resource] for card in self.hand)

    def may_buy(self, card):
        if self.blocks and any(card.cost[block.resource] for block, _ in self.blocks):
            return False
        return card not in self.forbidden


class Table:
    def __init__(self, cards, players, chance, forbid=None, give=None, **options):
        vars(self).update(PRINTED | options)
        self.chance, self.round, self.outcome, self.turns_left = chance, 1, None, None
        self.players = [Player(seat, (forbid or {}).get(seat, ())) for seat in range(players)]
        self.decks, self.display, self.last_sale = {}, [], 0
        for name in ("basic", "advanced"):
            deck = [
                c for c in cards if c.deck == name for _ in range(c.copies - c.starting * players)
            ]
            chance.shuffle(name, deck)
            self.decks[name] = deck
            self.display += [deck.pop() if deck else None for _ in range(self.display_size)]
        self.begin_turn(self.players[0])
        starting = [card for card in cards for _ in range(card.starting)]
        for player in self.players:
            for card in starting + (give or {}).get(player.seat, []):
                (player.cv if card.paper else player.discards).append(card)
            head_start = options.get(f"seat_{player.seat + 1}_prestige", 0)
            self.score(player, head_start + sum(card.prestige for card in player.cv))
            self.draw(player, self.hand_size + options.get(f"seat_{player.seat + 1}_cards", 0))

    def begin_turn(self, player):
        self.active = self.asked = player
        self.question, self.pool, self.played = "turn", [0, 0, 0], []
        self.has_published = self.is_ending = False
        self.fees = self.bonus = self.blind_discards = 0

    def draw(self, player, count):
        for _ in range(min(count, FULL_HAND - len(player.hand))):
            if not player.deck:
                if not player.discards:
                    return
                player.deck, player.discards = player.discards, []
                self.chance.shuffle(player.seat, player.deck)
            player.hand.append(player.deck.pop())

    def score(self, player, prestige):
        player.earned += prestige
        shown = player.prestige if self.smears_count == "at_once" else player.earned
        if shown >= self.prestige_goal and self.turns_left is None:
            already = self.active.seat if self.last_round == "equal_turns" else 0
            self.turns_left = len(self.players) - already  # this one included

    def refill(self, slot):
        deck = self.decks["basic" if slot < self.display_size else "advanced"]
        self.display[slot] = deck.pop() if deck else None

    def make(self, move):
        getattr(self, move[0])(*move[1:])
        if self.blind_discards:
            self.question = "blind"
        elif self.is_ending:
            self.clean_up()

    # The moves.

    def play(self, card, resource):
        self.active.hand.remove(card)
        self.played.append(card)
        self.pool[resource] += card.gives[resource]

    def buy(self, card, slot, plays):
        self.refill(slot)
        self.pay_for(card, plays)

    def buy_top(self, card, plays):
        self.fees -= 1
        self.pay_for(self.decks[card.deck].pop(), plays)

    def pay_for(self, card, plays):
        for played, resource in plays:
            self.play(played, resource)
        for resource, cost in enumerate(card.cost):
            if cost:
                left = self.pool[resource] - cost
                assert left >= 0
                self.pool[resource] = left if self.payment == "pooled" else 0
        if card.paper:
            self.add_to_own_cv(card)
        else:
            self.played.append(card)
        self.last_sale = self.round

    def publish(self, card):
        self.active.hand.remove(card)
        self.add_to_own_cv(card)
        self.has_published = True

    def add_to_own_cv(self, card):
        self.active.cv.append(card)
        self.score(self.active, card.prestige)
        self.pool = [has + more for has, more in zip(self.pool, card.published, strict=True)]

    def discard(self, card):
        self.fees += 1
        self.throw_away([card])

    def throw_away(self, cards):
        draws = 0
        for card in cards:
            self.active.hand.remove(card)
            if card.special == "draw_two" and self.draw_two == "at_once":
                self.played.append(card)
                draws += 2
                continue
            self.active.discards.append(card)
            if card.special == "draw_two":
                self.bonus += 1
            elif card.special == "blind_discard" and len(self.players) > 1:
                self.blind_discards += 1
        if draws:
            self.draw(self.active, draws)

    def attack(self, card, seat):
        self.active.hand.remove(card)
        self.played.append(card)
        victim = self.players[seat]
        if victim.holds(card.resource) > card.attack:
            self.asked, self.question = victim, "attacked"
            self.attacked, self.owed = card.resource, card.attack
        else:
            victim.discards += [held for held in victim.hand if held.gives[card.resource]]
            victim.hand = [held for held in victim.hand if not held.gives[card.resource]]

    def give_up(self, card):
        self.asked.hand.remove(card)
        self.asked.discards.append(card)
        self.owed -= card.gives[self.attacked]
        if self.owed <= 0:
            self.asked, self.question = self.active, "turn"

    def block(self, card, seat):
        self.active.hand.remove(card)
        self.players[seat].cv.append(card)
        self.players[seat].blocks.append([card, card.block])
        self.has_published = True

    def pay_block(self, card, index):
        block = self.active.blocks[index]
        block[1] -= card.gives[block[0].resource]
        if block[1] <= 0:
            del self.active.blocks[index]
        self.throw_away([card])

    def smear(self, card, seat):
        self.asked.hand.remove(card)
        self.players[seat].cv.append(card)
        self.players[seat].smeared += card.smear
        if self.question == "smear":
            self.offer_smears()
        elif self.smear_timing == "own_turn":
            self.has_published = True

    def blind_discard(self, seat):
        victim = self.players[seat]
        if victim.hand:
            card = self.chance.pick(seat, victim.hand)
            victim.hand.remove(card)
            victim.discards.append(card)
        self.decline()

    def decline(self):
        if self.question == "blind":
            self.blind_discards -= 1
            self.question = "turn"
        else:
            del self.smearers[0]
            self.offer_smears()

    def end_turn(self):
        self.throw_away(self.active.hand[:])
        self.is_ending = True

    def keep_hand(self):
        self.is_ending = True

    # Between turns.

    def clean_up(self):
        player = self.active
        player.discards += self.played
        self.draw(player, self.hand_size + self.bonus - len(player.hand))
        self.begin_turn(player)
        if self.block_payment == "at_once":
            for block in player.blocks:
                block[1] = block[0].block
        self.smearers = []
        if len(self.players) == 1:
            papers = [(c.prestige, slot) for slot, c in enumerate(self.display) if c and c.paper]
            if papers:
                self.refill(min(papers)[1])
        elif self.smear_timing == "any_time":
            self.smearers = self.players[player.seat + 1 :] + self.players[: player.seat + 1]
        self.offer_smears()

    def offer_smears(self):
        while self.smearers:
            for card in self.smearers[0].hand:
                if card.smear:
                    self.asked, self.question = self.smearers[0], "smear"
                    return
            del self.smearers[0]
        following = (self.active.seat + 1) % len(self.players)
        if self.turns_left is not None:
            self.turns_left -= 1
            self.outcome = None if self.turns_left else "finished"
        elif len(self.players) == 1 and self.round == self.solo_rounds:
            self.outcome = "finished"
        elif following == 0 and self.round == self.max_rounds:
            self.outcome = "capped"
        if self.outcome is None:
            self.round += following == 0
            self.begin_turn(self.players[following])

    def winners(self):
        best = max(player.prestige for player in self.players)
        return [self.turns_left == 0 and player.prestige == best for player in self.players]

    # What may be done. Purchases are listed without the cards that pay for them.

    def moves(self):
        player = self.asked
        others = [other.seat for other in self.players if other is not player]
        if self.question == "attacked":
            return {("give_up", card) for card in player.hand if card.gives[self.attacked]}
        if self.question == "blind":
            return {("decline",), *(("blind_discard", seat) for seat in others)}
        smears = {("smear", card, seat) for card in player.hand if card.smear for seat in others}
        if self.question == "smear":
            return {("decline",), *smears}
        moves = {("end_turn",), *self.purchases()}
        if self.smear_timing == "any_time" or not self.has_published:
            moves |= smears
        for card in player.hand:
            moves |= {("keep_hand",), ("discard", card)}
            moves |= {("play", card, at) for at, amount in enumerate(card.gives) if amount}
            moves |= {("attack", card, seat) for seat in others if card.attack}
            if not self.has_published:
                moves |= {("publish", card), *(("block", card, s) for s in others if card.block)}
            for index, (block, owed) in enumerate(player.blocks):
                is_possible = (
                    self.block_payment != "at_once" or player.holds(block.resource) >= owed
                )
                if card.gives[block.resource] and is_possible:
                    moves.add(("pay_block", card, index))
        return moves

    def purchases(self):
        totals = {tuple(self.pool)}
        for card in self.active.hand:
            totals = {
                tuple(has + (at == chosen) * card.gives[at] for at, has in enumerate(total))
                for total, chosen in itertools.product(totals, range(3))
            }
        offers = [("buy", card, slot) for slot, card in enumerate(self.display) if card]
        offers += [("buy_top", deck[-1]) for deck in self.decks.values() if deck and self.fees]
        for offer in offers:
            card = offer[1]
            is_affordable = any(all(map(int.__ge__, total, card.cost)) for total in totals)
            if is_affordable and self.active.may_buy(card):
                yield offer
