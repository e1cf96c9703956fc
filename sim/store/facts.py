"""What a run keeps of its game's declaration, so that tables and reports need none of its code."""

from typing import Any

from sim.declared.stored import declared_facts
from sim.engine.options import options_of
from sim.engine.records import fields_of
from sim.game import Game
from sim.store.declared_columns import OUTCOME, declared_columns

Columns = dict[str, dict[str, str]]  # by name: its "type" and its "meaning"
_TYPES = {int: "int", float: "float", bool: "bool"}

_KEYS = {
    "cell": ("int", "Which set of conditions, from 0; see the table `cells`."),
    "game": ("int", "The game's number in its cell, from 0."),
    "deal": ("int", "Games of one deal began from the same chance events. From 0."),
}
_CORE = {
    "games": {
        "rounds": ("int", "How many rounds it took."),
        "outcome": OUTCOME,
        "winners": ("int", "How many players shared the win; 0 if nobody won."),
        "moves": ("int", "How many decisions the players made."),
        "lead_changes": ("int", "How often the sole leader after a round was a new one."),
    },
    "seats": {
        "outcome": OUTCOME,
        "seat": ("int", "From 1, in the order of play."),
        "strategy": ("text", "The label of the strategy in this seat."),
        "score": ("int", "The final score."),
        "win": ("float", "1/k for each of k winners, and otherwise 0."),
        "halfway": (
            "int",
            "After half the rounds: 1 if alone in the lead, -1 if alone last, or 0.",
        ),
    },
}


def _columns(own: dict[str, tuple[str, str]]) -> Columns:
    return {name: {"type": it[0], "meaning": it[1]} for name, it in {**_KEYS, **own}.items()}


def tables_of(game: Game) -> dict[str, dict[str, Any]]:
    declared = declared_columns(game)
    tables = {
        name: {
            "detail": name == "offers",
            "columns": _columns(_CORE.get(name, {}) | declared.get(name, {})),
        }
        for name in _CORE | declared
    }
    for table in game.tables:
        own = {
            name: (
                "text" if name in table.labels else _TYPES[field.element],
                table.columns.get(name, ""),
            )
            for name, field in fields_of(table.row).items()
        }
        tables[table.name] = {"detail": table.detail, "columns": _columns(own)}
    return tables


def facts_of(game: Game) -> dict[str, Any]:
    options = options_of(game.rules)
    return {
        "name": game.name,
        "title": game.title or game.name,
        "version": game.version,
        "round_name": game.round_name,
        "tables": tables_of(game),
        "metrics": [vars(metric) for metric in game.metrics],
        "rules": {
            name: {"default": it.default, "doc": it.doc, "mark": it.mark}
            for name, it in options.items()
        },
        "sheets": {spec.name: {"doc": spec.doc, "mark": spec.mark} for spec in game.sheets},
        "notes": [list(note) for note in game.notes],
        **declared_facts(game),
    }
