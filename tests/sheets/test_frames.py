"""Frames in place of files, and tables of any shape."""

import pandas as pd
import polars as pl
import pytest

import evenhand
from sim.errors import InputError
from sim.given import as_setting
from sim.sheets import load_sheet, read_table
from sim.store.manifest import Manifest
from tests.sheets.examples import CARDS, ROWS, workbook

WITH_GAPS = [{name: value or None for name, value in row.items()} for row in ROWS]
FRAMES = {
    "polars": pl.DataFrame(WITH_GAPS),
    "lazy": pl.LazyFrame(ROWS),
    "pandas": pd.DataFrame(WITH_GAPS),
    "nullable": pd.DataFrame(WITH_GAPS).convert_dtypes().astype({"deck": "category"}),
    "indexed": pd.DataFrame(ROWS).set_index("name"),
}


@pytest.mark.parametrize("kind", FRAMES)
def test_a_frame_reads_as_its_file_would(tmp_path, kind):
    sheet = load_sheet(CARDS, [as_setting(FRAMES[kind])], tmp_path, {})
    assert (repr(sheet.rows), sheet.warnings, sheet.ignored) == (repr(ROWS), [], [])


@pytest.mark.parametrize(("cell", "cause"), [(2.5, "not a whole"), ([1], "not a single value")])
def test_a_fault_in_a_frame_has_a_place(tmp_path, cell, cause):
    frame = as_setting(pd.DataFrame([ROWS[0] | {"copies": cell}]))
    with pytest.raises(InputError, match=rf"frame \w+, row 2 \(Work\), column copies: .*{cause}"):
        load_sheet(CARDS, [frame], tmp_path, {})


def test_a_frames_name_alone_is_explained(tmp_path):
    with pytest.raises(InputError, match="was given from Python"):
        load_sheet(CARDS, [str(as_setting(FRAMES["polars"]))], tmp_path, {})


OWN_GAME = """
from dataclasses import replace
from pathlib import Path
import evenhand as eh
from sim import pig

COLUMNS = eh.Column("name", "", "text"), eh.Column("points", "")
CARDS = eh.SheetSpec("cards", "", Path(__file__).parent / "none.csv", COLUMNS)
GAME = replace(pig.GAME, sheets=(CARDS,))
"""


def test_frames_are_swept_and_stored_with_the_run_and_its_warnings(tmp_path):
    (tmp_path / "mine.py").write_text(OWN_GAME)
    frames = [pd.DataFrame({"name": ["Fox"], "points": [3]}), pl.DataFrame({"name": ["Owl"]})]
    vary, out = {"components.cards": frames}, tmp_path / "run"
    run = evenhand.sweep(tmp_path / "mine.py", vary, games=4, out=out, jobs=1)
    assert [cell.rows("cards") for cell in Manifest.read(out).cells] == [
        {"Fox": {"name": "Fox", "points": 3}},
        {"Owl": {"name": "Owl", "points": 0}},
    ]
    assert ["lacks the column points" in text for text in run.warnings] == [True]


def test_any_table_is_read_from_a_file_or_a_frame(tmp_path):
    (tmp_path / "log.csv").write_text("Tests, so far\nWho;Seat;Score\nA;1;3+4\nB;2\n")
    table = read_table("log.csv", ["seat", "score"], "log", tmp_path)
    assert table.headings == ["Who", "Seat", "Score"]
    assert table.rows == {3: ["A", "1", "3+4"], 4: ["B", "2", ""]}
    (tmp_path / "log.xlsx").write_bytes(workbook(Any=[["Tests"], ["Who", "Won"], ["A", True]]))
    assert read_table(tmp_path / "log.xlsx", ["seat"], "log").rows == {3: ["A", True]}
    assert read_table(pl.DataFrame({"Seat": [1]}), ["seat"], "log").rows == {2: [1]}
