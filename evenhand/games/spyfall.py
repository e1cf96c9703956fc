"""What a Spyfall bot is written with.

In a pause it returns `WAIT`, `STOP_TO_ACCUSE` or `STOP_TO_GUESS`, and to an accusation `YES` or
`NO`. `VAGUE` is the remark that says nothing, and `UNHEARD` the topic of one that was missed. A
topic suits a location if its fit is at least `SUITS`. A view holds `NOBODY` for no seat, and
`UNKNOWN` for what the spy is not told.
"""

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
