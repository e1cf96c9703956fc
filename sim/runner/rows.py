"""What the loop played, as the columns of a run's tables."""

from typing import Any

import numpy as np

from sim.engine.match import Match, Played
from sim.game import FINISHED

OUTCOMES = ("finished", "capped")
Tables = dict[str, dict[str, Any]]


def tables_of(match: Match, fixtures: np.ndarray, first: int, played: Played) -> Tables:
    """Columns for each table. One of text is (numbers, the names that they stand for)."""
    results, players = played.results, match.rules.players
    games = np.arange(first, first + len(fixtures), dtype=np.int32)  # narrow, for they are sent
    keys = {"game": games, "deal": fixtures["deal"].astype(np.int32)}
    outcome = results["outcome"] - np.int8(FINISHED)
    seats = np.arange(players, dtype=np.int8)
    leads = results["halfway_leader"][:, None] == seats
    trails = results["halfway_last"][:, None] == seats
    share = results["won"][:, :players] / np.maximum(results["winners"], 1)[:, None]
    labels = [player.label for player in match.players]
    tables: Tables = {
        "games": {
            **keys,
            "rounds": results["rounds"],
            "outcome": (outcome, OUTCOMES),
            **{name: results[name] for name in ("winners", "moves", "lead_changes")},
        },
        "seats": {
            **{name: values.repeat(players) for name, values in keys.items()},
            "outcome": (outcome.repeat(players), OUTCOMES),
            "seat": np.tile(seats + np.int8(1), len(fixtures)),
            "strategy": (fixtures["line_up"][:, :players].ravel(), labels),
            "score": results["score"][:, :players].ravel(),
            "win": share.ravel(),
            "halfway": (leads.view(np.int8) - trails.view(np.int8)).ravel(),
        },
    }
    for index, (table, rows) in enumerate(zip(match.game.tables, played.rows, strict=True)):
        if len(rows):
            counts = np.diff(results["rows_end"][:, index], prepend=0)
            columns: dict[str, Any] = {name: values.repeat(counts) for name, values in keys.items()}
            for name in rows.dtype.names or ():
                names = table.labels.get(name)
                columns[name] = (rows[name], list(names(match.rules))) if names else rows[name]
            tables[table.name] = columns
    return tables
