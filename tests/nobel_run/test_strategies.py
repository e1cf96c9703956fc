"""The built-in strategies, on sheets worked out by hand and on edited ones."""

import numpy as np
import pytest

from sim.catalog import find_strategy
from sim.engine.compiled_match import compile_strategy
from sim.game import CAPPED, FINISHED
from sim.nobel_run import GAME
from tests.nobel_run.scene import Scene
from tests.nobel_run.seating import (
    BUNDLED,
    match,
    row,
    rows_about,
    sheet_of,
    table,
    with_rows,
)
from tests.tables import fixtures

SENSIBLE = ("rush", "engine", "thinner", "attacker", "all_rounder")
WORK = ["Work"] * 5


def paper_mill(cost, prestige, copies=60):
    """Every hand is five coins."""
    paper = row("Paper", "basic", copies, paper=True, cost_money=cost, prestige=prestige)
    return sheet_of(row("Coin", "start", 28, starting=7, money=1), paper)


@pytest.mark.parametrize(
    ("sheet", "options", "outcome", "rounds", "scores"),
    [
        (paper_mill(5, 3), {}, FINISHED, 7, [21, 21]),
        (paper_mill(2, 3), {}, FINISHED, 4, [24, 24]),  # two papers a turn
        (paper_mill(2, 3), {"hand_size": 6}, FINISHED, 3, [27, 27]),
        (paper_mill(5, 3, copies=13), {}, FINISHED, 7, [21, 18]),
        (paper_mill(5, 3, copies=12), {"max_rounds": 30}, CAPPED, 30, [18, 18]),
        (paper_mill(6, 3), {}, CAPPED, 100, [0, 0]),
        (paper_mill(5, 3), {"seat_2_prestige": 2}, FINISHED, 6, [18, 20]),
        (
            paper_mill(5, 3),
            {"seat_2_prestige": 2, "last_round": "one_more_each"},
            FINISHED,
            7,
            [21, 20],
        ),
    ],
)
def test_papers_only_on_sheets_worked_out_by_hand(sheet, options, outcome, rounds, scores):
    results = match(["papers_only"] * 2, sheet, **options).play(fixtures(20), 1).results
    assert set(results["outcome"]) == {outcome} and set(results["rounds"]) == {rounds}
    assert (results["score"][:, :2] == scores).all()


def test_the_tables_of_a_game_worked_out_by_hand():
    played = match(["papers_only"] * 2, paper_mill(5, 3, copies=13)).play(fixtures(1), 1)
    assert table(played, "cards")[["seat", "bought", "first_round"]].tolist() == [
        (1, 7, 1),
        (2, 6, 1),
    ]
    # Nine turns begin with a full display, and then 4, 3, 2, 1 and 0 are left.
    market = table(played, "market")[["displayed", "turns", "bought", "left"]]
    assert market.tolist() == [(13, 9 * 5 + 10, 13, 0)]
    progress = table(played, "progress")[["round", "seat", "prestige"]].tolist()
    assert progress[:3] + progress[-2:] == [(1, 1, 3), (1, 2, 3), (2, 1, 6), (7, 1, 21), (7, 2, 18)]
    assert table(played, "totals")[["turns", "papers", "other_cards"]].tolist() == [(14, 13, 0)]


def test_the_tables_agree_with_each_other():
    played = match(GAME.line_up).play(fixtures(300), 1)
    cards, market, totals = (table(played, name) for name in ("cards", "market", "totals"))
    bought = totals["papers"].sum() + totals["other_cards"].sum()
    assert cards["bought"].sum() == market["bought"].sum() == bought
    assert (market["displayed"] - market["left"]).sum() == bought - totals["deck_tops"].sum()
    assert cards["published"].sum() == totals["publications"].sum()
    for name in ("attacks", "blocks", "smears"):
        assert cards[name].sum() == totals[name].sum() > 0


def test_papers_only_takes_the_most_prestige_and_the_earliest_on_a_tie():
    twin = row("Twin", paper=True, cost_effort=3, cost_data=1, prestige=2)
    display = ["Paper Q4", "Twin", "Paper Q3", "Predoc"]
    scene = Scene([*WORK, "Research"], WORK, display=display, sheet=with_rows(twin))
    assert scene.turn_of("papers_only") == ["buy Twin", "end_turn"]


def test_papers_only_cannot_reach_the_goal_with_the_bundled_sheet():
    assert set(match(["papers_only"] * 2).play(fixtures(50), 1).results["outcome"]) == {CAPPED}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_under_one_game_in_a_hundred_is_capped_between_sensible_policies(players):
    for line_up in [*([name] * players for name in SENSIBLE), GAME.line_up[:players]]:
        results = match(line_up).play(fixtures(2000, detailed=False), 1).results
        assert (results["outcome"] == CAPPED).mean() < 0.01, line_up


def test_each_table_of_skill_beats_the_one_before():
    weak, middling, strong = (skill["strategies"] for skill in GAME.skills.values())
    for name in middling:
        for worse, better in ((weak[0], name), (name, strong[0])):
            results = match([worse, better]).play(fixtures(500, detailed=False), 1).results
            assert results["won"][:, 1].mean() > 0.55  # from the worse seat


def share_bought(name, sheet, card):
    seated = match([name] * 2, sheet)
    market = rows_about(seated, seated.play(fixtures(300), 1), "market", card)
    return (market["bought"] > 0).mean()


@pytest.mark.parametrize("name", SENSIBLE)
def test_a_bargain_is_bought_and_a_useless_card_is_not(name):
    for merit in ({"effort": 6}, {"prestige": 8}, {"paper": True, "prestige": 5}):
        assert share_bought(name, with_rows(row("New", cost_money=2, **merit)), "New") > 0.85
    assert share_bought(name, with_rows(row("New", cost_money=2)), "New") < 0.1


def test_policies_know_no_card_by_name():
    renamed = sheet_of(*(it | {"name": f"{it['name']} II"} for it in BUNDLED.rows))
    rounds = [
        match(GAME.line_up, sheet).play(fixtures(2000, detailed=False), 1).results["rounds"]
        for sheet in (BUNDLED, renamed)
    ]
    assert np.median(rounds[0]) == np.median(rounds[1])


def test_policies_follow_the_resource_that_prestige_costs():
    display, papers = (
        ["Lab equipment", "Gladys Mae West"],
        [it for it in BUNDLED.rows if it["paper"]],
    )
    free_of_data = sheet_of(*(it | {"cost_data": 0} if it in papers else it for it in BUNDLED.rows))
    choices = [
        Scene(WORK, WORK, display=display, sheet=sheet).choice("all_rounder", thinning=0)
        for sheet in (BUNDLED, free_of_data)
    ]
    assert choices == ["buy Lab equipment", "buy Gladys Mae West"]


def test_the_engine_builds_until_its_horizon_and_the_rush_takes_the_paper():
    scene = Scene([*WORK[:3], "Research"], WORK, display=["Lab equipment", "Paper Q3"])
    assert scene.choice("rush", thinning=0) == "buy Paper Q3"
    scene.state.round = scene.state.market.last_sale = 5
    assert scene.choice("engine", horizon=5, upkeep=0.2) == "buy Lab equipment"
    assert scene.choice("engine", horizon=4, upkeep=0.2) == "buy Paper Q3"


def test_publishing_for_prestige_waits_for_its_round_or_for_the_end():
    scene = Scene(["Donna Strickland"], WORK)
    assert scene.choice("rush") == "publish Donna Strickland"
    assert scene.choice("rush", publish_from=2) == "end_turn"
    scene.state.players[1].prestige = 18
    assert scene.choice("rush", publish_from=2) == "publish Donna Strickland"


def test_a_card_is_published_for_the_resources_that_buy_a_paper():
    hand = ["Raye Jean Montague", "Lab equipment", "Work"]
    scene = Scene(hand, WORK, display=["Paper Q1"])
    assert scene.turn_of("rush") == ["publish Raye Jean Montague", "buy Paper Q1", "end_turn"]


def test_the_thinner_publishes_its_weakest_card():
    assert Scene(["Work", "Senior"], WORK, deck=["Postdoc"] * 6).choice("thinner") == "publish Work"


def test_the_attacker_goes_for_the_leader():
    scene = Scene(["Care", "Chien-Shiung Wu"], WORK, WORK[:2], WORK)
    scene.state.players[2].prestige = 9
    assert scene.turn_of("attacker")[:2] == ["smear Chien-Shiung Wu", "attack Care"]
    assert (scene.scores(), scene.hand(2)) == ([0, 0, 5, 0], [])


def test_a_block_is_paid_or_saved_for():
    scene = Scene(["Care"], ["Senior"]).do("block", "Care", 1).end()
    assert scene.choice("all_rounder") == "pay_block Senior"
    scene = (
        Scene(["Backup loss"], ["Research", "Work"], deck=[]).do("block", "Backup loss", 1).end()
    )
    assert scene.turn_of("all_rounder") == ["discard Work", "keep_hand"]


def test_policies_that_differ_only_in_their_defaults_are_compiled_once():
    def entry(name):
        return compile_strategy(GAME, find_strategy(GAME, name))

    assert entry("rush") is entry("all_rounder") is not entry("random")
