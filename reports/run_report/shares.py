"""The lists of who wins that one cell has: by side, seat, strategy and assignment."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from reports.measure.estimates import measure
from reports.measure.fair import fairness_of
from reports.measure.folder import RunFolder
from reports.measure.intervals import Estimate
from reports.measure.names import SEAT, STRATEGY, WIN_RATE, Found, group
from reports.measure.winners import Contest

TABLE_WINS = f"{WIN_RATE}the table"


@dataclass(frozen=True)
class Shares:
    noun: str  # "seat"
    title: str
    each: Mapping[str, Estimate]
    fair: float | None = None  # None where no one figure is fair for all


def even_share(run: RunFolder, cell: int) -> float | None:
    """The fair value of the `win_share` metrics. They have one only where each plays for itself."""
    fairness = fairness_of(run, cell)
    return fairness.share if fairness.contest == Contest.INDIVIDUAL else None


def with_table_wins(run: RunFolder, found: Sequence[Found]) -> Sequence[Found]:
    """The metrics of a sweep's first cells. If all players win together, it has how often they do.

    The seats' and strategies' shares are then left out, for they only split that among the table.
    """
    is_solo = all(cell.players == 1 for cell in run.cells)
    if is_solo or any(fairness_of(run, cell).has_rivals for cell in range(len(found))):
        return found
    return [
        {TABLE_WINS: measure(run, cell, fairness_of(run, cell).wins())[None]}
        | {name: it for name, it in own.items() if not name.startswith((SEAT, STRATEGY))}
        for cell, own in enumerate(found)
    ]


def win_lists(run: RunFolder, found: Found) -> Iterator[Shares]:
    """Of a run's first cell. `found` has its metrics."""
    cell, fairness, even = run.cells[0], fairness_of(run, 0), even_share(run, 0)
    if cell.players > 1 and not fairness.has_rivals:
        yield Shares("table", "Win rate", {"the table": measure(run, 0, fairness.wins())[None]})
    elif fairness.side_wins and run.deals(0):
        yield Shares("side", "Win rate by side", measure(run, 0, fairness.side_wins))
    if fairness.contest == Contest.TEAMS and len(cell.labels) > 1:
        wins = _ranked(measure(run, 0, fairness.wins(by="strategy")))
        yield Shares("strategy", "Win rate by strategy, with its side", wins, fairness.share)
    if fairness.side is None and (fairness.has_rivals or cell.players == 1):
        yield Shares("seat", "Win share by seat", group(found, SEAT), even)
        if len(cell.labels) > 1:
            title = "Win share by strategy, for each seat held"
            yield Shares("strategy", title, _ranked(group(found, STRATEGY)), even)
    for name in (it.name for it in run.declared.assignments if it.to == "seat"):
        rates = {row: found[f"{WIN_RATE}{name}.{row}"] for row in cell.assignable[name]}
        dealt = {row: rate for row, rate in rates.items() if rate.value is not None}
        if len(dealt) > 1:
            yield Shares(name, f"Win rate by {name}", _ranked(dealt), even)


def _ranked(shares: Mapping[str, Estimate]) -> dict[str, Estimate]:
    return dict(sorted(shares.items(), key=lambda pair: -(pair[1].value or 0)))
