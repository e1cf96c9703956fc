"""baseline and check."""

from pathlib import Path
from typing import Annotated

import typer

from evenhand._cli.shared import (
    DryRun,
    Jobs,
    Json,
    Out,
    Scheduler,
    Seed,
    Set,
    StudyArgument,
    changes,
    show,
)
from sim.given import as_path

app = typer.Typer()


@app.command()
def baseline(
    study: StudyArgument,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The baseline to write, as JSON.")],
    games: Annotated[
        int | None,
        typer.Option(metavar="N", help="Games in each cell; else enough for the tolerances."),
    ] = None,
    seed: Seed = None,
    set: Set = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    dry_run: DryRun = False,
    json: Json = False,
) -> None:
    """Record a study's balance in a small file, for `check`.

    Example: evenhand baseline study.toml --out baseline.json
    """
    from evenhand._commands.gate.recording import forecast_recording, record
    from evenhand._commands.playing import open_study
    from sim.runner.coordinator import Machines

    opened = open_study(study, changes(set), games=games, seed=seed)
    action = forecast_recording if dry_run else record
    result = action(opened, as_path(out), Machines(jobs, scheduler))
    show(result.as_json() if json else str(result))


@app.command()
def check(
    study: StudyArgument,
    baseline: Annotated[Path, typer.Option(metavar="FILE", help="What `baseline` wrote.")],
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write JUnit XML.")] = None,
    markdown: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write Markdown, for a pull request.")
    ] = None,
    games: Annotated[
        int | None,
        typer.Option(metavar="N", help="Most games in each cell, in place of check.max_games."),
    ] = None,
    seed: Seed = None,
    set: Set = None,
    out: Out = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    dry_run: DryRun = False,
    json: Json = False,
) -> None:
    """Say whether balance has moved since a baseline, and why.

    Exits with 0 for a pass, 1 for drift and 3 if undecided. To make that last a warning, add
    --set check.undecided=warn.

    Example: evenhand check study.toml --baseline baseline.json
    """
    from evenhand._commands import gate
    from evenhand._commands.playing import open_study
    from sim.runner.coordinator import Machines

    if dry_run:
        opened = open_study(study, changes(set), games=games, seed=seed)
        most = gate.Check(opened, baseline, Machines(jobs, scheduler)).forecast()
        return show(most.as_json() if json else f"If the check needs its whole budget:\n{most}")
    verdict = gate.check(
        study,
        baseline,
        games=games,
        seed=seed,
        set=changes(set),
        out=out,
        jobs=jobs,
        scheduler=scheduler,
        junit=junit,
        markdown=markdown,
    )
    show(verdict.as_json() if json else str(verdict))
    raise typer.Exit(verdict.status)
