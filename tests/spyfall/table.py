"""Sheets, and a game that a test moves by hand."""

import functools

from sim.engine import Legal, configure, listed
from sim.game import Setup
from sim.sheets import bundled_sheets
from sim.sheets.spec import Sheet
from sim.spyfall import GAME
from sim.spyfall.options import VAGUE
from sim.spyfall.sheets import LOCATIONS, ROLE_COLUMNS, TOPICS
from sim.spyfall.state import NO, STOP_TO_ACCUSE, WAIT, Phase
from strategies.spyfall import STRATEGIES
from tests.tables import fixtures, match_of


@functools.cache
def bundled():
    return bundled_sheets(GAME.sheets)


def sheets_of(fits, roles=7):
    """Sheets from a row of fits for each topic."""
    names = [f"Place {number}" for number in range(len(fits[0]))]
    cast = {column: column if at < roles else "" for at, column in enumerate(ROLE_COLUMNS)}
    topics = [
        {"topic": f"topic {at}", **dict(zip(names, row, strict=True))}
        for at, row in enumerate(fits)
    ]
    return {
        "locations": Sheet(LOCATIONS, [{"name": name, **cast} for name in names], "locations.csv"),
        "topics": Sheet(TOPICS, topics, "topics.csv"),
    }


def table_of(strategy, players=6, sheets=None, parts=None, **rules):
    seat = (STRATEGIES[strategy], parts or {})
    return match_of(GAME, [seat] * players, sheets=sheets or bundled(), **rules)


def rounds_of(strategy, games, *arguments, **settings):
    return table_of(strategy, *arguments, **settings).play(fixtures(games), 1).rows[0]


def is_near(events, chance):
    """Whether the share of independent events is within four standard errors of the chance."""
    return abs(events.mean() - chance) <= 4 * (chance * (1 - chance) / len(events)) ** 0.5


class Round:
    """A game in plain Python, begun from the first deal that gives `spy` the spy card."""

    def __init__(self, players=4, spy=2, sheets=None, **rules):
        self.rules = configure(GAME.rules, Setup(players, sheets or bundled()), **rules)
        for deal in range(1000):
            self.state = GAME.state(round=1)
            GAME.start(self.state, self.rules, deal)
            if self.state.spy == spy:
                break

    @property
    def legal(self):
        legal = Legal()
        GAME.legal(self.state, self.rules, legal)
        return listed(legal)

    @property
    def scores(self):
        return self.state.scores[: self.rules.players]

    def view(self, seat):
        view = GAME.view()
        GAME.observe(self.state, self.rules, seat, view)
        return view

    def do(self, *actions):
        """Take the actions, and return who took each."""
        seats = []
        for action in actions:
            assert action in self.legal
            seats.append(self.state.seat)
            GAME.apply(self.state, self.rules, action)
        return seats

    def idle_until(self, phase, seat=None):
        idle = {Phase.QUESTION: VAGUE, Phase.ANSWER: VAGUE, Phase.PAUSE: WAIT, Phase.AGREE: NO}
        while self.state.phase != phase or seat not in (None, self.state.seat):
            assert not self.state.outcome
            self.do(idle.get(self.state.phase, self.legal[0]))
        return self

    def accuse(self, accuser, accused, *votes):
        """Return who voted."""
        self.idle_until(Phase.PAUSE, accuser).do(STOP_TO_ACCUSE, accused)
        return self.do(*votes)
