"""The rows that the loop wrote for a game's declarations, as columns."""

from typing import Any

import numpy as np

from sim.declared.rows import row_names
from sim.engine.match import Match
from sim.engine.offers import NOTHING, component_list
from sim.game import FINISHED

OUTCOMES = ("finished", "capped")
Columns = dict[str, Any]


def _assigned(match: Match, rows: np.ndarray, wanted: Any) -> Columns:
    return {
        assignment.name: (rows["assigned"][:, index], row_names(match.rules, assignment.sheet))
        for index, assignment in enumerate(match.game.assignments)
        if wanted(assignment)
    }


def _side(match: Match, rows: np.ndarray) -> Columns:
    return {"side": (rows["side"], list(match.game.sides.names))} if match.game.sides else {}


def game_columns(match: Match, seat_rows: np.ndarray) -> Columns:
    rows = seat_rows[:: match.rules.players]
    sides = {"winning_sides": rows["winning_sides"]} if match.game.is_won_by_sides else {}
    return sides | _assigned(match, rows, lambda each: each.to == "table" and not each.each_round)


def _seat_columns(match: Match, rows: np.ndarray) -> Columns:
    sides = {**_side(match, rows), "side_win": rows["side_win"]}
    assigned = _assigned(match, rows, lambda each: not each.each_round)
    return sides | assigned if match.game.is_won_by_sides else assigned


def _side_columns(match: Match, rows: np.ndarray) -> Columns:
    return {
        "round": rows["round"],
        "outcome": (rows["outcome"] - np.int8(FINISHED), OUTCOMES),
        **_side(match, rows),
        "seats": rows["seats"],
        "win": rows["win"],
        **_assigned(match, rows, lambda each: each.to == "table"),
    }


def _offer_columns(match: Match, rows: np.ndarray) -> Columns:
    sheets, names = zip(*component_list(match.game, match.rules), strict=True)
    return {
        "seat": rows["seat"],
        "sheet": (rows["component"], list(sheets)),
        "name": (rows["component"], list(names)),
        **{name: rows[name] for name in ("offered", "taken", "first_round")},
    }


def _toss_columns(match: Match, rows: np.ndarray) -> Columns:
    names = ["", *(name for _, name in component_list(match.game, match.rules))]
    return {
        **{name: rows[name] for name in ("seat", "round", "lead")},
        **{name: (rows[name] - np.int16(NOTHING), names) for name in ("offered", "withheld")},
        **{name: rows[name] for name in ("taken", "scored")},
    }


COLUMNS_OF = {
    "seats": _seat_columns,
    "sides": _side_columns,
    "offers": _offer_columns,
    "tosses": _toss_columns,
}
