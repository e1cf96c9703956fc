"""run, sweep, compare and tournament."""

from pathlib import Path
from typing import Annotated, Any

import typer

from evenhand._cli.shared import (
    DryRun,
    Games,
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

app = typer.Typer()

Precision = Annotated[
    float | None,
    typer.Option(metavar="X", help="Play until win shares are known to within X, such as 0.002."),
]
MaxGames = Annotated[
    int | None, typer.Option(metavar="N", help="The cap on a cell with --precision [10 million].")
]


def _open(study: str, set: list[str] | None, **flags: Any) -> Any:
    from evenhand._commands.playing import open_study

    return open_study(study, changes(set), **flags)


def _play(
    planned: tuple[Any, Any],
    out: Path | None,
    jobs: int | None,
    scheduler: str | None,
    dry: bool,
    json: bool,
) -> None:
    from evenhand._commands import playing
    from reports.run_report import summary
    from sim.errors import command_line
    from sim.runner.coordinator import Machines

    machines = Machines(jobs, scheduler)
    if dry:
        expected = playing.forecast_study(*planned, machines)
        return show(expected.as_json() if json else str(expected))
    folder = playing.play_study(*planned, out, machines)
    if json:
        return show(summary.as_json(folder))
    report = command_line("report", folder.path)
    return show(f"{summary.as_text(folder)}\n\nResults: {folder.path}\nFor plots: {report}")


@app.command()
def run(
    study: StudyArgument,
    games: Games = None,
    precision: Precision = None,
    max_games: MaxGames = None,
    seed: Seed = None,
    set: Set = None,
    out: Out = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    dry_run: DryRun = False,
    json: Json = False,
) -> None:
    """Play a study, write its tables and print a summary.

    The same command again resumes it, and a larger --games tops it up.

    Example: evenhand run study.toml --games 1000000 --set players=3
    """
    from evenhand._commands.experiments import plan_run

    opened = _open(study, set, games=games, precision=precision, max_games=max_games, seed=seed)
    _play(plan_run(opened), out, jobs, scheduler, dry_run, json)


@app.command()
def sweep(
    study: StudyArgument,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUES", help="Values as a,b,c or 10..30:5. May be repeated."),
    ] = None,
    games: Games = None,
    precision: Precision = None,
    max_games: MaxGames = None,
    seed: Seed = None,
    set: Set = None,
    out: Out = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    dry_run: DryRun = False,
    json: Json = False,
) -> None:
    """Play every combination of some settings, on the same deals.

    Example: evenhand sweep study.toml --vary players=2..4 --vary seating=rotate,fixed
    """
    from evenhand._commands.experiments import plan_sweep
    from sim.study.keys import split_assignments

    opened = _open(study, set, games=games, precision=precision, max_games=max_games, seed=seed)
    planned = plan_sweep(opened, split_assignments(vary or (), "--vary"))
    _play(planned, out, jobs, scheduler, dry_run, json)


@app.command()
def compare(
    study: StudyArgument,
    other: Annotated[
        str | None, typer.Argument(metavar="[OTHER]", help="The second variant, if not STUDY.")
    ] = None,
    change: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="Change the second variant. May be repeated."),
    ] = None,
    games: Games = None,
    precision: Precision = None,
    max_games: MaxGames = None,
    seed: Seed = None,
    set: Set = None,
    out: Out = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    dry_run: DryRun = False,
    json: Json = False,
) -> None:
    """Play two variants on the same deals, and say what moved.

    It gives the second minus the first.

    Example: evenhand compare study.toml --change components.cards=edited.xlsx
    """
    from evenhand._commands.experiments import plan_compare

    first = _open(study, set, games=games, precision=precision, max_games=max_games, seed=seed)
    planned = plan_compare(first, _open(other, set) if other else None, changes(change, "--change"))
    _play(planned, out, jobs, scheduler, dry_run, json)


@app.command()
def tournament(
    study: StudyArgument,
    games: Games = None,
    precision: Precision = None,
    max_games: MaxGames = None,
    seed: Seed = None,
    set: Set = None,
    out: Out = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    dry_run: DryRun = False,
    json: Json = False,
) -> None:
    """Rank a study's strategies, in balanced line-ups and seats.

    Example: evenhand tournament study.toml --set players=2
    """
    from evenhand._commands.experiments import plan_tournament

    opened = _open(study, set, games=games, precision=precision, max_games=max_games, seed=seed)
    _play(plan_tournament(opened), out, jobs, scheduler, dry_run, json)
