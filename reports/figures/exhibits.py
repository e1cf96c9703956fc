"""What a page can show beside its words."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Tone = Literal["problem", "undecided", "fine", "plain"]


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
    sortable: bool = False  # by any column; it is filtered by name, and by a column of badges


@dataclass(frozen=True)
class Badge:
    """A verdict in a word or two."""

    text: str
    tone: Tone = "plain"

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Ranked:
    """A cell of words that sorts as a number. Without one it comes last."""

    text: str
    value: float | None

    def __str__(self) -> str:
        return self.text


Exhibit = Figure | Grid
