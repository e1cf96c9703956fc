"""Dask on this machine, against local workers."""

from tests.benchmarks.bench_command import GAME, GAMES
from tests.benchmarks.commands import IS_BUSY, cost_of, run
from tests.benchmarks.measure import judge
from tests.clusters import two_workers


def main():
    if IS_BUSY:
        print("  not measured, for the cluster's processor time would not be counted")
        return
    with two_workers() as cluster:
        on_dask = [run(GAME, games, 2, "--scheduler", cluster.address) for games in (100, GAMES)]
        _, warm = map(cost_of, on_dask)
    judge("Dask / local workers", cost_of(run(GAME, GAMES, 2)).seconds / warm.seconds, at_least=0.8)
