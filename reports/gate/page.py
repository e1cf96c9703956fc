"""A check's outcome as a table and a plot, for a notebook."""

from reports.figures import Exhibit, Grid, points
from reports.gate import text
from reports.gate.verdict import CheckResult
from reports.page import Page, Section

MOST_PLOTTED = 12


def page_of(outcome: CheckResult) -> Page:
    rows = [text.cells_of(row) for row in outcome.rows]
    exhibits: list[Exhibit] = [Grid("What is watched", text.HEADINGS, rows, text.BRACKETS)]
    shares = {
        row.name: (it.before, it.now)
        for row in outcome.rows[:MOST_PLOTTED]
        if (it := row.condition).before and it.now and it.now.is_share
    }
    series = {
        name: {metric: pair[at] for metric, pair in shares.items()}
        for at, name in enumerate(("baseline", "now"))
    }
    exhibits += [points("The shares that moved most", series, axis="Share")] if shares else []
    said = [line.strip() for line in text.explanation(outcome) if line.strip()]
    return Page(
        "Check",
        outcome.name,
        f"Against {outcome.baseline}",
        warnings=outcome.warnings,
        sections=[Section(text.headline(outcome), said, exhibits if rows else [])],
    )
