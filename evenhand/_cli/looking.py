"""report, replay, list, init and conform."""

from pathlib import Path
from typing import Annotated, Any, cast

import typer

from evenhand._cli.shared import Json, Open, RunArgument, Seed, Set, StudyArgument, changes, show
from sim.given import as_path

app = typer.Typer()


@app.command()
def report(
    run: RunArgument,
    plots: Annotated[
        str | None, typer.Option(metavar="png|svg", help="Also save each plot in RUN/plots/.")
    ] = None,
    open: Open = False,
    json: Json = False,
) -> None:
    """Write RUN/report.html, a self-contained page with plots. No game is played.

    Example: evenhand report runs/study-1a2b3c4d
    """
    from evenhand._commands.report import report
    from reports.page import open_in_browser

    run = as_path(run)
    path = report(run, plots=cast(Any, plots))
    if open:
        open_in_browser(path)
    written = {"report": str(path)} | ({"plots": str(run / "plots")} if plots else {})
    lines = [f"{kind.capitalize()}: {place}" for kind, place in written.items()]
    show({"folder": str(run), **written} if json else "\n".join(lines))


@app.command()
def replay(
    run: RunArgument,
    game: Annotated[int, typer.Argument(metavar="N", help="The game's number, from 0.")],
    cell: Annotated[int, typer.Option(metavar="C", help="The cell, in a run of several.")] = 0,
    json: Json = False,
) -> None:
    """Tell one game of a run, move by move.

    Example: evenhand replay runs/study-1a2b3c4d 412 --cell 2
    """
    from evenhand._commands.replay import replay

    story = replay(run, game, cell=cell)
    show({"cell": cell, "game": game, "lines": story.splitlines()} if json else story)


@app.command("list")
def list_(
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="A game's name, or its file.")
    ] = None,
    json: Json = False,
) -> None:
    """Show the games, or one game's options and strategies.

    Example: evenhand list my_game.py
    """
    from evenhand._commands.listing import as_text, describe

    described = describe(game)
    show(described if json else as_text(described))


@app.command()
def init(
    game: Annotated[str, typer.Argument(metavar="GAME", help="One that `evenhand list` shows.")],
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to write.")] = Path(),
    xlsx: Annotated[bool, typer.Option("--xlsx", help="Write workbooks, not CSV.")] = False,
    json: Json = False,
) -> None:
    """Write a commented study and editable sheets. No file is ever overwritten.

    Example: evenhand init GAME my-variant --xlsx
    """
    from evenhand._commands.init import init

    _show_written(init(game, folder, xlsx=xlsx), folder, json)


@app.command()
def new(
    example: Annotated[
        str, typer.Argument(metavar="EXAMPLE", help="deckbuilder, bluff, draft or coop.")
    ],
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to write.")] = Path(),
    json: Json = False,
) -> None:
    """Write a whole card game to start your own from. No file is ever overwritten.

    Example: evenhand new deckbuilder my-game
    """
    from evenhand._commands.new import new

    _show_written(new(example, folder), folder, json)


def _show_written(paths: list[Path], folder: Path, json: bool) -> None:
    from sim.errors import command_line

    files = [str(path) for path in paths]
    audit = command_line("audit", as_path(folder) / "study.toml", "--effort", "quick")
    following = f"Edit them, and then: {audit}"
    show({"files": files} if json else "\n".join([*(f"Wrote {it}" for it in files), following]))


@app.command()
def conform(
    study: StudyArgument,
    games: Annotated[int, typer.Option(metavar="N", help="Games at each player count.")] = 5,
    seed: Seed = None,
    set: Set = None,
    json: Json = False,
) -> None:
    """Test that a game of your own is sound.

    Example: evenhand conform my_game.py
    """
    from evenhand._commands.conform import conform

    checks = conform(study, games=games, seed=seed, set=changes(set))
    lines = [f"{outcome}: {check}" for check, outcome in checks.items()]
    if "not checked" in checks.values():
        lines.append("\nNothing failed. What was not checked is what this game does not have.")
    show({"checks": checks} if json else "\n".join(lines))
