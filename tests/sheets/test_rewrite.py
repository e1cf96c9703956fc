"""Edited copies of a designer's files."""

import io
import zipfile

import openpyxl
import polars as pl
import pytest
from openpyxl.styles import Font

from sim.errors import InputError
from sim.sheets import load_sheet
from sim.sheets.frames import frame_of
from sim.sheets.rewrite import CellChange, rewrite_sheets
from sim.study import load_study, plan_of
from sim.study.rewrite import rewrite_study
from tests.sheets.examples import CARDS, HEADER, HEADINGS, PLAIN, ROWS, SAVED, card, workbook


def rewrite(folder, files, *changes, sources=None):
    """Each change is a row, a column and a value. Gives the result, and the copies' rows."""
    for name, data in files.items():
        (folder / name).write_bytes(data)
    cells = [CellChange("cards", *change) for change in changes]
    done = rewrite_sheets([CARDS], {"cards": sources or [*files]}, folder, cells, folder / "out")
    assert all((folder / name).read_bytes() == data for name, data in files.items())
    return done, load_sheet(CARDS, done.components["cards"], folder / "out", {}).rows


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(("separator", "end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_a_text_file_changes_in_its_changed_cells_alone(tmp_path, encoding, separator, end):
    text = (
        'Draft 3\n\nNotes,name,deck,copies,paper,cost_money\n"a ""b""\nc",Café,basic,3.0,x,"{}"\n'
        "\n=1+1,Dr. Wu,basic,2,, {} €"
    ).replace(",", separator)
    old, new = (text.format(*it).replace("\n", end).encode(encoding) for it in ((3, 6), (4, 15)))
    changes = ("café", "Cost money", 4), ("Dr. Wu", "cost_money", 15)
    done, _ = rewrite(tmp_path, {"cards.csv": old}, *changes)
    assert [file.read_bytes() for file in done.files] == [new]


def test_a_row_of_totals_still_adds_up_and_so_is_still_no_card(tmp_path):
    files = {"cards.csv": (PLAIN + "Total,start,21,,9\n").encode()}
    done, rows = rewrite(tmp_path, files, ("Dr. Wu", "cost_money", 4), ("Work", "cost_money", 1))
    assert done.files[0].read_text("utf-8").endswith("\nTotal,start,21,,8\n") and len(rows) == 3


def test_a_change_lands_in_the_layer_that_gives_the_value(tmp_path):
    files = {"a.csv": PLAIN.encode(), "b.csv": b"name,deck,copies\nWork,start,9\nAide,basic,1\n"}
    done, _ = rewrite(tmp_path, files, ("Work", "cost_money", 2), ("Dr. Wu", "copies", 0))
    assert [file.read_text("utf-8") for file in done.files] == [
        PLAIN.replace("basic,2", "basic,0"),
        "name,deck,copies,cost_money\nWork,start,9,2\nAide,basic,1,\n",
    ]


def test_the_bundled_sheet_is_copied_only_if_it_changes(tmp_path):
    files, sources = {"b.csv": (HEADER + "Aide,basic,1,,\n").encode()}, ["bundled", "b.csv"]
    done, _ = rewrite(tmp_path, files, ("Aide", "copies", 2), sources=sources)
    assert done.components == {"cards": sources}
    done, rows = rewrite(tmp_path, files, ("Work", "copies", 2), sources=sources)
    assert (done.components["cards"], rows[0]["copies"]) == (["bundled.csv", "b.csv"], 2)


def test_a_frame_becomes_a_file(tmp_path):
    sources = [frame_of(pl.DataFrame(ROWS))]
    done, rows = rewrite(tmp_path, {}, ("Work", "name", "=Work"), sources=sources)
    assert rows == [card("=Work", "start", 16), *ROWS[1:]]
    assert "\n'=Work," in done.files[0].read_text("utf-8")


@pytest.mark.parametrize("name", ["cards.xlsx", "cards.ods", "cards.xls"])
def test_a_workbook_keeps_its_results_and_says_which_formula_went(tmp_path, name):
    """Work's copies are =4*4, and Café's deck is merged with Dr. Wu's."""
    changes = ("Work", "copies", 12), ("Café", "deck", "start"), ("Work", "cost_money", 1)
    done, rows = rewrite(tmp_path, {name: (SAVED / name).read_bytes()}, *changes)
    assert rows == [card("Work", "start", 12, False, 1), ROWS[1] | {"deck": "start"}, ROWS[2]]
    said = "no formulas" if name == "cards.xls" else "D4: in the copy, 12 replaces the formula =4*4"
    assert said in done.warnings[0]
    with zipfile.ZipFile(done.files[0]) as copy:
        assert any(b"Was 16" in copy.read(part) for part in copy.namelist())


def test_an_excel_workbook_is_marked_and_keeps_all_else(tmp_path):
    book = openpyxl.load_workbook(SAVED / "cards.xlsx", data_only=True)
    book["Draft 3"]["F7"].font = Font(bold=True)
    book["Draft 3"].column_dimensions["B"].width = 33
    book.save(file := io.BytesIO())
    changes = ("Dr. Wu", "cost_money", 5), ("Work", "name", "=1+1")
    done, _ = rewrite(tmp_path, {"cards.xlsx": file.getvalue()}, *changes)
    copy = openpyxl.load_workbook(done.files[0])
    tab = copy["Draft 3"]
    assert (tab["F7"].value, tab["F7"].comment.text, tab["F7"].font.bold) == (5, "Was 6", True)
    assert [it.coordinate for row in tab for it in row if it.fill.fill_type] == ["B4", "F7"]
    assert (tab["B4"].value, tab["B4"].data_type) == ("=1+1", "s")
    assert (copy.sheetnames, tab.column_dimensions["B"].width) == (book.sheetnames, 33)


def test_two_tabs_of_one_workbook_go_into_one_copy(tmp_path):
    data = workbook(A=[HEADINGS, ["Work", "start", 1]], B=[HEADINGS, ["Aide", "basic", 1]])
    changes, sources = [("Work", "copies", 2), ("Aide", "copies", 3)], ["a.xlsx#A", "a.xlsx#B"]
    done, rows = rewrite(tmp_path, {"a.xlsx": data}, *changes, sources=sources)
    assert (len(done.files), [row["copies"] for row in rows]) == (1, [2, 3])


def test_an_original_is_never_written_over(tmp_path):
    (tmp_path / "cards.csv").write_text(PLAIN, "utf-8")
    change = CellChange("cards", "Work", "copies", 2)
    with pytest.raises(InputError, match="is one of the originals"):
        rewrite_sheets([CARDS], {"cards": ["cards.csv"]}, tmp_path, [change], tmp_path)
    assert (tmp_path / "cards.csv").read_text("utf-8") == PLAIN


@pytest.mark.parametrize(
    "line_up",
    ['["bots/shy.py", "hold"]', '[{ name = "bots/shy.py" }, "hold"]', '"bots/shy.py, hold"'],
)
def test_a_bot_that_is_named_by_its_file_keeps_its_label_in_another_folder(tmp_path, line_up):
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots/shy.py").write_text("def shy():\n    return 1\n")
    (tmp_path / "old.toml").write_text(f'game = "pig"\nstrategies = {line_up}\n')
    rewrite_study(load_study(tmp_path / "old.toml"), {"rules.goal": 50}, tmp_path / "new/out")
    assert plan_of(load_study(tmp_path / "new/out")).cells[0].labels == ["bots/shy", "hold"]


def test_a_rewritten_study_plays_as_the_changed_one(tmp_path):
    (tmp_path / "more.csv").write_text("name,deck,copies,cost_money\nLens,basic,2,3\n")
    (tmp_path / "old.toml").write_text(
        'game = "nobel_run"  # mine\n[components]\ncards = ["bundled", "more.csv"]\n'
        "[cards.postdoc]\ncost_money = 5  # too dear?\n"
    )
    study = load_study(tmp_path / "old.toml").changed({"players": 3}, "--set")
    changes = {"cards.Lens.cost_money": 4, "cards.Postdoc.cost_money": 7, "rules.display_size": 5}
    done = rewrite_study(study, changes, tmp_path / "out")
    assert [file.name for file in done.files] == ["study.toml", "more.csv"]
    assert "cost_money = 7  # too dear?" in done.files[0].read_text()
    wanted, written = (
        plan_of(it).cells[0] for it in (study.changed(changes), load_study(tmp_path / "out"))
    )
    assert written.settings() == wanted.settings()
    with pytest.raises(InputError, match="is the original study"):
        rewrite_study(load_study(tmp_path / "out"), changes, tmp_path / "out")
