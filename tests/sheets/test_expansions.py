"""Lists of sheets, columns that the user names, and overrides of single values."""

from dataclasses import replace

import pytest

from sim.errors import InputError
from sim.sheets import bundled_sheets, edit_sheet
from sim.sheets.spec import Column, Sheet
from tests.sheets.examples import CARDS, HEADER, PLACES, ROWS, card, read, refusal, topics


def test_later_rows_add_replace_and_remove(tmp_path):
    text = HEADER + "Aide,basic,4,,1\nCAFÉ,start,9,,\nWork,,0,,\nAn idea for later,basic,0,,2"
    sheet = read(tmp_path, text, "more.csv", before=["bundled"])
    assert sheet.rows == [card("Café", "start", 9), ROWS[2], card("Aide", "basic", 4, False, 1)]
    assert sheet.place(sheet.rows[0]) == "more.csv, row 3 (Café)"
    assert sheet.source == "bundled + more.csv"


def test_a_file_that_only_removes_needs_only_names(tmp_path):
    assert read(tmp_path, "name,copies\nWork,0", before=["bundled"]).rows == ROWS[1:]


@pytest.mark.parametrize("row", ["Dr Wu,basic,0,,6", "Doctor Wu,,0,,"])
def test_a_removal_that_misses_is_an_error(tmp_path, row):
    assert 'Did you mean "Dr. Wu"?' in refusal(tmp_path, HEADER + row, before=["bundled"])


@pytest.mark.parametrize("name", ["Cafe", "Caf?"])
def test_a_name_that_lost_its_accents_is_not_taken_for_a_new_row(tmp_path, name):
    message = refusal(tmp_path, HEADER + f"{name},basic,1", before=["bundled"])
    assert 'an earlier sheet has "Café"' in message


def test_faults_in_every_file_come_at_once(tmp_path):
    message = refusal(tmp_path, HEADER + "A,start,many", before=["lost.csv"])
    assert [line.split(":")[0] for line in message.splitlines()] == [
        "lost.csv",
        "cards.csv, row 2 (A), column copies",
    ]


def test_the_limit_on_rows_holds_for_the_whole_list(tmp_path):
    text = HEADER + "".join(f"{n},start,1\n" for n in range(48))
    assert "at most 50 rows" in refusal(tmp_path, text, before=["bundled"])


def test_a_name_may_take_several_columns_with_defaults(tmp_path):
    columns = (Column("board", "", "text"), Column("side", "", default=1))
    spec = replace(PLACES, columns=columns, key=("board", "side"))
    assert list(read(tmp_path, "board,side\nA,\nA,2", spec=spec).places) == ["A 1", "A 2"]
    assert "same board and side" in refusal(tmp_path, "board,side\nA,\nA,1", spec=spec)


def test_columns_are_named_by_an_earlier_sheet(tmp_path):
    sheet = read(tmp_path, "Topic,day_spa,BANK,Moon\ntips,2,,1", **topics("Bank", "Day Spa", "Zoo"))
    assert sheet.rows == [{"topic": "tips", "Bank": 0, "Day Spa": 2}]  # and no zeros for the zoo
    assert sheet.ignored == ["Moon"]
    assert 'Did you mean "Bank"?' in refusal(tmp_path, "topic,Banks\ntips,1", **topics("Bank"))
    assert "cannot tell" in refusal(tmp_path, "topic\ntips", **topics("Bank", "Topic"))


def test_an_expansion_may_add_a_column_alone(tmp_path):
    (tmp_path / "old.csv").write_text("topic,Bank\ntips,1\nqueue,3")
    sheet = read(tmp_path, "topic,Zoo\nqueue,2", before=["old.csv"], **topics("Bank", "Zoo"))
    assert sheet.rows == [
        {"topic": "tips", "Bank": 1, "Zoo": 0},
        {"topic": "queue", "Bank": 3, "Zoo": 2},
    ]
    assert edit_sheet(sheet, {"tips": {"zoo": 3}}, "study.toml").rows[0]["Zoo"] == 3


def test_overrides_are_read_as_cells_are_and_leave_the_original():
    sheet = bundled_sheets([CARDS])["cards"]
    edits = {"dr.  wu": {"Cost money": "5", "paper": True, "deck": "Start"}, "Work": {"copies": 0}}
    edited = edit_sheet(sheet, edits, "study.toml")
    assert edited.rows == [ROWS[1], card("Dr. Wu", "start", 2, True, 5)]
    assert "row 4, as changed by study.toml" in edited.place(edited.rows[1])
    assert sheet == bundled_sheets([CARDS])["cards"]


def test_faults_in_overrides_come_at_once():
    edits = {
        "Wrok": {"copies": 1},
        "Café": {"cost_mony": 1, "copies": True, "paper": [1]},
        "Work": 3,
    }
    with pytest.raises(InputError) as caught:
        edit_sheet(Sheet(CARDS, ROWS, "bundled"), edits, "--set")
    assert [problem.split(" Choose")[0] for problem in caught.value.problems] == [
        '--set: cards has no row "Wrok". Did you mean "Work"?',
        '--set: cards.Café: unknown column "cost_mony". Did you mean "cost_money"?',
        '--set: cards.Café.copies: "TRUE" is not a whole number.',
        '--set: cards.Café.paper: "[1]" is not a single value. Give yes or no.',
        "--set: cards.Work: name the column to change.",
    ]


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ({"Work": {"name": "café"}}, "two rows of cards would be named"),
        ({row["name"]: {"copies": 0} for row in ROWS}, "every row of cards is removed"),
    ],
)
def test_overrides_must_leave_a_sound_sheet(edits, cause):
    with pytest.raises(InputError, match=cause):
        edit_sheet(Sheet(CARDS, ROWS, "bundled"), edits, "study.toml")
