import json
from pathlib import Path

import pytest

import evenhand
from tests.runs import snapshot


def study(tolerance=0.075, edge=6, **vary):
    """Ahead by 2, seat 1 wins 59.5%, and ahead by 1, 54.875%."""
    vary = {f"rules.{name}": values for name, values in vary.items()}
    tune = {"vary": vary, "metrics": {"win_share.seat.*": {"tolerance": tolerance}}}
    return {"game": "dice_off.py", "games": 5000, "rules": {"edge": edge}, "tune": tune}


def test_the_smallest_change_is_found_and_confirmed(dice_off):
    found = evenhand.tune(study(bonus="0..10"), jobs=1)
    assert (found.is_confirmed, found.settings) == (True, {"rules.bonus": 5})
    assert "The smallest change that meets the targets, confirmed" in str(found)
    assert "--set rules.bonus=5" in str(found)
    before, after = found.run.estimates().filter(metric="win_share.seat.1").iter_rows(named=True)
    assert before["low"] < 0.755 < before["high"] and after["low"] < 0.54875 < after["high"]


def test_among_too_many_to_try_it_takes_the_lever_that_moves_least(dice_off):
    """A boost of 3 is 3/16 of its range. A boost of 2 with a bonus of 1 is 0.225."""
    wide = study(bonus="0..10", boost="0..16", paint=["blue", "green"])
    found = evenhand.tune(wide, trials=40, jobs=1)
    assert (found.is_confirmed, found.settings) == (True, {"rules.boost": 3})
    assert "The smallest change found" in str(found)
    assert found.as_json()["candidates"] < found.as_json()["combinations"] == 11 * 17 * 3


def test_it_says_when_there_is_none(dice_off):
    found = evenhand.tune(study(bonus="0..3"), jobs=1)
    assert not found.is_confirmed
    assert "No change within these ranges meets the targets." in str(found)
    assert found.settings == {"rules.bonus": 3}
    assert "--set" not in str(found)


def test_it_does_not_claim_there_is_none_when_it_tried_only_some(dice_off):
    found = evenhand.tune(study(edge=20, bonus="0..3", boost="0..3"), trials=4, games=600, jobs=1)
    assert "was found" in str(found) and "More --trials" in str(found)


def test_too_few_games_confirm_nothing(dice_off):
    found = evenhand.tune(study(0.01, bonus=[6]), games=500, jobs=1)
    assert not found.is_confirmed and found.as_json()["verdict"] == "undecided"
    assert "more --games" in str(found)


def test_a_study_that_meets_its_targets_is_left_alone(dice_off):
    found = evenhand.tune(study(edge=0, bonus="0..2"), games=1000, jobs=1)
    assert (found.is_confirmed, found.settings) == (True, {})
    assert "No change is needed" in str(found)


def test_a_combination_that_the_game_refuses_is_passed_over(dice_off):
    found = evenhand.tune(study(0.2, bonus="0..2", boost="0..2"), games=400, jobs=1)
    assert "Tried 8 of 9 combinations" in str(found)


def test_the_command(cli, here, dice_off):
    target = ["--set", "tune.metrics.score.mean.min=15", "--vary", "rules.bonus=0..8:4"]
    command = ["tune", dice_off, *target, "--games", 600, "--jobs", 1]
    assert "Nothing was written" in cli(*command, "--dry-run").stdout
    assert not (here / "runs").exists()
    found = json.loads(cli(*command, "--json").stdout)
    assert found["settings"] == {"rules.bonus": 4}  # the mean score is 13.5, and half the bonus
    assert [(it["min"], it["max"], it["is"]) for it in found["targets"]] == [(15, None, "met")]
    assert list(Path("runs").iterdir()) == [Path(found["folder"])]
    assert cli("report", found["folder"]).returncode == 0

    before = snapshot(here)
    refused = cli(*command, "--seed", 2, "--out", found["folder"])
    assert refused.returncode == 2 and "holds another run" in refused.stderr
    assert snapshot(here) == before


TARGET = '[tune.metrics."length.mean"]\nmax = 9\n'
RANGE = '[tune.vary]\n"rules.goal" = "50..60"\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RANGE, "has no targets"),
        (TARGET, "does not say what may change"),
        ("[tune]\ntrails = 3\n" + RANGE + TARGET, 'Did you mean "trials"?'),
        ("[tune]\ntrials = 0\n" + RANGE + TARGET, "from 1 to 10,000"),
        ("[tune]\nvary = 3\n" + TARGET, "must be a table"),
        (RANGE.replace("goal", "gaol") + TARGET, 'Did you mean "goal"?'),
        (RANGE.replace('"50..60"', "[50, 5000, 60]") + TARGET, "out of range"),
        (RANGE.replace('"50..60"', "5") + TARGET, "give a list of values"),
        (RANGE.replace("rules.goal", "seed") + TARGET, "cannot vary"),
        (RANGE + TARGET.replace("length", "lenght"), 'Did you mean "length.mean"?'),
        (RANGE + TARGET.replace("max", "tolerance"), "has no fair value"),
        (RANGE + TARGET.replace("max = 9", ""), "needs a tolerance, a min or a max"),
        (RANGE + TARGET + "[sweep]\nplayers = [2, 3]", "has a [sweep]"),
    ],
)
def test_bad_input(cli, here, text, message):
    (here / "study.toml").write_text(f'game = "pig"\n{text}')
    done = cli("tune", "study.toml")
    assert done.returncode == 2
    assert message in done.stderr and "study.toml" in done.stderr
    assert not (here / "runs").exists()
