import pytest

import evenhand
from evenhand._commands import workspace
from evenhand._commands.search import adapt as adapting
from evenhand._commands.search import candidates
from sim.runner.coordinator import Machines
from sim.study import load_study

RAID, WATCH = "strategies.by_side.raid", "strategies.by_side.watch"


def adapted(game, folder, changes=None, keep=()):
    study = load_study(game).changed({"games": 2000} | (changes or {}))
    return adapting.adapt(study, folder, Machines(1), keep)


def test_the_sides_find_the_equilibrium_and_leave_assumptions_alone(raid, here):
    found = adapted(raid, here / "found")
    assert found.in_use == {RAID: 8, WATCH: 3} and found.is_settled
    assert not any(key.endswith("shake") for key in found.settings)
    for gain in found.gains.values():  # the best change is a miss of 1, when the hand is steady
        assert gain.low < -0.05 * 0.9 < gain.high < 0


def test_lone_players_find_it_too_for_the_variant_in_hand(raid, here):
    found = adapted(raid, here / "found", {"strategies": ["alone"], "rules.gap": 5, "games": 4000})
    assert found.settings == {"strategies.alone.raid": 5, "strategies.alone.watch": 3}


def test_the_others_adapt_to_a_deviation_that_is_kept(raid, here):
    found = adapted(raid, here / "found", {"rules.chase": True, RAID: 9}, keep=[RAID])
    assert found.in_use == {WATCH: 9} and list(found.gains) == ["the guard"]


def test_replies_that_go_round_in_a_circle_are_reported_with_what_is_left_to_gain(raid, here):
    found = adapted(raid, here / "found", {"rules.chase": True, "games": 1000})
    assert not found.is_settled
    assert any(gain.is_above(0) for gain in found.gains.values())


def test_it_goes_on_after_an_interruption_and_a_finished_one_plays_no_candidate(
    raid, here, monkeypatch
):
    whole, play, folders = adapted(raid, here / "whole", {"games": 1000}), candidates.play, []

    def interrupted_once(plan, folder, machines):
        folders.append(folder)
        if len(folders) == 5:
            raise KeyboardInterrupt
        return play(plan, folder, machines)

    for module in (workspace, candidates):
        monkeypatch.setattr(module, "play", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        adapted(raid, here / "found", {"games": 1000})
    assert len(list((here / "found-trials").iterdir())) == 4
    assert adapted(raid, here / "found", {"games": 1000}) == whole
    assert folders[:5] == folders[5:10]
    folders[5:] = []
    assert adapted(raid, here / "found", {"games": 1000}) == whole
    assert folders[5:] == [here / "found"]


def test_a_line_up_with_no_choices_has_nothing_to_adapt(raid, here):
    assert adapted(raid, here / "found", {"strategies": ["random"]}) is None


def test_a_misspelt_side_is_named(raid, here):
    (here / raid).write_text((here / raid).read_text().replace('side="raider"', 'side="raidr"'))
    with pytest.raises(evenhand.InputError, match=r'unknown side "raidr".*"raider"'):
        adapted(raid, here / "found")


def test_exploit_does_not_search_an_assumption(raid):
    found = evenhand.exploit(raid, games=400, trials=8, jobs=1)
    assert "shake" not in found.settings["strategies"][-1]


def test_an_audits_strong_table_has_adapted_and_says_so(raid, here):
    lenient = {"audit.side": 0.4}  # or it would go on to try remedies
    audit = evenhand.audit(raid, only="sides", games=5000, set=lenient, jobs=1, out=here / "audit")
    cells = evenhand.open_run(audit.path / "plain").estimates()
    raider = cells.filter(metric="win_rate.side.raider").sort("cell").to_dicts()
    # A shake misses by 8 for the raider and 3 for the guard. As written, they miss by 6 and 3.
    for row, miss in zip(raider, (0.1 * 5, 0.1 * 5 + 0.9 * 3), strict=True):
        assert row["low"] - 0.01 < 0.5 - miss / 20 < row["high"] + 0.01
    page = (audit.path / "report.html").read_text()
    assert "adapted to this game" in page and "raid of the strategy &#34;by_side&#34; is 8" in page


def test_an_audit_with_too_few_games_says_that_it_did_not_adapt(raid, here):
    audit = evenhand.audit(raid, only="seats", games=100, jobs=1, out=here / "audit")
    assert "Strong play did not adapt" in (audit.path / "report.html").read_text()
