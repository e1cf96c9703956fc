"""Memory at ten times the games, and what reading ten million games costs."""

import tempfile

from tests.benchmarks.bench_command import GAME, GAMES, bare_seconds
from tests.benchmarks.commands import COMMAND, cost_of, run
from tests.benchmarks.measure import judge


def flat(game, games, *more):
    small, large = cost_of(run(game, games, 2)), cost_of(run(game, 10 * games, 2, *more))
    judge(f"{game}, {10 * games:,} games, MB in all", large.megabytes, at_most=1000)
    judge(f"{game}, that / a tenth of the games", large.megabytes / small.megabytes, at_most=1.2)


def main():
    with tempfile.TemporaryDirectory() as folder:
        flat(GAME, GAMES, "--out", folder)
        summary = cost_of(run(GAME, 10 * GAMES, 1, "--out", folder))  # finds nothing left to play
        report = cost_of([COMMAND, "report", folder])
    playing = 50 * bare_seconds(GAMES // 5)
    reading = summary.cpu_seconds + report.cpu_seconds
    judge("summary and report / the games, in processor time", reading / playing, at_most=0.05)
    judge("summary or report, MB", max(summary.megabytes, report.megabytes), at_most=1000)
    for game in ("spyfall", "xalapa"):
        flat(game, GAMES // 5)
