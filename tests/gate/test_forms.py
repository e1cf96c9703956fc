"""JUnit, Markdown and the pytest helper."""

import subprocess
import sys
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from evenhand.testing import assert_no_drift
from tests.gate.coin import edit

FILES = "--junit", "out/check.xml", "--markdown", "out/check.md"
AWKWARD = "<b>a|b</b> ``` [x](y) @all *z* & \\"


@pytest.mark.parametrize(
    ("settings", "heading", "tags"),
    [
        (["rules.chance=50"], "Pass", {}),
        (["rules.chance=90"], "Drift", {"failure": 2}),
        (["rules.chance=60"], "Undecided", {"error": 2}),
        (["rules.chance=60", "check.undecided=warn"], "Undecided", {"skipped": 2}),
        (["rules.chanse=60"], "The balance check could not run", {"error": 1}),
    ],
)
def test_both_files_are_written_whatever_happens(record, check, here, settings, heading, tags):
    record()
    check(*FILES, *(word for it in settings for word in ("--set", it)))
    suite = ElementTree.parse(here / "out/check.xml").find("testsuite")
    for tag, total in (("failure", "failures"), ("error", "errors"), ("skipped", "skipped")):
        assert len(suite.findall(f"testcase/{tag}")) == int(suite.get(total)) == tags.get(tag, 0)
    assert (here / "out/check.md").read_text(encoding="utf-8").startswith(f"### {heading}")


def test_names_stay_text(record, check, here):
    record(more=f"strategies = [{{ name = 'waits', label = '{AWKWARD}' }}]")
    edit("cards.csv", "Apple", AWKWARD)
    assert check(*FILES).returncode == 0
    text = (here / "out/check.md").read_text(encoding="utf-8")
    blocks = MarkdownIt("commonmark").enable("table").parse(text)
    tokens = [it for block in blocks for it in block.children or [block] if "@all" in it.content]
    assert [it.type for it in tokens] == ["code_inline", "fence"]
    assert all(AWKWARD in it.content for it in tokens)
    names = [it.get("name") for it in ElementTree.parse(here / "out/check.xml").iter("testcase")]
    assert f"win_share.strategy.{AWKWARD} tolerance" in names


USERS_TESTS = """
import pytest
import configs, reports, strategies
from evenhand.testing import assert_no_drift

def test_same():
    assert_no_drift("study.toml", "base.json", jobs=1)
    import strategies
    assert strategies.MINE and reports.MINE and configs.MINE

def test_changed():
    assert_no_drift("study.toml", "base.json", jobs=1, set={"rules.chance": 90})
"""


def test_the_helper_works_beside_the_users_own_packages(record, here):
    (here / "strategies.py").write_text("MINE = True\ndef mine(view):\n    return 0\n")
    for package in ("reports", "configs"):
        (here / package).mkdir()
        (here / package / "__init__.py").write_text("MINE = True")
    record(more='strategies = ["strategies.py:mine"]')
    (here / "test_mine.py").write_text(USERS_TESTS)
    done = subprocess.run([sys.executable, "-m", "pytest", "-q"], capture_output=True, text=True)
    assert "1 failed, 1 passed" in done.stdout, done.stdout
    assert "AssertionError: Drift" in done.stdout and "went from 50 to 90" in done.stdout


def test_the_helper_tells_warnings_and_errors_from_drift(record):
    record()
    with pytest.warns(UserWarning, match="Undecided"):
        settings = {"check": {"undecided": "warn"}}
        assert_no_drift("study.toml", "base.json", seed=2, games=10, set=settings, jobs=1)
    with pytest.raises(RuntimeError, match="no such file"):
        assert_no_drift("study.toml", "none.json")
