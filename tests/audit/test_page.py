"""The audit's page in a browser, and its words in a terminal. The findings here are made up."""

import json
import webbrowser
from dataclasses import replace

import pytest

from reports.audit.brief import Pictures, brief_of
from reports.audit.folds import finding_folds, question_folds
from reports.audit.text import as_text
from reports.figures import Badge, Grid, Ranked
from reports.measure.bounds import Bounds
from reports.measure.intervals import Estimate
from reports.page import Gauge, Page, Reading, Replay, Stage, open_in_browser, render
from tests.browser import DESKTOP, PHONE, SCREEN, chromium

HOSTILE = "</script><img src=x onerror=alert(1)>"
SHARE = Estimate(0.3, 1000, 1000, error=0.0145, effective_deals=1000)
CARDS = Grid(
    "Every card",
    ["Card", "Price", "Verdict", "Fair price"],
    [
        ["Éclair", 10, Badge("fair", "fine"), Ranked("9.5 (9 to 10)", 9.5)],
        [HOSTILE, 9, Badge("too strong", "problem"), Ranked("unknown", None)],
        ["Apple", 0, Badge("too strong", "problem"), Ranked("more than 12", 12)],
    ],
    sortable=True,
)
GAME = Replay(
    "A typical game.",
    [
        Stage("Round 1", ["Seat 1 passes."]),
        Stage("Round 2", ["Seat 1 waits.", f"Seat 2 buys {HOSTILE}."], "", "It is bought.", [1]),
        Stage("The result", ["Seat 2 wins."]),
    ],
)


def finding(number):
    return {
        "rank": number,
        "key": f"seat.{number}",
        "question": "q1",
        "fault": f"Seat {number} is favoured with 4 players",
        "fact": f"Seat {number} of 4 wins {SHARE} of games, where 25% is fair.",
        "text": "It is favoured.",
        "certainty": "This is not luck: over 8,000 games, the whole range lies above 27%.",
        "where": "It holds with middling and strong play; it is undecided with weak play.",
        "change": None,
        "before": None,
        "also": [],
        "replay": "evenhand replay plain 4",
        "reproduce": "evenhand audit study.toml",
        "suggestion": {
            "text": f"Giving later seats 1 takes this from {SHARE} to {SHARE}, on fresh deals.",
            "tried": ["a coin"],
            "changes": {"rules.coins": 1},
            "mends": True,
            "side_effects": ["The rounds in a game: -1.5 (-1.9 to -1.2)."] * 9,
            "command": "",
        },
    }


def crowded():
    """More of everything than a screen could hold."""
    return {
        "verdict": "The game is not balanced yet. 12 of 90 checks could not be decided.",
        "findings": [finding(number) for number in range(1, 13)],
        "conditional": [finding(number) | {"condition": "Only weak play."} for number in (20, 21)],
        "against": None,
        **{name: [] for name in ("mended", "unsettled", "edited", "undecided", "fine")},
        "answers": [
            {"question": f"q{at}", "title": f"Is it fair in way {at}?", "sentences": ["No."]}
            for at in range(16)
        ],
        "warnings": ["Column 3 was ignored."],
        "caveats": ["The cards are stand-ins."],
        "folder": "out",
        "report": "out/report.html",
    }


def compared():
    edits = [f"The cost of Card {number} went from 3 to 4." for number in range(40)]
    mended = [
        {"was": f"Card {at} is too strong", "text": "It went from 9 to 1."} for at in range(9)
    ]
    return crowded() | {"against": {"changes": [], "in_words": edits}, "mended": mended}


def written(data, path):
    reading = Reading(HOSTILE, SHARE, Bounds(0.23, 0.27), "problem")
    gauge = Gauge([reading, *[replace(reading, label="Middling play")] * 4])
    pictures = Pictures({it["key"]: gauge for it in data["findings"]}, {"seat.1": GAME})
    sections = [*finding_folds(data, pictures), *question_folds(data, {"q1": [CARDS]})]
    brief = brief_of(data, pictures)
    page = Page("Audit", "Hex", "", {}, data["warnings"], data["caveats"], sections, brief)
    path.write_text(render(page), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(tmp_path):
    return written(crowded(), tmp_path / "report.html")


def seen(browser, selector):
    found = f"[...document.querySelectorAll({json.dumps(selector)})]"
    return browser.evaluate(f"{found}.filter(it => it.checkVisibility()).map(it => it.textContent)")


def tab_to(browser, words):
    """By the keyboard alone."""
    for _ in range(60):
        browser.press("Tab")
        focus = browser.evaluate("(it => it.ariaLabel ?? it.textContent)(document.activeElement)")
        if focus.startswith(words):
            return
    pytest.fail(f'the keyboard never reaches "{words}"')


def choose(browser, words):
    tab_to(browser, words)
    browser.press("Enter")


def test_it_opens_with_one_screen_and_folds_the_rest_into_five(browser, page):
    browser.open(page, DESKTOP)
    assert len(seen(browser, ".gauge")) == len(seen(browser, ".advice")) == 3
    assert browser.evaluate("document.querySelector('.brief').getBoundingClientRect().bottom") < 800
    browser.open(page, PHONE)
    assert browser.evaluate("document.documentElement.scrollHeight") <= 5 * SCREEN
    assert browser.faults(page) == []
    assert browser.evaluate("document.images.length + document.scripts.length") == 1


def test_it_leads_with_what_changed_and_prints_as_one_page(browser, tmp_path):
    browser.open(written(compared(), tmp_path / "report.html"), DESKTOP)
    assert seen(browser, ".brief h3")[:3] == ["What changed", "Mended", finding(1)["fault"]]
    assert browser.printed_pages() == 1
    choose(browser, "and 35 more")
    assert "The cost of Card 39 went from 3 to 4." in seen(browser, "li")
    assert browser.printed_pages() > 1  # with what was opened


def test_even_a_wordy_brief_prints_as_one_page(browser, tmp_path):
    data = compared() | {"warnings": ["A long warning. " * 30] * 5, "caveats": ["Stand-in. " * 50]}
    data |= {"unsettled": data["mended"], "verdict": "A long verdict. " * 20}
    data["edited"] = [{"key": "card", "text": "It is fine. " * 15, "before": "8"}] * 9
    for it in data["findings"]:
        it["where"] *= 3
        it["suggestion"]["text"] *= 4
    browser.open(written(data, tmp_path / "report.html"), DESKTOP)
    assert browser.printed_pages() == 1


def test_a_table_sorts_and_filters(browser, page):
    browser.open(page, DESKTOP)
    choose(browser, "Every card")
    choose(browser, "Price")
    assert seen(browser, "tbody th") == ["Éclair", HOSTILE, "Apple"]  # as numbers
    browser.press("Enter")
    assert seen(browser, "tbody th") == ["Apple", HOSTILE, "Éclair"]
    choose(browser, "Fair price")
    assert seen(browser, "tbody th") == ["Apple", "Éclair", HOSTILE]
    browser.press("Enter")
    assert seen(browser, "tbody th") == ["Éclair", "Apple", HOSTILE]  # the unknown stays last

    browser.evaluate("(it => (it.value = 'too strong', it.onchange()))(all('.sortable select')[0])")
    assert seen(browser, "tbody th") == ["Apple", HOSTILE]
    browser.open(page, PHONE)
    choose(browser, "Every card")
    tab_to(browser, "Find by name")
    browser.type("ecl")
    assert (seen(browser, "tbody th"), seen(browser, "output")) == (["Éclair"], ["1 of 3"])


def test_an_example_opens_at_its_moment_and_steps(browser, page):
    browser.open(page, PHONE)
    choose(browser, "See an example game")
    assert seen(browser, ".replay h4") == ["Round 2"]
    assert seen(browser, "mark") == [f"Seat 2 buys {HOSTILE}."]
    choose(browser, "Back")
    assert seen(browser, ".replay h4") == ["Round 1"]
    choose(browser, "Next")
    for _ in range(3):
        browser.press("Enter")
    assert seen(browser, ".replay h4") == ["The result"]
    choose(browser, "The moment that matters")
    assert seen(browser, ".replay h4") == ["Round 2"]


def test_it_reads_without_scripts(browser, page):
    browser.open(page, PHONE, scripts=False)
    choose(browser, "See an example game")
    assert seen(browser, ".replay h4") == ["Round 1", "Round 2", "The result"]
    choose(browser, "Every card")
    assert len(seen(browser, "tbody th")) == 3 and seen(browser, "button, input") == []


@pytest.mark.parametrize("data", [crowded(), compared()])
def test_the_terminal_gets_one_screen(data):
    lines = as_text(data).splitlines()
    assert len(lines) <= 24 and lines[-1] == "Report: out/report.html"
    assert [line[:2] for line in lines if "is favoured" in line] == ["1.", "2.", "3."]
    assert "Warning: Column 3 was ignored." in lines
    assert any(line.startswith("   Try: Giving later seats") for line in lines)


def test_the_report_is_opened_by_its_address(monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or True)
    open_in_browser(tmp_path / "my #1.html")
    assert opened == [f"{tmp_path.resolve().as_uri()}/my%20%231.html"]


def test_what_an_edit_may_have_broken_is_on_the_first_screen_beside_older_firm_problems():
    data = compared()
    data["conditional"][1] |= {"change": "new", "text": "Seat 21 is favoured."}
    shown = brief_of(data, Pictures()).changed["New or worse, but conditional"]
    assert shown == ["Seat 21 is favoured. Only weak play."]
    text = as_text(data)
    assert text.index("Conditional: Seat 21") < text.index("1. Seat 1 ") and "10 more prob" in text
