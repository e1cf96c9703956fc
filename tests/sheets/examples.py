"""A small game's sheets, and ways to read them."""

import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from sim.errors import InputError
from sim.sheets import load_sheet
from sim.sheets.spec import Column, Sheet, SheetSpec

SAVED = Path(__file__).parent / "saved"

CARDS = SheetSpec(
    "cards",
    "The cards",
    SAVED / "bundled.csv",
    (
        Column("name", "What it is called", "text"),
        Column("deck", "Where it starts", "text", required=True, choices=("start", "basic")),
        Column("copies", "How many there are", high=100),
        Column("paper", "It scores", "bool"),
        Column("cost_money", "What it costs", low=-5),
    ),
    most_rows=50,
    removed_by="copies",
    mark="stand-in",
    cannot_express="A card that draws cards",
)
PLACES = SheetSpec("places", "", SAVED / "none.csv", (Column("name", "", "text"),))
TOPICS = SheetSpec(
    "topics",
    "",
    SAVED / "none.csv",
    (Column("topic", "", "text"),),
    key=("topic",),
    other_columns=Column("fit", "How well it fits", high=3),
    other_names=lambda earlier: [row["name"] for row in earlier["places"].rows],
)


def card(name, deck, copies, paper=False, cost_money=0):
    return {"name": name, "deck": deck, "copies": copies, "paper": paper, "cost_money": cost_money}


HEADER = "name,deck,copies,paper,cost_money\n"
PLAIN = HEADER + "Work,start,16,,\nCafé,basic,3,yes,3\nDr. Wu,basic,2,,6\n"
HEADINGS = HEADER.strip().split(",")
WORK = [HEADINGS, ["Work", "start", 16]]
ROWS = [
    card("Work", "start", 16),
    card("Café", "basic", 3, True, 3),
    card("Dr. Wu", "basic", 2, False, 6),
]


def read(folder, content, name="cards.csv", spec=CARDS, before=(), earlier=None):
    data = content.encode() if isinstance(content, str) else content
    (folder / name.partition("#")[0]).write_bytes(data)
    return load_sheet(spec, [*before, name], folder, earlier or {})


def refusal(folder, content, *args, **options):
    with pytest.raises(InputError) as caught:
        read(folder, content, *args, **options)
    return str(caught.value)


def topics(*places):
    earlier = {"places": Sheet(PLACES, [{"name": name} for name in places], "places.csv")}
    return {"spec": TOPICS, "earlier": earlier}


def workbook(far_cell=None, merged=(), **tabs):
    """The far cell and the merged ones are on the last tab."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        tab = book.create_sheet(name)
        for row in rows:
            tab.append(row)
    if far_cell:
        tab[far_cell] = "oops"
    for area in merged:
        tab.merge_cells(area)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def rezipped(path, part, change):
    """A workbook with one of its parts changed."""
    packed = io.BytesIO()
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            content = old.read(name)
            if name == part:
                content = change(content)
                assert content != old.read(name)
            new.writestr(name, content)
    return packed.getvalue()
