import pytest

import evenhand
from tests.browser import DESKTOP, PHONE, chromium
from tests.reports.making import NAMES, Report, hands, named

pytestmark = pytest.mark.usefixtures("here")
CIRCLE = ["rock", "paper", "scissors"]


def test_one_key_gives_curves_in_order_of_its_values():
    page = Report(evenhand.sweep(hands(), {"rules.head_start": [10, 0, 5]}))
    assert page.titles[0].startswith("The widest gap from fair is at rules.head_start = 10: seat")
    assert "in 2 of 3 cells" in page.text
    assert page.alts[0].startswith("Curves of Win share against rules.head_start. seat 1, 0:")
    assert any(it.startswith("The mean score rises with rules.head_start") for it in page.titles)
    assert "The length of a game is 1.00" in page.text


def test_luck_is_not_called_a_trend():
    page = Report(evenhand.sweep(hands(), {"seed": "1..8"}))
    assert page.titles[0] == "No seat is shown to be off its fair share in any cell"
    assert page.titles[1].startswith("The mean score stays between")


def test_fair_follows_the_number_of_players():
    page = Report(evenhand.sweep(hands(), {"players": "1..4", "rules.rounds": [1, 2]}))
    assert "No seat is shown to be off its fair share in any cell" in page.text
    assert page.alts[0].startswith("Heat map of Win share")
    assert "Win share less fair (percentage" in page.plotted


def test_of_many_keys_those_that_matter_are_drawn():
    keys = {"rules.colour": "1..3", "rules.head_start": [0, 10], "rules.rounds": [1, 3]}
    page = Report(evenhand.sweep(hands(60), keys | {"rules.stall": [0, 1]}))
    (length,) = [alt for alt in page.alts if "rounds in a game" in alt]
    assert "rules.rounds 3: 3.0" in length
    assert "rules.head_start 10" in page.alts[0]
    assert "Held at" in page.text


def test_named_cases_and_text_values_are_rows():
    cases = [{"name": name, "rules": {"rounds": 1 + at}} for at, name in enumerate(NAMES)]
    page = Report(evenhand.run(hands(sweep={"cases": cases})))
    assert set(NAMES) <= set(page.plotted)
    assert "The length of a game runs from 1.000 (case = <b>) to 5.000 (case = 卡牌)" in page.titles


@pytest.mark.slow
def test_hundreds_of_cells_make_a_small_page():
    page = Report(evenhand.sweep(hands(2), {"rules.colour": "1..21", "rules.head_start": "1..20"}))
    assert "The sweep has 420 cells. The first 200 are listed." in page.text
    assert len(page.html) < 500_000


def test_a_comparison_says_what_moved_and_what_did_not():
    page = Report(evenhand.compare(hands(), change={"rules.head_start": 10}))
    assert "rules.head_start went from 0 to 10" in page.text
    moved, _, still = page.text.partition("Moved Metric")[2].partition("No change shown")
    assert "win_share.seat.1" in moved
    assert "length.mean" in still
    assert "length.mean" not in moved
    assert "The mean score rose by 5.00" in page.titles


def test_a_change_that_does_nothing_moves_nothing():
    page = Report(evenhand.compare(hands(), change={"rules.colour": 1}))
    assert "Nothing moved by more than chance." in page.text


def test_a_tournament_finds_the_circle():
    page = Report(evenhand.tournament(hands(600, strategies=CIRCLE)))
    assert "No strategy is shown to beat all the others." in page.text
    assert all(it in page.text for it in ("rock beats scissors", "paper beats rock", "A circle"))
    assert "A winner is clear in 3 of 3 pairings" in page.titles


def test_a_tournament_finds_the_dominant_strategy():
    page = Report(evenhand.tournament(hands(600, strategies=[*named(NAMES[:2]), "paper"])))
    assert "paper beats every other strategy." in page.text
    assert page.titles[:2] == [
        "The highest rating is that of paper",
        "A winner is clear in 2 of 3 pairings",
    ]


def test_every_kind_of_page_is_sound_in_a_browser():
    long = ["a very long name for a strategy that goes on and on", "W" * 40]
    study = hands(84, strategies=[*named(NAMES), *named(long, "paper")])
    cases = [{"name": name, "players": 2 + at % 3} for at, name in enumerate([*NAMES, *long])]
    many = [{"name": f"case {at}", "rules": {"head_start": at}} for at in range(30)]
    swept = hands(12, strategies=CIRCLE, sweep={"players": [2, 3]})
    runs = [
        evenhand.tournament(study),
        evenhand.compare(study, change={"rules.head_start": 200}),
        evenhand.sweep(study, {"players": [2, 3]}),
        evenhand.run(hands(20, sweep={"cases": cases, "rules.head_start": [0, 5]})),
        evenhand.run(hands(20, sweep={"cases": cases})),
        evenhand.run(hands(20, sweep={"cases": many})),
        evenhand.tournament(swept),
        evenhand.compare(swept, change={"rules.stall": 50}),
    ]
    with chromium() as browser:
        for path in map(evenhand.report, runs):
            assert browser.faults(path, PHONE) == [], path
            assert browser.evaluate("document.querySelectorAll('b, i').length") == 0
        assert browser.faults(runs[0].path / "report.html", DESKTOP) == []


def test_the_browser_check_can_fail(here):
    (here / "bad.html").write_text('<p style="width: 900px">Wide</p><img src="lost.png">')
    with chromium() as browser:
        faults = " ".join(browser.faults(here / "bad.html"))
    assert all(it in faults for it in ("overflows", "requested", "no alt text"))
