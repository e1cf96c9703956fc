"""Replays a traced game on the plain rules, and compares the two after every step."""

from collections import Counter

from sim.game import CAPPED, FINISHED, PLAYING
from sim.nobel_run import GAME
from sim.nobel_run.actions import Kind, card_of, detail_of, kind_of
from sim.nobel_run.cards import cards_in
from sim.nobel_run.payment import as_funds, find_payment, use_in
from tests.nobel_run.plain_policy import ranked_cards
from tests.nobel_run.plain_rules import Table

OUTCOMES = {None: PLAYING, "finished": FINISHED, "capped": CAPPED}
WITH_CARD = {Kind.BUY_TOP, Kind.DISCARD, Kind.PUBLISH, Kind.GIVE_UP}


class Referee:
    """It is also the plain table's source of chance, which it reads off the engine's states."""

    def __init__(self, match, rows, options, terms):
        self.rules, self.steps, self.cards = match.rules, match.steps, ranked_cards(rows)
        by_name = {card.name: card for card in self.cards}
        self.faces = [by_name.get(face.name) for face in self.rules.cards]
        forbid, give = (
            {seat: [by_name[name] for name in own.get(term, [])] for seat, own in enumerate(terms)}
            for term in ("forbid", "give")
        )
        self.after, self.shuffles = self.steps[0].before, Counter()
        self.table = Table(self.cards, self.rules.players, self, forbid, give, **options)
        self.compare()

    def shuffle(self, pile, cards):
        if isinstance(pile, str):
            order = self.after.decks[pile == "advanced"]
        else:
            self.shuffles[pile] += 1
            if self.shuffles[pile] < self.after.secrets[pile].shuffles:
                return  # all of it is drawn within this step, so its order is of no account
            order = self.after.secrets[pile].deck
        shuffled = self.named(order.cards[: len(cards)])  # drawing leaves a pile's list as it was
        assert Counter(shuffled) == Counter(cards)
        cards[:] = shuffled

    def pick(self, seat, hand):
        (card,) = Counter(hand) - Counter(self.named(cards_in(self.after.secrets[seat].hand)))
        return card

    def named(self, cards):
        return [self.faces[card] for card in cards]

    def move_of(self, action):
        kind, card, detail = Kind(kind_of(action)), self.faces[card_of(action)], detail_of(action)
        name = "decline" if kind == Kind.PASS else kind.name.lower()
        if card is None:
            return (name, detail) if kind == Kind.BLIND_DISCARD else (name,)
        return (name, card) if kind in WITH_CARD else (name, card, detail)

    def whole_move(self, step):
        """A purchase comes with the cards that the engine chose to play, none of them needless."""
        move = self.move_of(step.action)
        if move[0] not in ("buy", "buy_top"):
            return move
        hand, pool = step.view.hand, step.view.turn.pool
        payment = find_payment(hand, self.rules, as_funds(pool), card_of(step.action))
        held = self.named(cards_in(hand))
        plays = [
            (card, use_in(payment, at) - 1) for at, card in enumerate(held) if use_in(payment, at)
        ]
        for card, resource in plays:
            paid = pool[resource] + sum(it.gives[resource] for it, use in plays if use == resource)
            assert card.gives[resource] > 0
            assert paid - card.gives[resource] < move[1].cost[resource]
        return (*move, plays)

    def follow(self):
        """Yields each move just before making it."""
        for step in self.steps:
            assert step.seat == self.table.asked.seat
            assert Counter(map(self.move_of, step.legal)) == Counter(self.table.moves())
            move = self.whole_move(step)
            yield move
            self.after = step.after
            self.table.make(move)
            self.compare()
        seats = range(self.rules.players)
        assert self.table.winners() == [GAME.wins(self.after, self.rules, seat) for seat in seats]

    def compare(self):
        table, state = self.table, self.after
        assert (state.outcome, state.round) == (OUTCOMES[table.outcome], table.round)
        assert self.named(state.market.display[: len(table.display)]) == table.display
        assert [self.named(cards_in(pile)) for pile in state.decks] == list(table.decks.values())
        assert state.turn.pool == table.pool
        assert Counter(self.named(cards_in(state.turn.played))) == Counter(table.played)
        for plain, player, own in zip(table.players, state.players, state.secrets, strict=False):
            assert GAME.score(state, self.rules, plain.seat) == plain.prestige
            assert self.named(cards_in(own.deck)) == plain.deck
            assert Counter(self.named(cards_in(own.hand))) == Counter(plain.hand)
            assert Counter(self.named(cards_in(own.discards))) == Counter(plain.discards)
            cv = {self.faces[card]: copies for card, copies in enumerate(player.cv) if copies}
            assert cv == Counter(plain.cv)
            blocks = player.blocks[: player.block_count]
            assert [[self.faces[block.card], block.owed] for block in blocks] == plain.blocks
