"""Studies and puzzles, as people save and mistype them."""

import pytest

from sim.errors import InputError
from sim.sheets import read_toml

STUDY = '# It’s a “study” [[[\ngame = "pig"\n\n[cards."Café"]\ncopies = 2\n'


def read(folder, content):
    path = folder / "study.toml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_toml(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_reads_the_same(tmp_path, encoding, line_end):
    content = STUDY.replace("\n", line_end).encode(encoding)
    assert read(tmp_path, content) == {"game": "pig", "cards": {"Café": {"copies": 2}}}


def test_non_breaking_spaces_are_spaces_except_in_text(tmp_path):
    assert read(tmp_path, '\u00a0a\u00a0=\u00a0"b\u00a0c"') == {"a": "b\u00a0c"}


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("game = “pig”", "curly quotes"),
        ('game = "pig”', "Curly quotes do not close it"),
        ("game = 'pig", "quotation mark is not closed"),
        ("game = pig", "Put quotes around text"),
        ("strategies = [rush, engine]", "Put quotes around text"),
        ("solo = True", "Write true or false"),
        ("solo = yes", "Write true or false"),
        ("games = 100,000", "100_000"),
        ("slip = 0,5", "decimal with a point"),
        ("slip = .5", "0.5"),
        ("max = 30%", "0.05 for 5%"),
        ("players = 2, 3", "square brackets"),
        ("players = [2, 3", "never closed"),
        ("players = [2 3]", "lacks a comma"),
        ("players: 2", "name = value"),
        ("players =", "Give a value"),
        ("prestige goal = 2", "Join a name's words"),
        ("[cards.Lab equipment]", "name with spaces"),
        ("[cards.Café]", "name with accents"),
        ("seed = 2", "already set above"),
        (r'cards = "C:\Users\cards.csv"', "use / instead"),
        ("a = " + "[" * 5000, "nested more than 16 deep"),
        ("a." * 5000 + "a = 1", "nested more than 16 deep"),
        ("games = " + "9" * 5000, "more than 200 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_is_given_its_line_and_its_mend(tmp_path, line, mend):
    with pytest.raises(InputError) as caught:
        read(tmp_path, f"seed = 1\n{line}\nlast = 1\n")
    assert "study.toml, line 2: " in str(caught.value)
    assert mend in str(caught.value)


@pytest.mark.parametrize(
    ("content", "cause"),
    [("#" * 1_000_001, "limit of 1 MB"), (r"{\rtf1 game}", "rich text")],
    ids=len,
)
def test_a_wrong_file_is_refused(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content)
