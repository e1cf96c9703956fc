"""What a Xalapa bot is written with, and `solve`, which finds a puzzle's best placement.

A challenge's face is a `Feature`, `PATTERN`, or `COUNT` plus a number. `call_after(NEVER)` is the
action of never calling, and `NEVER` a number of steps that no day reaches. When its challenges are
checked, a bidder returns `COVER`, `TAKE_PLUS` or `TAKE_MINUS`.
"""

from evenhand._games.xalapa import solve
from sim.engine.bits import bit, count_bits
from sim.xalapa.puzzle import (
    COUNT,
    PATTERN,
    Feature,
    Puzzle,
    corners_within,
    failures,
    helpful_squares,
    pattern_placements,
    penalty,
)
from sim.xalapa.rules import Rules
from sim.xalapa.solving import Solution
from sim.xalapa.squares import members, moved, placement, square_names
from sim.xalapa.state import COVER, NEVER, TAKE_MINUS, TAKE_PLUS, Phase, View, call_after

__all__ = [
    "COUNT",
    "COVER",
    "NEVER",
    "PATTERN",
    "TAKE_MINUS",
    "TAKE_PLUS",
    "Feature",
    "Phase",
    "Puzzle",
    "Rules",
    "Solution",
    "View",
    "bit",
    "call_after",
    "corners_within",
    "count_bits",
    "failures",
    "helpful_squares",
    "members",
    "moved",
    "pattern_placements",
    "penalty",
    "placement",
    "solve",
    "square_names",
]
