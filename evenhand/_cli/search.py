"""exploit and tune."""

from typing import Annotated, Any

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

app = typer.Typer()

Games = Annotated[
    int | None,
    typer.Option(metavar="N", help="Games to confirm with. A candidate first plays a twentieth."),
]
Trials = Annotated[int | None, typer.Option(metavar="N", help="Candidates to try [96].")]
Vary = Annotated[
    list[str] | None,
    typer.Option(metavar="KEY=VALUES", help="Values as a,b,c or 10..30:5. May be repeated."),
]


def _finish(search: Any, dry: bool, json: bool) -> None:
    from sim.errors import command_line

    result = search.forecast() if dry else search.run()
    if json or dry:
        return show(result.as_json() if json else str(result))
    report = command_line("report", search.folder)
    return show(f"{result}\n\nResults: {search.folder}\nFor plots: {report}")


@app.command()
def exploit(
    study: StudyArgument,
    strategy: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The one to search; else the line-up's best."),
    ] = None,
    vary: Vary = None,
    trials: Trials = None,
    games: Games = None,
    seed: Seed = None,
    set: Set = None,
    out: Out = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    dry_run: DryRun = False,
    json: Json = False,
) -> None:
    """Search for a strategy that beats the line-up, and confirm it.

    Example: evenhand exploit study.toml --strategy my_bots.py:cautious --vary limit=5..40
    """
    from evenhand._commands.playing import open_study
    from evenhand._commands.search.exploit import Exploit
    from sim.runner.coordinator import Machines
    from sim.study.keys import split_assignments

    opened = open_study(study, changes(set), games=games, seed=seed)
    ranges = split_assignments(vary or (), "--vary")
    search = Exploit(opened, ranges, strategy, trials, out, Machines(jobs, scheduler))
    _finish(search, dry_run, json)


@app.command()
def tune(
    study: StudyArgument,
    vary: Vary = None,
    trials: Trials = None,
    games: Games = None,
    seed: Seed = None,
    set: Set = None,
    out: Out = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    dry_run: DryRun = False,
    json: Json = False,
) -> None:
    """Find the smallest change that meets the study's targets.

    They are its [tune.metrics]. The change is confirmed on fresh deals.

    Example: evenhand tune study.toml --vary rules.goal=50..150:5
    """
    from evenhand._commands.playing import open_study
    from evenhand._commands.search.tune import Tune
    from sim.runner.coordinator import Machines
    from sim.study.keys import split_assignments

    opened = open_study(study, changes(set), games=games, seed=seed)
    ranges = split_assignments(vary or (), "--vary")
    _finish(Tune(opened, ranges, trials, out, Machines(jobs, scheduler)), dry_run, json)
