"""`evenhand xalapa solve`. The engine is imported only once there is a puzzle to solve."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from evenhand._cli.shared import Json, show
from sim.given import as_path

if TYPE_CHECKING:
    from sim.xalapa.solving import Solution

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None)


def solve(puzzle: str | Path, *, plot: str | Path | None = None) -> "Solution":
    """The least penalty for a puzzle file. With `plot`, the board is also saved as a picture."""
    from sim.xalapa.puzzle_file import read_puzzle
    from sim.xalapa.solving import headline, solved, verdicts
    from sim.xalapa.squares import placement

    source = read_puzzle(as_path(puzzle))
    solution = solved(source)
    if plot is not None:
        from reports.xalapa.pictures import board_figure, save_picture

        stones = placement(*solution.stones)
        title, notes = headline(source, stones), verdicts(source.puzzle, stones)
        save_picture(board_figure(title, source.puzzle.board, stones, notes), as_path(plot))
    return solution


@app.callback()
def _group() -> None:
    """Xalapa's own commands.

    Example: evenhand xalapa solve puzzle.toml
    """


@app.command("solve")
def _solve(
    puzzle: Annotated[
        Path, typer.Argument(metavar="PUZZLE", help="A TOML file with a board and its challenges.")
    ],
    plot: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Draw the board into a PNG or SVG file."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Find the placement with the least penalty, and draw it.

    Example: evenhand xalapa solve puzzle.toml --plot best.png
    """
    solution = solve(puzzle, plot=plot)
    answer = {"penalty": solution.penalty, "stones": solution.stones, "failed": solution.failed}
    show(answer if as_json else str(solution))
    if plot is not None:
        typer.echo(f"The picture is in {plot}", err=True)
