"""Who wins in one cell: by side, by seat and by strategy."""

from collections.abc import Mapping

from reports.figures import Grid, points
from reports.measure.folder import RunFolder
from reports.measure.intervals import Estimate, family_level
from reports.measure.names import SEAT, STRATEGY, Found, bare, group
from reports.page import Section, Tile
from reports.run_report.shares import Shares, win_lists
from reports.words.phrases import listed, percent

HEADINGS = {"table": "Wins", "side": "Sides", "seat": "Seats", "strategy": "Strategies"}
MIXED_UP = (
    "The strategies sat in fixed seats, so a seat's share and its strategy's cannot be told apart."
)


def win_sections(run: RunFolder, found: Found) -> list[Section]:
    cell, seats = run.cells[0], group(found, SEAT)
    if all(it.value is None for it in seats.values()):
        return [Section("Wins", ["No game finished, so win shares are undefined."])]
    if cell.players == 1:
        tiles = [
            Tile(label, it, "of finished games won") for label, it in group(found, STRATEGY).items()
        ]
        return [Section("Wins", [f"The one player wins {seats['seat 1']} of games."], tiles=tiles)]
    notes = [MIXED_UP] * (cell.seating == "fixed" and len(cell.labels) > 1)
    lists = [it for it in win_lists(run, found) if it.noun in HEADINGS]  # the rest are questions
    return [
        _unjudged(it)
        if it.fair is None
        else _shares(HEADINGS[it.noun], it.noun, it.each, it.fair, notes)
        for it in lists
    ]


def _unjudged(shares: Shares) -> Section:
    told = listed([f"{name} {share}" for name, share in shares.each.items()])
    tiles = [Tile(name, share, "won") for name, share in shares.each.items()]
    return Section(HEADINGS[shares.noun], [f"{shares.title}: {told}."], tiles=tiles)


def _shares(
    heading: str, noun: str, shares: Mapping[str, Estimate], fair: float, notes: list[str]
) -> Section:
    level = family_level(len(shares))
    high = [name for name, it in shares.items() if it.at(level).is_above(fair)]
    low = [name for name, it in shares.items() if it.at(level).is_below(fair)]
    if high or low:
        pick, word = (max, "most") if high else (min, "least")
        name = pick(high or low, key=lambda name: shares[name].value or 0)
        start = f"{name.capitalize() if noun == 'seat' else name} wins {word}"
        title = f"{start}: {bare(shares[name])}, where {percent(fair)} is fair"
        sides = (("Above", high), ("Below", low))
        sentences = [
            f"{start}: {shares[name]}, where {percent(fair)} is fair.",
            " ".join(f"{side} fair, beyond chance: {listed(it)}." for side, it in sides if it),
        ]
    else:
        title = f"No {noun} is shown to win more or less than its fair {percent(fair)}"
        ends = [end for it in shares.values() for end in (it.low, it.high) if end is not None]
        reach = max(abs(end - fair) for end in ends)
        hidden = f"A gap of up to {100 * reach:.2g} percentage points could still be hidden."
        sentences = [f"{title}.", hidden]
    axis = "Win share" if noun == "seat" else "Win share, for each seat held"
    table = Grid(
        f"Win share by {noun}", [noun.capitalize(), "Win share"], [*shares.items()], folded=True
    )
    return Section(
        heading, [*sentences, *notes], [points(title, shares, axis=axis, fair=fair), table]
    )
