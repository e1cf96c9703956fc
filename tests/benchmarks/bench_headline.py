"""What a user gets from the whole command on one core, beside pyminion's Dominion."""

import statistics
import tempfile

import polars as pl

from tests.benchmarks.bench_nobel_run import dominion_turns
from tests.benchmarks.commands import cost_of, run
from tests.benchmarks.measure import judge_pairs, rates, scaled, show

GAMES, PAIRS = scaled(600_000), scaled(5)


def our_rate():
    """Turns a second of processor time: starting, playing, every table and the summary."""
    with tempfile.TemporaryDirectory() as folder:
        cost = cost_of(run("nobel_run", GAMES, 1, "--set", "players=2", "--out", folder))
        return (
            pl.read_parquet(f"{folder}/totals", columns=["turns"]).sum().item() / cost.cpu_seconds
        )


def their_rate():
    return rates(lambda: dominion_turns(players=2), repeats=9)[0]


def main():
    cost_of(run("nobel_run", 10, 1))  # which may compile
    pairs = [(our_rate(), their_rate()) for _ in range(PAIRS)]
    show("evenhand run", statistics.median(ours for ours, _ in pairs), "turns a second")
    show("pyminion", statistics.median(theirs for _, theirs in pairs), "turns a second")
    judge_pairs("the command / pyminion", [ours / theirs for ours, theirs in pairs], at_least=50)
