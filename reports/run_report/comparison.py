"""What moved between two variants, and what did not."""

from collections.abc import Sequence

from reports.figures import Exhibit, Figure, Grid, points
from reports.measure import names
from reports.measure.comparison import Change, Comparison
from reports.measure.folder import RunFolder
from reports.measure.names import SEAT, STRATEGY, bare
from reports.page import Section

MOST_PLOTTED, MOST_LISTED = 6, 200  # pairs of cells, when the variants were also swept
MOST_SAID = 4  # changes


def comparison_sections(run: RunFolder, compared: Sequence[Comparison]) -> list[Section]:
    sections = [
        _section(run, it, is_plotted=len(compared) <= MOST_PLOTTED) for it in compared[:MOST_LISTED]
    ]
    if len(compared) > MOST_LISTED:
        said = "In Python, evenhand.open_run(folder).differences() gives them all."
        sections.append(Section(f"And {len(compared) - MOST_LISTED:,} more comparisons", [said]))
    return sections


def what_changed(compared: Sequence[Comparison]) -> str:
    lines = list(dict.fromkeys(line for it in compared for line in it.settings)) or ["nothing"]
    more = len(lines) - MOST_SAID
    return "\n".join(lines[:MOST_SAID] + [f"and {more:,} more"] * (more > 0))


def _section(run: RunFolder, compared: Comparison, is_plotted: bool) -> Section:
    title = f"What moved, with {compared.title}" if compared.title else "What moved"
    if not compared.changes[0].difference.deals:
        return Section(title, ["No deal is complete in both variants yet."])
    moved = [it for it in compared.changes if it.has_moved]
    still = [it for it in compared.changes if not it.has_moved]
    sentences = [_said(it) for it in moved[:MOST_SAID]] or ["Nothing moved by more than chance."]
    if len(moved) > MOST_SAID:
        sentences.append(f"In all, {len(moved)} of the {len(compared.changes)} metrics moved.")
    sentences += compared.left_out
    exhibits: list[Exhibit] = [*_figures(run, compared)] if is_plotted else []
    hidden = "A change within the brackets could still be hidden."
    exhibits += [_table(run, "Moved", moved, "", not is_plotted)] * bool(moved)
    exhibits += [_table(run, "No change shown", still, hidden, not is_plotted)] * bool(still)
    lists = {"Every setting that differs": compared.settings}
    if not compared.title and len(compared.settings) <= MOST_SAID:
        lists = {}  # the page's heading has them all
    return Section(title, [*sentences, " ".join(compared.pairing)], exhibits, lists=lists)


def _said(change: Change) -> str:
    return (
        f"{names.subject(change.metric)} went from {bare(change.first)} to {bare(change.second)}: "
        f"a change of {change.difference}."
    )


def _figures(run: RunFolder, compared: Comparison) -> list[Figure]:
    """Shares have one unit, and so one plot. Each mean that moved has its own."""
    by_name = {it.metric: it for it in compared.changes if it.difference.value is not None}
    seats = [by_name[name] for name in sorted(by_name) if name.startswith(SEAT)]
    strategies = [it for name, it in by_name.items() if name.startswith(STRATEGY)]
    others = [it for it in by_name.values() if not it.metric.startswith((SEAT, STRATEGY))]
    groups = {
        "seat's win share": seats,
        "strategy's win share": strategies if len(strategies) > 1 else [],
        "other share": [it for it in others if it.first.is_share],
    }
    figures = [_shares(noun, changes) for noun, changes in groups.items() if changes]
    for it in others:
        if it.has_moved and not it.first.is_share:
            figures.append(
                points(
                    _title(it),
                    {"second minus first": it.difference},
                    axis=f"Change: {names.axis(it.metric, run.facts)}",
                    fair=0,
                    fair_label="no change",
                )
            )
    return figures


def _shares(noun: str, changes: Sequence[Change]) -> Figure:
    moved = [it for it in changes if it.has_moved]
    largest = max(moved, key=lambda it: it.size, default=None)
    return points(
        _title(largest) if largest else f"No {noun} is shown to have moved",
        {names.holder(it.metric): it.difference for it in changes},
        axis="Second minus first",
        fair=0,
        fair_label="no change",
    )


def _title(change: Change) -> str:
    verb = "rose" if (change.difference.value or 0) > 0 else "fell"
    return f"{names.subject(change.metric)} {verb} by {bare(change.difference).lstrip('+-')}"


def _table(run: RunFolder, title: str, changes: Sequence[Change], note: str, folded: bool) -> Grid:
    meanings = names.meanings(run.facts)
    rows = [
        (it.metric, it.first, it.second, it.difference, meanings.get(it.metric, ""))
        for it in changes
    ]
    return Grid(title, ["Metric", "First", "Second", "Change", "Meaning"], rows, note, folded)
