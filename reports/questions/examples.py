"""Choosing a finding's example: of the games that show it, the most ordinary."""

import polars as pl

from reports.measure.estimates import Quantity, Term, rows_of
from reports.measure.folder import RunFolder
from reports.questions.findings import Example

DEALS_SEARCHED = 2_000


def showing(run: RunFolder, cell: int, table: str, where: pl.Expr, joined: str) -> pl.DataFrame:
    """The rows that show it, with their game, and their seat and round if the table has those."""
    place = pl.struct(*dict.fromkeys(["game", "seat", "round", run.facts["round_name"]]))
    quantity = Quantity(table, place, where, joined=joined or None)
    deals = range(min(run.deals(cell, table), DEALS_SEARCHED))
    return rows_of(Term(run, cell, quantity), deals).filter(where)


def typical(run: RunFolder, cell: int, rows: pl.DataFrame) -> Example | None:
    """The nearest to the middle of them all, in length and in the gap from first to last."""
    if rows.is_empty():
        return None
    deals = range(min(run.deals(cell), DEALS_SEARCHED))
    scores = run.rows("seats", cell, deals, ["game", "score"]).group_by("game")
    gaps = scores.agg(gap=pl.col("score").cast(pl.Int64).max() - pl.col("score").min())
    games = run.rows("games", cell, deals, ["game", "rounds"]).join(gaps, on="game")
    rounds, gap = ((pl.col(it).rank() - (pl.len() + 1) / 2).abs() for it in ("rounds", "gap"))
    ordered = games.filter(pl.col("game").is_in(rows["game"].to_list())).sort(rounds + gap, "game")
    game = ordered["game"][0] if len(ordered) else rows["game"].min()
    row = rows.filter(pl.col("game") == game).row(0, named=True)
    when = row.get("round") or row.get(run.facts["round_name"])
    return Example(run.path, cell, row["game"], row.get("seat") or 0, when or 0)
