"""The look that all plots share."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from reports.measure.intervals import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

WIDTH = 4.8  # inches
LINE = 0.175  # the height of a line of text, in inches
LETTERS_ACROSS = 54

INK, MUTED, FAINT = "#1c2530", "#5b6672", "#e4e8ec"
# Okabe and Ito's palette for the colour-blind. Series also differ by marker.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#999999")
MARKERS = "osD^vP*Xp"

SETTINGS: dict[str, Any] = {
    "text.parse_math": False,  # "$5 and $6" is a name
    "svg.fonttype": "none",  # the browser draws the text, so it has every script
    "font.size": 10.5,
    "text.color": INK,
    "axes.labelcolor": MUTED,
    "axes.edgecolor": "#aab3bc",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": FAINT,
    "xtick.color": "#aab3bc",
    "ytick.color": "#aab3bc",
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
    "legend.fontsize": 10,
}


def look(series: int) -> dict[str, Any]:
    return {"color": COLOURS[series % len(COLOURS)], "marker": MARKERS[series % len(MARKERS)]}


def letters(text: str) -> int:
    """The width of the longest line, in ordinary letters."""
    return round(max(sum(map(_width, line)) for line in text.split("\n")))


def _width(letter: str) -> float:
    if unicodedata.east_asian_width(letter) in "WF":  # such as a Chinese character
        return 2
    return 1.7 if letter in "MW@" else 1.25 if letter.isupper() or letter in "mw" else 1


def wrapped(name: object, width: int = 22) -> str:
    """A name in lines of at most `width` letters, with nothing left out."""
    text = "".join(" " if unicodedata.category(it) == "Cc" else it for it in str(name))
    lines = [""]
    for word in re.findall(r"[^ ._]*[ ._]+|[^ ._]+", text):
        for piece in [word] if letters(word.rstrip()) <= width else word:
            if lines[-1] and letters((lines[-1] + piece).rstrip()) > width:
                lines.append("")
            lines[-1] += piece
    return "\n".join(line.rstrip() for line in lines)


def lines_in(text: str) -> int:
    return text.count("\n") + 1


def scale_of(estimates: Iterable[object]) -> tuple[float, str]:
    """What to multiply values by, and the unit that they then have."""
    for it in estimates:
        if isinstance(it, Estimate) and it.value is not None:
            return (100 if it.is_share else 1), it.unit.strip()
    return 1, ""


def label_axis(axis: "Axis", name: str, unit: str = "", *, whole: bool = False) -> None:
    """Name an axis of numbers, and give it a few round ticks."""
    from matplotlib.ticker import MaxNLocator

    room = LETTERS_ACROSS - 20
    axis.set_label_text(wrapped(name if unit in ("", "%") else f"{name} ({unit})", room))
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=1))
    suffix = "%" if unit == "%" else ""
    axis.set_major_formatter(lambda value, _: f"{round(value, 9) + 0:,.10g}{suffix}")


def fair_line(axes: "Axes", value: float, label: str, *, upright: bool) -> None:
    """A dashed line, named just outside the plot."""
    line = axes.axvline if upright else axes.axhline
    line(value, color=MUTED, linestyle=(0, (4, 3)), linewidth=1, zorder=1.8)
    axes.annotate(
        label if upright else wrapped(label, 7),
        (value, 1) if upright else (1, value),
        xycoords=("data", "axes fraction") if upright else ("axes fraction", "data"),
        xytext=(0, 3) if upright else (3, 0),
        textcoords="offset points",
        ha="center" if upright else "left",
        va="bottom" if upright else "center",
        color=MUTED,
        fontsize=10,
    )


def legend(axes: "Axes", handles: Sequence[Any], names: Sequence[object]) -> None:
    """A key under the plot, if there are several series. Add `legend_height` for it."""
    if len(names) < 2:
        return
    labels, columns = _legend_layout(names)
    key = axes.figure.legend(
        handles,
        ["-"] * len(labels),  # matplotlib would drop a name that starts with an underscore
        loc="outside lower center",
        ncols=columns,
        handlelength=1.2,
        handletextpad=0.5,
        columnspacing=1.2,
    )
    for text, label in zip(key.get_texts(), labels, strict=True):
        text.set_text(label)


def legend_height(names: Sequence[object]) -> float:
    if len(names) < 2:
        return 0
    labels, columns = _legend_layout(names)
    return 0.1 + -(-sum(map(lines_in, labels)) // columns) * (LINE + 0.05)


def _legend_layout(names: Sequence[object]) -> tuple[list[str], int]:
    labels = [wrapped(name, LETTERS_ACROSS - 12) for name in names]
    return labels, max(LETTERS_ACROSS // (max(map(letters, labels)) + 6), 1)
