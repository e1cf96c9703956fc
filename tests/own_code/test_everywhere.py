"""Users' bots in every game, on local workers and on Dask."""

import shlex

import pytest

import evenhand
from evenhand._commands.playing import open_study, play
from sim.runner.coordinator import Machines
from sim.study import plan_of
from tests.clusters import Cluster
from tests.runs import assert_same_rows

BOTS = {
    "nobel_run": """
from evenhand.games.nobel_run import Kind, card_of, kind_of

def worth(face):
    return 100 * face.prestige // (1 + face.cost[0]) + face.gives[1]

{mark}
def bot(view, legal, rules):
    best, most = legal[0], 0
    for action in legal:
        if kind_of(action) == Kind.BUY and worth(rules.cards[card_of(action)]) > most:
            best, most = action, worth(rules.cards[card_of(action)])
    return best
""",
    "spyfall": """
from evenhand.games.spyfall import SUITS, WAIT, Phase

{mark}
def bot(view, legal, rules, rng):
    if view.phase == Phase.PAUSE:
        return WAIT
    if view.phase == Phase.ANSWER and not view.is_spy:
        for topic in legal:
            if rules.fit[topic][view.location] >= SUITS and rules.telling[topic] > 0.2:
                return topic
    return legal[evenhand.below(rng, len(legal))]
""",
    "xalapa": """
from evenhand.games.xalapa import bit, penalty

{mark}
def bot(view, legal):
    if len(legal):
        return legal[0]
    best = 0
    for square in range(64):
        stone = bit(square) & view.puzzle.board.squares
        if penalty(view.puzzle, stone) < penalty(view.puzzle, best):
            best = stone
    return best
""",
}


@pytest.mark.parametrize("game", BOTS)
def test_a_bot_plays_alike_plain_and_compiled(here, game):
    rival = evenhand.describe(game)["line_up"][0]
    study = {"game": game, "players": 3, "strategies": ["bots.py:bot", rival]}
    for out, mark in (("plain", ""), ("compiled", "@evenhand.kernel")):
        (here / "bots.py").write_text("import evenhand" + BOTS[game].format(mark=mark))
        evenhand.run(study, games=6, out=out, jobs=1)
    assert_same_rows("plain", "compiled")
    assert "(bot)" in evenhand.replay("compiled", 0)


MIXED = {"game": "pig", "games": 200, "strategies": ["bots.py:plain", "bots.py:fast"]}


def write_bots(here, limit):
    (here / "limits.py").write_text(f"def limit(view):\n    return {limit}")
    (here / "bots.py").write_text(
        "import evenhand\nfrom limits import limit\n"
        "def plain(view):\n    return int(view.turn_total >= limit(view) + 2)\n"
        "@evenhand.kernel\ndef fast(view):\n    return int(view.turn_total >= limit(view))\n"
    )


@pytest.fixture(params=["workers", "dask"])
def machines(request, tmp_path_factory):
    if request.param == "workers":
        yield Machines(jobs=2, chunk_games=50)
        return
    cluster = Cluster(tmp_path_factory.mktemp("cluster"))
    try:
        cluster.add_worker()
        yield Machines(scheduler=cluster.address)
    finally:
        cluster.close()


def test_workers_play_each_edit_and_report_a_fault_at_its_line(cli, here, machines):
    for limit in ("10", "25"):
        write_bots(here, limit)
        there = play(plan_of(open_study(MIXED)), f"there{limit}", machines)
        assert_same_rows(there.path, evenhand.run(MIXED, jobs=1))

    write_bots(here, "100 // (view.round - 9)  # round 9")
    with pytest.raises(evenhand.RunError, match=r"limits\.py, line 2: return 100 //") as failure:
        play(plan_of(open_study(MIXED)), "faulty", machines)
    replayed = cli(*shlex.split(str(failure.value).splitlines()[-1].partition("evenhand ")[2]))
    assert "ZeroDivisionError" in replayed.stderr and "Round 8" in replayed.stderr


@pytest.mark.slow
@pytest.mark.parametrize("machines", ["dask"], indirect=True)
def test_a_search_finds_the_same_on_dask(here, machines):
    study = {"game": "pig", "games": 2000, "strategies": [{"name": "hold", "at": 10}]}
    there = evenhand.exploit(study, trials=8, out="there", scheduler=machines.scheduler)
    assert str(there) == str(evenhand.exploit(study, trials=8, out="local", jobs=1))
    assert_same_rows("there", "local")
