"""Our own baselines, and what the gate makes of changes to real engines."""

from pathlib import Path

import pytest

import evenhand
import sim.pig

BASELINES = Path(__file__).parent / "baselines"
NOBEL_RUN = BASELINES / "nobel_run.json"
PIG = Path(sim.pig.__file__).read_text(encoding="utf-8")
pytestmark = pytest.mark.usefixtures("here")


@pytest.mark.parametrize("game", ["nobel_run", "spyfall", "xalapa"])
def test_our_games_play_as_their_baselines_say(game):
    # With a budget of one deal, only the fingerprint can pass.
    found = evenhand.check(BASELINES / f"{game}.toml", BASELINES / f"{game}.json", games=1, jobs=1)
    assert found.verdict == "pass", (
        f"{found}\n\nIf play was meant to change, see how far with `evenhand check`, "
        "and then run `make baselines`."
    )


def moved(found):
    return [it["metric"] for it in found.as_json()["conditions"] if it["state"] == "outside"]


def reason(found):
    (cell,) = found.as_json()["cells"]
    return cell["settings"], cell["code_changed"]


def test_a_changed_card_is_named(here):
    evenhand.init("nobel_run", "mine")
    (sheet,) = (here / "mine").glob("cards.csv")
    row = b"Postdoc,advanced,4,,,"
    assert row + b"6" in sheet.read_bytes()
    sheet.write_bytes(sheet.read_bytes().replace(row + b"6", row + b"4"))
    study = {"game": "nobel_run", "components": {"cards": str(sheet)}}
    found = evenhand.check(study, NOBEL_RUN, jobs=1)
    assert found.status == 1
    assert reason(found) == (["cards: Postdoc's cost_money went from 6 to 4"], False)


def check_edited_pig(here, old, new, **flags):
    """A copy of the compiled engine with one edit, against a baseline of the original."""
    assert PIG.count(old) == 1
    (here / "edited.py").write_text(PIG.replace(old, new), encoding="utf-8")
    limits = {"check.tolerance": 0.03}
    evenhand.baseline("pig", "pig.json", set=limits, jobs=1)
    return evenhand.check("edited.py", "pig.json", set=limits | flags, jobs=1)


def test_a_refactoring_that_keeps_every_game_passes_by_the_fingerprint(here):
    found = check_edited_pig(here, "if state.last_roll == 1:", "if state.last_roll < 2:")
    assert (found.verdict, found.as_json()["games"]) == ("pass", 0)


def test_a_refactoring_that_rolls_other_dice_passes_the_full_check(here):
    found = check_edited_pig(here, "derive(deal, seat)", "derive(deal, 7, seat)")
    assert (found.verdict, reason(found)) == ("pass", ([], True))
    assert found.as_json()["games"] > 0


NEVER_A_SIX = (
    "below(state.dice[state.seat], rules.sides",
    "below(state.dice[state.seat], rules.sides - 1",
)


def test_a_rule_bug_is_blamed_on_the_code(here):
    found = check_edited_pig(here, *NEVER_A_SIX)
    assert (found.status, reason(found)) == (1, ([], True))
    assert moved(found)[0] == "length.mean"


def test_a_bug_and_a_changed_setting_each_get_their_part(here):
    found = check_edited_pig(here, *NEVER_A_SIX, **{"rules.goal": 90})
    assert reason(found) == (["rules.goal went from 100 to 90"], True)
    length = found.as_json()["conditions"][0]
    settings, code = length["parts"]["settings"], length["parts"]["code"]
    assert settings["high"] < 0 < code["low"]  # a nearer goal is quicker, and a worse die slower
    assert settings["estimate"] + code["estimate"] == pytest.approx(length["estimate"])


NOBEL_RUN_WITH = """
import dataclasses
from evenhand import derive, kernel
from sim import nobel_run
from sim.nobel_run.turns import start as usual_start
from sim.nobel_run.players import draw

@kernel
def start(state, rules, deal):
    {}

GAME = dataclasses.replace(nobel_run.GAME, start=start)
"""


@pytest.mark.slow
def test_nobel_run_with_other_shuffles_passes(here):
    (here / "game.py").write_text(
        NOBEL_RUN_WITH.format("usual_start(state, rules, derive(deal, 1))")
    )
    found = evenhand.check("game.py", NOBEL_RUN, jobs=1)
    print(found)
    assert (found.verdict, reason(found)) == ("pass", ([], True))


@pytest.mark.slow
def test_nobel_run_in_which_the_first_seat_draws_twice_fails(here):
    bug = "usual_start(state, rules, deal); draw(state, rules, 0, rules.hand_size)"
    (here / "game.py").write_text(NOBEL_RUN_WITH.format(bug))
    found = evenhand.check("game.py", NOBEL_RUN, jobs=1)
    print(found)
    assert (found.status, reason(found)) == (1, ([], True))
    assert moved(found)[0] == "win_share.seat.1"
