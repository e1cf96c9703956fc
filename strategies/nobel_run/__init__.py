"""Strategies for Nobel Run."""

from strategies.nobel_run.policies import all_rounder, attacker, engine, rush, thinner
from strategies.nobel_run.priority import priority
from strategies.nobel_run.simple import papers_only, random

STRATEGIES = {
    "random": random,
    "papers_only": papers_only,
    "rush": rush,
    "engine": engine,
    "thinner": thinner,
    "attacker": attacker,
    "all_rounder": all_rounder,
    "priority": priority,
}
