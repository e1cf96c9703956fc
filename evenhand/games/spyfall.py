"""What a Spyfall bot is written with."""

from sim.spyfall.options import UNHEARD, VAGUE, Rules
from sim.spyfall.sheets import SUITS
from sim.spyfall.state import (
    NO,
    NOBODY,
    STOP_TO_ACCUSE,
    STOP_TO_GUESS,
    UNKNOWN,
    WAIT,
    YES,
    Ending,
    Phase,
    View,
)

__all__ = [
    "NO",
    "NOBODY",
    "STOP_TO_ACCUSE",
    "STOP_TO_GUESS",
    "SUITS",
    "UNHEARD",
    "UNKNOWN",
    "VAGUE",
    "WAIT",
    "YES",
    "Ending",
    "Phase",
    "Rules",
    "View",
]
