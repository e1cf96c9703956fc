"""train."""

from pathlib import Path
from typing import Annotated

import typer

from evenhand._cli.shared import DryRun, Json, Seed, Set, StudyArgument, changes, show

app = typer.Typer()


@app.command()
def train(
    study: StudyArgument,
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where the weights go.")],
    games: Annotated[int | None, typer.Option(metavar="N", help="Games to learn from.")] = None,
    start: Annotated[
        Path | None,
        typer.Option("--from", metavar="WEIGHTS", help="Adapt these; else start from nothing."),
    ] = None,
    challenge: Annotated[
        bool, typer.Option("--challenge", help="Learn to beat the study's line-up, not itself.")
    ] = False,
    seed: Seed = None,
    set: Set = None,
    jobs: Annotated[int | None, typer.Option(metavar="N", help="Threads; else all cores.")] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play the final test on Dask.")
    ] = None,
    dry_run: DryRun = False,
    json: Json = False,
) -> None:
    """Learn to play a game by self-play, for the strategy `learned`.

    Example: evenhand train study.toml --out game.weights
    """
    from evenhand._commands.playing import open_study
    from evenhand._commands.train import Trainer
    from sim.runner.machines import Machines

    opened = open_study(study, changes(set), games=games, seed=seed)
    trainer = Trainer(opened, out, start, challenge, Machines(jobs, scheduler))
    result = trainer.forecast() if dry_run else trainer.run()
    show(result.as_json() if json else str(result))
