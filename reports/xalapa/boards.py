"""Are the boards equally good? It is the question of any assignment, put to each printed side."""

from dataclasses import replace
from statistics import median

import polars as pl

from reports.any_game.assignments import of_seats
from reports.any_game.assignments.dealt import Dealt
from reports.figures import Grid
from reports.measure.estimates import Quantity
from reports.questions import Answer, Evidence, Finding, Question, Remedy
from reports.xalapa.common import POINTS, rests_on
from reports.xalapa.pictures import board_figure
from sim.engine.bits import bit, count_bits
from sim.sheets.spec import Sheet
from sim.study.cell import Cell
from sim.study.keys import key_of
from sim.xalapa.puzzle import FACES, Feature
from sim.xalapa.sheets import BOARDS, LINES, SYMBOLS, Side, read_sides
from sim.xalapa.squares import square_named

SIDE = pl.format("{}, side {}", "board", "side")
DEALT = Dealt("board", SIDE, "days", pl.col("day") == 1)
SIDE_POINTS = Quantity("days", POINTS.value, by=SIDE, is_share=False)
PRINTED = (*LINES, *SYMBOLS, Feature.DARK)
ODD_SQUARES = 3  # more or fewer of a feature than is usual, before that is worth pointing out


def answer(evidence: Evidence) -> Answer | None:
    number = evidence.cell()
    cell = evidence.run.cells[number]
    # A lone player is measured against their own board.
    found = of_seats.answer(DEALT, evidence) if cell.players > 1 else None
    if not found or not found.findings:
        return found
    sheet = Sheet(BOARDS, list(cell.rows("boards").values()), cell.sheets["boards"].source)
    sides = {f"{side.name}, side {side.number}": side for side in read_sides(sheet)}
    wins = DEALT.measure(evidence, number, DEALT.wins(evidence, number))
    worst, *_, best = ranked = sorted(wins, key=lambda name: wins[name].value or 0)
    figures = [
        board_figure(f"The {word} here: {sides[name]}", sides[name].board)
        for word, name in (("best", best), ("worst", worst))
    ]
    scored = DEALT.measure(evidence, number, SIDE_POINTS)
    rows = [[name, scored[name]] for name in reversed(ranked)]
    grid = Grid("Points in a day, on each board", ["Board", "Points"], rows, folded=True)
    findings = [_explained(finding, sides, cell) for finding in found.findings]
    return replace(found, findings=findings) + Answer(rests_on(evidence, cell), [], figures, [grid])


def _explained(finding: Finding, sides: dict[str, Side], cell: Cell) -> Finding:
    """A side is many rows of the sheet, and what is printed on it may say why it is uneven."""
    name, *rivals = finding.about
    if finding.judgement.threshold.name != DEALT.name:
        return replace(
            finding, about=[row for it in (name, *rivals) for row in _squares(sides[it], cell)]
        )
    side, squares = sides[name], _squares(sides[name], cell)
    oddity, remedies = _oddity(side, list(sides.values()), squares)
    return replace(
        finding,
        key=f"board.{side.name}.{side.number}",
        fault=f"Board {name} is too {'easy' if finding.judgement.is_high else 'hard'}",
        fact=finding.fact + oddity,
        about=list(squares),
        remedies=remedies,
    )


def _squares(side: Side, cell: Cell) -> dict[str, int]:
    """By the name of each one's row."""
    return {
        name: square_named(row["square"])
        for name, row in cell.rows("boards").items()
        if (row["board"], row["side"]) == (side.name, side.number)
    }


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
        key_of("boards", name, FACES[odd]): bool(model.board.having[odd] & bit(square))
        for name, square in squares.items()
        if differing & bit(square)
    }
    sentence = f" It has {amount(side, odd)} {FACES[odd]} squares, where {usual[odd]:g} is usual."
    return sentence, [Remedy(f"giving {side} the {FACES[odd]} squares of {model}", changes)]


QUESTION = Question(
    "boards", "Are the boards equally good?", answer, thresholds=of_seats.thresholds(DEALT.name)
)
