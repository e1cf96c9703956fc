"""Workbooks as designers lay them out.

The three named marked in saved/ are one workbook, as LibreOffice 7.4 saved it. Row 3 is struck
out, row 4 is hidden, and in row 5 one 1 is merged across copies and paper.
"""

import io
from dataclasses import replace

import pytest
import xlsxwriter
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from sim.sheets import load_sheet
from sim.sheets.spec import Column
from tests.sheets.examples import (
    CARDS,
    HEADINGS,
    PLACES,
    ROWS,
    SAVED,
    WORK,
    card,
    read,
    refusal,
    rezipped,
    workbook,
)

NAMES = ("cost_money", "cost_effort", "money", "effort")
MARKET = replace(PLACES, columns=(Column("name", "", "text"), *(Column(it, "") for it in NAMES)))
LAB = {"name": "Lab", "cost_money": 6, "cost_effort": 2, "money": 1, "effort": 3}


@pytest.mark.parametrize(
    ("top", "merged"),
    [
        (["name", "Cost", None, "Gives"], ["A1:A2", "B1:C1", "D1:E1"]),
        (["name", "Costs"], ["B1:C1"]),
        (["name", "Cost to buy", "Cost to buy"], []),
    ],
)
def test_a_header_may_take_two_rows(tmp_path, top, merged):
    rows = [top, [None, "money", "effort", "money", "effort"], list(LAB.values())]
    sheet = read(tmp_path, workbook(merged=merged, Any=rows), "a.xlsx", spec=MARKET)
    assert (sheet.rows, sheet.warnings, sheet.ignored) == ([LAB], [], [])


@pytest.mark.parametrize("header", ["name,Cost,,Gives,\n,", ",Cost,,,\nname,"])
def test_two_rows_saved_as_text_say_how_they_were_read(tmp_path, header):
    sheet = read(tmp_path, header + "money,effort,money,effort\nLab,6,2,1,3", spec=MARKET)
    assert sheet.rows == [LAB]
    assert 'reads "effort" as cost_effort' in sheet.warnings[0]


def test_a_title_is_no_part_of_the_header(tmp_path):
    sheet = read(tmp_path, "Cost of cards\nname,money\nLab,1", spec=MARKET)
    assert (sheet.rows[0]["money"], sheet.rows[0]["cost_money"]) == (1, 0)
    assert read(tmp_path, "Money\nArt,name,effort\nx,Lab,1", spec=MARKET).ignored == ["Art"]


def test_a_merged_block_fills_every_cell_and_a_merged_heading_none(tmp_path):
    rows = [["name", *NAMES], ["Big things"], ["Lab", 2], ["Den", None, None, None, 1]]
    data = workbook(merged=["A2:E2", "B3:D4"], Any=rows)
    sheet = read(tmp_path, data, "a.xlsx", spec=MARKET)
    assert [list(row.values()) for row in sheet.rows] == [["Lab", 2, 2, 2, 0], ["Den", 2, 2, 2, 1]]
    assert "left out as a heading" in sheet.warnings[0]


def test_a_merged_value_that_a_column_cannot_take_is_named(tmp_path):
    data = workbook(merged=["C2:D2"], Any=WORK)
    sheet = read(tmp_path, data, "a.xlsx")
    assert sheet.rows == ROWS[:1]
    assert "cell D2 counted as empty" in sheet.warnings[0]


@pytest.mark.parametrize("name", ["marked.xlsx", "marked.ods", "marked.xls"])
def test_struck_and_hidden_rows_are_played_with_a_warning(tmp_path, name):
    sheet = read(tmp_path, (SAVED / name).read_bytes(), name)
    assert sheet.rows == [*ROWS, card("Aide", "basic", 1, True, 2)]
    hidden, struck = sheet.warnings
    assert "hidden, but played all the same: row 4 (Dr. Wu). " in hidden
    assert "struck out, but played all the same: row 3 (Café) in columns A, B, C, D, E. " in struck


def test_an_old_value_struck_out_beside_the_new_one_is_named(tmp_path):
    price = CellRichText(TextBlock(InlineFont(strike=True), "5"), "6")
    sheet = read(tmp_path, workbook(Any=[HEADINGS, ["Work", "start", 1, None, price]]), "a.xlsx")
    assert "struck out, but played all the same: row 2 (Work) in column E" in sheet.warnings[0]


def test_an_uncalculated_formula_is_refused_beside_a_calculated_one(tmp_path):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        tab = book.add_worksheet()
        tab.write_row(0, 0, HEADINGS)
        tab.write_row(1, 0, ["Work", "start", None, None, "=2+2"])
        tab.write_formula(1, 2, "=4*4", None, 16)
    assert "cost_money: the cell's formula has no" in refusal(tmp_path, file.getvalue(), "a.xlsx")


def test_a_drawing_is_no_part_of_its_cell(tmp_path):
    drawing = (
        b'<draw:g><draw:custom-shape draw:name="a>b"><text:p>new!</text:p><draw:enhanced-geometry/>'
        b"</draw:custom-shape><draw:frame><svg:title>art</svg:title></draw:frame></draw:g>"
    )
    name = b"<text:p>Work</text:p>"
    data = rezipped(SAVED / "cards.ods", "content.xml", lambda x: x.replace(name, drawing + name))
    assert read(tmp_path, data, "cards.ods").rows == ROWS


def test_each_deck_may_have_a_tab(tmp_path):
    header = ["name", "copies", "paper", "cost_money"]
    tabs = {"Start": [header, ["Work", 16]], "Basic deck": [header, ["Dr. Wu", 2, None, 6]]}
    message = refusal(tmp_path, workbook(**tabs), "a.xlsx")
    assert message.endswith('together: ["a.xlsx#Start", "a.xlsx#Basic deck"].')
    sheet = load_sheet(CARDS, ["a.xlsx#Start", "a.xlsx#Basic deck"], tmp_path, {})
    assert (sheet.rows, sheet.warnings) == (ROWS[::2], [])


def test_a_tab_of_cards_that_was_not_read_is_named(tmp_path):
    data = workbook(Cards=WORK, Promos=WORK, Legend=[["name", "What it is called"]])
    assert "though Promos could hold cards" in read(tmp_path, data, "a.xlsx").warnings[0]
    assert read(tmp_path, data, "a.xlsx#Cards").warnings == []


def test_a_games_own_file_may_name_a_tab(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(workbook(Old=[HEADINGS], New=WORK))
    spec = replace(CARDS, bundled=tmp_path / "a.xlsx#New")
    assert load_sheet(spec, ["bundled"], tmp_path, {}).places == {"Work": "a.xlsx#New, row 2"}
