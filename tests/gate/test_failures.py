"""Status 1 means drift and nothing else, and no file goes on saying "Pass" after a failure."""

import json
import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

import evenhand
from tests.conftest import COMMAND
from tests.gate.coin import edit

FILES = "--junit=check.xml", "--markdown", "check.md"
CHECK = [COMMAND, "check", "study.toml", "--baseline", "base.json", "--jobs", "1", *FILES]


@pytest.fixture
def passed(record, check):
    Path("bot.py").write_text("def bot(view):\n    return 0\n")
    record(more='strategies = ["bot.py:bot"]')
    assert check(*FILES).returncode == 0


def assert_no_verdict(cause):
    assert cause in ElementTree.parse("check.xml").find("testsuite/testcase/error").text
    text = Path("check.md").read_text(encoding="utf-8")
    assert text.startswith("### The balance check could not run") and cause in text


@pytest.mark.parametrize(
    ("flags", "cause"),
    [(["--set", "chance"], "KEY=VALUE"), (["--games", "1e5"], "--games"), (["--gmaes"], "--gmaes")],
)
def test_a_mistyped_command_gives_all_three_forms(passed, checked, flags, cause):
    found = checked(*FILES, *flags)
    assert found["status"] == 2 and cause in found["error"]
    assert_no_verdict(cause)


@pytest.mark.parametrize(
    ("error", "status"),
    [
        (EOFError, 4),
        (SystemExit, 4),
        (BaseException, 4),
        (MemoryError, 4),
        (KeyboardInterrupt, 130),
    ],
)
def test_no_error_is_taken_for_drift(passed, checked, monkeypatch, error, status):
    def fail(*_, **__):
        raise error(1)

    monkeypatch.setattr("evenhand._commands.gate.checking.decide", fail)
    assert checked(*FILES)["status"] == status
    assert_no_verdict("1")
    Path("check.md").write_text("### Pass")
    with pytest.raises(error):
        evenhand.check("study.toml", "base.json", junit="check.xml", markdown="check.md")
    assert_no_verdict("1")


def test_a_check_that_is_killed_leaves_no_pass(passed):
    edit("bot.py", "return 0", "import os; os.kill(os.getpid(), 9)")
    assert subprocess.run(CHECK).returncode not in (0, 1)
    assert_no_verdict("stopped")


def test_a_broken_installation_is_not_drift(passed, here):
    (here / "broken").mkdir()
    (here / "broken/typer.py").write_text("raise ImportError('half installed')")
    path = os.pathsep.join([str(here / "broken"), os.environ.get("PYTHONPATH", "")])
    assert subprocess.run(CHECK, env=os.environ | {"PYTHONPATH": path}).returncode == 4
    assert_no_verdict("half installed")


def test_an_error_is_never_written_over_an_input(passed, cli):
    before = [Path(name).read_bytes() for name in ("study.toml", "base.json")]
    assert cli("check", "--junit", "study.toml", "--markdown", "base.json").returncode == 2
    assert [Path(name).read_bytes() for name in ("study.toml", "base.json")] == before


@pytest.mark.parametrize(("chance", "status"), [(50, 0), (90, 1)])
def test_a_closed_pipe_changes_no_verdict(passed, chance, status):
    edit("bot.py", "return 0", "return print('thinking', flush=True) or 0")
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*CHECK, "--set", f"rules.chance={chance}"], stdout=writer, stderr=writer)
    os.close(writer)
    assert done.returncode == status


def test_any_commands_mistyped_flag_gives_json(cli):
    done = cli("run", "pig", "--games", "1e5", "--json")
    assert (done.returncode, json.loads(done.stdout)["status"]) == (2, 2)


def test_junit_has_times_and_only_what_jenkins_allows(passed):
    allowed = {
        "testsuites": {"name", "time", "tests", "failures", "errors"},
        "testsuite": {"name", "time", "tests", "failures", "errors", "skipped"},
        "testcase": {"name", "time", "classname"},
    }
    for tag, attributes in allowed.items():
        found = list(ElementTree.parse("check.xml").iter(tag))
        assert found and all({*it.attrib} <= attributes for it in found)
        assert all(float(it.get("time")) >= 0 for it in found)
