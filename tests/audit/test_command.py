"""The audit as a designer runs it."""

import json
import shlex
import shutil
from pathlib import Path

import pytest

import evenhand
from sim.store.writer import locked
from tests.audit.examining import DICE_RACE
from tests.browser import check_pages
from tests.docs import tutorial_game
from tests.runs import snapshot

AWKWARD = "<b>$5 and $6</b> =1+1 [x](y) Año 论文"


def write_study(name, text=""):
    shutil.copy(DICE_RACE, "race.py")
    Path(name).write_text(f'game = "race.py"\n{text}', encoding="utf-8")
    return name


def test_its_files_commands_and_page(cli, here):
    line_up = f'strategies = ["right", {{ name = "left", label = "{AWKWARD}" }}]'
    study = write_study("my study.toml", f"{line_up}\nrules.left_wins = true")
    done = cli("audit", study, "--games", 400, "--json")
    found = json.loads(done.stdout)
    folder = Path(found["folder"])
    assert json.loads((folder / "findings.json").read_text(encoding="utf-8")) == found
    assert [it["rank"] for it in found["findings"]] == list(range(1, len(found["findings"]) + 1))
    finding = next(it for it in found["conditional"] if it["key"] == f"strategy.{AWKWARD}")

    assert f"({AWKWARD}) wins." in cli(*shlex.split(finding["replay"])[1:]).stdout
    again = json.loads(cli(*shlex.split(finding["reproduce"])[1:], "--json").stdout)
    assert finding["text"] in [it["text"] for it in again["conditional"]]
    assert [it["question"] for it in again["answers"]] == ["strategies"]

    page = (folder / "report.html").read_text(encoding="utf-8")
    assert "<b>" not in page and "&lt;b&gt;$5 and $6&lt;/b&gt; =1+1" in page
    assert r"\<b\>\$5 and \$6" in (folder / "findings.md").read_text(encoding="utf-8")
    assert len(list(folder.glob("plots/*.svg"))) == page.count("<figure")
    assert page.count("<mark ") >= 1  # an example game, with its moment
    check_pages(folder / "report.html")

    (here / "race.py").unlink()  # a report needs no code
    (folder / "report.html").unlink()
    assert evenhand.report(folder).read_text(encoding="utf-8") == page


def test_against_marks_what_is_new_worse_mended_and_already_there(here):
    before = write_study("before.toml", "[rules]\nstalls = 0.1\nfirst_counts = true")
    after = write_study("after.toml", "[rules]\nstalls = 0.4\nfree_win = 0.2\nrounds = 3")
    audit = evenhand.audit(after, against=before, games=1500)
    marks = {it["question"]: it["change"] for it in audit.findings}
    assert marks == {"endings": "worse", "seats": "new"}
    assert [(it["key"], it["change"]) for it in audit.conditional] == [("skill", "already there")]
    found = json.loads((audit.path / "findings.json").read_text(encoding="utf-8"))
    assert {it["key"] for it in found["mended"]} == {"runaway", "comeback"}
    assert "rules.stalls went from 0.1 to 0.4" in found["against"]["changes"]


def test_what_is_not_checked_again_is_not_called_mended(cli):
    before = write_study("before.toml", "rules.left_wins = true")
    after = write_study("after.toml", 'rules.left_wins = true\nstrategies = ["left"]')
    done = cli(
        "audit", after, "--against", before, "--games", 300, "--only", "strategies", "--json"
    )
    found = json.loads(done.stdout)
    assert found["mended"] == []
    assert [it["key"] for it in found["unsettled"]] == ["strategy.left"]  # "right" was only a note


def test_a_game_of_ones_own_gets_a_suggestion_from_its_options(here):
    study = write_study("study.toml", "rules.first_counts = true")
    tried = evenhand.audit(study, games=600, only="lead").findings[0]["suggestion"]
    assert tried["changes"] == {"rules.first_counts": False}


def test_an_audit_that_was_stopped_at_once_reports_that_it_is_unfinished(cli, here, monkeypatch):
    def interrupt(chunk):
        raise KeyboardInterrupt

    monkeypatch.setattr("sim.runner.dispatch.play_chunk", interrupt)
    assert cli("audit", "pig", "--games", 50, "--jobs", 1, "--out", "out").returncode == 130
    assert "The audit is unfinished" in evenhand.report("out").read_text(encoding="utf-8")


def test_nothing_is_new_against_itself(cli):
    study = write_study("study.toml", "rules.free_win = 0.3")
    said = cli("audit", study, "--against", study, "--games", 600, "--only", "seats").stdout
    assert "no problems new or worse, none mended and 1 already there" in said


def test_a_game_with_no_tables_of_skill_says_so(cli, here):
    (here / "my_pig.py").write_text(tutorial_game())
    said = " ".join(cli("audit", "my_pig.py", "--games", 40).stdout.split())
    assert "Skill was not checked" in said


def test_a_dry_run_writes_nothing(cli, here):
    done = cli("audit", "pig", "--dry-run", "--json")
    assert json.loads(done.stdout)["games"] > 100_000
    assert list(here.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--set audit.seet=0.1", 'unknown threshold "seet". Did you mean "seat"?'),
        ("--set audit.seat=big", '"seat" must be a number from 0 up'),
        ("--only seat", 'Did you mean "seats"?'),
        ("--against spyfall", "are of different games"),
        ("--games 0", "--games must be from 1"),
        ("--set players=9", '"players" must be'),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(cli, here, arguments, message):
    done = cli("audit", "pig", *arguments.split())
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr
    assert list(here.iterdir()) == []


def test_a_folder_is_resumed_by_its_own_audit_and_refused_to_others(cli, here):
    audit = ["audit", "pig", "--only", "endings", "--out", "out"]
    assert cli(*audit, "--games", 50).returncode == 0
    assert json.loads(cli(*audit, "--games", 100, "--json").stdout)["undecided"][0]["games"] == 100
    assert json.loads(cli(*audit, "--games", 50, "--json").stdout)["undecided"][0]["games"] == 50
    with locked(Path("out")):
        assert "another command is writing" in cli(*audit).stderr
    kept = snapshot("out")
    for other in ([*audit, "--set", "rules.goal=50"], ["run", "pig", "--out", "out"]):
        assert cli(*other).returncode == 2
    assert cli("audit", "pig", "--out", "out/plain").returncode == 2
    assert snapshot("out") == kept


@pytest.mark.parametrize(("content", "message"), [('{"format": 9}', "Upgrade"), ("{", "damaged")])
def test_a_record_that_cannot_be_read(cli, here, content, message):
    (here / "audit.json").write_text(content)
    done = cli("report", ".")
    assert (done.returncode, message in done.stderr) == (2, True)
