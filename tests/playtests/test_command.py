import json
from pathlib import Path

import polars as pl
import pytest

import evenhand as eh
from tests.playtests.logs import games_of

PIG = {"game": "pig", "players": 2}
FEW = 90  # too few to train a learner, so the tables are Pig's own bots


def test_a_dozen_games_from_init_to_the_report(cli, here):
    cli("init", "pig")
    assert "has no games yet" in cli("playtests", "study.toml", "playtests.csv").stderr
    games = games_of(PIG | {"strategies": ["random"]}, 12, 3, "source")
    with Path("playtests.csv").open("a", encoding="utf-8") as log:
        for game, seat, score, won, rounds in games.iter_rows():
            log.write(f"1 May,{game},Zelda{seat},{seat},{score},{'x' * won},{rounds},Zelda won\n")
    done = cli("playtests", "study.toml", "playtests.csv", "--games", FEW, "--jobs", 1, "--json")
    found = json.loads(done.stdout)
    assert (found["games"], found["skipped"], found["surprises"]) == (12, [], [])
    assert found["closest_table"] == "weak"
    stored = [it.read_bytes() for it in Path(found["folder"]).rglob("*") if it.is_file()]
    assert not any(b"Zelda" in it for it in [*stored, done.stdout.encode()])
    again = eh.playtests("study.toml", Path(found["folder"], "games.csv"), games=FEW, jobs=1)
    assert again.as_json()["measures"] == found["measures"]
    assert "<svg" in again._repr_html_()


def test_winners_alone_cannot_tell_skill_but_show_a_seat(here):
    log = pl.DataFrame({"players": 2, "winner": [2] * 38 + [1] * 2})
    found = eh.playtests(PIG, log, games=FEW, jobs=1)
    assert found.closest_table is None
    assert [it["key"] for it in found.surprises] == ["seat.2", "seat.1"]


def test_an_audit_leads_with_the_table_of_the_log(here):
    log = games_of(PIG | {"strategies": ["random"]}, 20, 3, "source")

    def leader(log):
        audit = eh.audit(PIG | {"playtests": {"log": log}}, games=FEW, only="length", jobs=1)
        return json.loads((audit.path / "audit.json").read_text())["main_skill"]

    assert leader(log) == "weak"
    assert leader(log.clear()) != "weak"


@pytest.mark.parametrize(
    ("winners", "verdict"),
    [([1] * 38 + [2] * 2, "supported"), ([1, 2] * 40, "contradicted"), ([1, 1, 2], "too short")],
)
def test_a_finding_is_put_to_the_test(here, winners, verdict):
    """To 2 points, the first player wins on five rolls in six, and so 6 games in 7."""
    Path("sprint.py").write_text(
        "from dataclasses import replace\nfrom sim.pig import GAME as PIG\n"
        "GAME = replace(PIG, name='sprint', skills={}, strong_play='adapted')\n"
    )
    study = {"game": "sprint.py:GAME", "players": 2, "rules": {"goal": 2}}
    log = pl.DataFrame({"players": 2, "winner": winners})
    found = eh.playtests(study, log, games=1000, jobs=1)
    [first] = [it for it in found.findings if it["key"] == "seat.1.of.2"]
    assert first["simulated"] == pytest.approx(6 / 7, abs=0.04)
    assert (first["verdict"], bool(first["more_games"])) == (verdict, verdict == "too short")
