"""Effects from the column `plays_as`: what each does, and how the bots use them."""

import re

import pytest

from evenhand import InputError
from sim.engine.records import clone
from sim.game import FINISHED, Step
from sim.nobel_run import GAME, actions
from sim.nobel_run.actions import PASS, Kind
from sim.nobel_run.cards import DATA, EFFORT, MONEY
from sim.nobel_run.phrases import LEGEND, read_phrases
from sim.nobel_run.state import IN_DISCARDS, IN_HAND
from tests.nobel_run.scene import Scene
from tests.nobel_run.seating import match, row, rows_about, with_rows
from tests.tables import fixtures

PRIZE = row("Prize", paper=True, cost_money=3, cost_effort=1, prestige=2)
COIN = row("Coin", money=1)
EXPANSION = """name,deck,copies,paper,cost_money,money,plays_as
Library,basic,4,,2,1,when played: draw 2
Shredder,basic,3,,2,,"when played: remove 2 cards, draw 1"
Sponsor,basic,3,,2,1,"when played: papers cost 1 less effort, each Library costs 2 less money"
Team,basic,3,,3,,when played: gain 1 effort for each money card you played
Referee,basic,3,,3,1,"each other player loses 2 money; when published: each other player discards 1"
Open data,basic,3,,1,,"each other player gains 1 data, each other player draws 1, gain 3 data"
Fellowship,basic,3,,2,1,gain 2 money or 2 effort; when bought: draw 1 or gain 1 prestige
Memoir,basic,3,yes,3,,at the end: gain 1 prestige for each 2 papers you published
"""


def scene_with(says, *hands, also=(), **settings):
    """The card "It" says this, and gives no resource."""
    sheet = with_rows(row("It", plays_as=says), PRIZE, COIN, *also)
    return Scene(*hands, sheet=sheet, **settings)


def test_a_card_draws_when_played_and_stays_out_of_the_deck_so_it_cannot_loop():
    scene = scene_with("when played: draw 9", ["It", "It"], [], deck=["It", "Coin"])
    assert scene.do("use", "It").hand() == ["Coin", "It", "It"]
    assert scene.do("use", "It").do("use", "It").hand() == ["Coin"]


def test_a_card_that_a_purchase_plays_has_its_effect_afterwards():
    patron = row("Patron", money=3, plays_as="gain 2 effort, draw 1")
    scene = scene_with("", ["Patron", "Work"], [], also=[patron], display=["Prize"], deck=["Coin"])
    scene.buy("Prize")
    assert (scene.state.turn.pool, scene.hand(), scene.scores()) == ([0, 2, 0], ["Coin"], [2, 0])


def test_cards_are_removed_from_the_hand_or_the_discards_or_not_at_all():
    scene = scene_with("remove 3 cards", ["It", "Coin", "Research", "Work"], [], deck=[])
    scene.do("discard", "Coin").do("use", "It")
    assert scene.offered(Kind.REMOVE) == ["Coin", "Research", "Work"]
    scene.do("remove", "Coin", IN_DISCARDS).do("remove", "Work", IN_HAND).act(PASS)
    assert scene.end().hand() == ["It", "Research"]
    assert scene.state.players[0].card_count == 2


@pytest.mark.parametrize("kind", ["papers cost", "each Prize costs", "basic cards cost"])
def test_discounts_add_up_stop_at_the_cost_and_last_for_the_turn(kind):
    scene = scene_with(f"{kind} 2 less money", ["It", "It", "Work"], [], display=["Prize"] * 2)
    assert scene.do("use", "It").offered(Kind.BUY) == []
    scene.do("use", "It").buy("Prize")
    assert (scene.state.turn.pool, scene.hand()) == ([0, 0, 0], [])
    scene.end(2).buy("Prize")
    assert scene.hand() == ["Work"]


def test_a_discount_is_for_its_own_kind_alone():
    scene = scene_with("advanced cards cost 3 less money", ["It", "Work"], [], display=["Prize"])
    assert scene.do("use", "It").offered(Kind.BUY) == []


def test_cards_that_were_played_are_counted_but_not_those_bought():
    free = row("Free", money=1)
    says = "gain 2 data for each money card you played"
    scene = scene_with(says, ["It", "Coin", "Work", "Coin"], [], also=[free], display=["Free"])
    scene.buy("Free").do("play", "Coin", MONEY).do("play", "Work", EFFORT).do("use", "It")
    assert scene.state.turn.pool[DATA] == 4


def test_what_others_put_on_a_cv_is_not_counted_as_published():
    slur = row("Slur", smear=1)
    says = "when published: gain 1 prestige for each card you published"
    scene = scene_with(says, ["Slur"], ["It"], also=[slur])
    scene.do("smear", "Slur", 1).end().do("publish", "It")
    assert scene.scores() == [0, -1 + 1]


@pytest.mark.parametrize(
    ("says", "prestige", "hand", "money"),
    [
        ("loses 2 prestige", -2, ["Coin", "Coin", "Rich"], 0),
        ("gains 1 prestige", 1, ["Coin", "Coin", "Rich"], 0),
        ("draws a card", 0, ["Coin", "Coin", "Rich", "Work"], 0),
        ("gains 2 money", 0, ["Coin", "Coin", "Rich"], 2),
        ("loses 2 money", 0, ["Rich"], 0),
        ("gains 2 money, each other player loses 3 money", 0, ["Coin", "Rich"], 0),
        ("discards 5 cards", 0, [], 0),
    ],
)
def test_every_other_player_gains_or_loses(says, prestige, hand, money):
    others = [["Coin", "Coin", "Rich"]] * 2
    scene = scene_with(f"each other player {says}", ["It"], *others, also=[row("Rich", money=5)])
    scene.do("use", "It")
    assert (scene.scores(), scene.state.turn.pool) == ([0, prestige, prestige], [0, 0, 0])
    for seat in (1, 2):
        assert (scene.end().hand(seat), scene.state.turn.pool) == (hand, [money, 0, 0])


@pytest.mark.parametrize(("option", "pool"), [(1, [2, 1, 0]), (2, [0, 1, 3])])
def test_a_choice_must_be_made(option, pool):
    scene = scene_with("gain 1 effort, gain 2 money or 3 data", ["It"], []).do("use", "It")
    assert len(scene.legal()) == 2
    assert scene.do("choose", "It", option).state.turn.pool == pool
    assert actions.END_TURN in scene.legal()


def test_prestige_at_the_end_can_win_the_game_but_does_not_end_it():
    says = "at the end: gain 2 prestige for each 3 Work"
    hands = ["Coin"] * 3 + ["Work"], ["It", "It"]
    scene = scene_with(says, *hands, display=["Prize"], prestige_goal=2).end()
    assert scene.do("publish", "It").end().scores() == [0, 0]
    scene.buy("Prize").end(2)
    assert (scene.state.outcome, scene.scores(), scene.winners()) == (FINISHED, [2, 12], [1])


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"plays_as": "when played: drwa 2"}, 'The nearest is "draw 2"'),
        ({"plays_as": "gain 2 gold"}, '"gain 2 gold" is not an effect'),
        ({"plays_as": "gain 1 data for each Postdock you own"}, '"Postdoc you own"'),
        ({"plays_as": "at the end: draw 1"}, "only prestige counts at the end"),
        ({"plays_as": "each other player removes 1 card"}, "only the card's own player"),
        ({"plays_as": "draw 1", "paper": True}, "a paper is never played"),
    ],
)
def test_a_phrase_that_cannot_be_played_names_its_cell(values, said):
    with pytest.raises(InputError, match=rf"\(It\), column plays_as: .*{re.escape(said)}"):
        Scene([], sheet=with_rows(row("It", **values)))


def test_the_legends_examples_can_be_read():
    examples = re.findall(r'"((?:when \w+|at the end): .+?)"', LEGEND.replace("RESOURCE", "data"))
    assert len(examples) == 5
    assert all(read_phrases(example, [""], "").count for example in examples)


@pytest.mark.parametrize("strategy", ["all_rounder", "random", "priority"])
def test_a_bot_plays_for_effects_first_and_takes_the_option_that_buys_more(strategy):
    says = "gain 4 data or 3 money"
    scene = scene_with(says, ["It", "Work"], [], display=["Prize"], deck=["Work"] * 3)
    scene.state.turn.has_published = True
    assert scene.turn_of(strategy)[:3] == ["use It", "choose It", "buy Prize"]


def test_a_bot_plays_what_a_card_counts_first_and_leaves_a_harmful_card_alone():
    curse = row("Curse", plays_as="lose 1 prestige")
    says = "gain 1 effort for each Coin you played"
    scene = scene_with(says, ["It", "Coin", "Curse"], [], also=[curse], deck=[])
    assert scene.turn_of("all_rounder")[:3] == ["play Coin", "use It", "end_turn"]


def test_a_bot_removes_a_weak_card_and_keeps_a_strong_one():
    rich = row("Rich", money=5)
    scene = scene_with("remove 2 cards", ["It", "Coin", "Rich"], [], also=[rich])
    scene.state.turn.has_published = True
    assert scene.turn_of("all_rounder")[:3] == ["use It", "remove Coin", "pass"]


def test_a_bot_buys_a_card_for_a_good_effect_and_not_for_a_bad_one():
    cards = [
        row(name, copies=6, cost_money=1, plays_as=says)
        for name, says in (("Boon", "draw 3"), ("Bane", "each other player draws 3"))
    ]
    seated = match(["all_rounder"] * 2, with_rows(*cards))
    played = seated.play(fixtures(200), 1)
    boon, bane = (
        rows_about(seated, played, "cards", it)["bought"].sum() for it in ("Boon", "Bane")
    )
    assert boon > 200 and bane < boon / 4


def test_a_replay_tells_what_an_effect_did():
    says = "draw 1, gain 2 data, each other player loses 1 prestige"
    scene = scene_with(says, ["It"], [])
    before, action, view = clone(scene.state), actions.use(scene.card("It")), GAME.view()
    step = Step(before, 0, view, [], action, None, scene.act(action).state)
    assert [line.strip() for line in GAME.narrate([step], scene.rules, ["Ann", "Bo"])] == [
        "Plays It.",
        f'It says "{says}": Ann draws Work and gains 2 data; Bo loses 1 prestige.',
    ]


def test_the_bots_play_an_expansion_of_effects_by_the_rules(cli, here):
    (here / "more.csv").write_text(EXPANSION)
    sheets = ["--set", 'components.cards=["bundled", "more.csv"]']
    bots = ["--set", "strategies=random,priority,rush,all_rounder"]
    done = cli("conform", "nobel_run", "--games", 1, *sheets)
    assert done.returncode == 0, done.stdout + done.stderr
    done = cli("run", "nobel_run", "--games", 2000, "--jobs", 1, "--out", "run", *sheets, *bots)
    assert done.returncode == 0, done.stderr
    assert " says " in cli("replay", "run", 0).stdout
