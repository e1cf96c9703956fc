"""A game in plain Python, with the cards put where a test wants them."""

from sim.engine import Legal, Stream, configure, listed
from sim.game import Setup
from sim.nobel_run import GAME, actions
from sim.nobel_run.actions import Kind, card_of, kind_of
from sim.nobel_run.cards import add_to_hand, cards_in, push
from sim.nobel_run.players import change_owned
from sim.nobel_run.rules import find_card
from sim.strategy import strategy_of
from strategies.nobel_run import STRATEGIES
from tests.nobel_run.seating import BUNDLED


class Scene:
    """Each seat has the given hand over a deck of `deck`, which is ten Work unless told."""

    def __init__(
        self, *hands, display=(), tops=None, deck=("Work",) * 10, sheet=BUNDLED, **options
    ):
        self.setup = Setup(len(hands), {"cards": sheet})
        self.rules = self.setup.rules = configure(GAME.rules, self.setup, **options)
        self.state = state = GAME.state(round=1, last_seat=-1)
        for seat, hand in enumerate(hands):
            for card in map(self.card, [*hand, *deck]):
                change_owned(state.players[seat], card, self.rules.cards[card], 1)
            for card in map(self.card, hand):
                add_to_hand(state.secrets[seat].hand, card, self.rules.cards[card])
            for name in deck:
                push(state.secrets[seat].deck, self.card(name))
        state.market.display[: len(display)] = map(self.card, display)
        for card in map(self.card, reversed(tops or [])):
            push(state.decks[self.rules.cards[card].deck], card)
            state.market.tops[self.rules.cards[card].deck] = card

    def card(self, name):
        return find_card(self.rules, name)

    def names(self, cards):
        return sorted(self.rules.cards[card].name for card in cards if card)

    def hand(self, seat=0):
        return self.names(cards_in(self.state.secrets[seat].hand))

    def discards(self, seat=0):
        return self.names(cards_in(self.state.secrets[seat].discards))

    def cv(self, seat=0):
        counts = self.state.players[seat].cv
        return self.names(card for card, copies in enumerate(counts) for _ in range(copies))

    def scores(self):
        return [GAME.score(self.state, self.rules, seat) for seat in range(self.rules.players)]

    def winners(self):
        return [s for s in range(self.rules.players) if GAME.wins(self.state, self.rules, s)]

    def legal(self):
        legal = Legal()
        GAME.legal(self.state, self.rules, legal)
        return listed(legal)

    def offered(self, kind):
        return self.names({card_of(action) for action in self.legal() if kind_of(action) == kind})

    def act(self, action):
        assert action in self.legal()
        GAME.apply(self.state, self.rules, action)
        return self

    def do(self, verb, name, *detail):
        return self.act(getattr(actions, verb)(self.card(name), *detail))

    def buy(self, name):
        return self.do("buy", name, self.state.market.display.index(self.card(name)))

    def end(self, turns=1):
        for _ in range(turns):
            self.act(actions.END_TURN)
        return self

    def choice(self, strategy, **params):
        """What a strategy would do now, in words such as "buy Postdoc"."""
        view, chosen = GAME.view(), strategy_of(STRATEGIES[strategy])
        GAME.observe(self.state, self.rules, self.state.seat, view)
        params = configure(chosen.params, self.setup, **params)
        self.chosen = chosen.call(view, self.legal(), self.rules, Stream(), params, None)
        verb = Kind(kind_of(self.chosen)).name.lower()
        return " ".join([verb, *self.names([card_of(self.chosen)])])

    def turn_of(self, strategy, **params):
        """Let a strategy play until another seat is to act, and list its choices."""
        seat, choices = self.state.seat, []
        while self.state.seat == seat:
            choices.append(self.choice(strategy, **params))
            self.act(self.chosen)
        return choices
