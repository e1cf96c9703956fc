"""What a bot for Pig needs."""

from sim.pig import HOLD, ROLL, Rules, View

__all__ = ["HOLD", "ROLL", "Rules", "View"]
