"""What a page can show beside its words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True)
class Figure:
    """A plot. Every one has the same width, narrow enough to be read on a phone."""

    title: str  # states the point; `draw` leaves it out, so that a page can set it as text
    alt: str
    draw: Callable[["Axes"], None]
    height: float = 3.0  # in inches, of a width of 4.8
    note: str = ""  # how to read it


@dataclass(frozen=True)
class Grid:
    """A table of text. Cells may be anything that prints well, such as estimates."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""
    folded: bool = False  # a page hides it until it is asked for


Exhibit = Figure | Grid
