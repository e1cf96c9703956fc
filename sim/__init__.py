"""Simulation: games, studies, the runner and the run folder. Private to evenhand."""
