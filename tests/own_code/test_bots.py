import json
import os
import secrets
import shlex
import shutil
import subprocess
import sys

import pytest

import evenhand
from sim.engine import compiler
from tests.conftest import COMMAND
from tests.docs import ROOT
from tests.runs import assert_same_rows

MOODY = """
import evenhand
from helpers import limit

class Notes(evenhand.Record):
    turns: int

{mark}
def bot(view, legal, rng, memory: Notes, nerve=3):
    memory.turns += 1
    if evenhand.uniform(rng) < 0.1:
        return legal[evenhand.below(rng, len(legal))]
    return int(view.turn_total * 100 // nerve >= limit(memory.turns))
"""
KINDS = pytest.mark.parametrize("mark", ["", "@evenhand.kernel"], ids=["plain", "compiled"])


def write_bot(here, mark, limit="500 + turns"):
    (here / "strategies.py").write_text(MOODY.format(mark=mark))
    (here / "helpers.py").write_text(f"def limit(turns):\n    return {limit}")
    (here / "study.toml").write_text('game = "pig"\nstrategies = ["strategies.py:bot", "hold"]')


def test_compiling_a_bot_changes_no_row(here):
    for out, mark in (("plain", ""), ("compiled", "@evenhand.kernel")):
        write_bot(here, mark)
        evenhand.run("study.toml", games=60, out=out)
    assert_same_rows("plain", "compiled")


def test_an_edit_to_a_helper_is_picked_up_and_nothing_else_compiles(here):
    def run(out):
        command = [COMMAND, "run", "study.toml", "--games", "20", "--out", out]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        return "Compiling" in done.stderr, evenhand.open_run(out).table("seats")["score"].to_list()

    new = f"turns * 0 * {secrets.randbits(60)}"  # or an earlier run's cache would hold it
    write_bot(here, "@evenhand.kernel", f"500 + {new}")
    compiled, scores = run("first")
    assert compiled
    assert run("again") == (False, scores)
    write_bot(here, "@evenhand.kernel", f"100 + {new}")
    compiled, other_scores = run("edited")
    assert compiled and other_scores != scores


def test_a_replay_does_not_compile_the_runs_bot_again(here, monkeypatch):
    write_bot(here, "@evenhand.kernel")
    evenhand.run("study.toml", games=2, out="run")
    evenhand.replay(evenhand.run("pig", games=2), 0)  # which compiles what any replay needs
    monkeypatch.setattr(compiler, "_load", lambda key: pytest.fail("it sought other code"))
    assert "wins" in evenhand.replay("run", 0)


def test_an_edit_is_picked_up_in_one_process_and_replay_then_says_so(cli, here):
    write_bot(here, "")
    first = evenhand.run("study.toml", games=4)
    assert cli("replay", first.path, 0).returncode == 0
    write_bot(here, "", "100")
    assert evenhand.run("study.toml", games=4).path != first.path
    refused = cli("replay", first.path, 0)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "has changed since the run" in refused.stderr


@KINDS
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("return 7", "chose 7, which is not legal. The legal actions were 0 (rolls), 1 (holds)."),
        ("return view.banked[view.turn_total]", "IndexError"),
        ("return 1 // (view.seat - view.seat)", "ZeroDivisionError"),
    ],
)
def test_a_failure_gives_the_line_the_game_and_a_replay(cli, here, mark, fault, message):
    source = f"""import evenhand
{mark}
def bot(view):
    if view.turn_total > 40:
        {fault}
    return 0"""
    (here / "bot.py").write_text(source)
    done = cli("run", "pig", "--set", "strategies=[bot.py:bot,hold]", "--games", 200)
    assert done.returncode == 4
    assert message in done.stderr
    assert f"bot.py, line 5: {fault}" in done.stderr
    replayed = cli(*shlex.split(done.stderr.splitlines()[-1].partition("evenhand ")[2]))
    assert replayed.returncode == 4
    assert message in replayed.stderr and "Pig, game" in replayed.stderr


def test_a_bot_that_exits_does_not_set_our_exit_status(cli, here):
    (here / "bot.py").write_text("import sys\ndef bot():\n    sys.exit(1)")
    for command in (["run", "pig", "--out", "run"], ["conform", "pig"]):
        done = cli(*command, "--set", "strategies=bot.py:bot")
        assert done.returncode == 4 and "line 3: sys.exit(1)" in done.stderr
    assert cli("replay", "run", 0).returncode == 4


def test_a_view_may_be_annotated_for_a_type_checker_alone(cli, here):
    (here / "bot.py").write_text("def bot(view: 'View'):\n    return int(view.turn_total > 9)")
    assert cli("run", "pig", "--set", "strategies=bot.py:bot", "--games", 2).returncode == 0


@pytest.mark.parametrize("returned", ["None", "1.0", "'hold'", "2**70"])
def test_something_that_is_no_action(cli, here, returned):
    (here / "bot.py").write_text(f"def bot():\n    return {returned}")
    done = cli("run", "pig", "--set", "strategies=bot.py:bot")
    assert done.returncode == 4
    assert "not legal" in done.stderr and "line 2" in done.stderr


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("@evenhand.kernel\ndef bot(view):\n    return view.totl", "line 4: return view.totl"),
        ("@evenhand.kernel\ndef bot(view):\n    open('x')\n    return 0", "line 4: open('x')"),
        (
            "@evenhand.kernel\ndef bot(legal):\n    legal[0] = 1\n    return 0",
            "line 4: legal[0] = 1",
        ),
        ("@evenhand.kernel\ndef bot(view):\n    return 'hold'", "whole number"),
        ("@evenhand.kernel\ndef bot(view):\n    if view.seat:\n        return 1", "whole number"),
        ("@evenhand.kernel\ndef bot(mode='a'):\n    return 0", '"mode" is text'),
        ("@evenhand.kernel\ndef bot(legal):\n    return max(legal, key=abs)", "`max` cannot take"),
        ("def bot(memory: 'Notes'):\n    return 0", "'Notes' is not defined"),
        ("def bot(veiw):\n    return 0", 'Did you mean "view"?'),
        ("def bots(view):\n    return 0", 'Did you mean "bots"?'),
        ("def bot(view)\n    return 0", "line 2"),
        ("import nothing_such", "line 2: import nothing_such"),
    ],
)
def test_a_bot_that_cannot_be_used_is_refused_at_its_line(cli, here, source, message):
    (here / "bot.py").write_text(f"import evenhand\n{source}")
    done = cli("run", "pig", "--set", "strategies=bot.py:bot")
    assert done.returncode == 2, done.stderr
    assert message in done.stderr
    assert not (here / "runs").exists()


@KINDS
def test_writing_to_the_view_changes_nothing_and_to_the_rules_is_an_error(cli, here, mark):
    bot = """import evenhand
{}
def hold(view, rules):
    choice = int(view.turn_total >= 9)
    {}
    return choice"""
    for out, line in (
        ("honest", "pass"),
        ("vandal", "view.banked[0] = 99"),
        ("cheat", "rules.goal = 1"),
    ):
        (here / "bot.py").write_text(bot.format(mark, line))
        done = cli("run", "pig", "--set", "strategies=bot.py:hold", "--games", 10, "--out", out)
    assert_same_rows("honest", "vandal")
    assert done.returncode == 4
    assert "changed the rules" in done.stderr


def test_a_print_does_not_spoil_the_json_even_on_workers(here):
    source = """import time
def bot(view):
    print('hm'); time.sleep(0.0005)
    return int(view.turn_total > 9)"""
    (here / "bot.py").write_text(source)
    command = [COMMAND, "run", "pig", "--set", "strategies=bot.py:bot", "--games", "70", "--json"]
    done = subprocess.run([*command, "--jobs", "2"], capture_output=True, text=True)
    assert json.loads(done.stdout)["finished"]
    assert "hm" in done.stderr


def test_the_debugger_works(here):
    (here / "bot.py").write_text("def bot(view):\n    breakpoint()\n    return 0")
    command = [COMMAND, "run", "pig", "--set", "strategies=bot.py:bot", "--jobs", "1"]
    done = subprocess.run(command, input="p view.banked\nq\n", capture_output=True, text=True)
    assert "[0, 0, 0, 0, 0, 0]" in done.stdout


def test_a_clash_in_a_notebook_names_the_file(here):
    (here / "strategies.py").touch()
    done = subprocess.run(
        [sys.executable, "-c", "import evenhand; evenhand.run('pig')"],
        capture_output=True,
        text=True,
    )
    assert "strategies.py hides evenhand's own package" in done.stderr


def test_an_edit_to_a_built_in_helper_is_picked_up(here):
    shutil.copytree(ROOT / "sim", here / "edited/sim")
    rules = here / "edited/sim/pig/__init__.py"
    rules.write_text(rules.read_text().replace("state.round += 1", "state.round += 100"))
    rounds = evenhand.run("pig", games=5).table("games")["rounds"]
    edited = os.environ | {"PYTHONPATH": str(here / "edited")}
    subprocess.run([COMMAND, "run", "pig", "--games", "5", "--out", "run"], env=edited, check=True)
    assert evenhand.open_run("run").table("games")["rounds"].equals(100 * rounds - 99)
