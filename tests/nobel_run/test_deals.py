"""Set-up, what keeps deals paired, the terms of a label, and what a player can imagine."""

from collections import Counter

import pytest

from sim.engine import Legal, Stream, configure, listed
from sim.engine.records import clone
from sim.errors import InputError
from sim.game import Setup
from sim.nobel_run import GAME
from sim.nobel_run.cards import cards_in
from tests.nobel_run.seating import (
    BUNDLED,
    edited,
    match,
    row,
    rows_about,
    sheet_of,
    table,
    with_rows,
)
from tests.tables import fixtures, trace


class Dealer:
    def __init__(self, players=4, sheet=BUNDLED, terms=None, **options):
        setup = Setup(players, {"cards": sheet})
        self.rules = setup.rules = configure(GAME.rules, setup, **options)
        self.terms = configure(GAME.terms, setup, **terms or {})

    def deal(self, key):
        state = GAME.state(round=1)
        GAME.sit(state, self.rules, 0, self.terms)
        GAME.start(state, self.rules, key)
        return state

    def names(self, cards):
        return [self.rules.cards[card].name for card in cards]

    def basic_deck(self, key):
        state = self.deal(key)
        return self.names(state.market.display[:5] + cards_in(state.decks[0])[::-1])

    def hands(self, key):
        return [Counter(self.names(cards_in(own.hand))) for own in self.deal(key).secrets]


def test_the_bundled_sheet_has_43_kinds_and_110_cards():
    assert (len(BUNDLED.rows), sum(row["copies"] for row in BUNDLED.rows)) == (43, 110)


@pytest.mark.parametrize("players", GAME.players)
def test_set_up(players):
    dealer = Dealer(players)
    state = dealer.deal(1)
    for own in state.secrets[:players]:
        cards = Counter(dealer.names(cards_in(own.hand) + cards_in(own.deck)))
        assert cards == {"Work": 4, "Research": 1, "Predoc": 1, "Local project": 1}
        assert own.hand.count == 5
    basic = Counter(dealer.basic_deck(1))
    assert (basic["Predoc"], basic["Work"], basic.total()) == (10 - players, 0, 54 - 2 * players)
    assert (state.seat, state.decks[1].count) == (0, 36 - 5)


def test_shuffles_are_even():
    played = match(["papers_only"] * 2, max_rounds=1)
    market = rows_about(played, played.play(fixtures(4000), 1), "market", "Care")
    assert len(market) / 4000 == pytest.approx(5 / 50, abs=0.025)  # a little more, by refills
    dealer = Dealer(1)
    held = sum(dealer.hands(key)[0]["Research"] for key in range(300))
    assert held / 300 == pytest.approx(5 / 7, abs=0.07)


def test_one_more_row_leaves_the_other_cards_in_order():
    before, after = Dealer(), Dealer(sheet=with_rows(row("Aaa", copies=2, money=9)))
    for key in range(10):
        assert [name for name in after.basic_deck(key) if name != "Aaa"] == before.basic_deck(key)
        assert after.hands(key) == before.hands(key)


def test_an_edit_to_a_cards_values_leaves_the_deal_alone():
    before, after = Dealer(), Dealer(sheet=edited("Predoc", effort=0, prestige=0))
    for key in range(10):
        assert (after.basic_deck(key), after.hands(key)) == (
            before.basic_deck(key),
            before.hands(key),
        )


def test_the_order_of_rows_changes_nothing():
    sheets = (BUNDLED, sheet_of(*reversed(BUNDLED.rows)))
    first, second = (match(GAME.line_up, sheet).play(fixtures(200), 1) for sheet in sheets)
    assert (first.results == second.results).all()
    assert [rows.tolist() for rows in first.rows] == [rows.tolist() for rows in second.rows]


def test_a_gift_changes_at_most_one_card_of_one_hand():
    plain, gifted = Dealer(), Dealer(terms={"give": ["Senior"]})
    for key in range(30):
        (own, *others), (with_gift, *same) = plain.hands(key), gifted.hands(key)
        assert (own - with_gift).total() <= 1
        assert (others, plain.basic_deck(key)) == (same, gifted.basic_deck(key))
    assert gifted.deal(0).players[0].card_count == 8


def test_a_given_paper_starts_on_the_cv():
    player = Dealer(terms={"give": ["Paper Q1", "paper q1"]}).deal(0).players[0]
    assert (player.prestige, player.card_count) == (8, 7)


def test_later_seats_can_be_given_a_head_start():
    state = Dealer(seat_2_cards=1, seat_4_cards=5, seat_3_prestige=2).deal(0)
    assert [own.hand.count for own in state.secrets] == [5, 6, 5, 7]
    assert [player.prestige for player in state.players] == [0, 0, 2, 0]


def test_what_is_forbidden_follows_the_label_from_seat_to_seat():
    seated = match([("engine", {}, {"forbid": ["Postdoc"]}), "engine"])
    games = fixtures(200)
    for seat in (1, 2):
        bought = rows_about(seated, seated.play(games, 1), "cards", "Postdoc")
        assert set(bought["seat"]) == {3 - seat}
        games["line_up"][:, :2] = (1, 0)


def test_all_attacks_can_be_forbidden_at_once():
    for forbidden in (False, True):
        seated = match([("attacker", {}, {"forbid_attacks": forbidden})] * 2)
        played = seated.play(fixtures(200), 1)
        counts = [table(played, "totals")[name].sum() for name in ("attacks", "blocks", "smears")]
        counts.append(len(rows_about(seated, played, "cards", "Donna Strickland")))
        assert [count == 0 for count in counts] == [forbidden] * 4


@pytest.mark.parametrize(
    ("terms", "message"),
    [
        ({"forbid": ["Postdok"]}, 'forbid: unknown card "Postdok". Did you mean "Postdoc"'),
        ({"give": ["Senior"] * 7}, "give: 7 cards are too many"),
    ],
)
def test_bad_terms_are_refused(terms, message):
    with pytest.raises(InputError, match=message):
        Dealer(terms=terms)


def view_and_legal(state, rules):
    view, legal = GAME.view(), Legal()
    GAME.observe(state, rules, state.seat, view)
    GAME.legal(state, rules, legal)
    return view, listed(legal)


def test_imagined_and_reshuffled_states_are_sound_and_look_the_same_but_differ():
    seated = match([("attacker", {}, {"give": ["Care", "Donna Strickland"]}), "attacker", "rush"])
    rules, rng, steps, differed = seated.rules, Stream(), trace(seated), Counter()
    for step in steps:
        imagined, reshuffled = GAME.state(), clone(step.before)
        GAME.imagine(step.view, rules, rng, imagined)
        GAME.reshuffle(reshuffled, rules, step.seat, rng)
        for state in (imagined, reshuffled):
            GAME.check(state, rules)
            assert view_and_legal(state, rules) == (step.view, step.legal)
            assert (state.key != step.before.key) and state.added == step.before.added
            other = (step.seat + 1) % 3
            differed["hand"] += state.secrets[other].hand != step.before.secrets[other].hand
            differed["market"] += cards_in(state.decks[0]) != cards_in(step.before.decks[0])
    assert min(differed.values()) > len(steps)
