"""What a bot for Pig needs. It returns `ROLL` or `HOLD`."""

from sim.pig import HOLD, ROLL, Rules, View

__all__ = ["HOLD", "ROLL", "Rules", "View"]
