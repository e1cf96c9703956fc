"""Which locations favour the spy, and which give themselves away."""

from dataclasses import dataclass

import polars as pl

from reports.figures import Figure, Grid, points
from reports.measure.estimates import Quantity, Term, combine, measure
from reports.measure.intervals import Estimate, family_level
from reports.questions import Answer, Evidence, Finding, Judgement, Threshold
from reports.spyfall.measures import ENDING, Found, cell_of_each, count_of, level, ranked
from reports.spyfall.words import about, at, named, where_clear

LOCATION = Threshold(
    "location", 0.15, "how far the spy's share of rounds at a location may be from the others'"
)
GIVEAWAY = Threshold(
    "giveaway", 0.15, "how much more often than others a location may be guessed early", "above"
)
PLACE, SPY_WON = pl.col("location"), pl.col("spy_won")
GUESSED_EARLY = (ENDING == "guess_right") & (pl.col("seconds") <= 120)
MOST_DEALS = 50_000  # read in a cell: each location takes a pass, and this is precise enough
NEVER_DRAWN = Estimate(None, games=0, deals=0)


def locations(evidence: Evidence) -> Answer | None:
    if not (shares := Shares.of(evidence, SPY_WON)):
        return None
    order = shares.order
    clear = where_clear(evidence, shares.gaps, order, 1, "Clearly good for the spy")
    clear += where_clear(evidence, shares.gaps, order[::-1], -1, "Clearly good for the agents")
    sentences = [
        f"The spy did best at {order[0]} {at(evidence)}, winning {shares.told(order[0])}. "
        f"The spy did worst at {order[-1]}, winning {shares.told(order[-1])}.",
        *(clear or ["No location clearly differs from the rest, so this may be luck."]),
        _source(evidence),
    ]
    findings = [
        shares.finding(
            place,
            judgement,
            fault=f"{place} favours the {'spy' if judgement.is_high else 'agents'}",
            lead=f"At {place} the spy wins",
        )
        for place, judgement in shares.judged(LOCATION).items()
    ]
    title = f"The spy did best at {order[0]} and worst at {order[-1]}, {at(evidence)}"
    axis = "Rounds that the spy wins"
    return Answer(sentences, findings, [shares.plot(title, axis)], [shares.grid(axis)])


def giveaways(evidence: Evidence) -> Answer | None:
    if not (shares := Shares.of(evidence, GUESSED_EARLY)):
        return None
    order = shares.order
    clear = where_clear(evidence, shares.gaps, order, 1, "Clearly easier to guess than the rest")
    sentences = [
        f"When agents hold nothing back {at(evidence)}, {order[0]} was the easiest to guess: the "
        f"spy named it within two minutes in {shares.told(order[0])}.",
        *(clear or ["No location is clearly easier to guess than the rest, so this may be luck."]),
        _source(evidence),
    ]
    findings = [
        shares.finding(
            place,
            judgement,
            fault=f"{place} gives itself away",
            lead=f"When agents speak freely, the spy names {place} within two minutes in",
        )
        for place, judgement in shares.judged(GIVEAWAY).items()
    ]
    title = f"{order[0]} was guessed early most often, {at(evidence)}"
    axis = "Rounds with a right guess in two minutes"
    return Answer(sentences, findings, [shares.plot(title, axis)], [shares.grid(axis)])


@dataclass(frozen=True)
class Shares:
    """How often something happens at each location, and how much more often than elsewhere."""

    evidence: Evidence
    event: pl.Expr
    here: Found
    gaps: Found

    @classmethod
    def of(cls, evidence: Evidence, event: pl.Expr) -> "Shares | None":
        """None if there are no two locations to compare."""
        if not (cells := cell_of_each(evidence)):
            return None
        shares = cls(evidence, event, {}, {})
        for skill, cell in cells.items():
            places = list(evidence.run.cells[cell].rows("locations"))
            sides = [
                [Term(evidence.run, cell, Quantity("rounds", event, it)) for it in (~here, here)]
                for here in (PLACE.eq(place) for place in places)
            ]
            gaps = combine(sides, (-1, 1), MOST_DEALS)
            shares.gaps[skill] = {place: it[None] for place, it in zip(places, gaps, strict=True)}
            seen = measure(evidence.run, cell, Quantity("rounds", event, by=PLACE), MOST_DEALS)
            shares.here[skill] = {place: seen.get(place, NEVER_DRAWN) for place in places}
        return shares if shares.order else None

    @property
    def order(self) -> list[str]:
        return ranked(self.gaps[self.evidence.main])

    def told(self, place: str) -> str:
        """At the main table, with an interval that allows for its being picked from so many."""
        main, strict = self.evidence.main, family_level(count_of(self.gaps))
        return self._against(main, place, self.gaps[main][place].at(strict))

    def _against(self, skill: str, place: str, gap: Estimate) -> str:
        here = self.here[skill][place]
        if here.value is None or gap.value is None:
            return "an unknown share of rounds"
        elsewhere = abs(here.value - gap.value)
        return f"{about(here)} of rounds against {elsewhere:.0%} elsewhere, a gap of {gap}"

    def judged(self, threshold: Threshold) -> dict[str, Judgement]:
        found = {(place, s): it for s, row in self.gaps.items() for place, it in row.items()}
        return self.evidence.judge(found, threshold)

    def finding(self, place: str, judgement: Judgement, fault: str, lead: str) -> Finding:
        evidence, skill = self.evidence, judgement.skill
        shows_it = PLACE.eq(place) & self.event.eq(judgement.is_high)
        return Finding(
            f"{judgement.threshold.name}.{place}",
            judgement,
            fault,
            f"{lead} {self._against(skill, place, judgement.estimate)}, {at(evidence, skill)}."
            + " This rests on a stand-in topics sheet." * _is_stand_in(evidence),
            about=[place],
            example=evidence.example(evidence.cell(skill), "rounds", shows_it),
            group=f"location.{place}",
        )

    def plot(self, title: str, axis: str) -> Figure:
        evidence, strict = self.evidence, family_level(len(self.order))
        return points(
            title,
            {place: self.here[evidence.main][place].at(strict) for place in self.order},
            axis=axis,
            fair=level(evidence, evidence.cell(), Quantity("rounds", self.event)).value,
            fair_label="all locations",
            note="The bars are widened, since some of so many locations would stand out by luck.",
        )

    def grid(self, title: str) -> Grid:
        rows = [[place, *(row[place] for row in self.here.values())] for place in self.order]
        header = ["Location", *named(self.evidence, self.here)]
        return Grid(f"{title}, by location", header, rows, folded=True)


def _is_stand_in(evidence: Evidence) -> bool:
    return evidence.run.cells[0].sheets["topics"].is_ours


def _source(evidence: Evidence) -> str:
    caveat = " The bundled sheet is a model-labelled stand-in, not a fact about the real cards."
    source = "This follows from how the topics sheet rates each location, and the bots' talk."
    return source + caveat * _is_stand_in(evidence)
