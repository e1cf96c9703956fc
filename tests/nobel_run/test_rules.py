"""The worked examples, and each ruling."""

import pytest

from sim.game import CAPPED, FINISHED, PLAYING
from sim.nobel_run.actions import KEEP_HAND, PASS, Kind, blind_discard
from sim.nobel_run.cards import ADVANCED, BASIC, DATA, EFFORT, MONEY
from tests.nobel_run.scene import Scene
from tests.nobel_run.seating import row, with_rows

WORK = ["Work"] * 5
SALLY, DONNA = "Sally Kristen Ride", "Donna Strickland"
MONTAGUE, CURIE = "Raye Jean Montague", "Marie Skłodowska-Curie"
SMEAR = "Jocelyn Bell Burnell"  # of 4


@pytest.mark.parametrize("bought", ["Lab equipment", "Paper Q3"])
def test_three_work_and_a_research_buy_lab_equipment_or_paper_q3_but_never_both(bought):
    scene = Scene([*WORK[:3], "Research"], WORK, display=["Lab equipment", "Paper Q3"])
    assert scene.offered(Kind.BUY) == ["Lab equipment", "Paper Q3"]
    assert scene.buy(bought).offered(Kind.BUY) == []
    assert scene.hand() == []


def test_montague_gives_three_money_when_played_or_four_effort_once():
    played = Scene([MONTAGUE], WORK).do("play", MONTAGUE, MONEY)
    assert played.state.turn.pool == [3, 0, 0]
    assert played.end().discards() == [MONTAGUE]
    published = Scene([MONTAGUE], WORK).do("publish", MONTAGUE)
    assert published.state.turn.pool == [0, 4, 0]
    assert (published.end(2).state.turn.pool, published.cv()) == ([0, 0, 0], [MONTAGUE])


def test_care_as_an_attack_costs_cards_worth_two_effort():
    scene = Scene(["Care"], WORK).do("attack", "Care", 1)
    scene.do("give_up", "Work").do("give_up", "Work")
    assert (scene.state.seat, scene.hand(1), scene.discards(1)) == (0, WORK[:3], WORK[:2])
    assert (scene.end().discards(), scene.hand(1)) == (["Care"], WORK[:3])


def test_care_as_a_block_stops_buying_with_effort_until_four_is_discarded():
    display = ["Local project", "Paper Q4", "Lab equipment"]
    scene = Scene(["Care"], [*WORK, *WORK[:3], "Research"], display=display)
    scene.do("block", "Care", 1).end()
    for _ in range(4):
        assert scene.offered(Kind.BUY) == ["Lab equipment"]
        scene.do("pay_block", "Work", 0)
    assert (scene.offered(Kind.BUY), scene.cv(1)) == (sorted(display), ["Care"])


def test_a_card_gives_one_resource_of_the_players_choice():
    scene = Scene(["Postdoc"], WORK, display=["Paper Q3"])
    assert scene.offered(Kind.BUY) == []  # it shows 3 effort and 1 data, which is the cost
    assert scene.do("play", "Postdoc", DATA).state.turn.pool == [0, 0, 1]
    assert scene.offered(Kind.PUBLISH) == []


def test_a_purchase_spares_the_strongest_cards_unless_they_were_played_first():
    hand, display = [*WORK[:4], "National project"], ["Lab equipment"]
    assert Scene(hand, WORK, display=display).buy(*display).hand() == ["National project"]
    scene = Scene(hand, WORK, display=display).do("play", "National project", MONEY)
    assert scene.buy(*display).hand() == WORK[:4]


def test_a_paper_scores_at_once_and_another_card_is_discarded_at_the_end_of_the_turn():
    display, tops = ["Paper Q4", "Shoulders of giants"], ["Care", "Predoc"]
    scene = Scene([*WORK[:4], "Research"], WORK, display=display, tops=tops)
    scene.buy("Paper Q4").buy("Shoulders of giants")
    assert (scene.scores(), scene.cv(), scene.discards()) == ([1, 0], ["Paper Q4"], [])
    assert scene.state.market.display[:2] == [scene.card("Care"), scene.card("Predoc")]
    assert scene.end().discards() == ["Research", "Shoulders of giants", *WORK[:4]]


def test_a_display_shrinks_when_its_deck_runs_out():
    scene = Scene(WORK, WORK, display=["Predoc", "Care"]).buy("Predoc")
    assert scene.names(scene.state.market.display) == ["Care"]


def test_each_deck_top_takes_a_discard_of_its_own():
    scene = Scene([*WORK, "Work"], WORK, tops=["Backup loss", "Impostor syndrome"])
    for top in ("Backup loss", "Impostor syndrome"):
        assert scene.offered(Kind.BUY_TOP) == []
        scene.do("discard", "Work").do("buy_top", top, BASIC)
    assert scene.hand() == []


@pytest.mark.parametrize(("payment", "left"), [("pooled", ["Backup loss"]), ("per_purchase", [])])
def test_what_a_purchase_overpays(payment, left):
    display = ["Shoulders of giants", "Backup loss"]
    scene = Scene(["National project"], WORK, display=display, payment=payment)
    assert scene.buy("Shoulders of giants").offered(Kind.BUY) == left
    assert scene.end().state.turn.pool == [0, 0, 0]


def test_any_one_card_a_turn_may_be_published_and_gives_all_that_it_shows():
    scene = Scene(WORK, WORK).do("publish", "Work")
    assert (scene.cv(), scene.scores(), scene.offered(Kind.PUBLISH)) == (["Work"], [0, 0], [])
    assert scene.end(2).offered(Kind.PUBLISH) == ["Work"]
    sheet = with_rows(row("Grant", prestige=2, publish_money=3, publish_data=1))
    scene = Scene(["Grant"], WORK, sheet=sheet).do("publish", "Grant")
    assert (scene.scores(), scene.state.turn.pool) == ([2, 0], [3, 0, 1])


def test_the_victim_picks_and_stops_once_the_amount_is_met():
    scene = Scene(["Care"], ["Predoc", "Work", "Research"]).do("attack", "Care", 1)
    assert (scene.state.seat, scene.offered(Kind.GIVE_UP)) == (1, ["Predoc", "Work"])
    assert (scene.do("give_up", "Predoc").state.seat, scene.hand(1)) == (0, ["Research", "Work"])


def test_a_hand_worth_less_than_the_attack_loses_every_card_that_gives_the_resource():
    scene = Scene(["Care"], ["Work", "Research"], WORK).do("attack", "Care", 1)
    assert (scene.state.seat, scene.hand(1), scene.hand(2)) == (0, ["Research"], WORK)


def test_a_block_is_the_turns_publication():
    assert Scene(["Care", "Work"], WORK).do("block", "Care", 1).offered(Kind.PUBLISH) == []
    scene = Scene(["Care", "Work"], WORK).do("publish", "Work")
    assert (scene.offered(Kind.BLOCK), scene.offered(Kind.ATTACK)) == ([], ["Care"])


def test_published_resources_cannot_pay_a_block_and_excess_is_lost():
    scene = Scene(["Care"], [MONTAGUE, "Work"]).do("block", "Care", 1).end()
    assert scene.do("publish", MONTAGUE).offered(Kind.PAY_BLOCK) == []
    scene = Scene(["Care"], [CURIE]).do("block", "Care", 1).end().do("pay_block", CURIE, 0)
    assert (scene.state.players[1].block_count, scene.state.turn.pool) == (0, [0, 0, 0])


def test_each_block_is_paid_on_its_own():
    scene = Scene(["Care"], ["Impostor syndrome"], [CURIE, "Predoc"], display=["Local project"])
    scene.do("block", "Care", 2).end().do("block", "Impostor syndrome", 2).end()
    scene.do("pay_block", "Predoc", 1)
    assert (scene.offered(Kind.BUY), scene.offered(Kind.PAY_BLOCK)) == ([], [CURIE])


def test_a_block_is_paid_in_one_turn_unless_by_instalments():
    short = Scene(["Care"], WORK[:3]).do("block", "Care", 1).end()
    assert short.offered(Kind.PAY_BLOCK) == []
    for block_payment, owed in (("at_once", 4), ("instalments", 3)):
        scene = Scene(["Care"], WORK, block_payment=block_payment).do("block", "Care", 1).end()
        assert scene.do("pay_block", "Work", 0).end(2).state.players[1].blocks[0].owed == owed


def test_a_smear_is_negative_prestige_and_may_or_may_not_be_the_publication():
    free = Scene([SMEAR, "Work"], WORK).do("smear", SMEAR, 1)
    assert (free.scores(), free.cv(1), free.offered(Kind.PUBLISH)) == ([0, -4], [SMEAR], ["Work"])
    own = Scene([SMEAR, "Work"], WORK, smear_timing="own_turn").do("smear", SMEAR, 1)
    assert own.offered(Kind.PUBLISH) == []


def test_after_each_draw_holders_may_smear_in_order_from_the_next_seat():
    scene = Scene(WORK, [SMEAR, "Work"], WORK, [SMEAR], deck=[*WORK, SMEAR]).end()
    assert (scene.state.seat, scene.do("smear", SMEAR, 0).hand(1)) == (1, ["Work"])
    assert [scene.state.seat, scene.act(PASS).state.seat, scene.act(PASS).state.seat] == [3, 0, 1]
    assert scene.offered(Kind.PUBLISH) == ["Work"]
    own = Scene(WORK, WORK, [SMEAR], smear_timing="own_turn").end()
    assert own.state.seat == 1


def test_a_smear_after_the_last_turn_can_change_the_winner_but_not_the_end():
    scene = Scene([CURIE], ["Postdoc"], deck=[*WORK, SMEAR], prestige_goal=5)
    scene.do("publish", CURIE).end().act(PASS).do("publish", "Postdoc").end().act(PASS)
    assert scene.state.outcome == PLAYING
    scene.do("smear", SMEAR, 0)
    assert (scene.state.outcome, scene.scores(), scene.winners()) == (FINISHED, [1, 2], [1])


@pytest.mark.parametrize(("counted", "outcome"), [("at_once", PLAYING), ("at_scoring", FINISHED)])
def test_when_smears_count_against_the_goal(counted, outcome):
    scene = Scene([SMEAR], [CURIE], prestige_goal=5, smears_count=counted)
    scene.do("smear", SMEAR, 1).end().do("publish", CURIE).end()
    assert (scene.state.outcome, scene.scores()) == (outcome, [0, 1])


def test_any_of_the_hand_may_be_kept():
    scene = Scene(["Predoc", "Research"], WORK).do("discard", "Research").act(KEEP_HAND)
    assert (scene.hand(), scene.discards()) == (["Predoc", *WORK[:4]], ["Research"])


def test_an_empty_deck_is_made_anew_from_the_discards_and_then_the_draw_stops_short():
    scene = Scene(["Predoc", "Research"], WORK, deck=["Work"]).end()
    assert (scene.hand(), scene.discards()) == (["Predoc", "Research", "Work"], [])


def test_draw_two_refills_the_hand_to_six_once_after_any_discard_in_ones_own_turn():
    assert len(Scene([SALLY], WORK).end().hand()) == 6
    scene = Scene([SALLY, "International project"], WORK, tops=["Postdoc"], deck=WORK * 3)
    scene.do("discard", SALLY).do("buy_top", "Postdoc", ADVANCED)
    assert (scene.hand(), len(scene.end().hand()), len(scene.end(2).hand())) == ([], 6, 5)


def test_draw_two_at_once_cannot_draw_itself():
    scene = Scene([SALLY], WORK, deck=["Predoc"], draw_two="at_once").do("discard", SALLY)
    assert (scene.hand(), scene.discards()) == (["Predoc"], [])
    scene = Scene([SALLY], WORK, draw_two="at_once").do("discard", SALLY)
    assert (scene.hand(), len(scene.end().hand())) == (WORK[:2], 5)
    assert SALLY in scene.discards()


def test_blind_discard_leaves_a_chosen_opponent_a_card_short_and_may_be_declined():
    scene = Scene([DONNA], WORK, WORK).end().act(blind_discard(2))
    assert (scene.state.seat, scene.hand(1), scene.end().hand(2)) == (1, WORK, WORK[:4])
    assert Scene([DONNA], WORK).end().act(PASS).hand(1) == WORK


def test_a_forced_discard_and_a_publication_fire_no_special():
    scene = Scene([DONNA], [SALLY]).end().act(blind_discard(1))
    assert (scene.discards(1), len(scene.end().hand(1))) == ([SALLY], 5)
    scene = Scene([SALLY], WORK).do("publish", SALLY)
    assert (scene.state.turn.pool, len(scene.end().hand())) == ([4, 0, 0], 5)


@pytest.mark.parametrize(
    ("last_round", "turns", "rounds"), [("equal_turns", 2, 1), ("one_more_each", 3, 2)]
)
def test_how_the_game_is_played_out(last_round, turns, rounds):
    scene = Scene(WORK, [CURIE], WORK, prestige_goal=5, last_round=last_round, max_rounds=1)
    assert scene.end().do("publish", CURIE).end(turns - 1).state.outcome == PLAYING
    assert (scene.end().state.outcome, scene.state.round) == (FINISHED, rounds)


def test_tied_players_share_the_win():
    scene = Scene([CURIE], WORK, [CURIE], prestige_goal=5).do("publish", CURIE).end(2)
    assert scene.do("publish", CURIE).end().winners() == [0, 2]


def test_a_game_that_nobody_finishes_is_capped():
    scene = Scene(WORK, WORK, max_rounds=3)
    assert scene.end(5).state.outcome == PLAYING
    assert (scene.end().state.outcome, scene.state.round, scene.winners()) == (CAPPED, 3, [])


def test_alone_a_rival_takes_the_least_paper_and_nothing_has_a_target():
    display = ["Paper Q3", "Predoc", "Paper Q4"]
    scene = Scene(["Care", SMEAR, DONNA], display=display)
    assert scene.offered(Kind.ATTACK) + scene.offered(Kind.BLOCK) + scene.offered(Kind.SMEAR) == []
    assert scene.end().names(scene.state.market.display) == ["Paper Q3", "Predoc"]
    assert scene.end(2).names(scene.state.market.display) == ["Predoc"]


def test_alone_the_game_is_won_by_reaching_the_goal_in_time():
    lost = Scene(WORK, solo_rounds=2).end(2)
    assert (lost.state.outcome, lost.winners()) == (FINISHED, [])
    won = Scene([CURIE], solo_rounds=1, prestige_goal=5).do("publish", CURIE).end()
    assert (won.state.outcome, won.winners()) == (FINISHED, [0])


def test_cards_played_one_by_one_pool_their_resources():
    scene = Scene(["Predoc", "Work", "Research"], WORK, display=["Paper Q3"])
    scene.do("play", "Predoc", EFFORT).do("play", "Work", MONEY)
    assert scene.offered(Kind.BUY) == []  # the Work was needed for effort
