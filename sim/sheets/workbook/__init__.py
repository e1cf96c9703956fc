"""Excel and LibreOffice workbooks.

calamine reads the values. But it gives errors and uncalculated formulas as empty cells, and it
allocates the whole rectangle up to the furthest cell, so each format is surveyed first.
"""

from sim.sheets.workbook.tabs import read_workbook

__all__ = ["read_workbook"]
