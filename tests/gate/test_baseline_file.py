"""The baseline file: repeatable, lasting, and refused when it cannot be trusted."""

import json
from pathlib import Path

import pytest

import evenhand
from evenhand._commands.gate.recording import record as record_with
from sim.runner.coordinator import Machines
from sim.study import load_study
from tests.gate.coin import edit, write_coin

FORMAT_1 = Path(__file__).with_name("format_1.json")  # never recorded again


def test_a_baseline_of_format_1_still_passes_by_its_fingerprint(here):
    line_up = ["hold", {"name": "hold", "label": "shy", "at": 10}]
    study = {"game": "pig", "strategies": line_up, "check": {"tolerance": 0.05}}
    found = evenhand.check(study, FORMAT_1, jobs=1).as_json()
    assert (found["verdict"], found["games"]) == ("pass", 0)


def test_the_file_does_not_depend_on_the_folder_or_the_chunks(here, monkeypatch):
    texts = []
    for chunk_games in (None, 170):
        (here / str(chunk_games)).mkdir()
        monkeypatch.chdir(here / str(chunk_games))
        write_coin()
        record_with(load_study("study.toml"), Path("base.json"), Machines(1, None, chunk_games))
        texts.append(Path("base.json").read_bytes())
    assert texts[0] == texts[1]


def test_it_lasts_when_a_game_gains_an_option_a_parameter_a_column_and_a_metric(record, checked):
    record()
    edit("coin.py", "# more rules", "extra: int = eh.option(3)")
    edit("coin.py", "patience=1", "patience=1, nerve=2")
    edit("coin.py", 'eh.Column("cost", ""),', 'eh.Column("cost", ""), eh.Column("worth", ""),')
    metric = 'metrics=(eh.Metric("moves.mean", "", "games", "moves", share=False),),'
    edit("coin.py", 'name="coin",', f'name="coin", {metric}')
    found = checked()
    assert (found["verdict"], found["games"]) == ("pass", 0)
    changed = checked("--set", "rules.extra=4")["cells"][0]["settings"]
    assert changed == ["rules.extra went from 3 to 4"]


def test_it_lasts_when_a_game_loses_a_parameter(record, checked):
    record()
    edit("coin.py", ", patience=1", "")
    assert checked()["verdict"] == "pass"


def test_settings_that_cannot_be_played_fall_back_on_the_stored_figures(record, checked):
    record()
    edit("coin.py", 'eh.option(50, "The first seat\'s wins in 100 games."', "eh.option(90, low=80")
    found = checked()
    assert (found["status"], found["cells"][0]["code_changed"]) == (1, None)
    assert "out of range" in found["cells"][0]["notes"][0]


def test_a_file_that_only_the_baseline_names_is_not_run(record, checked, here):
    (here / "old.py").write_text('open("ran", "w").close()\ndef waits(view):\n    return 0\n')
    record("--set", "strategies=old.py:waits")
    (here / "ran").unlink()
    edit("old.py", "return 0", "return 0  # not the module that is loaded")
    assert checked()["verdict"] == "pass"
    assert not (here / "ran").exists()


def test_a_formatter_does_no_harm(record, checked, here):
    record()
    data = json.loads((here / "base.json").read_text())
    text = json.dumps(data, sort_keys=True, indent="\t").replace(".0,", ",")
    (here / "base.json").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    found = checked()
    assert (found["verdict"], found["games"]) == ("pass", 0)


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda text: text[:400], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: text.replace('"chance": 50', '"chance": 51'), "edited or merged"),
        (lambda text: text.replace('"format": 2', '"format": 3'), "newer evenhand"),
        (lambda text: text.replace('"format": 2', '"format": "two"'), "damaged"),
        (lambda text: text.replace('\n "game"', '\n<<<<<<< HEAD\n "game"'), "merge conflict"),
        (lambda text: "[1, 2]", "not a baseline"),
    ],
)
def test_a_bad_baseline_is_bad_input(here, check, spoil, words):
    write_coin()
    with pytest.warns(UserWarning):
        path = evenhand.baseline("study.toml", "base.json", games=10, jobs=1)
    path.write_text(spoil(path.read_text()))
    done = check()
    assert done.returncode == 2 and "base.json" in done.stderr and words in done.stderr


def test_a_baseline_of_another_game_or_none_is_bad_input(cli):
    write_coin()
    for file, words in ((FORMAT_1, "is a baseline of pig"), ("none.json", "no such file")):
        done = cli("check", "study.toml", "--baseline", file)
        assert done.returncode == 2 and words in done.stderr


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("check.tolerance=5", "must be below 1"),
        ("check.tolerance=0", "above 0"),
        ("check.tolerence=0.1", 'Did you mean "tolerance"'),
        ("check.max_games=many", "whole number"),
        ("check.undecided=wran", 'Did you mean "warn"'),
        ("check.metrics.win_share.sat.1.max=0.3", "matches no metric"),
    ],
)
def test_bad_limits_are_bad_input(cli, here, setting, words):
    write_coin()
    done = cli("baseline", "study.toml", "--out", "base.json", "--set", setting)
    assert done.returncode == 2 and words in done.stderr
    assert not (here / "runs").exists()


def test_no_file_that_matters_is_overwritten(record, cli, check, here):
    record()
    (here / "other.json").write_text('{"mine": 1}')
    files = [here / name for name in ("study.toml", "base.json", "other.json")]
    before = [file.read_bytes() for file in files]
    for out in ("study.toml", "other.json", ".", "study.toml/x.json"):
        assert cli("baseline", "study.toml", "--out", out).returncode == 2
    assert check("--markdown", "base.json").returncode == 2
    assert check("--junit", "study.toml").returncode == 2
    assert [file.read_bytes() for file in files] == before
