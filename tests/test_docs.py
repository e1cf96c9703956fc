"""Every command and snippet of the manual works, page by page, in an empty folder."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.docs import ROOT, blocks

PAGES = [
    "README.md",
    *sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob("docs/**/*.md")),
]
# These need a checkout, a cluster or minutes, and so have tests of their own.
RUN_ELSEWHERE = {
    "make": "test_make_targets_exist, and .ci/run",
    "pip": "tests/test_install.py",
    "pipx": "tests/test_install.py, for it installs the same wheel",
    "dask": "tests/running/test_cluster.py",
}


# An audit as a user types it takes minutes. These are the fewest games with which it still trains.
SMALL_AUDIT = {"audit": ["--games", "100"]}
# These pages take a large game all the way, and so play fewer games still.
AT_FULL_SIZE = {"README.md", "docs/first-game.md"}
SMALLER = {
    "audit": ["--games", "40"],
    "rebalance": ["--games", "40"],
    "baseline": ["--set", "check.tolerance=0.2"],
    "check": ["--set", "check.tolerance=0.2"],
}


def commands(text):
    for line in text.replace("\\\n", " ").splitlines():
        if words := shlex.split(line, comments=True):
            status = re.search(r"# exits (\d+)", line)
            yield line, words, int(status[1]) if status else 0


@pytest.mark.parametrize("page", PAGES)
def test_page(page, cli, here, monkeypatch):
    monkeypatch.setenv("PATH", str(ROOT.joinpath(sys.executable).parent), prepend=":")
    smaller = SMALLER if page in AT_FULL_SIZE else SMALL_AUDIT
    for block in blocks(page):
        if block.title:
            Path(block.title).parent.mkdir(parents=True, exist_ok=True)
            Path(block.title).write_text(block.text, encoding="utf-8")
        elif block.language == "python":
            exec(block.text, {"__name__": "snippet"})
        elif block.language == "sh":
            for line, words, status in commands(block.text):
                if words[0] in RUN_ELSEWHERE or "--scheduler" in words:
                    continue
                if words[0] == "cd":
                    monkeypatch.chdir(words[1])
                    continue
                if words[0] == "evenhand" and not {">", ">>", "|", "&&"} & {*words}:
                    done = cli(*words[1:], *smaller.get(words[1], []))
                else:
                    done = subprocess.run(line, shell=True, capture_output=True, text=True)
                assert done.returncode == status, f"{line}\n{done.stdout}\n{done.stderr}"
        else:
            assert block.language == "text", f"a {block.language} block needs a title, to be used"


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    text = (ROOT / page).read_text(encoding="utf-8")
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = (ROOT / page).parent / file if file else ROOT / page
        assert target.exists() and (not anchor or anchor in anchors_of(target)), f"{file}#{anchor}"


def test_the_readme_links_every_page():
    text = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page for page in PAGES[1:] if f"]({page})" not in text] == []


def test_make_targets_exist():
    text = "".join((ROOT / page).read_text(encoding="utf-8") for page in PAGES)
    named = set(re.findall(r"(?:^|`)make ([a-z-]+)", text, re.MULTILINE))
    defined = set(re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE))
    assert named and named <= defined
