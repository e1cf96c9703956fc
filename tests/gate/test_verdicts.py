"""Each verdict and its reason, on a game whose truth is known."""

import re
import shlex

import pytest

import evenhand
from tests.gate.coin import edit, write_coin
from tests.runs import snapshot

OTHER_DICE = "coin.py", "eh.seed(stream, deal)", "eh.seed(stream, eh.derive(deal, 1))"


def states(found, kind="tolerance"):
    return {it["metric"]: it["state"] for it in found["conditions"] if it["kind"] == kind}


def test_nothing_changed_passes_by_the_fingerprint_and_writes_nothing(record, checked, here):
    record()
    before = snapshot(here)
    found = checked()
    assert (found["verdict"], found["games"], snapshot(here)) == ("pass", 0, before)
    assert found["fingerprint_games"] > 6.9 / 0.1
    seats = ["win_share.seat.1", "win_share.seat.2"]
    assert {*states(found)} == {*seats, "win_share.strategy.waits", "capped_share", "length.mean"}


def test_too_short_a_fingerprint_is_no_shortcut(record, checked):
    assert "too few games" in record("--games", 60).stdout  # 6.9 / 60 is above the tolerance
    found = checked()
    assert (found["status"], found["settled_by"]) == (3, ["a larger baseline"])


def test_another_seed_gets_a_full_check(record, checked):
    record()
    found = checked("--seed", 2)
    assert found["verdict"] == "pass" and found["games"] > 0


def test_drift_stops_early_and_its_command_accepts_it(record, check, checked, cli, here):
    record()
    stored, change = (here / "base.json").read_bytes(), ("--set", "rules.chance=90")
    found = checked(*change)
    first = found["conditions"][0]
    assert (found["status"], found["games"]) == (1, 2 * 500)
    assert first["metric"].startswith("win_share.seat")
    assert first["low"] < (0.4 if first["metric"][-1] == "1" else -0.4) < first["high"]
    assert (here / "base.json").read_bytes() == stored
    assert cli(*shlex.split(found["accept"])[1:], "--jobs", 1).returncode == 0
    assert check(*change).returncode == 0


def test_what_moved_is_listed_largest_first(record, checked):
    record(more='[[sweep.cases]]\nname = "a"\n[[sweep.cases]]\nname = "b"\nrules.chance = 30')
    edit("coin.py", "state.roll < rules.chance", "state.roll < 95")
    rows = [it for it in checked()["conditions"] if it["state"] == "outside"]
    assert [it["cell"] for it in rows] == [1, 1, 0, 0]


def test_a_change_at_the_tolerance_is_undecided_and_can_be_a_warning(record, check, checked):
    record()
    change = "--set", "rules.chance=60"
    found = checked(*change)
    assert (found["status"], found["settled_by"]) == (3, ["nothing"])
    warned = check(*change, "--set", "check.undecided=warn")
    assert warned.returncode == 0 and warned.stdout.startswith("Undecided")


def test_the_games_that_it_asks_for_settle_it(record, check):
    record()
    edit(*OTHER_DICE)
    done = check("--games", 100)
    assert done.returncode == 3 and "More games" in done.stdout
    assert check("--games", re.search(r"--games\s(\d+)", done.stdout)[1]).returncode == 0


def test_the_baseline_that_it_asks_for_settles_it(record, check):
    record("--games", 150)
    edit(*OTHER_DICE)
    done = check()
    assert done.returncode == 3 and "A larger baseline" in done.stdout
    record("--games", re.search(r"--games\s(\d+)", done.stdout)[1])
    edit(*OTHER_DICE)
    assert check().returncode == 0


@pytest.mark.parametrize(
    ("bound", "status"), [("max = 0.3", 1), ("min = 0.7", 1), ("max = 0.7", 0), ("max = 0.5", 3)]
)
def test_bounds_are_checked_although_nothing_changed(record, checked, bound, status):
    recorded = record(more=f'[check.metrics."win_share.seat.1"]\n{bound}')
    assert checked()["status"] == status
    assert status == 3 or ("unlikely to pass" in recorded.stdout) == bool(status)


def test_a_bound_needs_no_stored_figure(record, checked):
    record()
    found = checked("--set", "check.metrics.score.mean.min=2")
    assert (found["status"], states(found, "min")) == (1, {"score.mean": "outside"})


def test_one_metric_can_have_its_own_tolerance(record, check):
    record()
    wide = "--set", "check.metrics.win_share.seat.*.tolerance=0.5"
    assert check("--set", "rules.chance=80", *wide).returncode == 0


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("strategies.waits.label=new", "win_share.strategy.waits is in the baseline, but is not"),
        ("check.metrics.tie_share.tolerance=0.1", "tie_share is watched now, but is not in"),
        ("sweep.rules.chance=[50]", "the cell with rules.chance = 50 is not in the baseline"),
        ("sweep.rules.chance=[50]", "the cell with nothing swept is not in the study"),
    ],
)
def test_what_is_on_one_side_only_fails(record, check, change, words):
    record()
    done = check("--set", change)
    assert done.returncode == 1 and words in done.stdout


def test_an_undefined_win_share_never_passes(record, check):
    assert "undefined" in record(more="rules.stalls = true").stdout
    done = check()
    assert done.returncode == 3 and "Nothing will settle" in done.stdout


def test_a_harmless_setting_passes_on_paired_deals(record, checked):
    record()
    found = checked("--set", "cards.Dr. Pear.cost=5")
    assert found["cells"][0]["settings"] == ["cards: Dr. Pear's cost went from 2 to 5"]
    assert found["verdict"] == "pass" and found["games"] > 0
    assert {it["estimate"] for it in found["conditions"]} == {0}


def test_sorted_rows_are_a_changed_setting(record, checked):
    record()
    edit("cards.csv", "Apple,1\nDr. Pear,2", "Dr. Pear,2\nApple,1")
    assert "order" in checked()["cells"][0]["settings"][0]


def test_stored_games_are_not_reused_after_a_change_outside_the_source(record, check, monkeypatch):
    record()
    edit("coin.py", "< rules.chance", '< int(__import__("os").environ["CHANCE"])')
    for chance, status in (("51", 0), ("90", 1)):
        monkeypatch.setenv("CHANCE", chance)
        assert check().returncode == status


def test_a_dry_run_writes_nothing(record, check, cli, here):
    record()
    before = snapshot(here)
    for done in check("--dry-run"), cli("baseline", "study.toml", "--out", "x.json", "--dry-run"):
        assert done.returncode == 0 and "Nothing was written" in done.stdout
    assert snapshot(here) == before


def test_from_python(here):
    write_coin()
    with pytest.warns(UserWarning, match="too few games"):
        path = evenhand.baseline("study.toml", "new/base.json", games=300, jobs=1)
    assert evenhand.check("study.toml", path, jobs=1)
    found = evenhand.check("study.toml", path, set={"rules.chance": 0}, jobs=1)
    assert not found and (found.verdict, found.status) == ("drift", 1)


def test_a_row_that_a_trained_player_cannot_know_leaves_it_undecided(record, check, checked, here):
    write_coin()
    evenhand.train("study.toml", "coin.weights", games=20, jobs=1)
    record(more='strategies = [{ name = "learned", weights = "coin.weights" }]')
    edit("cards.csv", "Apple,1", "Apple,3")
    assert checked()["verdict"] == "pass"
    edit("cards.csv", "Apple,3", "Apple,3\nQuince,3")
    done = check("--junit", "check.xml")
    assert done.returncode == 3 and "trained without cards.Quince" in done.stdout
    assert 'errors="1"' in (here / "check.xml").read_text(encoding="utf-8")
    found = checked("--set", "check.undecided=warn")
    assert (found["status"], found["settled_by"], found["games"]) == (0, ["new weights"], 0)
    assert check("--dry-run").returncode == 0
