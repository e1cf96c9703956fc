"""Fair prices in Bazaar, where each card's is the points that it gives."""

import json
from dataclasses import replace

import pytest

import evenhand
from evenhand._commands.audit.design import Design
from evenhand._commands.audit.trials import Trials
from evenhand._commands.playing import open_study
from reports.any_game.components import market
from reports.audit.folder import AuditRecord
from reports.audit.standing import standing_of
from reports.questions import Remedy
from tests.audit.examining import every
from tests.audit.test_against import finding
from tests.prices.pricing import FAIR, ROWS, STUDY, audited, flagged, priced, rows_of, with_rows

GAMES = 2_000
TWINS = [ROWS["Kite"] | {"name": f"Kite {at}", "copies": 2, "cost": 3} for at in (1, 2)]


@pytest.fixture(scope="module")
def spoiled(tmp_path_factory):
    """Kite is split in three and 3 too cheap, Fan is 3 too dear, and Rag is worthless."""
    rag = ROWS["Button"] | {"name": "Rag", "cost": 4, "silver": 0}
    study = with_rows(tmp_path_factory.mktemp("sheet"), *TWINS, rag)
    return audited(GAMES, study=study, changes=priced({"Kite": 3, "Fan": 7}))


def test_need_is_not_power():
    found = audited(GAMES)
    rows = rows_of(found)
    assert not flagged(found) and not found["findings"]
    assert rows["Organ"]["taken_share"] > 0.95
    assert rows["Hat"]["verdict"] == "fair"
    middling = [name for name, price in FAIR.items() if 3 <= price <= 6]
    assert all(abs(rows[it]["fair_price"]["estimate"] - FAIR[it]) <= 1 for it in middling)


def test_prices_come_back(spoiled):
    rows = rows_of(spoiled)
    for name, verdict in (("Kite", "strong"), ("Fan", "weak")):
        assert rows[name]["verdict"] == verdict
        assert abs(rows[name]["fair_price"]["estimate"] - FAIR[name]) <= 1
    assert flagged(spoiled).keys() == {"Kite", "Kite 1", "Kite 2", "Fan"}


def test_twins_agree_and_are_one_finding(spoiled):
    first, *others = (rows_of(spoiled)[it] | {"name": ""} for it in ("Kite", "Kite 1", "Kite 2"))
    assert others == [first, first]
    (finding,) = (it for it in spoiled["findings"] if "Kite" in it["key"])
    assert len(finding["also"]) == 2


def test_a_bot_that_never_takes_a_card_says_nothing_about_it(spoiled):
    rag = rows_of(spoiled)["Rag"]
    assert (rag["verdict"], rag["fair_price"], rag["taken_share"]) == ("undecided", None, 0)


def test_a_dominated_card_names_the_better_and_is_only_a_note(spoiled):
    assert rows_of(spoiled)["Fan"]["dominated_by"] == ["Jug", "Lamp"]
    assert "dominated.Fan" in {it["key"] for it in spoiled["notes"]}
    assert "Jug and Lamp give as much as Fan (cost 7)" in every(spoiled)["dominated.Fan"]["text"]


def test_too_few_games_settle_nothing_and_the_report_is_still_written(here):
    study = with_rows(here, ROWS["Jug"] | {"name": "<b>Urn", "cost": 9})
    audit = evenhand.audit(study, only="cards", games=20, against=with_rows(here.parent), jobs=1)
    found = json.loads((audit.path / "findings.json").read_text(encoding="utf-8"))
    assert {row["verdict"] for row in found["components"]} == {"undecided"}
    assert [(it["key"], it["change"]) for it in audit.findings] == [("dominated.<b>Urn", "new")]
    assert "<b>Urn" not in (audit.path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(("kite", "goes"), [(5, False), (6, True)])
def test_suggestions_do_not_together_make_a_card_plainly_worse(kite, goes):
    """Each gives the same. The Jug alone may cost 6, and the Kite alone 5."""
    alike = {"cards.Kite.silver": 5, "cards.Kite.gold": 1, "cards.Jug.cost": 3}
    design = Design(open_study(STUDY, alike), 100)
    trials, taken = Trials(design, None), {"cards.Jug.cost": 6}
    assert trials._goes_with(Remedy("", {"cards.Kite.cost": kite}), {})
    assert trials._goes_with(Remedy("", {"cards.Kite.cost": kite}), taken) == goes


def test_an_unwanted_card_is_a_firm_fault_only_if_its_price_is_not_shown_fair():
    unsold = replace(finding(strong=0.6), doubted_by={"card.Kite": market.AS_GOOD})
    record = AuditRecord("", "", strong_table="strong", is_strong=True)
    kinds = [standing_of(unsold, record, {}, it).kind for it in (["card.Kite"], ["card.Jug"])]
    assert kinds == ["conditional", "firm"]
