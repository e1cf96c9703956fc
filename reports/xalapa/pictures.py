"""Boards as pictures."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from reports.figures import INK, Figure, save
from sim.engine.bits import bit
from sim.errors import InputError
from sim.xalapa.drawing import size_of
from sim.xalapa.puzzle import FACES, Board, Feature
from sim.xalapa.sheets import LINES, SYMBOLS
from sim.xalapa.squares import GRID, LETTERS, members, square_names

LIGHT, DARK = "#fbf7ee", "#d9d0bd"
# Colours that the colour-blind can tell apart, each with its own dashes and its own lane.
LINE_STYLES = {
    Feature.YELLOW: ("#e6b800", "solid", -0.13),
    Feature.RED: ("#d55e00", (0, (2.2, 0.7)), 0.0),
    Feature.BLUE: ("#0072b2", (0, (0.8, 0.5)), 0.13),
}
SYMBOL_STYLES = {
    Feature.GECKO: ("D", (-0.33, 0.33), "#009e73"),
    Feature.ROOSTER: ("*", (0.33, 0.33), "#882255"),
    Feature.CACTUS: ("^", (0.33, -0.34), INK),
}
FORMATS = (".png", ".svg")


def _paint_board(axes: Any, board: Board, stones: int, scale: float) -> None:
    """`scale` is that of the lines and symbols: 1 suits squares of three quarters of an inch."""
    from matplotlib.patches import Circle, Rectangle

    for square in members(board.squares):
        y, x = divmod(square, GRID)
        shade = DARK if board.having[Feature.DARK] & bit(square) else LIGHT
        axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, facecolor=shade, edgecolor="white"))
        if stones & bit(square):
            stone = Circle((x, y), 0.28, facecolor="#22222288", edgecolor=INK, lw=2.5, zorder=3)
            axes.add_patch(stone)
    for line in LINES:
        _paint_line(axes, board.having[line], line, scale)
    for symbol in SYMBOLS:
        marker, (across, up), colour = SYMBOL_STYLES[symbol]
        squares = members(board.having[symbol])
        xs, ys = [at % GRID + across for at in squares], [at // GRID + up for at in squares]
        size = scale * {"*": 13, "D": 7, "^": 9}[marker]
        axes.plot(xs, ys, marker, color=colour, markersize=size, label=FACES[symbol], zorder=4)
    columns, rows = size_of(board)
    axes.set(xlim=(-0.5, columns - 0.5), ylim=(-0.5, rows - 0.5), aspect="equal")
    axes.set_xticks(range(columns), list(LETTERS[:columns]))
    axes.set_yticks(range(rows), [str(row + 1) for row in range(rows)])
    axes.tick_params(length=0)
    axes.grid(False)
    axes.spines[:].set_visible(False)


def _paint_line(axes: Any, squares: int, line: Feature, scale: float) -> None:
    """A sheet says only which squares a line crosses, so neighbouring ones are joined."""
    colour, dashes, lane = LINE_STYLES[line]
    points = [(at % GRID, at // GRID) for at in members(squares)]
    style = {"color": colour, "linewidth": 4 * scale}
    axes.plot([], [], linestyle=dashes, label=FACES[line], **style)
    for x, y in points:
        axes.plot(x + lane, y + lane, "o", color=colour, markersize=5 * scale)
        for u, v in ((x + 1, y), (x, y + 1)):
            if (u, v) in points:
                axes.plot([x + lane, u + lane], [y + lane, v + lane], linestyle=dashes, **style)


def board_figure(title: str, board: Board, stones: int = 0, notes: Sequence[str] = ()) -> Figure:
    def draw(axes: Any) -> None:
        _paint_board(axes, board, stones, scale=5 / max(5, *size_of(board)))
        axes.set_xlabel("\n".join(notes), loc="left", multialignment="left", color=INK)
        axes.figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)

    shown = {FACES[it]: board.having[it] for it in (*LINES, *SYMBOLS)} | {"stones": stones}
    where = [f"{name} on {' '.join(square_names(on))}" for name, on in shown.items() if on]
    columns, rows = size_of(board)
    height = 1 + 4 * min(rows / columns, 1) + 0.2 * len(notes)
    return Figure(title, f"A board of {columns} by {rows}: {'; '.join(where)}.", draw, height)


def save_picture(figure: Figure, path: Path) -> None:
    if path.suffix not in FORMATS:
        raise InputError(f"{path}: end the picture's name with {' or '.join(FORMATS)}.")
    try:
        save(figure, path)
    except OSError as error:
        raise InputError(f"{path}: the picture cannot be written: {error.strerror}.") from None
