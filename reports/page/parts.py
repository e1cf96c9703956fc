"""What a page holds. All of it is plain text: the templates escape it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from reports.figures import Exhibit, Figure
from reports.measure.intervals import Estimate


@dataclass(frozen=True)
class Tile:
    """One number, set large."""

    label: str
    value: Estimate | str
    note: str = ""


@dataclass(frozen=True)
class Section:
    title: str
    sentences: Sequence[str] = ()  # the first is the short answer
    exhibits: Sequence[Exhibit] = ()
    tiles: Sequence[Tile] = ()
    lists: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by heading
    commands: Mapping[str, str] = field(default_factory=dict)  # by what each is for


@dataclass(frozen=True)
class Page:
    kind: str  # stands above the title: "Tournament"
    title: str
    subtitle: str = ""
    facts: Mapping[str, str] = field(default_factory=dict)  # such as the line-up
    warnings: Sequence[str] = ()
    caveats: Sequence[str] = ()
    sections: Sequence[Section] = ()

    @property
    def figures(self) -> list[Figure]:
        return [it for part in self.sections for it in part.exhibits if isinstance(it, Figure)]
