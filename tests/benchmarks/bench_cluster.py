"""Dask on this machine against local workers, and how many workers one coordinator can feed."""

import tempfile
from contextlib import closing
from pathlib import Path

from tests.benchmarks.bench_command import GAME, GAMES, bare_seconds
from tests.benchmarks.commands import cost_of, run
from tests.benchmarks.measure import judge, show
from tests.clusters import Cluster


def main():
    with tempfile.TemporaryDirectory() as folder, closing(Cluster(Path(folder))) as cluster:
        cluster.add_worker()
        cluster.add_worker()
        on_dask = ["--scheduler", cluster.address]
        few, many = (cost_of(run(GAME, games, 2, *on_dask)) for games in (GAMES // 5, GAMES))
    judge("Dask / local workers", cost_of(run(GAME, GAMES, 2)).seconds / many.seconds, at_least=0.8)
    # The difference leaves out start-up and the detail tables, which a long run soon passes.
    coordinating = many.cpu_seconds - few.cpu_seconds
    show(
        "workers that one core of coordinator can feed", 4 * bare_seconds(GAMES // 5) / coordinating
    )
