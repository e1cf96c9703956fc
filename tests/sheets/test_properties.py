"""Whatever is saved reads back the same, and whatever is given is read soundly or refused."""

import contextlib
import csv
import io
import json
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.errors import InputError
from sim.sheets import edit_sheet, read_toml
from sim.sheets.spec import Sheet
from sim.sheets.write import as_csv, as_xlsx
from tests.sheets.examples import CARDS, HEADER, PLAIN, ROWS, SAVED, card, read

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=100)

words = st.text("abZ9éñ€,;|\"'=+-@<&", min_size=1, max_size=6)
names = st.lists(words, min_size=1, max_size=2).map(" ".join).filter(lambda name: name[0] != "'")
cards = st.builds(
    card,
    names,
    st.sampled_from(["start", "basic"]),
    st.integers(1, 100),
    st.booleans(),
    st.integers(-5, 1000),
)
decks = st.lists(cards, min_size=1, max_size=4, unique_by=lambda row: row["name"].lower())


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("sheets")


def assert_sound(rows):
    """What a game relies on, when it copies a sheet into arrays."""
    assert 1 <= len(rows) <= 50
    assert len({row["name"] for row in rows}) == len(rows)
    for row in rows:
        assert [type(value) for value in row.values()] == [str, str, int, bool, int]
        assert 1 <= len(row["name"]) <= 200
        assert row["deck"] in ("start", "basic")
        assert 1 <= row["copies"] <= 100
        assert -5 <= row["cost_money"] <= 1000
    json.dumps(rows, ensure_ascii=False).encode()


@seeded
@given(
    decks,
    st.permutations(list(ROWS[0])),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["{}", "{}.0", "{},0", " {} "]),
    st.sampled_from([[], [["Cards; a draft, of sorts"], []]]),
)
def test_any_deck_saved_any_way(folder, rows, order, separator, encoding, end, number, title):
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, lineterminator=end)
    writer.writerows([*title, [name.replace("_", " ").title() for name in order]])
    for row in rows:
        writer.writerow(number.format(row[c]) if type(row[c]) is int else row[c] for c in order)
    assert read(folder, file.getvalue().encode(encoding)).rows == rows


@settings(seeded, max_examples=30)
@given(decks)
def test_what_is_written_reads_back(folder, rows):
    sheet = Sheet(CARDS, rows, "bundled")
    assert read(folder, as_csv(sheet)).rows == rows
    assert read(folder, as_xlsx(sheet), "cards.xlsx").rows == rows


odd_cells = (
    st.sampled_from(["", "0", "-6", "101", "1e2", "x", "start", '"', "٤", "inf"]) | st.text()
)


@settings(seeded, max_examples=200)
@given(st.sampled_from(HEADER.strip().split(",")), odd_cells)
def test_any_cell_is_sound_or_refused(folder, column, cell):
    row = {**card("Aide", "start", 1), column: cell}
    with contextlib.suppress(InputError):
        assert_sound(read(folder, PLAIN + ",".join(map(str, row.values()))).rows)


@settings(seeded, max_examples=200)
@given(
    st.sampled_from(list(ROWS[0])),
    odd_cells | st.integers() | st.floats() | st.booleans() | st.dates() | st.lists(st.integers()),
)
def test_any_override_is_sound_or_refused(column, value):
    with contextlib.suppress(InputError):
        assert_sound(edit_sheet(Sheet(CARDS, ROWS, ""), {"Work": {column: value}}, "--set").rows)


@pytest.mark.parametrize("name", ["bundled.csv", "cards.xlsx", "cards.ods", "cards.xls"])
@seeded
@given(st.randoms(use_true_random=True))
def test_any_damage_is_sound_or_refused(folder, name, random):
    data = bytearray((SAVED / name).read_bytes())
    for _ in range(random.randint(1, 3)):
        data[random.randrange(len(data))] = random.randrange(256)
    with contextlib.suppress(InputError):
        assert_sound(read(folder, bytes(data), name).rows)


@settings(seeded, max_examples=300)
@given(st.lists(st.sampled_from([*"a1=[]{},.#\\\n \"'“é", "a = ", '"""', "'''"])).map("".join))
def test_toml_means_what_the_standard_says_or_is_refused_by_line(folder, text):
    path = folder / "study.toml"
    path.write_bytes(text.encode())
    try:
        expected = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        with pytest.raises(InputError, match=r"study.toml, line \d+: "):
            read_toml(path)
    else:
        assert read_toml(path) == expected
