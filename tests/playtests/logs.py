"""Logs drawn from stored games, as a person would have written them down."""

import polars as pl

import evenhand as eh


def games_of(study, games, seed, out):
    run = eh.run(study, games=games, seed=seed, out=out, jobs=1)
    rounds = run.table("games").select("game", "rounds")
    seats = run.table("seats").filter(pl.col("outcome") == "finished").join(rounds, on="game")
    return seats.select("game", "seat", "score", won=pl.col("win") > 0, rounds="rounds")
