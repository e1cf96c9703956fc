"""Nobel Run's own questions, on sheets whose faults were put there."""

import json
import shlex

import polars as pl

import evenhand
from evenhand._commands.audit.design import Design
from evenhand._commands.playing import open_study, play
from reports.nobel_run import attacks
from reports.questions import Evidence
from sim.runner.coordinator import Machines
from tests.audit.examining import every, examined, problems

HEADER = "name,deck,copies,cost_money,cost_effort,money,data,prestige\n"


def expanded(here, rows):
    (here / "more.csv").write_text(HEADER + rows, encoding="utf-8")
    return {"game": "nobel_run", "components": {"cards": ["bundled", "more.csv"]}}


def answered(question, study, games, focus=()):
    design = Design(open_study(study), games)
    plan = design.plan(question, None, focus, only_at=design.main)
    evidence = Evidence(question, play(plan, "run", Machines(jobs=1)))
    return evidence, {it.key: it.judgement.estimate for it in question.answer(evidence).findings}


def test_a_bargain_is_the_first_new_finding_and_a_dearer_price_is_tried(cli, here, no_training):
    expanded(here, "Dr. <Cheap>,basic,1,2,,4,4,7\n")
    (here / "mine.toml").write_text(
        'game = "nobel_run"\ncomponents.cards = ["bundled", "more.csv"]'
    )
    audit = ["audit", "mine.toml", "--against", "nobel_run", "--only", "cards", "--games", 2000]
    first = json.loads(cli(*audit, "--json").stdout)["findings"][0]
    assert (first["key"], first["change"]) == ("card.Dr. <Cheap>", "new")
    assert "buys Dr. <Cheap>" in cli(*shlex.split(first["replay"])[1:]).stdout
    tried = first["suggestion"]
    assert tried["changes"]["cards.Dr. <Cheap>.cost_money"] > 2
    assert "on fresh deals" in tried["text"]
    assert cli(*shlex.split(tried["command"])[1:], "--dry-run").returncode == 0
    runs = [evenhand.open_run(it) for it in here.glob("runs/*/cards*")]
    seeds = {json.loads((it.path / "run.json").read_text())["cells"][0]["seed"] for it in runs}
    assert len(seeds) == len(runs) == 2  # the closer look has its own deals


def test_a_card_that_does_nothing_is_left_on_display(here):
    rows = "Committee,basic,1,3,,,,\nForm,basic,1,0,,,,\n"
    found = examined(expanded(here, rows), 2500, only="market")
    assert [it["key"] for it in found["notes"]] == ["unsold.Form"]  # free, so perhaps a penalty
    assert "unsold.Committee" in problems(found, "conditional") and problems(found) == []
    assert every(found)["unsold.Paper Q3"]["estimate"] > 0.9


def test_a_card_that_the_study_forbids_to_all_is_not_blamed():
    found = examined("nobel_run", 300, only="market", **{"strategies.*.forbid": ["postdoc"]})
    assert "unsold.Senior" in every(found) and "unsold.Postdoc" not in every(found)


def test_kingmaking_is_what_a_count_of_the_final_scores_gives(here):
    evidence, found = answered(attacks.QUESTION, "nobel_run", 2000)
    run, cell = evenhand.open_run("run"), evidence.case("strong", attacks.WAR)
    ends = run.table("progress").filter(cell=cell).group_by("game", "seat").last()
    seats = run.table("seats").filter(cell=cell, outcome="finished").join(ends, on=["game", "seat"])
    decided = []
    for _, game in seats.group_by("game"):
        others = game.filter(pl.col("strategy") != attacks.STUDIED).to_dicts()
        most = max(it["score"] + it["smeared"] for it in others)
        decided.append(any(it["win"] and it["score"] + it["smeared"] < most for it in others))
    assert 0 < found["kingmaking"].value == sum(decided) / len(decided)


def test_an_audit_is_reported_though_a_rule_option_has_gone(here):
    audit = evenhand.audit("nobel_run", only="market", games=40, jobs=1)
    for manifest in audit.path.glob("*/run.json"):
        stored = json.loads(manifest.read_text(encoding="utf-8"))
        for cell in stored["cells"]:
            cell["rules"]["since_gone"] = 1
        manifest.write_text(json.dumps(stored), encoding="utf-8")
    assert "Which cards does nobody take?" in evenhand.report(audit).read_text(encoding="utf-8")
