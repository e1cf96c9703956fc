"""A tournament's ratings, its head-to-head results, and who dominates."""

from reports.figures import Exhibit, Figure, Grid, heat_map, points
from reports.measure.folder import RunFolder
from reports.measure.ratings import Standings, standings
from reports.page import Section

MOST_PLOTTED, MOST_LISTED = 6, 200  # cells, when the tournament was also swept
SHARE = "The row's share of the wins that went to the row or the column, in games where both sat."


def tournament_sections(run: RunFolder) -> list[Section]:
    cells = range(min(len(run.cells), MOST_LISTED))
    sections = [_section(run, cell) for cell in cells]
    if len(run.cells) > MOST_LISTED:
        said = "In Python, evenhand.open_run(folder).ratings() gives them all."
        sections.append(Section(f"And {len(run.cells) - MOST_LISTED:,} more rankings", [said]))
    return sections


def _section(run: RunFolder, cell: int) -> Section:
    title = f"Ranking, with {run.cells[cell].title}" if run.cells[cell].keys else "Ranking"
    table = standings(run, cell)
    if all(it.value is None for it in table.results.values()):
        return Section(title, ["No game has finished, so nothing can be ranked."])
    pairs = [
        (one, other, table.results[one, other], _winner(table, one, other))
        for at, one in enumerate(table.labels)
        for other in table.labels[at + 1 :]
    ]
    ratings = [(it.strategy, it) for it in table.ratings]
    header = ["Strategy", "Against", "Its share of their wins", "Winner, beyond chance"]
    exhibits: list[Exhibit] = [
        *([_ratings(table), _matrix(table)] if len(run.cells) <= MOST_PLOTTED else []),
        Grid("Ratings", ["Strategy", "Rating (Elo)"], ratings, folded=True),
        Grid("Every pair", header, pairs, folded=True),
    ]
    return Section(title, table.dominance, exhibits)


def _winner(table: Standings, one: str, other: str) -> str:
    return one if table.beats(one, other) else other if table.beats(other, one) else "not shown"


def _ratings(table: Standings) -> Figure:
    best, second = table.ratings[:2]
    title = f"The highest rating is that of {best.strategy}"
    if not table.beats(best.strategy, second.strategy):
        title += f", but it is not shown to beat {second.strategy}"
    note = "A lead of 100 means about 64% of the wins that go to either."
    if table.circles:
        note += " One number cannot describe strategies that beat each other in a circle."
    values = {it.strategy: it for it in table.ratings}
    return points(title, values, axis="Rating (Elo)", fair=0, fair_label="average", note=note)


def _matrix(table: Standings) -> Figure:
    decided = sum(table.beats(*pair) for pair in table.results)
    title = f"A winner is clear in {decided} of {len(table.results) // 2} pairings"
    return heat_map(
        title,
        table.results,
        row_axis="Strategy",
        column_axis="Against",
        axis="Share of the pair's wins",
        fair=0.5,
        fair_label="even",
        note=SHARE,
        order=[table.labels, table.labels],
    )
