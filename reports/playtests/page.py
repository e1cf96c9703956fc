"""The comparison as a page, and as text for a terminal."""

from collections.abc import Iterator

from reports.figures import Figure, Grid
from reports.page import Page, Section
from reports.playtests import figures, words
from reports.playtests.comparison import Comparison
from reports.playtests.log.headings import IGNORE
from reports.playtests.log.records import Reading
from reports.playtests.measures import PACE, SEATS, SIDES
from reports.playtests.outcome import REPORT, Outcome
from reports.questions import skill_name
from reports.words.columns import printable, wrapped
from reports.words.phrases import counted, listed, opening, some_of

MOST_LINES = 6  # of each list, in a terminal
TO_CORRECT = "To correct one, give its letter or heading, as in --column D=score."
METHOD = (
    "A surprise is a figure that luck could not give with any simulated players who might be "
    "yours. If your games are like the simulated ones, at most one log in twenty shows any.",
    "Each game is taken as independent of the others. If your best player always sits first, or "
    "always takes one faction, that will look like a fault in the game.",
)


def page_of(outcome: Outcome) -> Page:
    found, log = outcome.comparison, outcome.log
    by_count = (_at_count(found, players) for players in found.real)
    players = [f"{opening(skill_name(name))}: {it}" for name, it in outcome.line_ups.items()]
    method = Section("How they were compared", METHOD, lists={"The simulated players": players})
    return Page(
        "Playtests",
        outcome.title,
        f"{counted(len(log.games), 'real game')} beside the simulation",
        {"Study": outcome.study, "Log": log.source},
        outcome.warnings,
        outcome.caveats,
        [*_answers(outcome), *by_count, _reading(outcome), method],
    )


def as_text(outcome: Outcome) -> str:
    lines = []
    for section in [_reading(outcome), *_answers(outcome)]:
        lines += wrapped(printable(" ".join(section.sentences)))
        for heading, items in (pair for pair in section.lists.items() if pair[1]):
            more = len(items) - MOST_LINES
            lines.append(f"  {heading}:")
            for item in [*items[:MOST_LINES], *[f"And {more} more, in the report."] * (more > 0)]:
                first, *rest = wrapped(printable(item), "      ")
                lines += [f"    - {first.lstrip()}", *rest]
        lines.append("")
    lines += [line for it in outcome.warnings for line in wrapped(f"Warning: {it}")]
    return "\n".join([*lines, f"Report: {outcome.folder / REPORT}"])


def _answers(outcome: Outcome) -> Iterator[Section]:
    found, claims = outcome.comparison, outcome.claims
    yield Section("Which level of skill is your group most like?", words.skill(found))
    surprises = {"Surprises": [words.surprise(it) for it in found.surprises]}
    yield Section("Is anything a surprise?", words.surprises(found), lists=surprises)
    yield Section(
        "Which findings do your games bear out?",
        [words.tally(claims), words.BEYOND_A_LOG],
        lists=words.claims_by_verdict(claims),
    )
    if settings := outcome.settings:
        gone = [
            f"{opening(it.words)}: it does not fit {listed([each.name for each in it.misfits])}."
            for it in settings
            if it.misfits
        ]
        said = [
            f"The log rules out {len(gone) or 'none'} of {len(settings)} settings of the model.",
            f"Each assumption was moved alone, with the rest as for {skill_name(outcome.held_at)}.",
        ]
        kept = [[opening(it.words)] for it in settings if not it.misfits]
        grids = [Grid("Not ruled out", ["Setting"], kept, folded=True)] * bool(kept)
        yield Section("What does it say of the model?", said, grids, lists={"Ruled out": gone})


def _at_count(found: Comparison, players: int) -> Section:
    measures = [it for it in found.compared if len(found.logged(it, players))]
    plots: list[Figure] = [figures.spread(found, it, players) for it in measures if not it.is_share]
    titles = {PACE: "How games ended", SEATS: "Wins by seat", SIDES: "Wins by side"}
    for family in dict.fromkeys(it.family for it in measures if it.is_share and it.key != "ties"):
        own = [it for it in measures if it.is_share and it.family == family]
        title = f"{titles.get(family, f'Wins by {family}')}, with {counted(players, 'player')}"
        plots.append(figures.shares(found, own, players, title))
    rows = [
        [opening(it.name), it.said(real.mean()), len(real)]
        + [words.band(it, luck) if luck else "" for luck in lucks]
        for it in measures
        for real in [found.logged(it, players)]
        for lucks in [[found.luck(it, table, players) for table in found.tables.values()]]
    ]
    header = ["Figure", "Your log", "Games", *(opening(skill_name(it)) for it in found.tables)]
    note = "Each range holds 95% of simulated logs of the same length, so one may miss by luck."
    grid = Grid("The figures", header, rows, note, folded=True)
    said = f"You played {counted(len(found.real[players]), 'game')} with this many players."
    return Section(f"With {counted(players, 'player')}", [said], [*plots, grid])


def _named(it: Reading) -> str:
    return f"{it.column} ({it.heading})" if it.column and it.heading else it.column or it.heading


def _reading(outcome: Outcome) -> Section:
    log, places = outcome.log, dict[str, list[str]]()
    for it in log.skipped:
        places.setdefault(it.reason, []).append(it.where)
    columns = [f"{_named(it)} as {it.read_as}" for it in log.columns if it.read_as != IGNORE]
    unused = [_named(it) for it in log.columns if it.read_as == IGNORE]
    said = [
        f"{log.source} was read as {log.layout}: {counted(len(log.games), 'game')}, "
        f"and {len(log.skipped) or 'none'} skipped.",
        f"It read {listed(columns)}.",
        *[f"It did not use {listed(unused)}."] * bool(unused),
        *[TO_CORRECT] * any(it.column for it in log.columns),
    ]
    skipped = [f"{opening(some_of(where))}: {reason}." for reason, where in places.items()]
    return Section("How the log was read", said, lists={"Skipped": skipped})
