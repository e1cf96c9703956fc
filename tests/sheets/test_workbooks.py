"""Workbooks.

The three in saved/ are one workbook, as LibreOffice 7.4 calculated and saved it. Its tabs are
"Read me"; "Draft 3", with a title, a margin, formulas, a merged cell and an error among its notes;
and a hidden one, "Faults".
"""

import io
import json
import re
import tracemalloc

import pytest
import xlsxwriter

from tests.sheets.examples import (
    HEADINGS,
    PLAIN,
    ROWS,
    SAVED,
    WORK,
    read,
    refusal,
    rezipped,
    workbook,
)

FORMATS = ["cards.xlsx", "cards.ods", "cards.xls"]


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("tab", ["", "#draft 3"])
def test_formulas_values_are_read_from_the_right_tab(tmp_path, name, tab):
    sheet = read(tmp_path, (SAVED / name).read_bytes(), name + tab)
    assert json.dumps(sheet.rows) == json.dumps(ROWS)
    assert sheet.place(ROWS[2]) == f"{name}#Draft 3, row 7 (Dr. Wu)"
    assert sheet.ignored == ["Notes"]


@pytest.mark.parametrize("name", FORMATS)
def test_errors_and_dates_are_not_zeros(tmp_path, name):
    message = refusal(tmp_path, (SAVED / name).read_bytes(), f"{name}#Faults")
    expected = [
        "row 2 (Work), column copies: the cell shows the error #DIV/0!.",
        "row 2 (Work), column cost_money: the cell shows the error #N/A.",
        'row 3 (Café), column copies: "2024-01-02" is a date',
        'row 3 (Café), column cost_money: "2.5" is not a whole number.',
    ]
    for line, start in zip(message.splitlines(), expected, strict=True):
        assert line.startswith(f"{name}#Faults, {start}")


def test_a_formula_without_a_result_is_not_zero(tmp_path):
    rows = [HEADINGS, ["Work", "start", 16, None, "=2+2"]]
    expected = (
        "cards.xlsx, row 2 (Work), column cost_money: the cell's formula has no stored result"
    )
    assert refusal(tmp_path, workbook(Any=rows), "cards.xlsx").startswith(expected)

    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:  # which stores 0 as every result
        tab = book.add_worksheet()
        for number, row in enumerate(rows):
            tab.write_row(number, 0, row)
    assert refusal(tmp_path, file.getvalue(), "cards.xlsx").startswith(expected)

    def forget_result(xml):
        return re.sub(rb'(formula="of:=4\*4")[^>]*><text:p>16</text:p>', rb"\1>", xml)

    data = rezipped(SAVED / "cards.ods", "content.xml", forget_result)
    assert "copies: the cell's formula has no stored result" in refusal(tmp_path, data, "cards.ods")


def test_tabs_are_never_guessed_between(tmp_path):
    other = [HEADINGS, ["Aide", "start", 1]]
    assert read(tmp_path, workbook(Old=other, Cards=WORK), "a.xlsx").rows == ROWS[:1]
    data = workbook(Old=other, New=WORK)
    assert 'Old, New. Name one, as in "a.xlsx#Old"' in refusal(tmp_path, data, "a.xlsx")
    assert 'Did you mean "New"?' in refusal(tmp_path, data, "a.xlsx#Nev")
    assert "no tab (Empty) has a row" in refusal(tmp_path, workbook(Empty=[]), "a.xlsx")


def test_the_content_decides_and_not_the_file_name(tmp_path):
    assert read(tmp_path, PLAIN, "cards.xls").rows == ROWS
    assert read(tmp_path, workbook(Any=WORK), "cards.csv").rows == ROWS[:1]


@pytest.mark.parametrize("cell", ["XFD1048576", "A20001", "ZZ5000"])
def test_a_far_cell_is_refused_before_room_is_made_for_it(tmp_path, cell):
    message = refusal(tmp_path, workbook(cell, Cards=WORK), "a.xlsx")
    assert message.startswith(f"a.xlsx#Cards: cell {cell} is too far out")


def test_a_far_cell_on_another_tab_is_no_matter(tmp_path):
    assert read(tmp_path, workbook("XFD1048576", Cards=WORK, Log=[]), "a.xlsx").rows == ROWS[:1]


@pytest.mark.parametrize(
    ("rows", "content", "cause"),
    [(10**6, "x", "too far out"), (10**4, '<text:s text:c="9999"/>', "characters of text")],
)
def test_repeats_in_libreoffice_files_are_counted(tmp_path, rows, content, cause):
    row = (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell office:value-type="string"><text:p>{content}</text:p>'
        "</table:table-cell></table:table-row><table:table-row "
    ).encode()
    data = rezipped(
        SAVED / "cards.ods", "content.xml", lambda x: x.replace(b"<table:table-row ", row, 1)
    )
    assert cause in refusal(tmp_path, data, "cards.ods")


def test_one_long_text_in_many_cells_is_counted(tmp_path):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        book.add_worksheet().write_column(0, 0, ["x" * 30_000] * 1000)
    assert "characters of text" in refusal(tmp_path, file.getvalue(), "a.xlsx")


def test_a_file_that_unpacks_hugely_is_refused_with_little_memory(tmp_path):
    data = rezipped(SAVED / "cards.xlsx", "xl/styles.xml", lambda xml: xml + b" " * 31_000_000)
    tracemalloc.start()
    try:
        message = refusal(tmp_path, data, "cards.xlsx")
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert "unpacks to more than the limit of 30 MB" in message
    assert peak < 5_000_000


@pytest.mark.parametrize("name", FORMATS)
def test_half_a_workbook_is_refused(tmp_path, name):
    assert "the file is damaged" in refusal(tmp_path, (SAVED / name).read_bytes()[:3000], name)


def test_a_password_is_explained(tmp_path):
    # Excel wraps a locked workbook in the old format's container, as a stream of this name.
    old, new = (
        name.encode("utf-16-le").ljust(40, b"\0") for name in ("Workbook", "EncryptedPackage")
    )
    data = (SAVED / "cards.xls").read_bytes().replace(old, new)
    assert "has a password" in refusal(tmp_path, data, "cards.xlsx")
