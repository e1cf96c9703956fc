"""Sheets that play, and say what was in doubt."""

from dataclasses import replace

import pytest

from sim.errors import InputError
from sim.sheets import bundled_sheets, edit_sheet, load_sheet
from sim.sheets.spec import Column, SheetSpec
from sim.sheets.write import as_csv, as_xlsx
from tests.sheets.examples import (
    CARDS,
    HEADER,
    PLACES,
    PLAIN,
    ROWS,
    TOPICS,
    card,
    read,
    refusal,
    topics,
)

NAME = Column("name", "", "text")
OWN = replace(PLACES, columns=(NAME, Column("cost", ""), Column("points", "")))


def only_warning(sheet):
    (warning,) = sheet.warnings
    return warning


def test_a_plain_sheet_is_in_no_doubt(tmp_path):
    assert read(tmp_path, PLAIN).warnings == []


def test_an_absent_column_is_named(tmp_path):
    sheet = read(tmp_path, "name,deck,copies,paper\nWork,start,16,")
    assert sheet.rows == ROWS[:1]
    assert only_warning(sheet).startswith("cards.csv lacks the column cost_money, so it counts")


def test_a_column_absent_from_an_expansion_is_named_with_its_rows(tmp_path):
    sheet = read(tmp_path, "name,deck,copies\nDr. Wu,basic,1\nWork,,0", before=["bundled"])
    assert "paper, cost_money, so they count as empty or 0 in row 2 (Dr. Wu)." in sheet.warnings[0]
    assert "loses its cost_money." in only_warning(sheet)
    assert read(tmp_path, "name,copies\nWork,0", before=["bundled"]).warnings == []


def test_a_column_with_a_default_may_be_absent_unless_a_value_is_lost(tmp_path):
    columns = (NAME, Column("copies", "", default=1), Column("art", "", "text", optional=True))
    spec = replace(PLACES, columns=columns)
    assert read(tmp_path, "name\nFox", spec=spec).warnings == []
    (tmp_path / "old.csv").write_text("name,copies\nFox,4")
    assert "lacks the column copies" in only_warning(
        read(tmp_path, "name\nFox", spec=spec, before=["old.csv"])
    )


@pytest.mark.parametrize("heading", ["VP", "pionts"])
def test_a_games_own_file_names_the_absent_column_and_the_unknown_one(tmp_path, heading):
    (tmp_path / "mine.csv").write_text(f"name,cost,{heading}\nFox,1,2")
    sheet = load_sheet(replace(OWN, bundled=tmp_path / "mine.csv"), ["bundled"], tmp_path, {})
    assert sheet.rows == [{"name": "Fox", "cost": 1, "points": 0}]
    assert sheet.warnings[-1].startswith("mine.csv lacks the column points")
    assert f'If one is headed "{heading}", rename it' in sheet.warnings[-1]


def test_an_alias_heads_a_column_unless_its_own_name_does(tmp_path):
    spec = replace(PLACES, columns=(replace(NAME, aliases=("place",)),))
    assert read(tmp_path, "Place\nZoo", spec=spec).rows == [{"name": "Zoo"}]
    sheet = read(tmp_path, "place,name\nCity,Zoo", spec=spec)
    assert (sheet.rows, sheet.ignored) == ([{"name": "Zoo"}], ["place"])


def test_an_ignored_column_may_have_a_hint(tmp_path):
    spec = replace(PLACES, hints={"effect": "Use plays_as."})
    assert only_warning(read(tmp_path, "name,Effect\nZoo,x", spec=spec)).endswith("Use plays_as.")


def test_a_short_line_is_named(tmp_path):
    sheet = read(tmp_path, PLAIN + "Aide,basic,1,1\nIdea,,0\n")
    assert "fewer cells than the header's 5 in row 5 (Aide). " in only_warning(sheet)


def test_rows_that_are_switched_off_do_not_count(tmp_path):
    spare = "".join(f"Idea {number},basic,0,,2\n" for number in range(200))
    assert read(tmp_path, PLAIN + spare).rows == ROWS


@pytest.mark.parametrize(
    "line",
    [
        "Basic cards,,,,",
        "Basic cards,,,FALSE,",
        "* not tested yet",
        ",,Note: costs are guesses,,",
        "Total,,21,,9",
        "Total cards,,21,,",
    ],
)
def test_a_heading_a_note_or_a_total_is_left_out(tmp_path, line):
    sheet = read(tmp_path, PLAIN + line)
    assert sheet.rows == ROWS
    assert "left out as a heading, a note or a total: row 5" in only_warning(sheet)


@pytest.mark.parametrize(
    ("line", "is_played", "is_named"),
    [
        ("Total,3,7", False, True),
        ("BIRDS,,", False, True),
        ("Birds:,,", False, True),
        ("Vole,,", True, True),
        ("NASA,,", True, True),
        ("(blank),,", True, True),
        ("Total,1,1", True, True),
        ("Vole,0,", True, False),
        ("Total War,1,1", True, False),
    ],
)
def test_a_row_that_could_be_played_is_left_out_only_on_evidence(
    tmp_path, line, is_played, is_named
):
    sheet = read(tmp_path, f"name,cost,points\nFox,1,2\nOwl,2,5\n{line}", spec=OWN)
    assert (len(sheet.rows), len(sheet.warnings)) == (2 + is_played, is_named)


def test_a_sheet_may_say_that_a_bare_name_is_no_row(tmp_path):
    options = topics("Bank", "Zoo") | {"spec": replace(TOPICS, needs_values=True)}
    sheet = read(tmp_path, "topic,Bank,Zoo\nMoney matters,,\ntips,1,2", "old.csv", **options)
    assert [row["topic"] for row in sheet.rows] == ["tips"]
    emptied = read(tmp_path, "topic,Zoo\ntips,\nnew,1", before=["old.csv"], **options)
    assert emptied.rows[0] == {"topic": "tips", "Bank": 1, "Zoo": 0}


@pytest.mark.parametrize("write", [as_csv, as_xlsx])
def test_a_row_of_zeros_is_written_so_that_it_is_in_no_doubt(tmp_path, write):
    sheet = read(tmp_path, "name,cost,points\nFox,1,2\nBLANK,0,0", spec=OWN)
    again = read(tmp_path, write(sheet), spec=OWN)
    assert (again.rows, again.warnings) == (sheet.rows, [])


@pytest.mark.parametrize(
    ("name", "doubt"), [("Dr Wu", 'beside "Dr. Wu"'), ("CafÃ©", "garbled"), ("???", "garbled")]
)
def test_a_new_name_that_may_be_an_old_one_is_named(tmp_path, name, doubt):
    sheet = read(tmp_path, HEADER + f"{name},basic,1,,", before=["bundled"])
    assert doubt in only_warning(sheet)


def test_letter_case_does_not_split_rows_that_share_part_of_a_name(tmp_path):
    spec = replace(PLACES, columns=(NAME, Column("side", "")), key=("name", "side"))
    sheet = read(tmp_path, "name,side\nrow,1\nRow,2", "old.csv", spec=spec)
    assert list(sheet.places) == ["Row 1", "Row 2"]
    sheet = read(tmp_path, "name,side\nROW,3", spec=spec, before=["old.csv"])
    assert {row["name"] for row in sheet.rows} == {"Row"}


def test_rows_without_a_key_may_repeat_and_keep_their_names(tmp_path):
    spec = replace(OWN, key=(), removed_by="cost")
    sheet = read(tmp_path, "name,cost,points\nCoin,1,1\nCoin,1,1\nCoin,1,1\nGem,2,9", spec=spec)
    assert [*map(sheet.name_of, sheet.rows)] == ["Coin (1)", "Coin (2)", "Coin (3)", "Gem"]
    fewer = edit_sheet(sheet, {"Coin (1)": {"cost": 0}}, "--set")
    edited = edit_sheet(fewer, {"Coin (2)": {"points": 5}}, "--set")
    assert [row["points"] for row in edited.rows] == [5, 1, 9]
    assert edited.place(edited.rows[1]) == "cards.csv, row 4 (Coin (3))"


WEIGHTS = replace(PLACES, columns=(NAME, Column("weight", "", "float")))


@pytest.mark.parametrize(
    ("cell", "value"),
    [("1.25", 1.25), ("1,25", 1.25), ("1.125", 1.125), ("25%", 0.25), ("2", 2.0), ("", 0.0)],
)
def test_decimals_are_read_and_written(tmp_path, cell, value):
    sheet = read(tmp_path, f"name;weight\nFox;{cell}", spec=WEIGHTS)
    assert repr(sheet.rows[0]["weight"]) == repr(value)
    for write in (as_csv, as_xlsx):
        assert read(tmp_path, write(sheet), spec=WEIGHTS).rows == sheet.rows


def test_a_decimal_that_could_be_thousands_is_refused(tmp_path):
    spec = replace(PLACES, columns=(NAME, Column("weight", "", "float", high=5000)))
    assert "could mean 1.25 or 1250" in refusal(tmp_path, "name;weight\nFox;1.250", spec=spec)


@pytest.mark.parametrize(
    ("cell", "value"),
    [("$3", 3), ("3 €", 3), ("-$3", -3), ("￥３", 3), ("$3.00", 3), ("－", 0), ("$ -", 0)],
)
def test_a_price_is_its_number_and_any_dash_is_empty(tmp_path, cell, value):
    rows = read(tmp_path, HEADER + f"A,start,1,,{cell}").rows
    assert rows == [card("A", "start", 1, cost_money=value)]


@pytest.mark.parametrize("cell", ["3$4", "$$", "$", "3%"])
def test_other_signs_are_refused(tmp_path, cell):
    assert "is not a whole number" in refusal(tmp_path, HEADER + f"A,start,1,,{cell}")


@pytest.mark.parametrize(
    ("columns", "cause"),
    [((NAME, Column("x", "", "str")), "unknown kind 'str'"), ((Column("x", ""),), r"or key=\(\)")],
)
def test_a_wrong_declaration_is_explained(columns, cause):
    with pytest.raises(InputError, match=cause):
        bundled_sheets([SheetSpec("cards", "", CARDS.bundled, columns)])
