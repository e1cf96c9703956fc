"""A sweep of many small cells, against one long run of as many games."""

from tests.benchmarks.bench_command import GAME, GAMES
from tests.benchmarks.commands import COMMAND, cost_of, run
from tests.benchmarks.measure import judge_pairs, scaled


def main():
    """A cell's first 20,000 deals have detail tables: all of the sweep's, but not the run's."""
    grid = ["--vary", f"seed=1..{GAMES // 5000}", "--games", 5000, "--jobs", 2]
    for name, more in (("", []), (", no detail tables", ["--set", "detail_deals=0"])):
        pair = run(GAME, GAMES, 2, *more), [COMMAND, "sweep", GAME, *grid, *more]
        times = [[cost_of(command).seconds for command in pair] for _ in range(scaled(3))]
        ratios = [long / swept for long, swept in times]
        judge_pairs(f"cells of 5,000 games / one run{name}", ratios, at_least=0.85)
