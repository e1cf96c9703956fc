"""What a Xalapa bot is written with, and `solve`, which finds a puzzle's best placement."""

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
