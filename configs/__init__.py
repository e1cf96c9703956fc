"""Bundled studies and component sheets, in a folder for each game. Private to evenhand."""

from pathlib import Path

FOLDER = Path(__file__).parent
