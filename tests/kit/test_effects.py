"""Phrases in a sheet, read and then carried out."""

import re
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evenhand import InputError, kit
from sim.kit.reading import read_effects

CARDS = ["", "Gold", "Gold Mine", "Salt, and Pepper", "Jester's Cap"]
PLAYED, SCORED = range(2)


def take(me, n, card):
    me.cards += [CARDS[card]] * n


def paint(me, colour):
    me.cards.append(colour)


resolve = kit.interpreter(
    ["when played | on play", "when scored"],
    {"take [{n}] {card}": take, "paint it {colour}": paint},
    counters=["coins"],
    quantities={"{card} [you own]": lambda me, card: me.cards.count(CARDS[card])},
    words={"colour": ["red", "blue"]},
    choices=[PLAYED],
)


def read(text):
    return read_effects(text, resolve.vocabulary, CARDS, "cards.csv, row 3")


def after(text, moment=PLAYED, option=1):
    """The middle seat of three, who owns seven Gold, plays a card. Each seat's coins, new cards."""
    players = [SimpleNamespace(coins=1, cards=["Gold"] * gold) for gold in (0, 7, 0)]
    state, rules = SimpleNamespace(players=players), SimpleNamespace(players=3)
    resolve(state, rules, 1, read(text), moment, option)
    return [player.coins for player in players], players[1].cards[7:]


@pytest.mark.parametrize(
    ("text", "coins", "cards"),
    [
        ("", [1, 1, 1], []),
        ("-", [1, 1, 1], []),
        ("when played: +2 coins", [1, 3, 1], []),
        ("ON PLAY, gain a Coin and then gain two coins.", [1, 4, 1], []),
        ("+ 1 coin; when scored: +5 coins, +5 coins; when played: +1 coin", [1, 3, 1], []),
        ("each other player loses 3 coins, +1 coin", [0, 2, 0], []),
        ("\u22121 coin", [1, 0, 1], []),
        ("+2 coins for each 3 Gold you own", [1, 5, 1], []),
        ("each opponent gains 1 coin per Gold", [8, 1, 8], []),
        ("take 2 gold mines, take Gold", [1, 1, 1], ["Gold Mine", "Gold Mine", "Gold"]),
        ("take Salt, and Pepper and take a Jester\u2019s Cap", [1, 1, 1], CARDS[3:]),
        ("paint it blue", [1, 1, 1], [1]),
    ],
)
def test_a_phrase_does_what_it_says(text, coins, cards):
    assert after(text) == (coins, cards)


def test_moments_and_choices():
    text = "+1 coin, gain 2 coins or 4 coins; when scored: take Gold"
    assert [after(text, option=option)[0][1] for option in (1, 2)] == [4, 6]
    assert after(text, SCORED) == ([1, 1, 1], ["Gold"])
    assert kit.offers_choice(read(text), PLAYED) and not kit.offers_choice(read(text), SCORED)
    assert not kit.acts(read("when scored: +1 coin"), PLAYED)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("gian 3 coins", 'is not an effect that this game knows. The nearest is "gain 3 coins"'),
        ("take 2 Gold Mime", 'The nearest is "take 2 Gold Mine"'),
        ("+1 coin each turn", '"+1 coin each turn" is not an effect'),
        ("when plaid: +1 coin", 'not a moment that this game knows. The nearest is "when played"'),
        ("+1 coin for each Glod you own", 'The nearest is "Gold you own"'),
        ("+1.5 coins", "is not an effect"),
        ("+100 coins", "100 is out of range"),
        ("+1 coin for each 0 Gold", "0 is out of range"),
        ("when played:", "an effect is missing"),
        ("when scored: +1 coin or take Gold", "no choice there"),
        ("+1 coin or +2 coins or +3 coins", "between two effects"),
        (", ".join(["+1 coin"] * 9), "at most 8"),
    ],
)  # fmt: skip
def test_a_phrase_that_is_not_understood_names_its_cell_and_the_mend(text, said):
    with pytest.raises(InputError, match=f"^cards.csv, row 3: .*{re.escape(said)}"):
        read(text)


WORDS = "when played : ; , . or and for each other player + - 2 a coins take Gold ( { \\ é".split()  # noqa: SIM905


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*WORDS, "+1 coin", "take Gold", "for each"]), max_size=8))
def test_any_text_is_either_played_or_refused(words):
    try:
        coins, _ = after(" ".join(words))
    except InputError as error:
        assert str(error).startswith("cards.csv, row 3: ")
    else:
        assert min(coins) >= 0


def test_every_example_in_the_legend_can_be_read():
    legend = resolve.vocabulary.legend().replace("CARD", "Gold").replace("COLOUR", "red")
    effects = re.findall(r'"(.+?)"', legend.partition("between them: ")[2].split("them: ")[1])[:4]
    assert [read(effect).each[0].verb for effect in effects] == [0, 1, 2, 3]
