"""`evenhand xalapa solve`, as a user runs it."""

import json

import pytest

from evenhand.games.xalapa import Solution, solve

BOARDS = """board,square,dark,yellow,red,blue,gecko,rooster,cactus
Mine,a1,1,,,,,,1
Mine,b1,,1,,,,,1
Mine,c1,1,,,,,1,
Mine,a2,,,,,,,
Mine,b2,1,1,,,1,,
Mine,c2,,,,,,1,
"""
HEAD = 'boards = "boards.csv"\nboard = "Mine"\n'
PATTERN = '[[challenge]]\npattern = ["a1", "b1", "b2"]\n'
PUZZLE = f"""{HEAD}{PATTERN}
[[challenge]]
top = 2
bottom = "cactus"

[[challenge]]
top = "Gecko"
bottom = 1

[[challenge]]
top = 2
bottom = "rooster"
penalty = 1
"""


@pytest.fixture
def write(here):
    def write(puzzle, boards=BOARDS):
        (here / "boards.csv").write_text(boards)
        (here / "puzzle.toml").write_text(puzzle)
        return "puzzle.toml"

    return write


def test_the_answer_as_json_and_in_python(cli, write):
    answer = {"penalty": 4, "stones": ["a1", "b1", "b2"], "failed": [4]}
    printed = cli("xalapa", "solve", write(PUZZLE), "--json").stdout
    assert json.loads(printed) == answer | {"warnings": []}
    assert solve("puzzle.toml") == Solution(**answer)


def test_the_board_is_drawn_in_the_terminal_and_as_a_picture(cli, write, here):
    done = cli("xalapa", "solve", write(PUZZLE), "--plot", "best.png")
    assert "2 |      |(.yG.)|  R   |\n1 |(.C..)|( yC )|..R...|" in done.stdout
    assert "4. exactly 2 rooster: failed, for 1" in done.stdout
    assert "stand-in" not in done.stdout
    assert (here / "best.png").read_bytes().startswith(b"\x89PNG")


def test_a_bundled_board_is_called_a_stand_in(write):
    solution = solve(write(f'board = "A"\nside = 2\n{PATTERN}'))
    assert "on board A, side 2 (a stand-in) is 3" in str(solution)


@pytest.mark.parametrize(
    ("puzzle", "message"),
    [
        (PUZZLE.replace("cactus", "cactos"), 'challenge 2: unknown feature "cactos". Did you mean'),
        (PUZZLE.replace('"cactus"', "3"), "pair a count with a feature"),
        (PUZZLE.replace("top = 2", "top = 99"), "99 is not a count"),
        (PUZZLE.replace("penalty = 1", "penalty = -1"), 'challenge 4: key "penalty": -1 is out of'),
        (PUZZLE.replace('"b2"', '"d1"'), "cannot fit on board Mine, side 1"),
        (PUZZLE.replace('bottom = "cactus"', ""), 'both "top" and "bottom"'),
        (PUZZLE.replace("[[challenge]]", "[[challenges]]"), 'Did you mean "challenge"'),
        (PUZZLE.replace('"Mine"', '"Yours"'), 'unknown board "Yours"'),
        (PUZZLE + PATTERN, "one pattern at most"),
        ("side = 2\n" + PUZZLE, "has no side 2"),
        ("stones = 64\n" + PUZZLE, "64 is out of range"),
        (HEAD, "it has 0 challenges"),
        (HEAD + "challenge = 3", "begin each challenge with"),
        (PATTERN, "say which board"),
    ],
)
def test_a_faulty_puzzle_is_explained(cli, write, puzzle, message):
    done = cli("xalapa", "solve", write(puzzle))
    assert (done.returncode, done.stdout) == (2, "")
    assert "puzzle.toml" in done.stderr
    assert message in " ".join(done.stderr.split())


@pytest.mark.parametrize(
    ("boards", "message"),
    [(BOARDS.replace("Mine,a2,,,,,,,\n", ""), "no row for a2"), (BOARDS + "Mine,a2,,,,,,,", "a2")],
)
def test_a_missing_or_doubled_square_is_explained(cli, write, boards, message):
    done = cli("xalapa", "solve", write(PUZZLE, boards))
    assert done.returncode == 2
    assert "boards.csv" in done.stderr
    assert message in done.stderr


@pytest.mark.parametrize("picture", ["best.txt", "nowhere/best.png"])
def test_a_picture_that_cannot_be_written_is_explained(cli, write, picture):
    done = cli("xalapa", "solve", write(PUZZLE), "--plot", picture)
    assert done.returncode == 2
    assert picture in done.stderr
