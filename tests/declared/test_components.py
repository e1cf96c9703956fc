from collections import Counter

import polars as pl
import pytest

import evenhand
from sim.runner.chunk import new_match
from sim.study import load_study, plan_of
from tests.declared.making import guilds, played

CARDS = ["Stall", "Cart", "Workshop", "Inn", "Guildhall", "Folly"]
BARRED = [{"name": "random", "label": "barred", "ban": ["Stall", "inn"]}, "random"]
TWO_BUYS = {  # whoever buys goes again, with no more income
    "        state.income[seat] += rules.cards[card].income\n": (
        "        state.income[seat] += rules.cards[card].income\n        return\n"
    )
}
BY_INDEX = {  # a card is its bare index, and a pass is -1
    "PASS, BUY = 0, 1": "PASS, BUY = -1, 0",
    "eh.action_of(BUY, card)": "card",
    "eh.kind_of(action) == BUY": "action != PASS",
    "eh.part_of(action)": "action",
    'eh.Part("card", "cards")': 'eh.Part("card", "cards", step=1)',
}


def traced(game, games, **settings):
    plan = plan_of(load_study({"game": game, **settings}))
    match = new_match(plan.cells[0], plan.code)
    for number in range(games):
        match.play(plan.cells[0].schedule.fixtures(number, number + 1, 0), 1, traced=True)
        yield from ((number, step) for step in match.steps)


def test_the_counts_are_those_of_the_traced_games(here):
    game, offered, taken, first = guilds(here, TWO_BUYS), Counter(), Counter(), {}
    seen = set()
    for number, step in traced(game, 20, strategies=BARRED):
        for action in step.legal[1:]:
            key = number, step.seat + 1, CARDS[action >> 8]
            offered[key] += (key, step.before.round) not in seen
            seen.add((key, step.before.round))
            if action == step.action:
                taken[key] += 1
                first.setdefault(key, step.before.round)
                seen.remove((key, step.before.round))
    rows = played(game, 20, strategies=BARRED)("offers")
    assert {*rows["sheet"]} == {"cards"} and max(taken.values()) > 1
    assert {*rows.select("game", "seat", "name", "offered", "taken", "first_round").rows()} == {
        (*key, offered[key], taken[key], first.get(key, 0)) for key in offered
    }


def test_a_ban_follows_its_label_from_seat_to_seat(here):
    table = played(guilds(here), 40, strategies=BARRED)
    offers = table("offers").join(table("seats"), on=["game", "seat"])
    barred = offers.filter(strategy="barred")
    assert {*barred["seat"]} == {1, 2} and {*barred["name"]} == {*CARDS} - {"Stall", "Inn"}
    assert {"Stall", "Inn"} <= {*offers.filter(pl.col("taken") > 0, strategy="random")["name"]}


def test_a_ban_holds_past_the_detailed_deals(here):
    line_up = [{"name": "greedy", "ban": CARDS}]
    table = played(guilds(here), 10, strategies=line_up, detail_deals=0)
    assert table("offers").is_empty() and {*table("seats")["score"]} == {0}


def test_a_ban_gives_way_when_nothing_else_is_legal(here):
    must_buy = {
        "    eh.offer(legal, PASS)\n": "",
        "card))\n\n": "card))\n    if not legal.count:\n        eh.offer(legal, PASS)\n\n",
    }
    line_up = [{"name": "random", "ban": ["Stall"]}]
    stall = evenhand.action_of(1, CARDS.index("Stall"))
    lists = [step.legal for _, step in traced(guilds(here, must_buy), 10, strategies=line_up)]
    assert {tuple(legal) for legal in lists if stall in legal} == {(stall,)}


def test_another_numbering_of_the_actions_gives_the_same_rows(here):
    usual = played(guilds(here), 20, strategies=BARRED)
    bare = played(guilds(here, BY_INDEX), 20, strategies=BARRED)
    assert bare("offers").equals(usual("offers"))


def test_compiled_play_gives_the_same_rows(here):
    sides = {"levers=": 'sides=eh.Sides(["odd", "even"], lambda s, r, seat: seat % 2), levers='}
    settings = {"strategies": BARRED, "assign": {"faction": "balanced"}}
    plain = played(guilds(here, sides), 30, **settings)
    compiled = played(guilds(here, sides, compiled=True), 30, **settings)
    for name in ("games", "seats", "sides", "offers"):
        assert compiled(name).equals(plain(name))


def test_a_replay_reads_the_actions(here):
    table = played(
        guilds(here), 2, rules={"rounds": 1, "die": 1}, assign={"faction": ["Smiths", "Weavers"]}
    )
    story = evenhand.replay(table.path, 1).splitlines()
    assert "Seat 1 (greedy): faction Smiths." in story
    assert "Round 1: Seat 1 (greedy) buys Workshop." in story
    assert "Round 1: Seat 2 (greedy) passes." in story


def test_an_illegal_move_is_told_in_words(here):
    (here / "bot.py").write_text("def rash():\n    return 1 + 256 * 4")
    with pytest.raises(evenhand.RunError) as failure:
        played(guilds(here), 2, strategies=["bot.py:rash"], assign={"faction": "Weavers"})
    assert "chose 1025 (buys Guildhall), which is not legal" in str(failure.value)
    assert "The legal actions were 0 (passes)" in str(failure.value)


def test_taking_what_is_banned_is_put_down_to_the_ban(here):
    (here / "bot.py").write_text("def stubborn():\n    return 1")
    with pytest.raises(evenhand.RunError, match=r"buys Stall.*The study bans it from taking Stall"):
        played(guilds(here), 2, strategies=[{"name": "bot.py:stubborn", "ban": "Stall"}])


def test_an_unknown_card_cannot_be_banned(here):
    with pytest.raises(evenhand.InputError, match=r'unknown card "Stal"\. Did you mean "Stall"'):
        played(guilds(here), 2, strategies=[{"name": "greedy", "ban": ["Stal"]}])


def test_a_strategys_own_parameter_keeps_its_name(here):
    (here / "bot.py").write_text("def own(legal, ban=0):\n    return legal[-ban]")
    seats = played(guilds(here), 2, strategies=[{"name": "bot.py:own", "ban": 1}])("seats")
    assert seats["score"].sum() > 0
