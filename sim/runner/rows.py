"""What the loop played, as the columns of a run's tables."""

from typing import Any

import numpy as np

from sim.engine.declared_tables import AnyTable, DeclaredTable
from sim.engine.match import Match, Played
from sim.game import FINISHED
from sim.runner.declared_rows import COLUMNS_OF, OUTCOMES, game_columns

Tables = dict[str, dict[str, Any]]


def tables_of(match: Match, fixtures: np.ndarray, first: int, played: Played) -> Tables:
    """Columns for each table. One of text is (numbers, the names that they stand for)."""
    results, players = played.results, match.rules.players
    games = np.arange(first, first + len(fixtures), dtype=np.int32)  # narrow, for they are sent
    keys = {"game": games, "deal": fixtures["deal"].astype(np.int32)}
    outcome = results["outcome"] - np.int8(FINISHED)
    seats = np.arange(players, dtype=np.int8)
    written = {table.name: rows for table, rows in zip(match.tables, played.rows, strict=True)}
    sides = written["seats"]["side"].reshape(-1, players) if match.game.is_won_by_sides else seats
    leads = results["halfway_leader"][:, None] == sides
    trails = results["halfway_last"][:, None] == sides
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
    if "seats" in written:
        tables["games"] |= game_columns(match, written["seats"])
    for index, table in enumerate(match.tables):
        if len(rows := written[table.name]):
            if table.name not in tables:
                counts = np.diff(results["rows_end"][:, index], prepend=0)
                tables[table.name] = {name: values.repeat(counts) for name, values in keys.items()}
            tables[table.name] |= _columns_of(match, table, rows)
    return tables


def _columns_of(match: Match, table: AnyTable, rows: np.ndarray) -> dict[str, Any]:
    if isinstance(table, DeclaredTable):
        return COLUMNS_OF[table.name](match, rows)
    labels = {name: list(names(match.rules)) for name, names in table.labels.items()}
    names = rows.dtype.names or ()
    return {name: (rows[name], labels[name]) if name in labels else rows[name] for name in names}
