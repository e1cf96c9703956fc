"""audit."""

from pathlib import Path
from typing import Annotated, Literal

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

app = typer.Typer()


@app.command()
def audit(
    study: StudyArgument,
    effort: Annotated[
        Literal["quick", "normal", "thorough"],
        typer.Option(help="Normal plays 4 times the games of quick, and thorough 20 times."),
    ] = "normal",
    against: Annotated[
        str | None,
        typer.Option(metavar="OTHER", help="Say what is new, worse or mended since this study."),
    ] = None,
    only: Annotated[
        str | None, typer.Option(metavar="QUESTIONS", help="Ask only these, such as seats,length.")
    ] = None,
    plots: Annotated[
        Literal["png", "svg"], typer.Option(help="The kind of the plots' own files.")
    ] = "svg",
    games: Annotated[
        int | None,
        typer.Option(metavar="N", help="In place of --effort, where quick is 20000."),
    ] = None,
    seed: Seed = None,
    set: Set = None,
    out: Out = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    dry_run: DryRun = False,
    open: Open = False,
    json: Json = False,
) -> None:
    """Find what is wrong with a game, and what to try. Start here.

    Example: evenhand audit study.toml --effort quick --against before.toml
    """
    from evenhand._commands.audit.auditor import prepare
    from reports.audit.data import as_json
    from reports.audit.text import as_text
    from reports.page import open_in_browser
    from sim.runner.coordinator import Machines

    machines = Machines(jobs, scheduler)
    auditor = prepare(study, against, effort, only, games, seed, changes(set), out)
    if dry_run:
        expected = auditor.forecast(machines)
        more = "Closer looks, other assumptions and trials of changes may take as long again."
        return show(expected.as_json() if json else f"{expected}\n{more}")
    data = as_json(auditor.carry_out(machines, plots))
    if open:
        open_in_browser(Path(data["report"]))
    return show(data if json else as_text(data))
