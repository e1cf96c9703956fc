"""The strong table of a game of one's own, which is solved by hand."""

import json
import shutil
from pathlib import Path

import pytest

import evenhand
from evenhand._commands.audit.auditor import prepare
from evenhand._commands.audit.design import Design
from sim.runner.coordinator import Machines
from tests.audit.examining import every, examined, problems

HERE = Path(__file__).parent
GAMES = 600


@pytest.fixture
def variant(here):
    """Writes the game with some of its parts replaced, and gives its name."""
    shutil.copy(HERE / "last_stone.py", here)

    def write(parts="", more=""):
        opening = "from dataclasses import replace\nimport last_stone as it\n"
        Path("mine.py").write_text(f"{opening}{more}\nMINE = replace(it.GAME, {parts})\n")
        return "mine.py:MINE"

    return write


def audited(game, games=GAMES, **changes):
    return examined(game, games, only="seats", strong=None, **changes)


def test_a_game_with_no_bot_gets_three_levels_of_skill_from_one_command(cli, variant):
    command = ["audit", variant(), "--games", GAMES, "--only", "seats,skill", "--json"]
    found = json.loads(cli(*command).stdout)
    (finding,) = found["findings"]
    assert list(found["tables"]) == list(finding["skills"]) == ["weak", "middling", "strong"]
    assert finding["table"] == "strong play" and every(found)["seat.1.of.2"]["estimate"] > 0.9
    assert any("too briefly to count as strong" in it for it in found["warnings"])
    again = cli(*command)
    assert "is learning" not in again.stderr and json.loads(again.stdout) == found


def test_a_bot_that_is_beaten_becomes_middling(variant):
    found = audited(
        variant("strategies={'greedy': it.greedy}, line_up=['greedy']"), rules={"pile": 7}
    )
    assert [words.split(",")[0] for words in found["tables"].values()] == [
        "random",
        "greedy",
        "learned",
    ]


def test_a_bot_that_is_not_beaten_stays_strong_and_that_is_said(variant):
    found = audited(variant("strategies={'perfect': it.perfect}, line_up=['perfect']"))
    assert found["tables"]["strong"].startswith("perfect")
    assert every(found)["seat.1.of.2"]["estimate"] == 1
    assert any('not shown to beat "perfect"' in it for it in found["warnings"])


def test_the_variant_before_has_players_of_its_own(variant):
    before = {"game": variant(), "rules": {"pile": 4}}
    audit = evenhand.audit(variant(), against=before, only="seats", games=GAMES, jobs=1)
    assert [it["change"] for it in audit.findings] == ["already there"]
    assert len(list(audit.path.glob("against/strong/*.weights"))) == 1


def test_players_who_are_held_play_even_the_variant_that_bundled_weights_fit(variant, here):
    """Or else the control for the luck of training would have the earlier variant's own players."""
    evenhand.train(variant(), "own.weights", games=300, jobs=1)
    game = variant(f"weights=[{str(here / 'own.weights')!r}]")
    auditor = prepare(game, game, "quick", "seats", GAMES, None, {"rules.pile": 7}, "audit")
    auditor.make_tables(Machines(jobs=1), None)
    strong, earlier = auditor.design.strong, auditor.other.design.study
    adapted = auditor.design.cell_at("strong").weights["learned"]
    bundled = Path("own.weights").read_bytes()
    assert Design(earlier, GAMES, strong).cell_at("strong").weights["learned"] == bundled != adapted
    assert Design(earlier, GAMES, strong.held()).cell_at("strong").weights["learned"] == adapted


def test_a_game_that_lists_no_actions_is_audited_with_its_own_bots(variant):
    parts = "legal=lambda *given: None, allows=lambda state, rules, action: action in (1, 2), "
    found = audited(variant(parts + "strategies={'perfect': it.perfect}, line_up=['perfect']"))
    assert problems(found) == [] and found["conditional"][0]["depends_on"] == ["strategies"]


def test_too_few_games_train_nobody_and_reassure_nobody(variant):
    found = examined(variant(), 99, only="endings", strong=None, audit={"stalls": 0.2})
    assert len(found["fine"]) == 2 and found["verdict"].startswith("Only random players played")
    assert any("needs --games 100 or more" in it for it in found["warnings"])


@pytest.mark.slow
def test_the_noise_of_training_seldom_makes_a_fair_game_unfair():
    """Both seats have the same choice, and a learner sees which seat it has."""
    game, changes = str(HERE / "duel.py"), {"audit": {"seat": 0, "hero": 0}}
    found = [
        examined(game, 1000, seed=seed, only="seats,heroes", strong=None, **changes)
        for seed in range(60)
    ]
    alarms = sum(bool(it["findings"]) for it in found)
    print(f"{alarms} of {len(found)} audits with learners found an imbalance")
    assert all(it["tables"].keys() == {"weak", "middling", "strong"} for it in found)
    assert alarms <= 0.05 * len(found)
