import pytest

import evenhand
from sim.catalog import find_game, game_names
from tests.docs import tutorial_game
from tests.playthroughs import FOLDER, play_through


def lacked_by(game):
    """Words from each check that is of something that the game does not have."""
    needs = {
        "imagine": game.imagine,
        "(`actions`)": game.actions,
        "(`sides`)": game.sides,
        "(`components`)": game.components,
        "(`assignments`)": any(each.give for each in game.assignments),
        "a sheet's rows": game.sheets,
    }
    return [words for words, needed in needs.items() if not needed]


@pytest.mark.parametrize("game", game_names())
@pytest.mark.parametrize("line_up", [{}, {"strategies": ["random"]}], ids=["default", "random"])
def test_every_game_conforms(game, line_up):
    checks = evenhand.conform(game, games=1, set=line_up)
    unchecked = [check for check, result in checks.items() if result != "passed"]
    lacking = lacked_by(find_game(game))
    assert len(unchecked) == len(lacking)
    assert all(any(words in check for check in unchecked) for words in lacking)


@pytest.mark.parametrize("game", game_names())
def test_the_recorded_playthrough(game):
    recorded = (FOLDER / f"{game}.txt").read_text(encoding="utf-8")
    assert play_through(game) == recorded, "if this change is meant, run `make playthroughs`"


def declaring(code, **fields):
    declared = "".join(f"{name}={value}, " for name, value in fields.items())
    return {"GAME = eh.Game(": f"{code}\nGAME = eh.Game({declared}"}


RESHUFFLE = "def reshuffle(state, rules, seat, rng):\n    eh.seed(state.die, eh.fresh_key(rng))"
FAULTS = {
    "shows what is hidden, in: banked": {
        "view.banked = state.banked[seat]": "view.banked = state.die.position % 99",
        **declaring(RESHUFFLE, reshuffle="reshuffle"),
    },
    "holds part of the state": {"view.banked = ": "view.all = state.banked; view.banked = "},
    "one deal gave two results": {
        "eh.seed(state.die, deal)": "eh.seed(state.die, __import__('random').getrandbits(60))"
    },
    "still going": {"state.outcome = eh.FINISHED": "pass", **declaring("", most_moves=500)},
    "offers an action twice": {
        "eh.offer(legal, ROLL)": "eh.offer(legal, ROLL); eh.offer(legal, ROLL)"
    },
    "too many points": declaring(
        "def check(state, rules):\n    assert state.turn_total < 9, 'too many points'",
        check="check",
    ),
    "view differs": declaring(
        "def imagine(view, rules, rng, state):\n    state.seat = view.seat", imagine="imagine"
    )
    | {"    banked: int\n": "    banked: int\n    seat: int\n"}
    | {"view.banked = ": "view.seat = seat; view.banked = "},
}


@pytest.mark.parametrize("breach", FAULTS)
def test_a_planted_breach_is_found(breach, cli, here):
    source = tutorial_game()
    for old, new in FAULTS[breach].items():
        assert old in source
        source = source.replace(old, new)
    (here / "game.py").write_text(source)
    done = cli("conform", "game.py")
    assert done.returncode == 4
    assert breach in done.stderr
