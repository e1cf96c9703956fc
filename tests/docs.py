"""The fenced blocks of the README and the docs."""

import re
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parent.parent
_BLOCK = re.compile(r'^```(\w*)(?: title="([^"]+)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    language: str
    title: str
    text: str


def blocks(page):
    return [Block(*found) for found in _BLOCK.findall((ROOT / page).read_text(encoding="utf-8"))]


def tutorial_game():
    return next(block.text for block in blocks("docs/own-game.md") if block.title == "my_pig.py")
