"""What a page holds. All of it is plain text: the templates escape it."""

import itertools
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from markupsafe import Markup

from reports.figures import Badge, Exhibit, Figure, Grid
from reports.measure.intervals import Estimate
from reports.page.gauge import Gauge

MOST_WARNINGS, WARNING_LETTERS = 2, 160
MOST_IN_A_LIST, LIST_LETTERS = 5, 400
Lists = Mapping[str, Sequence[str]]  # by heading


@dataclass(frozen=True)
class Tile:
    """One number, set large."""

    label: str
    value: Estimate | str
    note: str = ""


@dataclass(frozen=True)
class Stage:
    """A round of a replay, or what is told before the first or after the last."""

    title: str
    lines: Sequence[str]
    scores: str = ""  # once it is over
    moment: str = ""  # why it is the one that matters, if it is
    marked: Sequence[int] = ()  # the lines that show it


@dataclass(frozen=True)
class Replay:
    note: str  # how it was chosen, and how it ended
    stages: Sequence[Stage]


@dataclass(frozen=True)
class Section:
    title: str
    sentences: Sequence[str] = ()  # the first is the short answer
    exhibits: Sequence[Exhibit | Gauge | Markup] = ()  # markup is a stored plot, made safe
    tiles: Sequence[Tile] = ()
    lists: Lists = field(default_factory=dict)
    commands: Mapping[str, str] = field(default_factory=dict)  # by what each is for
    replay: Replay | None = None
    parts: Sequence["Section"] = ()  # folded inside it
    anchor: str = ""  # by which a highlight links to it
    # These three show while it is folded.
    group: str = ""  # a heading, shared with its neighbours
    badges: Sequence[Badge] = ()
    gist: str = ""

    def with_parts(self) -> Iterator["Section"]:
        yield self
        for part in self.parts:
            yield from part.with_parts()


@dataclass(frozen=True)
class Advice:
    """What to do about a highlight, and how sure that is."""

    badge: Badge
    text: str
    action: str = ""  # the words that open the text and name the change, to be set bold
    note: str = ""


@dataclass(frozen=True)
class Highlight:
    title: str
    text: str
    picture: Figure | Gauge | None = None
    note: str = ""  # how sure it is
    badges: Sequence[Badge] = ()
    advice: Advice | None = None
    links: Mapping[str, str] = field(default_factory=dict)  # anchors, by their words


@dataclass(frozen=True)
class Brief:
    """The first screen, which prints as one page. It shows only the first few of each list."""

    verdict: str  # its first sentence is the headline
    highlights: Sequence[Highlight] = ()
    changed: Lists = field(default_factory=dict)  # stands above the highlights
    lists: Lists = field(default_factory=dict)  # stands below them
    footnote: str = ""

    @staticmethod
    def first_few(texts: Sequence[str]) -> Sequence[str]:
        totals = itertools.accumulate(map(len, texts[:MOST_IN_A_LIST]))
        return texts[: max(sum(total <= LIST_LETTERS for total in totals), 1)]

    @property
    def long_lists(self) -> Lists:
        every = {**self.changed, **self.lists}
        return {name: it for name, it in every.items() if len(self.first_few(it)) < len(it)}


@dataclass(frozen=True)
class Page:
    """With a brief, that is all that shows at first: the sections are folded below it."""

    kind: str  # stands above the title: "Tournament"
    title: str
    subtitle: str = ""
    facts: Mapping[str, str] = field(default_factory=dict)  # such as the line-up
    warnings: Sequence[str] = ()
    caveats: Sequence[str] = ()
    sections: Sequence[Section] = ()
    brief: Brief | None = None

    @property
    def figures(self) -> list[Figure]:
        pictures = [it.picture for it in self.brief.highlights] if self.brief else []
        found = [it for it in (*pictures, *self._exhibits) if isinstance(it, Figure)]
        return list(dict.fromkeys(found))

    @property
    def short_warnings(self) -> list[str]:
        """As much of them as a first screen has room for."""
        first = self.warnings[:MOST_WARNINGS]
        return [textwrap.shorten(it, WARNING_LETTERS, placeholder="…") for it in first]

    @property
    def has_more_warnings(self) -> bool:
        return self.short_warnings != [" ".join(it.split()) for it in self.warnings]

    @property
    def has_controls(self) -> bool:
        return bool(self.brief) or any(
            isinstance(it, Grid) and it.sortable for it in self._exhibits
        )

    @property
    def _exhibits(self) -> list[object]:
        return [it for top in self.sections for part in top.with_parts() for it in part.exhibits]
