"""A study's `strategies`: a list of names, or of tables with a name, a label and parameters."""

import math
from collections.abc import Mapping
from typing import Any

from sim.catalog import is_slow, learns
from sim.engine.conditions import MOST_STRATEGIES
from sim.errors import InputError, suggest
from sim.game import Game
from sim.user_code import file_in

LONGEST_LABEL = 100
MOST_BEST_BOTS = 4

StrategyTable = dict[str, Any]  # one strategy, as a study writes it


def tables_of(strategies: Any) -> list[StrategyTable]:
    """Each strategy as a table that has both a name and a label."""
    if isinstance(strategies, str):
        strategies = [name.strip() for name in strategies.split(",")]
    items = [strategies] if isinstance(strategies, Mapping) else strategies
    if not isinstance(items, list | tuple) or not 1 <= len(items) <= MOST_STRATEGIES:
        raise InputError(f'"strategies" must list 1 to {MOST_STRATEGIES}, such as ["random"].')
    tables = [_table_of(item) for item in items]
    by_label = {table["label"]: table for table in tables}
    for table in tables:
        if table != by_label[table["label"]]:
            raise InputError(
                f'two different strategies have the label "{table["label"]}". '
                f'Give one another, as in {{ name = "{table["name"]}", label = "other" }}.'
            )
    return tables


def _table_of(item: Any) -> StrategyTable:
    table = dict(item) if isinstance(item, Mapping) else {"name": item}
    name = table.get("name")
    if not isinstance(name, str):
        raise InputError('each of "strategies" is a name, or a table such as { name = "random" }.')
    file = file_in(name)
    label = str(table.get("label", name[len(file) + 1 :] or file[:-3] if file else name))
    if not label.strip() or len(label) > LONGEST_LABEL or not label.isprintable():
        raise InputError(f"a label must be one line of 1 to {LONGEST_LABEL} characters.")
    return {**table, "label": label}


def with_parameter(strategies: Any, label: str, name: str, value: Any) -> list[StrategyTable]:
    """The line-up with one parameter of a label set, or of every label if that is "*"."""
    tables = tables_of(strategies)
    labels = [table["label"] for table in tables]
    if label not in (*labels, "*"):
        raise InputError(f'no strategy has the label "{label}". {suggest(label, labels)}')
    return [{**it, name: value} if label in (it["label"], "*") else it for it in tables]


def unused_label(label: str, taken: list[str]) -> str:
    return unused_label(f"new {label}", taken) if label in taken else label


def filling(opponents: list[StrategyTable], players: int) -> list[StrategyTable]:
    """The opponents, repeated until they can fill every seat but one."""
    return opponents and opponents * math.ceil((players - 1) / len(opponents))


def quick_bots(game: Game, line_up: Any) -> list[StrategyTable]:
    """Those of a line-up that are hand-written and do not search, each once, from its end."""
    items = line_up if isinstance(line_up, list | tuple) else tables_of(line_up)
    by_label = {table["label"]: table for table in map(_table_of, reversed(items))}
    return [
        it
        for it in by_label.values()
        if not (it["name"] == "random" or learns(game, it["name"]) or is_slow(game, it["name"]))
    ]


def best_bots(game: Game) -> list[StrategyTable]:
    """The quick bots that the game thinks most of, the likeliest best first. There may be none."""
    *_, top = ({}, *game.skills.values())
    for line_up in (top.get("strategies", ()), game.line_up, [game.playout], [*game.strategies]):
        if bots := quick_bots(game, line_up):
            return sorted(bots, key=lambda it: it["name"] != game.playout)[:MOST_BEST_BOTS]
    return []
