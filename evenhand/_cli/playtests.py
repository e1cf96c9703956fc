"""playtests."""

from typing import Annotated

import typer

from evenhand._cli.shared import (
    DryRun,
    Jobs,
    Json,
    Open,
    Out,
    Scheduler,
    Seed,
    Set,
    StudyArgument,
    changes,
    show,
)
from sim.errors import InputError

app = typer.Typer()


@app.command()
def playtests(
    study: StudyArgument,
    log: Annotated[
        str | None,
        typer.Argument(metavar="LOG", help="A sheet or a BG Stats export; else the study's own."),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="HEADING=ROLE", help="Say what a column holds. May be repeated."),
    ] = None,
    title: Annotated[str | None, typer.Option(help="What the log calls this game.")] = None,
    games: Annotated[
        int | None,
        typer.Option(metavar="N", help="Simulated at each table and number of players."),
    ] = None,
    seed: Seed = None,
    set: Set = None,
    out: Out = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    open: Open = False,
    dry_run: DryRun = False,
    json: Json = False,
) -> None:
    """Hold a log of real games against the simulation.

    Example: evenhand playtests study.toml playtests.csv --column Pts=score
    """
    from evenhand._commands.playtests.job import Job
    from reports.page import open_in_browser
    from reports.playtests.outcome import REPORT
    from reports.playtests.page import as_text
    from sim.runner.coordinator import Machines

    for text in (it for it in column or () if "=" not in it):
        raise InputError(f"--column {text}: write the column and what it holds, as in Pts=score.")
    columns = {it.rpartition("=")[0].strip(): it.rpartition("=")[2].strip() for it in column or ()}
    machines = Machines(jobs, scheduler)
    job = Job.of(study, log, columns, title, games, seed, changes(set), out)
    if dry_run:
        expected = job.forecast(machines)
        return show(
            expected.as_json() if json else f"{expected}\nStrong players take more to make."
        )
    outcome = job.carry_out(machines)
    show(outcome.as_json() if json else as_text(outcome))
    if open:
        open_in_browser(outcome.folder / REPORT)
    return None
