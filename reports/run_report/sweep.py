"""What a sweep's keys do to the seats, the strategies and every other metric."""

import itertools
from collections.abc import Mapping, Sequence

from reports.figures import Figure, Grid
from reports.measure import names
from reports.measure.folder import RunFolder
from reports.measure.intervals import family_level
from reports.measure.names import SEAT, STRATEGY, WIN_RATE, Found, bare
from reports.page import Section
from reports.run_report.across import ByCell, along, over
from reports.run_report.layout import Layout
from reports.run_report.shares import TABLE_WINS, even_share, with_table_wins
from reports.run_report.wins import MIXED_UP
from reports.words.phrases import percent

MOST_SERIES = 8  # as many as there are colours
MOST_TABLE_ROWS = 200
PICKED = "The highest or lowest of many is partly luck."


def sweep_sections(run: RunFolder, found: Sequence[Found]) -> list[Section]:
    sweep = _Sweep(run, with_table_wins(run, found))
    own = [metric["name"] for metric in run.facts["metrics"]]
    sections = [
        *sweep.who_wins(),
        sweep.others("Length and scores", ["length.mean", "score.mean"]),
        sweep.others("Ties and capped games", ["tie_share", "capped_share"]),
        sweep.others("The game's own metrics", own),
        sweep.tables(),
    ]
    return [it for it in sections if it]


class _Sweep:
    def __init__(self, run: RunFolder, found: Sequence[Found]) -> None:
        self.run, self.found, self.layout = run, found, Layout(run.cells)
        evens = {cell: even_share(run, cell) for cell in range(len(run.cells))}
        self.fair = {cell: even for cell, even in evens.items() if even is not None}
        self.metrics: dict[str, dict] = {}
        for cell, estimates in enumerate(found):
            for name, it in estimates.items():
                if it.value is not None:
                    self.metrics.setdefault(name, {})[cell] = it

    def who_wins(self) -> list[Section | None]:
        if TABLE_WINS in self.metrics:
            return [self.others("Wins", [TABLE_WINS])]
        sides = [name for name in self.metrics if name.startswith(f"{WIN_RATE}side.")]
        has_rivals = any(len(cell.labels) > 1 for cell in self.run.cells)
        return [
            self.others("Sides", sides),
            self.wins("Seats", "seat", SEAT),
            self.wins("Strategies", "strategy", STRATEGY) if has_rivals else None,
        ]

    def wins(self, heading: str, noun: str, prefix: str) -> Section | None:
        shares = {name: it for name, it in self.metrics.items() if name.startswith(prefix)}
        if not shares:
            return Section(heading, ["No game finished, so win shares are undefined."])
        if not self.fair:
            return self.others(heading if noun != "seat" else "Wins", list(shares))
        title, sentences = self._fairness(noun, shares)
        if any(it.seating == "fixed" and len(it.labels) > 1 for it in self.run.cells):
            sentences.append(MIXED_UP)
        figures = []
        if len(self.layout.keys) > 1:
            is_duel = noun == "seat" and len(shares) == 2  # the second mirrors the first
            figures = [self._win_map(name) for name in list(shares)[: 1 if is_duel else None]]
        else:
            for start in range(0, len(shares), MOST_SERIES):
                some = {name: shares[name] for name in list(shares)[start : start + MOST_SERIES]}
                series = {names.holder(name): it for name, it in some.items()}
                said = title if some == shares else self._fairness(noun, some)[0]
                figures.append(along(self.layout, said, series, "Win share", self.fair))
        return Section(heading, sentences, figures)

    def _fairness(self, noun: str, shares: Mapping[str, ByCell]) -> tuple[str, list[str]]:
        """A title and sentences on which of these win shares are unfair beyond chance."""
        judged = [(name, at) for name, each in shares.items() for at in each if at in self.fair]
        level = family_level(len(judged))
        gaps = {
            (name, cell): abs((shares[name][cell].value or 0) - self.fair[cell])
            for name, cell in judged
            if shares[name][cell].at(level).differs_from(self.fair[cell])
        }
        if not gaps:
            title = f"No {noun} is shown to be off its fair share in any cell"
            if len(shares) == 1:
                title = f"{names.subject(*shares)} is not shown to be off fair in any cell"
            return title, [f"{title}. A gap smaller than the intervals could still be hidden."]
        name, cell = max(gaps, key=lambda it: gaps[it])
        start = (
            f"The widest gap from fair is at {self.layout.name(cell)}: {names.holder(name)} wins"
        )
        end = f"where {percent(self.fair[cell])} is fair"
        unfair, cells = ({at for _, at in pairs} for pairs in (gaps, judged))
        return f"{start} {bare(shares[name][cell])}, {end}", [
            f"{start} {shares[name][cell]}, {end}.",
            f"Some {noun} is off its fair share, beyond chance, in {len(unfair):,} of "
            f"{len(cells):,} cells. {PICKED}",
        ]

    def others(self, heading: str, metrics: Sequence[str]) -> Section | None:
        """A metric that is the same in every cell gets a sentence, and no plot."""
        sentences, figures = [], []
        for name in filter(self.metrics.__contains__, metrics):
            found = self.metrics[name]
            if len({it.value for it in found.values()}) > 1:
                figures.append(self._plot(name))
            else:
                widest = max(found.values(), key=lambda it: it.margin)
                sentences.append(f"{names.subject(name)} is {widest} in every cell measured.")
        return Section(heading, sentences, figures) if sentences or figures else None

    def _win_map(self, name: str) -> Figure:
        fair, shares = self.fair, self.metrics[name]
        gaps = {cell: it.value - fair.get(cell, it.value) for cell, it in shares.items()}
        keys, cells = self.layout.plane(gaps)
        found = {cell: shares[cell] for cell in cells}
        title, _ = self._fairness("", {name: found})
        return over(self.layout, title, keys, found, "Win share", fair)

    def _plot(self, name: str) -> Figure:
        found, axis = self.metrics[name], names.axis(name, self.run.facts)
        note = "".join(it["doc"] for it in self.run.facts["metrics"] if it["name"] == name)
        note = f"{name}: {note.rstrip('.')}." if note else ""
        if len(self.layout.keys) == 1:
            title = self._trend(name, found, self.layout.keys)
            return along(self.layout, title, {"": found}, axis, note=note)
        keys, cells = self.layout.plane({cell: it.value for cell, it in found.items()})
        found = {cell: found[cell] for cell in cells}
        return over(self.layout, self._trend(name, found, keys), keys, found, axis, note=note)

    def _trend(self, name: str, found: ByCell, keys: Sequence[str]) -> str:
        """It claims a change only if two intervals are apart, allowing for the number of cells."""
        subject, level = names.subject(name), family_level(len(found))
        ranked = sorted(found, key=lambda cell: found[cell].value or 0)
        least, most = found[ranked[0]], found[ranked[-1]]
        if not most.at(level).is_above(least.at(level).high or 0):
            low = least.number(min(it.low or 0 for it in found.values()), -1)
            high = most.number(max(it.high or 0 for it in found.values()), 1)
            return f"{subject} stays between {low}{least.unit} and {high}{most.unit}"
        if len(keys) == 1 and self.layout.is_numeric(keys[0]):
            values = [found[cell].value or 0 for cell in self.layout.in_order(ranked)]
            if all(a <= b for a, b in itertools.pairwise(values)):
                return f"{subject} rises with {keys[0]}, from {bare(least)} to {bare(most)}"
            if all(a >= b for a, b in itertools.pairwise(values)):
                return f"{subject} falls as {keys[0]} rises, from {bare(most)} to {bare(least)}"
        lowest, highest = (self.layout.name(cell, keys) for cell in (ranked[0], ranked[-1]))
        return f"{subject} runs from {bare(least)} ({lowest}) to {bare(most)} ({highest})"

    def tables(self) -> Section:
        cells = self.layout.in_order(range(len(self.found)))
        own = [metric["name"] for metric in self.run.facts["metrics"]]
        columns = {
            "Win rate": [it for it in self.metrics if it == TABLE_WINS],
            "Win share by seat": [it for it in self.metrics if it.startswith(SEAT)],
            "Win share by strategy": [it for it in self.metrics if it.startswith(STRATEGY)],
            "Length, scores and endings": [
                "length.mean",
                "score.mean",
                "tie_share",
                "capped_share",
            ],
            "The game's own metrics": own,
        }
        if len(columns["Win share by strategy"]) < 2:
            del columns["Win share by strategy"]
        grids = [
            self._table(title, metrics, cells[:MOST_TABLE_ROWS])
            for title, metrics in columns.items()
            if metrics
        ]
        said = [f"The sweep has {len(cells):,} cells."]
        if len(cells) > MOST_TABLE_ROWS:
            said.append(
                f"The first {MOST_TABLE_ROWS} are listed. In Python, "
                "evenhand.open_run(folder).estimates() gives them all."
            )
        return Section("Every cell", said, grids)

    def _table(self, title: str, metrics: Sequence[str], cells: Sequence[int]) -> Grid:
        """Many metrics go down the page, as they would not fit across it."""
        named = {cell: self.layout.name(cell) for cell in cells}
        rows: list[list[object]]
        if len(metrics) > MOST_SERIES:
            header = ["Settings", "Cell", "Of", "Estimate"]
            rows = [
                [named[cell], cell, names.holder(name), self.found[cell][name]]
                for cell in cells
                for name in metrics
                if name in self.found[cell]
            ]
        else:
            header = ["Settings", "Cell", *map(names.holder, metrics)]
            rows = [
                [named[at], at, *(self.found[at].get(it, "") for it in metrics)] for at in cells
            ]
        return Grid(title, header, rows, folded=True)
