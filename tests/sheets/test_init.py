"""`init` writes files that mean the bundled game, and never overwrites."""

import io
import re
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest

from evenhand._commands.init import init
from sim.catalog import find_game, game_names
from sim.engine.options import options_of
from sim.errors import InputError
from sim.sheets.spec import Sheet
from sim.sheets.write import as_csv, as_xlsx
from sim.study import load_study, plan_of
from sim.study.cell import warnings_of
from tests.sheets.examples import CARDS, card

SWITCHED_OFF = re.compile(r'^# (?=\[[\w."* -]+\]$|[\w."]+ = (?!\.\.\.))', re.MULTILINE)


def cells_of(study):
    return plan_of(load_study(study)).cells


@pytest.mark.parametrize("xlsx", [False, True])
@pytest.mark.parametrize("game", game_names())
def test_what_is_written_is_the_bundled_game(tmp_path, game, xlsx):
    written = init(game, tmp_path / "new" / "folder", xlsx=xlsx)
    assert sorted(written) == sorted((tmp_path / "new" / "folder").iterdir())
    [ours], [bundled] = cells_of(written[0]), cells_of(game)
    assert ours.settings_digest == bundled.settings_digest
    for name, sheet in ours.sheets.items():
        assert (sheet.source, sheet.ignored) == (f"{name}.{'xlsx' if xlsx else 'csv'}", [])
        assert sheet.is_ours
    assert warnings_of([ours, bundled]) == []


@pytest.mark.parametrize(("renamed", "is_marked"), [(3, True), (30, False)])
def test_an_edited_copy_keeps_its_mark_until_it_is_the_users_own(cli, here, renamed, is_marked):
    init("nobel_run")
    header, *rows = Path("cards.csv").read_text(encoding="utf-8").splitlines()
    rows[:renamed] = [f"My {row}" for row in rows[:renamed]]
    Path("cards.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
    assert ("Second-hand" in cli("run", "study.toml", "--games", 4).stdout) == is_marked


@pytest.mark.parametrize("game", game_names())
def test_every_example_in_the_study_works_once_switched_on(tmp_path, game):
    study = init(game, tmp_path)[0]
    text = study.read_text(encoding="utf-8")
    options = options_of(find_game(game).rules)
    assert all(f"\n# {name} = " in text for name in options)
    study.write_text(SWITCHED_OFF.sub("", text), encoding="utf-8")
    switched_on = load_study(study)
    assert {"games", "seed", "sweep", "check"} <= switched_on.settings.keys()
    assert {cell.players for cell in cells_of(study)} == set(find_game(game).players)
    assert cells_of(switched_on.unswept())[0].settings_digest == cells_of(game)[0].settings_digest


def test_the_legend_explains_every_column_and_the_limits(tmp_path):
    [spec] = find_game("nobel_run").sheets
    init("nobel_run", tmp_path / "a")
    init("nobel_run", tmp_path / "b", xlsx=True)
    tab = openpyxl.load_workbook(tmp_path / "b" / "cards.xlsx")["Legend"]
    as_tab = " ".join(cell for row in tab.values for cell in row if cell)
    as_text = " ".join((tmp_path / "a" / "legend.txt").read_text(encoding="utf-8").split())
    for wanted in [
        spec.cannot_express,
        "second-hand",
        *(f"{c.name} {c.doc}" for c in spec.columns),
    ]:
        assert wanted in as_tab
        assert wanted in as_text


def test_nothing_is_written_if_a_file_is_in_the_way(tmp_path):
    (tmp_path / "cards.csv").write_text("mine")
    with pytest.raises(InputError, match=r"cards\.csv: this file exists already"):
        init("nobel_run", tmp_path)
    with pytest.raises(InputError, match="it is a file"):
        init("nobel_run", tmp_path / "cards.csv")
    with pytest.raises(InputError, match='Did you mean "nobel_run"'):
        init("nobelrun", tmp_path / "new")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("cards.csv", "mine")]


def test_a_failure_part_way_leaves_no_files(tmp_path, monkeypatch):
    really_open = Path.open

    def open_until_full(path, *args, **options):
        if path.name == "legend.txt":
            raise OSError(28, "No space left on device")
        return really_open(path, *args, **options)

    monkeypatch.setattr(Path, "open", open_until_full)
    with pytest.raises(InputError, match="No space left"):
        init("nobel_run", tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_game_of_ones_own_is_found_from_the_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.py").write_text("from sim.pig import GAME")
    assert load_study(init("mine.py:GAME", "draft")[0]).settings["game"] == "../mine.py:GAME"


def test_text_stays_text():
    names = ["=1+1", "@SUM(A1)", "-2", "007", "http://example.com", "Café"]
    sheet = Sheet(replace(CARDS, doc="=2+2"), [card(name, "start", 1) for name in names], "")
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx(sheet)))
    cells = book["cards"]["A"][1:]
    assert [(it.value, it.data_type, it.hyperlink) for it in cells] == [
        (n, "s", None) for n in names
    ]
    assert book["Legend"]["B1"].data_type == "s"
    assert as_csv(sheet).startswith(b"\xef\xbb\xbf")  # by which Excel knows it for UTF-8
    lines = as_csv(sheet).decode().splitlines()
    assert [line.split(",")[0] for line in lines[1:4]] == ["'=1+1", "'@SUM(A1)", "'-2"]
