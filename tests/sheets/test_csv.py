"""Sheets saved as text: every way of writing one sheet reads the same, and faults are named."""

import json
import subprocess
import sys
import unicodedata

import pytest

from sim.errors import InputError
from sim.sheets import bundled_sheets, load_sheet
from sim.xalapa.sheets import ORACLES
from tests.sheets.examples import CARDS, HEADER, PLAIN, ROWS, read, refusal

SAME = {
    "mark": PLAIN.encode("utf-8-sig"),
    "windows": PLAIN.replace("\n", "\r\n").encode("cp1252"),
    "unicode text": PLAIN.replace(",", "\t").encode("utf-16"),
    "utf-16 without a mark": PLAIN.encode("utf-16-be"),
    "old mac": PLAIN.replace("\n", "\r"),
    "decomposed accents": unicodedata.normalize("NFD", PLAIN),
    "no last line end": PLAIN.rstrip(),
    "decimal commas": PLAIN.replace(",", ";").replace("16", "16,0"),
    "decimal points": PLAIN.replace("16", "16.00"),
    "full width": PLAIN.replace("start,16", "ｓｔａｒｔ,１６"),
    "title": "Cards, third draft, final, really\n\n" + PLAIN.replace(",", ";"),
    "separator line": "sep=;\n" + PLAIN.replace(",", ";"),
    "empty rows": PLAIN.replace("\n", "\n,,,,\n \n\n"),
    "spare checkboxes": PLAIN + ",,,FALSE,\n",
    "comment": PLAIN + "# more to come\n",
    "repeated header": PLAIN.replace("Café", HEADER + "Café"),
    "headings": PLAIN.replace(HEADER, 'NAME, Deck ,Copies,Paper,"Cost\nMoney"\n'),
    "stray spaces": PLAIN.replace(",", " ,\u00a0").replace("Dr. ", "Dr.\u00a0 \u200b"),
    "short rows": PLAIN.replace("16,,", "16"),
    "spare separators": HEADER + PLAIN.removeprefix(HEADER).replace("\n", ",\n"),
    "dashes": PLAIN.replace("16,,", "16,-,–"),
    "choice in capitals": PLAIN.replace("basic", "Basic"),
    "reversed": "\n".join(",".join(line.split(",")[::-1]) for line in PLAIN.splitlines()),
    **{word: PLAIN.replace("yes", word) for word in ("TRUE", "x", "1", "1.0", "Yes", "WAHR")},
    **{word: PLAIN.replace("16,,", f"16,{word},") for word in ("FALSE", "no", "0")},
}


@pytest.mark.parametrize("way", SAME)
def test_reads_the_same(tmp_path, way):
    sheet = read(tmp_path, SAME[way])
    assert json.dumps(sheet.rows) == json.dumps(ROWS)  # which tells True from 1, and 4 from 4.0
    assert sheet.ignored == []


def test_all_faults_come_at_once_with_their_places(tmp_path):
    text = (
        "Draft\n\n"
        + HEADER
        + "Work,strat,six,,\n\nCafé,basic,101,maybe,2.5\nwork,start,1\n,start,1"
    )
    assert refusal(tmp_path, text).splitlines() == [
        'cards.csv, row 4 (Work), column deck: "strat" is not a choice. Did you mean "start"?',
        'cards.csv, row 4 (Work), column copies: "six" is not a whole number.',
        'cards.csv, row 6 (Café), column copies: "101" is out of range. Use 0 to 100.',
        'cards.csv, row 6 (Café), column paper: "maybe" is neither yes nor no. '
        "Write yes, or leave it empty.",
        'cards.csv, row 6 (Café), column cost_money: "2.5" is not a whole number.',
        "cards.csv, row 7 (work): row 4 has the same name. Change or remove one of them.",
        "cards.csv, row 8, column name: the cell is empty. Give some text.",
    ]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("A,start,1,,1.000", "could mean 1 or 1000"),
        ('A,start,1,,"1,000"', "could mean 1 or 1000"),
        ("A,start,1,,nan", "not a whole number"),
        ("A,start,1,,1_0", "not a whole number"),
        ("A,start,1,,1e999", "out of range"),
        ("A,start,1,,=2*2", "formula"),
        ("#REF!,start,1,,", "shows the error #REF!"),
        ("A,start,,,", "column copies: the cell is empty"),
        ("A,,1,,", "Give one of start, basic"),
        ("A,start,4,0,,", "the row has 6 cells and the header has 5"),
        ('"A,start,1,,\nB,start,1,,', "not closed"),
        ('"A,start,1,,\n"B",start,1,,', "not closed"),
        ('A,start,1,,"4', "not closed"),
        ("A\x1b[31m,start,1,,", "control character"),
        ("A" * 201 + ",start,1,,", "Use at most 200"),
        ("A" * 200_000 + ",start,1,,", "Shorten it"),
        ("A,start,1" + ",x" * 1000, "at most 1,000 columns"),
    ],
    ids=lambda text: text[:30],
)
def test_a_wrong_or_ambiguous_row_is_refused(tmp_path, row, cause):
    message = refusal(tmp_path, PLAIN + row)
    assert message.startswith("cards.csv, row 5")
    assert cause in message
    assert "\x1b" not in message


@pytest.mark.parametrize(
    ("heading", "meant"),
    [
        ("cost_mony", "cost_money"),
        ("Money cost", "cost_money"),
        ("cost", "cost_money"),
        ("Cost money (coins)", "cost_money"),
        ("papre", "paper"),
        ("is paper?", "paper"),
        ("copy", "copies"),
        ("nmae", "name"),
    ],
)
def test_a_misspelt_column_is_an_error_and_not_zeros(tmp_path, heading, meant):
    message = refusal(tmp_path, PLAIN.replace(meant, heading))
    assert message.startswith(
        f'cards.csv, row 1: unknown column "{heading}". Did you mean "{meant}"?'
    )
    assert "\n" not in message


def test_other_columns_are_ignored_and_named(tmp_path):
    text = 'name,deck,copies,Draw,paper notes,,\nWork,start,16,2,"two\nlines",?,\n,,,,a remark\n'
    sheet = read(tmp_path, text)
    assert sheet.rows == ROWS[:1]
    assert sheet.ignored == ["Draw", "paper notes", "column F (no heading)"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "the sheet is empty"),
        ("a,b\n1,2", "has a header with: name, deck, copies, paper, cost_money"),
        ("Work,paper,16", "no row names the columns"),
        (PLAIN + "A\0,start,1", "line 5: a control character"),
        (HEADER, "no rows under the header"),
        ("name,copies\nWork,1", 'the column "deck" is missing'),
        ("name,deck,copies,Copies\nWork,start,1,2", "also heads column C"),
        ("Aide,start,1,,\n" + PLAIN, "row 1 (Aide): this row is above the header"),
        (HEADER + "Work,start,0,,", "every row has 0 in copies"),
        (HEADER + "".join(f"{n},start,1\n" for n in range(51)), "at most 50 rows"),
        (HEADER + "x\n" * 30_000, "at most 50 rows"),
        (HEADER + "," * 3_000_000, "more than 1,000,000 cells"),
        (b"x" * 5_000_001, "larger than the limit of 5 MB"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (PLAIN.encode() + "Niño,start,1".encode("cp1252"), "line 5: a character is damaged"),
    ],
    ids=lambda value: str(value[:30]),
)
def test_a_wrong_file_is_refused(tmp_path, content, cause):
    message = refusal(tmp_path, content)
    assert message.startswith("cards.csv")
    assert cause in message


@pytest.mark.parametrize(
    ("sources", "cause"),
    [
        (["card.csv"], 'Did you mean "cards.csv"?'),
        (["cards.csv#Tab"], "only a workbook has tabs"),
        (["."], "this is a folder"),
        (["data\new.csv"], "Write the path with /"),
        (["x" * 5000], "cannot be read"),
        ([], "components.cards: name from 1 to 50 files"),
    ],
)
def test_a_wrong_source_is_refused(tmp_path, sources, cause):
    (tmp_path / "cards.csv").write_text(PLAIN, encoding="utf-8")
    with pytest.raises(InputError) as caught:
        load_sheet(CARDS, sources, tmp_path, {})
    assert cause in str(caught.value)


def test_a_path_may_have_backslashes_and_a_hash(tmp_path):
    (tmp_path / "draft #2").mkdir()
    (tmp_path / "draft #2" / "cards.csv").write_text(PLAIN, encoding="utf-8")
    assert load_sheet(CARDS, ["draft #2\\cards.csv"], tmp_path, {}).rows == ROWS


def test_a_game_can_point_at_a_bundled_cell():
    sheet = bundled_sheets([CARDS])["cards"]
    assert sheet.rows == ROWS
    assert sheet.place(ROWS[1], "deck").endswith("saved/bundled.csv, row 3 (Café), column deck")
    assert (
        bundled_sheets([ORACLES])["oracles"].places["easy 2"] == "the bundled oracles sheet, row 3"
    )


def test_the_reader_imports_nothing_heavy():
    code = "import sys, sim.sheets; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {"numpy", "python_calamine", "xlsxwriter"} & set(done.stdout.split())
