"""From a run folder to numbers: estimates, their intervals, and what is fair."""
