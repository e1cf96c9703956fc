"""Edited copies of a designer's own files, in their own formats."""

from sim.sheets.rewrite.copies import Rewritten, rewrite_sheets
from sim.sheets.rewrite.edits import CellChange
from sim.sheets.rewrite.toml import rewritten_toml

__all__ = ["CellChange", "Rewritten", "rewrite_sheets", "rewritten_toml"]
