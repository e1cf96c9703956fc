"""The questions that follow from what a game declares, on a duel whose odds are known exactly."""

import json
import shutil
from pathlib import Path

import pytest

import evenhand
from tests.audit.examining import covers, every, examined, problems

HERE = Path(__file__).parent
DUEL = str(HERE / "duel.py")


def audited(only, games=2400, **changes):
    return examined(DUEL, games, only=only, **changes)


def test_equal_heroes_and_places_are_no_fault():
    found = audited("heroes,places,opening", audit={"hero": 0, "hero_match_up": 0, "place": 0})
    assert problems(found) == []
    kinds = [key.partition(".")[0] for key in every(found)]
    counts = {"hero": 4, "hero_match_up": 6, "hero_seat": 8, "place": 3, "opening": 3}
    assert {kind: kinds.count(kind) for kind in kinds} == counts


def test_a_strong_hero_leads_its_match_ups():
    found = audited("heroes", heroes={"St. Elm": {"might": 25}})
    assert [it["key"] for it in found["findings"]] == ["hero.St. Elm"]
    assert covers(every(found)["hero.St. Elm"], 0.75)
    assert covers(every(found)["hero_match_up.Ash.St. Elm"], 0.25)


def test_a_circle_shows_only_in_the_match_ups():
    found = audited("heroes", rules={"circle": 30})
    pairs = {"Ash.Birch": 0.8, "Ash.Cedar": 0.2, "Birch.Cedar": 0.8}
    assert {*problems(found)} == {f"hero_match_up.{pair}" for pair in pairs}
    assert all(covers(every(found)[f"hero_match_up.{k}"], it) for k, it in pairs.items())


def test_a_hero_that_depends_on_its_seat():
    found = audited("heroes", 4000, heroes={"Ash": {"might": -20, "first": 40}})
    assert {"hero_seat.Ash.1", "hero_seat.Ash.2"} <= {*problems(found)}
    assert covers(every(found)["hero_seat.Ash.1"], 0.7) and "hero.Ash" not in problems(found)


def test_heroes_that_go_with_seats_are_not_judged():
    found = audited(
        "heroes", 300, assign={"hero": ["Ash", "Birch"]}, places={"Hill": {"first": 50}}
    )
    assert every(found) == {}
    assert "goes with the seat" in found["answers"][0]["sentences"][0]


def test_a_place_that_favours_a_seat():
    found = audited("places", places={"Hill": {"first": 26}})
    assert found["findings"][0]["fault"] == "Hill favours seat 1"
    assert covers(every(found)["place.Hill"], 0.26)


def test_components_are_counted_by_their_offers():
    found = audited("market", 1200)
    assert problems(found) == ["unsold.Lance"]
    assert problems(found, "conditional") == ["unsold.Dagger"]  # no learner was made to try it
    assert every(found)["unsold.Sword"]["estimate"] == 1
    assert every(found)["unsold.Lance"]["text"].startswith("Nobody is ever able to take Lance")


def test_a_question_of_ones_own_is_mended_and_then_reported_without_its_code(here):
    for file in HERE.glob("duel*"):
        shutil.copy(file, here)
    changes = {"places.Hill.first": 35}
    audit = evenhand.audit("duel.py", only="opening,purse", games=900, set=changes, jobs=1)
    (finding,) = audit.findings
    assert finding["key"] == "opening.Hill" and covers(finding, 0.85)
    assert finding["suggestion"]["changes"] == {"places.Hill.first": 0}
    found = (audit.path / "findings.json").read_text(encoding="utf-8")
    assert "for purse 0, at 2" in json.loads(found)["answers"][1]["sentences"][0]
    (here / "duel.py").unlink()
    assert "Does striking first decide it?" in evenhand.report(audit).read_text(encoding="utf-8")
    assert (audit.path / "findings.json").read_text(encoding="utf-8") == found


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ('by="plase"', 'Did you mean "place"?'),
        ('table="seat"', 'Did you mean "seats"?'),
        ('column="hero"', "is text, and has no mean"),
        ('where={"seat": "one"}', "holds numbers"),
        ("fair=50, limit=5", "30% is 0.3"),
        ("fair=0.5", "both `fair` and `limit`"),
        ('key="seats"', "already has a question"),
    ],
)
def test_a_wrong_question_is_refused(here, wrong, message):
    for file in HERE.glob("duel*"):
        shutil.copy(file, here)
    Path("asking.py").write_text(
        "from dataclasses import replace\nimport evenhand\nimport duel\n"
        f"asked = replace(evenhand.OwnQuestion('q', 'Q?', measures='it'), {wrong})\n"
        "GAME = replace(duel.GAME, questions=[asked])\n"
    )
    with pytest.raises(evenhand.InputError, match="question") as error:
        evenhand.audit("asking.py", games=10)
    assert message in str(error.value)


@pytest.mark.parametrize(("game", "only"), [("spyfall", "locations,roles"), ("pig", "seats")])
def test_a_copy_of_a_built_in_game_gets_the_same_audit(here, game, only):
    Path("mine.py").write_text(
        f"from dataclasses import replace\nfrom sim.{game} import GAME as ORIGINAL\n"
        "MINE = replace(ORIGINAL, name='mine')\n"
    )
    original, copy = (examined(it, 40, only=only) for it in (game, "mine.py:MINE"))
    assert every(original) and original["answers"] == copy["answers"]
    assert [it["text"] for it in every(original).values()] == [
        it["text"] for it in every(copy).values()
    ]
