"""A game whose results are known beforehand, and reading a page as a reader would."""

import html
import re
from pathlib import Path

import evenhand

# Each seat shows a hand once. Every rule plants an effect that a report must find.
HANDS = """
from typing import Annotated

from evenhand import (
    CAPPED, FINISHED, BaseRules, BaseState, Game, Record, Stream, below, offer, option, seed,
)


class Rules(BaseRules):
    head_start: int = option(0, "Points for seat 1.", low=0)
    rounds: int = option(1, "How long it lasts.", low=1)
    colour: int = option(0, "It changes nothing.", low=0)
    stall: int = option(0, "Of a hundred games, those that never end.", low=0)


class State(BaseState):
    hands: Annotated[list[int], 4]
    luck: Annotated[list[int], 4]
    rng: Stream


class View(Record):
    seat: int


def start(state, rules, deal):
    seed(state.rng, deal)
    for seat in range(rules.players):
        state.luck[seat] = below(state.rng, 10)


def legal(state, rules, legal):
    for hand in range(3):
        offer(legal, hand)


def apply(state, rules, action):
    state.hands[state.seat] = action
    if state.seat + 1 < rules.players:
        state.seat += 1
    elif state.round < rules.rounds:
        state.seat, state.round = 0, state.round + 1
    else:
        state.outcome = CAPPED if below(state.rng, 100) < rules.stall else FINISHED


def observe(state, rules, seat, view):
    view.seat = seat


def score(state, rules, seat):
    beaten = sum((state.hands[seat] - it) % 3 == 1 for it in state.hands[: rules.players])
    return 100 * beaten + state.luck[seat] + rules.head_start * (seat == 0)


def rock():
    return 0


def paper():
    return 1


def scissors():
    return 2


GAME = Game(
    name="hands", title="Hands <i>", doc="Rock, paper, scissors.", players=range(1, 5),
    default_players=2, rules=Rules, state=State, view=View, start=start, legal=legal, apply=apply,
    observe=observe, score=score, line_up=("rock",),
    strategies={"rock": rock, "paper": paper, "scissors": scissors},
)
"""
NAMES = ["<b>", "$5 and $6", "=1+1", "_niño & año", "卡牌"]


def hands(games=200, **settings):
    Path("hands.py").write_text(HANDS)
    return {"game": "hands.py", "games": games, **settings}


def named(names, strategy="rock"):
    return [{"name": strategy, "label": name} for name in names]


class Report:
    def __init__(self, run):
        self.path = evenhand.report(run)
        self.html = self.path.read_text(encoding="utf-8")
        self.text = _plain(re.sub(r"<(style|svg)\b.*?</\1>", "", self.html, flags=re.DOTALL))
        self.headings = self._all(r"<h2>(.*?)</h2>")
        self.titles = self._all(r"<figcaption>(.*?)</figcaption>")
        self.alts = self._all(r'role="img" aria-label="(.*?)"')
        self.plotted = self._all(r"<text\b[^>]*>(.*?)</text>")
        self.warnings = self._all(r'<p class="warning"[^>]*>(.*?)</p>')

    def _all(self, pattern):
        return [_plain(it) for it in re.findall(pattern, self.html, flags=re.DOTALL)]


def _plain(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())
