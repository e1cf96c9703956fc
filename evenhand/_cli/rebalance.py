"""rebalance."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from evenhand._cli.shared import (
    DryRun,
    Jobs,
    Json,
    Open,
    Scheduler,
    Seed,
    Set,
    StudyArgument,
    changes,
    show,
)

app = typer.Typer()


@app.command()
def rebalance(
    study: StudyArgument,
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="Where the copies and the report go.")
    ],
    effort: Annotated[
        Literal["quick", "normal", "thorough"],
        typer.Option(help="Of each audit. More effort finds smaller faults."),
    ] = "quick",
    games: Annotated[
        int | None, typer.Option(metavar="N", help="In place of --effort, where quick is 20000.")
    ] = None,
    seed: Seed = None,
    set: Set = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    dry_run: DryRun = False,
    open: Open = False,
    json: Json = False,
) -> None:
    """Mend what an audit finds, in copies of your files.

    Example: evenhand rebalance study.toml --out rebalanced
    """
    from evenhand._commands.playing import open_study
    from evenhand._commands.rebalance import Rebalancer
    from reports.page import open_in_browser
    from sim.runner.coordinator import Machines

    opened = open_study(study, changes(set), seed=seed)
    rebalancer = Rebalancer(opened, out, effort, games, Machines(jobs, scheduler))
    if dry_run:
        expected = rebalancer.forecast()
        more = "That is its first audit's survey. All of it may take up to ten times as long."
        return show(expected.as_json() if json else f"{expected}\n{more}")
    result = rebalancer.run()
    if open:
        open_in_browser(Path(result.as_json()["report"]))
    return show(result.as_json() if json else str(result))
