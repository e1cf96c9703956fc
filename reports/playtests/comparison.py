"""A log beside each simulated table: which it is like, and what none of them explains."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from reports.playtests.chance import Luck, luck_of
from reports.playtests.likeness import Fitted, Preference, Values, preference
from reports.playtests.measures import PACE, Measure
from reports.playtests.sample import Sample
from reports.questions import OWN_TABLE

# A false surprise needs the true table to be set aside, by one of at most three others, or else
# to fail a test: 3 x 0.25% + 4% is under 5%.
SET_ASIDE, SURPRISE = 0.0025, 0.04
UNLIKE = 0.025  # for each of two rivals, so the wrong table is named in at most 5% of logs
DEVIATIONS_TO_TELL = 1.96 + 1.28  # at that level, in 9 logs of 10


def values_of(samples: Mapping[int, Sample], measures: Sequence[Measure]) -> Values:
    return {n: np.array([it.of(sample) for it in measures]).T for n, sample in samples.items()}


@dataclass(frozen=True)
class Surprise:
    measure: Measure
    table: str  # that comes nearest to explaining it
    luck: Luck


@dataclass(frozen=True)
class Comparison:
    measures: Sequence[Measure]
    real: Values
    tables: Mapping[str, Values]  # weakest first, with the study's own line-up if it is none
    fitted: Mapping[tuple[str, str], Fitted] = field(default_factory=lambda: defaultdict(dict))

    def luck(self, measure: Measure, table: Values, players: int | None = None) -> Luck | None:
        """At one number of players, or over all."""
        at, counts = self.measures.index(measure), [players] if players else self.real
        return luck_of((self.real[n][:, at], table[n][:, at]) for n in counts if n in self.real)

    def logged(self, measure: Measure, players: int) -> np.ndarray:
        if players not in self.real:
            return np.array([])
        values = self.real[players][:, self.measures.index(measure)]
        return values[~np.isnan(values)]

    def presence(self, measure: Measure, players: int) -> float:
        """The share of games that bear on it: a faction is not in every one."""
        at = self.measures.index(measure)
        known = [~np.isnan(it[players][:, at]) for it in self.tables.values() if players in it]
        return float(np.concatenate(known).mean() or 1) if known else 1

    @cached_property
    def compared(self) -> list[Measure]:
        """Those that the log says anything of."""
        return [it for it in self.measures if any(len(self.logged(it, n)) for n in self.real)]

    def allowance(self, measure: Measure) -> float:
        """Its part of the chance of a false surprise."""
        families = Counter(it.family for it in self.compared)
        return SURPRISE / len(families) / families[measure.family]

    def misfits(self, table: Values) -> dict[str, int]:
        """The keys of the measures on which the log is too high (1) or too low (-1) for a table."""
        found = {it.key: (it, self.luck(it, table)) for it in self.compared}
        ways = {k: luck.direction(self.allowance(it)) for k, (it, luck) in found.items() if luck}
        return {key: way for key, way in ways.items() if way}

    @cached_property
    def misfits_by_table(self) -> dict[str, dict[str, int]]:
        return {name: self.misfits(table) for name, table in self.tables.items()}

    def _fits_none(self, measure: Measure, tables: Iterable[str]) -> bool:
        return {self.misfits_by_table[it].get(measure.key, 0) for it in tables} in ({1}, {-1})

    @cached_property
    def _preferences(self) -> dict[tuple[str, str], Preference]:
        """What no table accounts for says more of the rules, or of the logging, than of skill.
        One odd share of the wins moves its rivals' too."""
        odd = [it for it in self.compared if self._fits_none(it, self.tables)]
        spoilt = {it.family for it in odd} - {PACE}
        telling = [
            it.shows_skill and it not in odd and it.family not in spoilt for it in self.measures
        ]
        real = {n: np.where(telling, games, np.nan) for n, games in self.real.items()}
        return {
            (a, b): preference(real, self.tables[a], self.tables[b], self.fitted[a, b])
            for a, b in itertools.combinations(self.tables, 2)
        }

    def unbeaten(self, among: Iterable[str], chance: float = UNLIKE) -> list[str]:
        """Those than which the log is not clearly more like another."""
        names, beaten = list(among), set()
        for (one, other), it in self._preferences.items():
            if one in names and other in names:
                beaten |= {other} if it.chance <= chance else set()
                beaten |= {one} if it.reverse_chance <= chance else set()
        return [name for name in names if name not in beaten] or names

    @property
    def skills(self) -> list[str]:
        return [name for name in self.tables if name != OWN_TABLE]

    @property
    def possible(self) -> list[str]:
        return self.unbeaten(self.skills)

    @property
    def closest(self) -> str | None:
        return self.possible[0] if len(self.possible) == 1 < len(self.skills) else None

    @property
    def games_to_tell(self) -> int | None:
        """In all, for the two likest of the possible tables. None if they hardly differ."""
        pairs = itertools.combinations(self.possible, 2)
        gap = min((self._preferences[pair].separation for pair in pairs), default=0)
        return math.ceil((DEVIATIONS_TO_TELL / gap) ** 2) if gap else None

    @cached_property
    def surprises(self) -> list[Surprise]:
        """A pace between two tables' is only a skill between theirs. But who wins is held against
        just the tables that the group could be."""
        likely, found = self.unbeaten(self.tables, SET_ASIDE), []
        for measure in self.compared:
            names = list(self.tables) if measure.family == PACE else likely
            if self._fits_none(measure, names):
                lucks = {
                    name: it for name in names if (it := self.luck(measure, self.tables[name]))
                }
                nearest = min(lucks, key=lambda it: abs(lucks[it].observed - lucks[it].expected))
                found.append(Surprise(measure, nearest, lucks[nearest]))
        return sorted(found, key=lambda it: (it.luck.observed < it.luck.expected, it.measure.key))
