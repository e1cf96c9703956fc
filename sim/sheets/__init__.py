"""Designers' files: one reader for every game's sheets, and for studies and puzzles."""

from sim.sheets.edit import edit_sheet
from sim.sheets.load import bundled_sheets, load_sheet
from sim.sheets.table import read_table
from sim.sheets.text import read_text
from sim.sheets.toml import read_toml

__all__ = ["bundled_sheets", "edit_sheet", "load_sheet", "read_table", "read_text", "read_toml"]
