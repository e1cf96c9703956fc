"""How the games of one cell went: their length, scores and endings, and the game's own metrics."""

from reports.figures import Grid, histogram
from reports.measure.folder import RunFolder
from reports.measure.names import Found
from reports.measure.spread import counts_of, quantile
from reports.page import Section, Tile
from sim.errors import command_line

LONG = 0.95


def pace_sections(run: RunFolder, found: Found) -> list[Section]:
    own = [(it["name"], found[it["name"]], it["doc"]) for it in run.facts["metrics"]]
    table = Grid(f"What {run.facts['title']} measures", ["Metric", "Estimate", "Meaning"], own)
    sections = [_length(run, found), _scores(run, found)]
    return sections + [Section("The game's own metrics", exhibits=[table])] * bool(own)


def _length(run: RunFolder, found: Found) -> Section:
    counts, unit = counts_of(run, 0, "games", "rounds"), f"{run.facts['round_name']}s"
    tiles = [
        Tile("Length", found["length.mean"], f"{unit} on average"),
        Tile("Ties", found["tie_share"], "of finished games have a shared win"),
        Tile("Capped", found["capped_share"], "of games were stopped at the limit"),
    ]
    commands = {"Follow a game move by move:": command_line("replay", run.path, 0)}
    if len(counts) == 1:
        said = f"Every game played had the same number of {unit}: {min(counts):,}."
        return Section("Length and endings", [said], tiles=tiles, commands=commands)
    middle, long = quantile(counts, 0.5), quantile(counts, LONG)
    figure = histogram(
        f"Half of these games took at most {middle:,} {unit}, and {LONG:.0%} at most {long:,}",
        counts,
        x_axis=f"{unit.capitalize()} in a game",
        marks={"mean": found["length.mean"], f"{LONG:.0%}": long},
        note=f"The mean is {found['length.mean']}. A capped game counts as far as it got.",
    )
    said = (
        f"A game takes {found['length.mean']} {unit} on average. "
        f"The shortest played took {min(counts):,}, and the longest {max(counts):,}."
    )
    return Section("Length and endings", [said], [figure], tiles, commands=commands)


def _scores(run: RunFolder, found: Found) -> Section:
    counts = counts_of(run, 0, "seats", "score")
    if len(counts) == 1:
        return Section("Scores", [f"Every player of every game scored {min(counts):,}."])
    low, high = quantile(counts, 0.25), quantile(counts, 0.75)
    figure = histogram(
        f"The middle half of these scores lie from {low:,} to {high:,}",
        counts,
        x_axis="Final score",
        y_axis="Share of players",
        marks={"mean": found["score.mean"]},
        note=f"The mean is {found['score.mean']}. Winners, losers and capped games all count.",
    )
    return Section("Scores", [f"A player ends on {found['score.mean']} on average."], [figure])
