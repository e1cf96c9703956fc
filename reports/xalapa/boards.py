"""Are the boards equally good?"""

from statistics import median

import polars as pl

from reports.figures import Figure, Grid, points
from reports.measure.estimates import FINISHED, Quantity, measure
from reports.measure.fair import fair_share
from reports.measure.intervals import Estimate, family_level
from reports.questions import (
    PROBLEM,
    Answer,
    Evidence,
    Finding,
    Judgement,
    Question,
    Remedy,
    Threshold,
)
from reports.words.phrases import percent
from reports.xalapa.common import POINTS, assigns_boards, at_skills, rests_on, sweeps_only
from reports.xalapa.pictures import board_figure
from sim.engine.bits import bit, count_bits
from sim.sheets.spec import Sheet
from sim.xalapa.puzzle import FACES, Feature
from sim.xalapa.sheets import BOARDS, LINES, SYMBOLS, Side, read_sides
from sim.xalapa.squares import square_named

UNEVEN = Threshold("board", 0.03, "how far the share of wins on a board may be from fair")
SIDE = pl.format("board {}, side {}", "board", "side")
WINS = Quantity("days", pl.col("win"), FINISHED & (pl.col("day") == 1), SIDE, joined="seats")
SIDE_POINTS = Quantity("days", POINTS.value, by=SIDE, is_share=False)
PRINTED = (*LINES, *SYMBOLS, Feature.DARK)
MOST_DEALS = 200_000  # enough to know each share to half a point; any run is asked this question
ODD_SQUARES = 3  # more or fewer of a feature than is usual, before that is worth pointing out


def answer(evidence: Evidence) -> Answer | None:
    if not sweeps_only(evidence):
        return None
    run, number = evidence.run, evidence.cell()
    cell = run.cells[number]
    sheet = Sheet(BOARDS, list(cell.rows("boards").values()), cell.sheets["boards"].source)
    sides = {str(side): side for side in read_sides(sheet)}
    wins = {it: measure(run, evidence.cell(it), WINS, MOST_DEALS) for it in evidence.skills}
    ranked = dict(sorted(wins[evidence.main].items(), key=lambda item: -(item[1].value or 0)))
    if len(ranked) < 2 or cell.players == 1:  # a lone player is measured against their own board
        return None
    if assigns_boards(cell) and len(cell.labels) > 1:
        return Answer(["This study assigns boards, so a board cannot be told from its player."])
    fair = fair_share(cell.players)
    found = {(name, skill): it for skill in wins for name, it in wins[skill].items()}
    judgements = evidence.judge(found, UNEVEN, fair)
    best, *_, worst = ranked
    headline = _headline(
        [judgements[name].statuses[evidence.main] for name in ranked], ranked, fair
    )
    is_uneven = {it: any(v.statuses.get(it) == PROBLEM for v in judgements.values()) for it in wins}
    sentences = [
        f"{headline}. The best here, {best}, wins {ranked[best]} of its games and the worst, "
        f"{worst}, wins {ranked[worst]}, where {percent(fair)} is fair.",
        *at_skills(is_uneven, "Some board is too far from fair"),
        *[f"Boards are judged on the first {MOST_DEALS:,} deals."]
        * (run.deals(number) > MOST_DEALS),
        *rests_on(cell),
    ]
    figures: list[Figure] = [
        points(headline, ranked, axis="Games won", fair=fair),
        board_figure(f"The best here: {best}", sides[best].board),
        board_figure(f"The worst here: {worst}", sides[worst].board),
    ]
    scored = measure(run, number, SIDE_POINTS, MOST_DEALS)
    rows = [[name, it, scored[name]] for name, it in ranked.items()]
    grid = Grid("Every board", ["Board", "Games won", "Points in a day"], rows, folded=True)
    findings = [
        _finding(evidence, name, sides, judgement) for name, judgement in judgements.items()
    ]
    return Answer(sentences, findings, figures, [grid])


def _headline(statuses: list[str], wins: dict[str, Estimate], fair: float) -> str:
    if PROBLEM in statuses:
        return "The boards are not equally good"
    if any(it.at(family_level(len(wins))).differs_from(fair) for it in wins.values()):
        return "The boards differ, but none is clearly too far from fair"
    return "No board is clearly better or worse than the rest"


def _finding(
    evidence: Evidence, name: str, sides: dict[str, Side], judgement: Judgement
) -> Finding:
    number, side = evidence.cell(judgement.skill), sides[name]
    squares = {
        row_name: square_named(row["square"])
        for row_name, row in evidence.run.cells[number].rows("boards").items()
        if (row["board"], row["side"]) == (side.name, side.number)
    }
    oddity, remedies = _oddity(side, list(sides.values()), squares)
    title = f"Board {side.name}, side {side.number}"
    is_wrong = judgement.status == PROBLEM
    return Finding(
        f"board.{side.name}.{side.number}",
        judgement,
        fault=f"{title} is too {'easy' if judgement.is_high else 'hard'}",
        fact=f"{title} wins {judgement.estimate} of its games, "
        f"where {percent(judgement.fair)} is fair.{oddity}",
        about=list(squares),
        example=evidence.example(number, "days", SIDE.eq(name)) if is_wrong else None,
        remedies=remedies,
        group="boards",
    )


def _oddity(side: Side, sides: list[Side], squares: dict[str, int]) -> tuple[str, list[Remedy]]:
    """The feature of which a side has the least usual amount, and a usual side's layout of it."""

    def amount(of: Side, feature: int) -> int:
        return count_bits(of.board.having[feature])

    alike = [other for other in sides if other.board.squares == side.board.squares]
    usual = {it: median(amount(other, it) for other in alike) for it in PRINTED}
    odd = max(PRINTED, key=lambda it: abs(amount(side, it) - usual[it]))
    if abs(amount(side, odd) - usual[odd]) < ODD_SQUARES:
        return "", []
    model = min(alike, key=lambda other: abs(amount(other, odd) - usual[odd]))
    differing = model.board.having[odd] ^ side.board.having[odd]
    changes = {
        f"boards.{name}.{FACES[odd]}": bool(model.board.having[odd] & bit(square))
        for name, square in squares.items()
        if differing & bit(square)
    }
    sentence = f" It has {amount(side, odd)} {FACES[odd]} squares, where {usual[odd]:g} is usual."
    return sentence, [Remedy(f"giving it the {FACES[odd]} squares of {model}", changes)]


QUESTION = Question("boards", "Are the boards equally good?", answer, thresholds=[UNEVEN])
