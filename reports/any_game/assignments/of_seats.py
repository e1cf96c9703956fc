"""What each seat is dealt: its share of the wins, its match-ups, and whether its seat matters."""

from collections.abc import Iterable

from reports.any_game.assignments import pairs
from reports.any_game.assignments.dealt import MOST_DEALS, Dealt
from reports.any_game.assignments.verdicts import judged_grid
from reports.any_game.seats import SIDES_UNKNOWN
from reports.figures import Grid, points
from reports.measure.fair import HAS_WON
from reports.measure.intervals import Estimate, family_level
from reports.measure.ranking import ranked
from reports.measure.winners import Contest
from reports.questions import PROBLEM, Answer, Evidence, Finding, Judgement, Threshold, skill_name
from reports.words.phrases import opening, percent, some_of

SURELY_SEEN = 20  # deals of a name for each seat or strategy, after which it has been with each


def thresholds(name: str) -> list[Threshold]:
    uneven = Threshold(name, 0.03, f"how far the share of wins with any {name} may be from fair")
    return [uneven, pairs.match_up_threshold(name), pairs.seat_threshold(name)]


def answer(dealt: Dealt, evidence: Evidence) -> Answer | None:
    if not (cells := evidence.cell_of_each()):
        return None
    main, name = evidence.main, dealt.name
    wins = {k: dealt.measure(evidence, at, dealt.wins(evidence, at)) for k, at in cells.items()}
    shares = {row: wins[main][row] for row in ranked(wins[main])}
    if len(shares) < 2:
        return None
    if tied_to := _tied_to(dealt, evidence, shares):
        said = (
            f"This was not judged, for here the {name} goes with the {tied_to}, and the one cannot "
            f'be told from the other. Deal it at random, or set assign.{name} to "balanced".'
        )
        return Answer([said], grids=[_grid(name, shares, wins, {}, main)])
    judgements = _judged(dealt, evidence, wins)
    headline, elsewhere = _headline(name, judgements, shares, main), ""
    if not _faults(judgements, shares, main) and (elsewhere := _elsewhere(judgements, wins)):
        headline += f", with {skill_name(main)}"
    best, *_, worst = shares
    fair = {row: judgements[row].fairs[main] for row in shares}
    is_even = len({*fair.values()}) == 1
    sentences = [
        f"{headline}. The best here, {best}, wins {shares[best]} of its games and the worst, "
        f"{worst}, wins {shares[worst]}"
        + (f", where {percent(fair[best])} is fair." if is_even else ". What is fair goes by side.")
        + elsewhere
    ]
    if evidence.run.deals(cells[main]) > MOST_DEALS:
        sentences.append(f"This is judged on the first {MOST_DEALS:,} deals.")
    figure = points(headline, shares, axis="Games won", fair=fair[best] if is_even else fair)
    findings = [_finding(dealt, evidence, *pair) for pair in judgements.items()]
    own = Answer(sentences, findings, [figure], [_grid(name, shares, wins, judgements, main)])
    if evidence.run.cells[0].players == 1:
        return own
    return (
        own
        + pairs.match_ups(dealt, evidence, judgements)
        + pairs.by_seat(dealt, evidence, judgements)
    )


def _tied_to(dealt: Dealt, evidence: Evidence, wins: dict[str, Estimate]) -> str:
    """ "seat" or "strategy", if some name never comes to one of those. Sides may choose theirs."""
    number = evidence.cell()
    cell = evidence.run.cells[number]
    holders = {"strategy": len(cell.labels), "seat": cell.players}
    if evidence.fairness(number).side is not None:
        del holders["seat"]
    for column, count in holders.items():
        seen = [row for row, _ in dealt.wins_by(evidence, number, column)]
        common = [row for row, it in wins.items() if it.effective_deals >= SURELY_SEEN * count]
        if any(seen.count(row) < count for row in common):
            return column
    return ""


def _judged(
    dealt: Dealt, evidence: Evidence, wins: dict[str, dict[str, Estimate]]
) -> dict[str, Judgement]:
    found = {(row, skill): it for skill, shares in wins.items() for row, it in shares.items()}
    fair: dict[tuple[str, str], float] = {}
    doubts: dict[tuple[str, str], str] = {}
    for skill, shares in wins.items():
        fairness = evidence.fairness(evidence.cell(skill))
        by_side = {} if fairness.side is None else fairness.share_by(dealt.column)
        fair |= {(row, skill): by_side.get(row, fairness.share) for row in shares}
        if fairness.contest == Contest.UNKNOWN:
            doubts |= {(row, skill): SIDES_UNKNOWN for row in shares}
    return evidence.judge(found, thresholds(dealt.name)[0], fair, doubts=doubts)


def _faults(judgements: dict[str, Judgement], rows: Iterable[str], skill: str) -> str:
    """At one table, if it has any. The rows come best first."""
    wrong = [row for row in rows if judgements[row].statuses[skill] == PROBLEM]
    strong = [row for row in wrong if judgements[row].is_high_at(skill)]
    weak = [row for row in reversed(wrong) if row not in strong]
    kinds = (("strong", strong), ("weak", weak))
    return "; ".join(f"too {word}: {some_of(it)}" for word, it in kinds if it)


def _elsewhere(judgements: dict[str, Judgement], wins: dict[str, dict[str, Estimate]]) -> str:
    faults = {skill: _faults(judgements, ranked(shares), skill) for skill, shares in wins.items()}
    return "".join(f" With {skill_name(skill)}, {it}." for skill, it in faults.items() if it)


def _headline(name: str, judgements: dict[str, Judgement], rows: Iterable[str], main: str) -> str:
    if faults := _faults(judgements, rows, main):
        return opening(faults)
    level, shown = family_level(len(judgements)), [judgements[row] for row in rows]
    if any(it.estimates[main].at(level).differs_from(it.fairs[main]) for it in shown):
        return f"They differ, but no {name} is clearly too far from fair"
    return f"No {name} is clearly better or worse than the rest"


def _grid(
    name: str,
    rows: Iterable[str],
    wins: dict[str, dict[str, Estimate]],
    judgements: dict[str, Judgement],
    main: str,
) -> Grid:
    header = [opening(name), *(f"Games won, with {skill_name(skill)}" for skill in wins)]
    body = {row: [shares.get(row, "not dealt") for shares in wins.values()] for row in rows}
    words = ("too strong", "too weak")
    return judged_grid(f"Every {name}, best first", header, body, judgements, main, words)


def _finding(dealt: Dealt, evidence: Evidence, row: str, judgement: Judgement) -> Finding:
    wins = dealt.wins(evidence, evidence.cell(judgement.skill))
    shows_it = wins.where & dealt.column.eq(row) & HAS_WON.eq(judgement.is_high)
    return Finding(
        f"{dealt.name}.{row}",
        judgement,
        fault=f"The {dealt.name} {row} is too {'strong' if judgement.is_high else 'weak'}",
        fact=f"The {dealt.name} {row} wins {judgement.estimate} of its games, "
        f"where {percent(judgement.fair)} is fair.",
        about=[row],
        example=evidence.example_of(judgement, wins.table, shows_it, wins.joined or ""),
        group=dealt.name,
    )
