"""Judging estimates against what a designer would care about, and the findings that result."""

import math
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, TypeVar

from reports.measure.bounds import Bounds
from reports.measure.intervals import Estimate, family_level

PROBLEM, UNDECIDED, FINE = "problem", "undecided", "fine"
OWN_TABLE = ""  # the skill of the study's own line-up, when that is none of the game's three
SMALLEST_UNIT = 1e-3  # stands in for a threshold of 0 when sizes are ranked

Name = TypeVar("Name", bound=Hashable)


@dataclass(frozen=True)
class Threshold:
    """How far from fair is too far. A study sets it as `NAME = VALUE` under [audit].

    It is in the estimate's own unit, so 0.02 is two points of a share. `side` says which way is
    wrong: "both", "above" or "below" fair by more than this, or "short" of being this far above.
    """

    name: str
    default: float
    doc: str  # a noun phrase: "how far a seat's share of wins may be from fair"
    side: Literal["both", "above", "below", "short"] = "both"
    is_imbalance: bool = True  # it favours a seat, side, strategy or component; else it is of pace
    at_any_skill: bool = True  # or else the other tables only say where a problem holds
    axis: str = ""  # names the figure in a picture, if the finding's own words do not quote it

    def bounds(self, fair: float, limit: float) -> Bounds:
        """The values that are close enough to fair."""
        return {
            "both": Bounds.around(fair, limit),
            "above": Bounds(high=fair + limit),
            "below": Bounds(low=fair - limit),
            "short": Bounds(low=fair + limit),
        }[self.side]


@dataclass(frozen=True)
class Target:
    """A share that the designer aims at. A study sets it under [audit], and it has no default."""

    name: str
    doc: str


@dataclass(frozen=True)
class Example:
    """A stored game that shows a finding."""

    folder: Path
    cell: int
    game: int
    seat: int = 0  # where it shows, from 1; 0 if it is in no one seat or round
    round: int = 0


@dataclass(frozen=True)
class Remedy:
    """A change that might mend a finding. The audit tries it before it suggests it."""

    text: str  # "raising its cost from 3 to 5"
    changes: Mapping[str, Any]  # by dotted key


@dataclass(frozen=True)
class Condition:
    """What a finding hangs on."""

    keys: Sequence[str]  # dotted
    words: str  # a sentence or two for a designer, which say where it flips if that is known


@dataclass(frozen=True)
class Judgement:
    """One thing, judged at each table of skill."""

    threshold: Threshold
    limit: float  # the threshold in force
    fairs: dict[str, float]  # by skill, the main table first, as are the next three
    estimates: dict[str, Estimate]
    statuses: dict[str, str]
    doubts: dict[str, str]  # why a figure past the limit is no problem for certain
    trusted: Collection[str] = ()  # the tables at which a problem is the game's, and not a bot's

    @property
    def fair(self) -> float:
        return self.fairs[self.skill]

    @property
    def status(self) -> str:
        return self.statuses[self.skill]

    @property
    def skill(self) -> str:
        """The table to quote: the main one, unless the problem is only at others."""
        main = next(iter(self.statuses))
        wrong = [skill for skill, status in self.statuses.items() if status == PROBLEM]
        if main in wrong or not wrong or not self.threshold.at_any_skill:
            return main
        return max(wrong, key=lambda skill: (skill in self.trusted, self.excess(skill)))

    @property
    def estimate(self) -> Estimate:
        return self.estimates[self.skill]

    @property
    def is_high(self) -> bool:
        return self.is_high_at(self.skill)

    def at(self, skill: str) -> "Judgement":
        """By that table alone, if it was judged there."""
        if skill not in self.statuses:
            return self
        return replace(self, statuses={skill: self.statuses[skill]})

    def is_high_at(self, skill: str) -> bool:
        return (self.estimates[skill].value or 0) > self.fairs[skill]

    def is_reversed_at(self, skill: str) -> bool:
        """Whether both ways are wrong, and that table leans the other way from the quoted one."""
        return self.threshold.side == "both" and self.is_high_at(skill) != self.is_high

    @property
    def unit(self) -> float:
        return max(self.limit, SMALLEST_UNIT)

    def excess(self, skill: str | None = None) -> float:
        """How far past the limit it is, in thresholds, at a table or else at the quoted one."""
        skill = self.skill if skill is None else skill
        value = self.estimates[skill].value
        if value is None:
            return -math.inf
        return self.threshold.bounds(self.fairs[skill], self.limit).excess(value) / self.unit


@dataclass(frozen=True)
class Finding:
    """Make one for everything judged, whatever its status: --against needs the fine ones too."""

    key: str  # the same in every variant of the game: "location.Beach"
    judgement: Judgement
    fault: str  # said only of a problem, with no full stop: "Beach favours the spy"
    fact: str  # a sentence that quotes `judgement.estimate`, and stands alone whatever the status
    about: Sequence[str] = ()  # the names of the sheets' rows that it concerns
    example: Example | None = None
    remedies: Sequence[Remedy] = field(default_factory=tuple)  # mildest first
    group: str = ""  # problems of one group have one cause, and are listed under the largest
    is_aside: bool = False  # it is of a setting that the study does not use, and leads no group
    label: str = ""  # beside others of its kind in a picture; by default, the row that it is about
    condition: Condition | None = None  # what it hangs on, whatever else bears it out
    needs_adapted_play: bool = False  # it says that players fail at something, as any weak bot may
    is_note: bool = False  # it is about a bot, and is no fault in the game
    is_note_unless_edited: bool = False  # it counts only if --against shows a change to its rows
    weight: float = 1.0  # in the ranking, beside another that is as far past its limit
    doubted_by: Mapping[str, Condition] = field(default_factory=dict)  # if that finding is fine

    def is_about_any(self, rows: Collection[str]) -> bool:
        return any(name in rows for name in self.about)

    def is_only_a_note(self, edited: Collection[str]) -> bool:
        """`edited` names the rows that --against shows to be new or changed."""
        return self.is_note or (self.is_note_unless_edited and not self.is_about_any(edited))

    def shares_cause(self, other: "Finding") -> bool:
        """One change should mend both. That is not so of two components, even in one group."""
        return bool(self.group) and (self.group, self.about) == (other.group, other.about)

    @property
    def text(self) -> str:
        if self.judgement.status == PROBLEM:
            return f"{self.fault}. {self.fact}"
        return " ".join([self.fact, *dict.fromkeys(self.judgement.doubts.values())])


def judge(
    estimates: Mapping[tuple[Name, str], Estimate],
    threshold: Threshold,
    limit: float,
    fair: float | Mapping[Any, float],
    families: int,
    doubts: Mapping[tuple[Name, str], str] | None = None,
    trusted: Collection[str] = (),
) -> dict[Name, Judgement]:
    """Judge a family of estimates, keyed by (name, skill), which is one of so many families.

    `fair` may go by name, or by name and skill. One with a doubt is never called a problem.
    """
    level = family_level(families * len(estimates))
    judgements: dict[Name, Judgement] = {}
    for key, estimate in estimates.items():
        name, skill = key
        centre = fair[key if key in fair else name] if isinstance(fair, Mapping) else fair
        status = _status(estimate, threshold, limit, centre, level)
        blank = Judgement(threshold, limit, {}, {}, {}, {}, trusted)
        judgement = judgements.setdefault(name, blank)
        if status == PROBLEM and doubts and key in doubts:
            status, judgement.doubts[skill] = UNDECIDED, doubts[key]
        judgement.fairs[skill], judgement.estimates[skill] = centre, estimate
        judgement.statuses[skill] = status
    return judgements


def _status(
    estimate: Estimate, threshold: Threshold, limit: float, fair: float, level: float
) -> str:
    """A problem has its whole interval past the limit, and is unfair even at the family's level."""
    allowed = threshold.bounds(fair, limit)
    if allowed.holds(estimate):
        return FINE
    innocent = allowed if threshold.side == "short" else threshold.bounds(fair, 0)
    is_wrong = allowed.excludes(estimate) and innocent.excludes(estimate.at(level))
    return PROBLEM if is_wrong else UNDECIDED
