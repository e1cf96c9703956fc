import json
import math
import re

import polars as pl
import pytest

import evenhand
from tests.reports.making import NAMES, Report, hands, named
from tests.runs import parts, snapshot

pytestmark = pytest.mark.usefixtures("here")


def test_a_head_start_is_found():
    # Seat 1 wins 64 of the 100 pairs of luck with 2 points more, and ties 8.
    page = Report(evenhand.run(hands(2000, rules={"head_start": 2})))
    low, high = re.search(
        r"Seat 1 wins most: \S+ \((\S+) to (\S+)\), where 50%", page.text
    ).groups()
    assert float(low) < 68 < float(high) < float(low) + 6
    assert "Above fair, beyond chance: seat 1. Below fair, beyond chance: seat 2." in page.text
    assert page.headings == ["Seats", "Length and endings", "Scores", "Method"]
    assert {"fair", "seat 1", "Win share"} <= set(page.plotted)


def test_a_fair_game_is_not_accused():
    page = Report(evenhand.run(hands(players=4)))
    assert page.titles[0] == "No seat is shown to win more or less than its fair 25%"
    assert not page.warnings


def test_the_page_agrees_with_the_terminal_and_the_tables(cli):
    summary = cli(
        "run", "pig", "--games", 3000, "--set", "strategies=[hold,random]", "--out", "run"
    )
    page = Report("run")
    shown = re.findall(r"[\d.]+%? \([\d.]+ to [\d.]+\)", summary.stdout)
    assert len(shown) == 8
    assert [it for it in shown if it not in page.text] == []
    rounds = pl.read_parquet("run/games")["rounds"].sort()
    half, most = rounds[1499], rounds[math.ceil(0.95 * 3000) - 1]
    assert f"Half of these games took at most {half} rounds, and 95% at most {most}" in page.titles
    assert f"The shortest played took {rounds[0]}, and the longest {rounds[-1]}." in page.text


def test_reading_in_windows_changes_nothing(monkeypatch):
    for games in (100, 200, 300):
        run = evenhand.run("pig", games=games, out="run")
    whole = Report(run).html
    monkeypatch.setattr("reports.measure.folder.GAMES_IN_A_WINDOW", 1)
    assert len(parts(run)) >= 3
    assert Report(run).html == whole


def test_fixed_seats_are_said_to_hide_the_cause():
    page = Report(evenhand.run(hands(strategies=["paper", "rock"], seating="fixed")))
    assert "paper wins most: 100" in page.text
    assert "cannot be told apart" in page.text


def test_a_lone_player_has_no_fair_share():
    page = Report(evenhand.run(hands(players=1)))
    assert page.headings[0] == "Wins"
    assert "fair" not in page.plotted


@pytest.mark.parametrize(("stall", "is_undefined"), [(30, False), (100, True)])
def test_capped_games_are_the_first_thing_said(stall, is_undefined):
    page = Report(evenhand.run(hands(rules={"stall": stall})))
    assert "never ended" in page.warnings[0]
    assert ("win shares are undefined" in page.text) == is_undefined


@pytest.mark.parametrize("command", ["run", "sweep", "compare", "tournament"])
def test_an_unfinished_run_says_so_however_little_it_holds(command):
    more = {"sweep": {"vary": {"players": [2, 3]}}, "compare": {"change": {"rules.head_start": 1}}}
    for games in (12, 24):
        study = hands(games, strategies=["rock", "paper"])
        run = getattr(evenhand, command)(study, out="run", **more.get(command, {}))
    assert not Report(run).warnings
    for part in reversed(parts(run)):
        part.unlink()
        page = Report(run)
        assert "This run is unfinished" in page.warnings[0]
    assert page.headings == ["No results yet", "Method"]


def test_a_report_needs_no_game_and_leaves_the_run_to_be_topped_up(here):
    run = evenhand.run(hands(), out="run")
    before = snapshot(run)
    (here / "hands.py").unlink()
    evenhand.report(run, plots="svg")
    assert before.items() <= snapshot(run).items()
    assert evenhand.run(hands(300), out="run").table("games").height == 300


def test_names_stay_as_typed():
    page = Report(evenhand.run(hands(strategies=named(NAMES))))
    assert set(NAMES) <= set(page.plotted)
    assert all(name in page.text and name in page.alts[1] for name in NAMES)
    assert "<b>" not in page.html
    assert "<i>" not in page.html


def test_plots_are_saved_with_their_titles(cli, here):
    evenhand.run(hands(strategies=named(NAMES[:4])), out="run")
    done = cli("report", "run", "--plots", "svg", "--json")
    files = sorted((here / json.loads(done.stdout)["plots"]).iterdir())
    assert len(files) == len(Report("run").titles) == 3
    assert ">No strategy is shown" in files[1].read_text(encoding="utf-8")
    assert ">$5 and $6<" in files[1].read_text(encoding="utf-8")
    assert cli("report", "run", "--plots", "png").returncode == 0
    assert [it.read_bytes()[:4] for it in here.glob("run/plots/*.png")] == [b"\x89PNG"] * 3


def test_a_letter_that_no_font_has_is_owned_up_to(caplog, monkeypatch):
    monkeypatch.setattr("reports.figures.render._fonts", lambda: ["DejaVu Sans"])
    run = evenhand.run(hands(strategies=named(NAMES)))
    evenhand.report(run, plots="svg")
    assert not caplog.messages
    evenhand.report(run, plots="png")
    (message,) = caplog.messages
    assert "02-no-strategy" in message
    assert "has boxes for 卡牌" in message


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["nowhere"], "is not a run folder"), (["run", "--plots", "gif"], "Choose png or svg")],
)
def test_bad_input_is_explained(cli, here, arguments, message):
    evenhand.run(hands(), out="run")
    before = snapshot(here)
    done = cli("report", *arguments)
    assert (done.returncode, snapshot(here)) == (2, before)
    assert message in done.stderr


def test_a_comparison_of_player_counts_warns_that_fair_has_moved():
    run = evenhand.compare(hands(20), change={"players": 3})
    assert "a fair share moves too" in Report(run).warnings[0]
