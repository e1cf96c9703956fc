"""rebalance, on Bazaar."""

import json

import pytest

import evenhand
from evenhand._commands.rebalance.character import Character
from sim.study import load_study, plan_of
from tests.prices.pricing import BAZAAR, FAIR, ROWS, STUDY, with_rows

pytestmark = pytest.mark.usefixtures("no_training")
SMALL = ["--games", 2000, "--jobs", 1]


def written(here, more, *rows):
    with_rows(here, *rows)
    head = f'game = {json.dumps(BAZAAR)}\nstrategies = ["farmer"]\ncomponents.cards = "cards.csv"\n'
    (here / "study.toml").write_text(head + more, encoding="utf-8")


def test_it_mends_a_price_and_a_lever_in_copies_and_leaves_what_is_kept(cli, here):
    more = 'rules.head_start = 4\n[rebalance]\nkeep = ["cards.Fan.*"]\n'
    written(here, more, ROWS["Kite"] | {"cost": 3}, ROWS["Fan"] | {"cost": 7})
    originals = {file: file.read_bytes() for file in here.iterdir()}
    command = ["rebalance", "study.toml", "--out", "out", *SMALL]
    found = json.loads(cli(*command, "--json").stdout)
    changes = {it["key"]: (it["before"], it["after"]) for it in found["changes"]}
    price = changes["cards.Kite.cost"][1]
    assert changes == {"cards.Kite.cost": (3, price), "rules.head_start": (4, 0)}
    assert abs(price - FAIR["Kite"]) <= 1
    left = {it["key"]: it["why"] for it in found["left"]}
    assert left.keys() == {"card.Fan"}  # that a hand-written bot leaves it is only conditional
    assert left["card.Fan"] == "The study keeps its price."
    assert all(file.read_bytes() == data for file, data in originals.items())
    sheet, copy = originals[here / "cards.csv"], here / "out" / "cards.csv"
    assert copy.read_bytes() == sheet.replace(b"Kite,3,", b"Kite,%d," % price)
    study = load_study("out/study.toml")
    assert plan_of(study).cells[0].rules["head_start"] == 0 and "audit" not in study.settings
    assert "Kite: cost goes from 3" in (here / "out" / "report.html").read_text(encoding="utf-8")

    copy.write_bytes(sheet)
    refused = cli(*command)
    assert refused.returncode == 2 and "has been edited since" in refused.stderr
    assert copy.read_bytes() == sheet


def test_a_balanced_sheet_is_not_changed_and_no_game_is_played_twice(here, monkeypatch):
    """Neither those of an earlier audit, nor those from before an interruption."""

    def interrupt(*_):
        raise KeyboardInterrupt

    def stamps(folder, run):
        return {it.name: it.stat().st_mtime_ns for it in folder.glob(f"{run}/games/cell*")}

    earlier = evenhand.audit(STUDY, only="length", games=600, jobs=1).path
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt) as stopped:
        patch.setattr("evenhand._commands.audit.auditor.Auditor.look_closer", interrupt)
        evenhand.rebalance(STUDY, "out", games=600, jobs=1)
    assert "Run the same command again" in str(stopped.value)
    played = stamps(before := here / "out/audits/before", "cards")
    result = evenhand.rebalance(STUDY, "out", games=600, jobs=1)
    assert result.changes == result.left == [] and result.verdict.startswith("Nothing was changed")
    assert played and stamps(before, "cards") == played
    assert stamps(before, "plain") == stamps(earlier, "plain") != {}
    assert plan_of(load_study(result)).cells[0].rows("cards")["Hat"]["cost"] == FAIR["Hat"]


@pytest.mark.parametrize(
    ("table", "error"),
    [
        ('keep = ["cards.Fna.*"]', '"cards.Fna.*" names no setting of this game. Did you mean'),
        ('allow = ["rules.shown"]', '"rules.shown" names no lever'),
        ("keep = 3", "give a list of keys"),
        ("kep = []", 'unknown key "kep". Did you mean "keep"?'),
    ],
)
def test_a_mistake_under_rebalance_is_named_before_anything_is_played(cli, here, table, error):
    written(here, f"[rebalance]\n{table}")
    refused = cli("rebalance", "study.toml", "--out", "out", *SMALL)
    assert refused.returncode == 2 and error in " ".join(refused.stderr.split())
    assert not (here / "out").exists()


def test_it_will_not_write_among_the_originals(cli, here):
    written(here, "")
    refused = cli("rebalance", "study.toml", "--out", ".", *SMALL)
    assert refused.returncode == 2 and "not an empty folder" in refused.stderr


def test_changes_that_adapted_players_stretch_the_game_with_are_not_written(here, monkeypatch):
    monkeypatch.setattr(Character, "is_kept", lambda *_: False)
    result = evenhand.rebalance(STUDY, "out", games=200, jobs=1, set={"rules.head_start": 8})
    assert not result.changes and plan_of(load_study(result)).cells[0].rules["head_start"] == 8
    assert "length too much" in {it["key"]: it["why"] for it in result.left}["seat.1.of.2"]
