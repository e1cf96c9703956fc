import json
from collections import Counter

import pytest
from scipy import stats

import evenhand
from sim.study import load_study, plan_of
from sim.study.cell import differences
from tests.declared.making import guilds, played

FACTIONS = ["Bakers", "Coopers", "Dyers", "Masons", "Smiths", "Weavers"]
SHORT = {"rounds": 1}
THREE = [{"name": "greedy", "label": label} for label in "abc"]


def hands(seats):
    return seats.group_by("game", maintain_order=True).agg("faction")["faction"].to_list()


def test_each_seat_is_dealt_another_row_and_all_deals_are_as_likely(here):
    dealt = Counter(map(tuple, hands(played(guilds(here), 900, rules=SHORT)("seats"))))
    assert {*dealt} == {(one, other) for one in FACTIONS for other in FACTIONS if one != other}
    assert stats.chisquare(list(dealt.values())).pvalue > 0.001


def test_the_column_says_what_the_game_was_given(here):
    """With a one-sided die, only those with 4 coins in their first turn can buy a Workshop."""
    seats = played(guilds(here), 60, rules={"rounds": 1, "die": 1})("seats")
    expected = dict.fromkeys(FACTIONS, 1) | {"Smiths": 2, "Weavers": 0}
    assert {*seats.select("faction", "score").rows()} == {*expected.items()}


@pytest.mark.parametrize("assign", ["dealt", "balanced"])
def test_the_order_of_rows_changes_no_deal(here, assign):
    game, settings = guilds(here), {"rules": SHORT, "assign": {"faction": assign}}
    header, *rows = (here / "factions.csv").read_text().splitlines()
    (here / "turned.csv").write_text("\n".join([header, *reversed(rows)]))
    turned = played(game, 40, components={"factions": "turned.csv"}, **settings)
    assert turned("seats").equals(played(game, 40, **settings)("seats"))


def test_a_new_row_disturbs_only_the_deals_that_it_is_in(here):
    game = guilds(here)
    (here / "more.csv").write_text((here / "factions.csv").read_text() + "Tanners,1,2\n")
    before = hands(played(game, 60, rules=SHORT)("seats"))
    after = hands(played(game, 60, rules=SHORT, components={"factions": "more.csv"})("seats"))
    assert before != after
    assert all(old == new or "Tanners" in new for old, new in zip(before, after, strict=True))


@pytest.mark.parametrize(
    ("players", "settings", "games"),
    [
        (2, {}, 6),
        (4, {"strategies": THREE[:2], "seating": "fixed"}, 12),
        (2, {"strategies": THREE}, 36),  # 3 pairs, each both ways round, and 6 factions
        (3, {"strategies": THREE}, 72),
    ],
)
def test_a_balance_is_exact_over_seats_and_strategies(here, players, settings, games):
    settings |= {"players": players, "rules": SHORT, "assign": {"faction": "balanced"}}
    seats = played(guilds(here), games, **settings)("seats")
    places = seats.select("seat", "strategy").n_unique()
    counts = Counter(seats.select("faction", "seat", "strategy").rows())
    assert len(counts) == 6 * places and len({*counts.values()}) == 1
    assert all(len({*hand}) == players for hand in hands(seats))


def test_a_balance_meets_every_match_up(here):
    seats = played(guilds(here), 300, rules=SHORT, assign={"faction": "balanced"})("seats")
    assert len({*map(tuple, hands(seats))}) == 30


def test_a_study_fixes_some_seats(here):
    assign = {"faction": ["any", "smiths"]}
    dealt = hands(played(guilds(here), 60, players=3, rules=SHORT, assign=assign)("seats"))
    assert {hand[1] for hand in dealt} == {"Smiths"}
    assert {hand[0] for hand in dealt} == {hand[2] for hand in dealt} == {*FACTIONS} - {"Smiths"}


def test_a_label_keeps_its_row_in_every_seat(here):
    line_up = [{"name": "greedy", "label": "smith", "faction": "Smiths"}, "greedy"]
    seats = played(guilds(here), 60, rules=SHORT, strategies=line_up)("seats")
    smiths = seats.filter(faction="Smiths")
    assert smiths.equals(seats.filter(strategy="smith")) and {*smiths["seat"]} == {1, 2}


def test_the_table_shares_one(here):
    game = guilds(here, {"give=give_faction": 'give=give_faction, to="table"'})
    table = played(game, 12, rules=SHORT, assign={"faction": "balanced"})
    assert Counter(table("games")["faction"]) == dict.fromkeys(FACTIONS, 2)
    assert hands(table("seats")) == [[name, name] for name in table("games")["faction"]]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"assign": {"fraction": "balanced"}}, 'Did you mean "faction"'),
        ({"assign": {"faction": "Smith"}}, 'unknown faction "Smith". Did you mean "Smiths"'),
        ({"assign": {"faction": True}}, "true is not a name"),
        ({"assign": {"faction": ["Dyers"] * 3}}, "has 3 names, and there are 2 seats"),
        ({"faction": "Smiths"}, 'write "assign.faction"'),
        ({"strategies": [{"name": "greedy", "faction": ["Dyers"]}]}, "not a list"),
        (
            {
                "assign": {"faction": "balanced"},
                "strategies": [{"name": "greedy", "faction": "Dyers"}],
            },
            "Keep one of the two",
        ),
        ({"components": {"factions": "one.csv"}}, "needs 2 different rows"),
    ],
)
def test_a_bad_setting_is_refused(here, settings, message):
    (here / "one.csv").write_text("name,income,head_start\nBakers,1,2\n")
    with pytest.raises(evenhand.InputError, match=message):
        played(guilds(here), 2, **settings)


def test_what_the_game_deals_itself_cannot_be_set_without_give(here):
    game = guilds(here, {"give=give_faction": "of=lambda state, rules, seat: 2 * seat"})
    assert hands(played(game, 1)("seats")) == [["Bakers", "Dyers"]]
    with pytest.raises(evenhand.InputError, match="Add `give`"):
        played(game, 1, assign={"faction": "balanced"})


def test_a_baseline_keeps_the_settings(here):
    line_up = [{"name": "greedy", "label": "barred", "ban": ["Inn"]}, "greedy"]
    study = {"game": guilds(here), "rules": {"rounds": 2}, "strategies": line_up}
    study |= {"assign": {"faction": "balanced"}, "check": {"tolerance": 0.3}}
    evenhand.baseline(study, out="base.json", jobs=1)
    stored = json.loads((here / "base.json").read_text())["cells"][0]
    assert stored["assign"] == {"faction": "balanced"}
    verdict = evenhand.check(study, baseline="base.json", jobs=1)
    assert verdict.status == 0 and verdict.as_json()["games"] == 0  # by the fingerprint alone


def test_a_sweep_varies_the_dealing(here):
    study = load_study({"game": guilds(here), "sweep": {"assign.faction": ["dealt", "balanced"]}})
    cells = plan_of(study).cells
    assert differences(*cells) == ["assign.faction went from dealt to balanced"]
