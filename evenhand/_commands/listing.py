"""list: what is on offer."""

import textwrap
from collections.abc import Iterator
from typing import Any

from reports.words.columns import WIDTH, aligned
from sim.catalog import find_game, find_strategy, game_names, strategy_names
from sim.declared.stored import declared_facts
from sim.engine.options import options_of, plausible
from sim.game import Game
from sim.store.facts import tables_of
from sim.study.keys import as_toml
from sim.study.line_up import tables_of as line_up_of
from sim.study.load import bundled_studies

_CORE_METRICS = {
    "win_share.seat.N": "A seat's share of the wins, over finished games.",
    "win_share.strategy.LABEL": "A strategy's share of the wins for each seat held.",
    "capped_share": "The share of games stopped at the limit.",
    "tie_share": "The share of finished games with a shared win.",
    "length.mean": "The mean number of rounds, capped games included.",
    "score.mean": "A player's mean final score.",
}


def describe(game: str | None = None) -> dict[str, Any]:
    """The games on offer; or one game's strategies, rule options, sheets, tables and metrics."""
    if game is None:
        return {"games": [_brief(find_game(name)) for name in game_names()]}
    found = find_game(game)
    strategies = {name: find_strategy(found, name) for name in strategy_names(found)}
    return _brief(found) | {
        "line_up": [table["label"] for table in line_up_of(found.line_up)],
        "parameters": {name: _options(it.params) for name, it in strategies.items()},
        "strategy_docs": {name: it.doc for name, it in strategies.items()},
        "terms": _options(found.terms),
        "rules": _options(found.rules),
        "sheets": {
            spec.name: {"doc": spec.doc, "mark": spec.mark}
            | {"columns": {column.name: column.doc for column in spec.columns}}
            for spec in found.sheets
        },
        "declared": declared_facts(found),
        "tables": tables_of(found),
        "metrics": _CORE_METRICS | {metric.name: metric.doc for metric in found.metrics},
    }


def _brief(game: Game) -> dict[str, Any]:
    return {
        "name": game.name,
        "title": game.title or game.name,
        "doc": game.doc,
        "players": list(game.players),
        "default_players": game.default_players or max(game.players),
        "strategies": strategy_names(game),
        "studies": [name for name in bundled_studies() if name.startswith(f"{game.name}/")],
    }


def _options(kind: type) -> dict[str, Any]:
    return {
        name: {"default": it.default, "doc": it.doc, "mark": it.mark, "choices": it.words}
        | {"low": it.low, "high": it.high, "side": it.side}
        | {"tuned": plausible(kind, name) if it.tuned else []}
        | {"assumed": plausible(kind, name) if it.assumed else []}
        for name, it in options_of(kind).items()
    }


def as_text(described: dict[str, Any]) -> str:
    return "\n".join(_all_games(described) if "games" in described else _one_game(described))


def _wrap(text: str, indent: int = 2) -> Iterator[str]:
    first, rest = " " * indent, " " * (indent + 4)
    yield from textwrap.wrap(text, WIDTH, initial_indent=first, subsequent_indent=rest)


def _title(game: dict[str, Any]) -> Iterator[str]:
    players = f"{min(game['players'])} to {max(game['players'])} players"
    yield from _wrap(f"{game['name']}: {game['title']}, {players}. {game['doc']}", 0)


def _all_games(described: dict[str, Any]) -> Iterator[str]:
    for game in described["games"]:
        yield from _title(game)
        yield from _wrap(f"strategies: {', '.join(game['strategies'])}")
        yield from _wrap(f"studies: {', '.join(game['studies'])}") if game["studies"] else ()
        yield ""
    yield "`evenhand list GAME` shows a game's rule options, strategies, sheets and metrics."


def _default(option: dict[str, Any]) -> str:
    return "(automatic)" if option["default"] is None else as_toml(option["default"])


def _option_lines(options: dict[str, Any], indent: int = 2) -> Iterator[str]:
    for name, it in options.items():
        choices = f" Choices: {', '.join(it['choices'])}." if it["choices"] else ""
        mark = f" [{it['mark']}]" if it["mark"] else ""
        line = f"{name} = {_default(it)}  {it['doc']}{choices}{mark}{_nature(it)}"
        yield from _wrap(line, indent)


def _nature(option: dict[str, Any]) -> str:
    if option["assumed"]:
        return f" [assumed, within {as_toml(option['assumed'])}]"
    return " [a player's choice]" if option["tuned"] else ""


def _declared_parts(declared: dict[str, Any]) -> Iterator[str]:
    if sides := declared["sides"]:
        span = ", in each round" if sides["each_round"] else ""
        yield f"sides{span}: {', '.join(sides['names'])}."
    for each in declared["assignments"]:
        holder = "each seat" if each["to"] == "seat" else "the table"
        setting = f' Set assign.{each["name"]} to "balanced", or to names.'
        dealt = f"{each['name']}: dealt to {holder} from the sheet {each['sheet']}."
        yield dealt + (setting if each["can_be_set"] else "")
    for each in declared["components"]:
        ban = " strategies.LABEL.ban withholds some." if each["taken_by"] else ""
        yield f"{each['name']}: a component, from the sheet {each['sheet']}.{ban}"
    for field, key in (("actions", "name"), ("levers", "rule")):
        if declared[field]:
            yield f"{field}: {', '.join(each[key] for each in declared[field])}."


def _one_game(game: dict[str, Any]) -> Iterator[str]:
    yield from _title(game)
    yield f"By default: {game['default_players']} players; {', '.join(game['line_up'])}."
    yield "\nRule options (rules.NAME)"
    yield from _option_lines(game["rules"])
    yield "\nStrategies, and their parameters (strategies.LABEL.PARAMETER)"
    explained: set[tuple[str, str]] = set()  # many strategies share their parameters
    for name, options in game["parameters"].items():
        yield from _wrap(f"{name}: {game['strategy_docs'][name]}")
        known = {k: it for k, it in options.items() if (k, it["doc"]) in explained}
        yield from _option_lines({k: it for k, it in options.items() if k not in known}, 6)
        yield from _wrap(", ".join(f"{k}={_default(it)}" for k, it in known.items()), 6)
        explained |= {(key, it["doc"]) for key, it in options.items()}
    if game["terms"]:
        yield "\nFor any strategy, enforced by the game (strategies.LABEL.NAME)"
        yield from _option_lines(game["terms"])
    if game["sheets"]:
        yield "\nSheets (components.SHEET for a file, SHEET.ROW.COLUMN for one value)"
    for name, sheet in game["sheets"].items():
        mark = f" [{sheet['mark']}]" if sheet["mark"] else ""
        yield from _wrap(f"{name}: {sheet['doc']}{mark} Columns: {', '.join(sheet['columns'])}.")
    if parts := list(_declared_parts(game["declared"])):
        yield "\nDeclared parts"
        yield from (line for part in parts for line in _wrap(part))
    yield "\nMetrics"
    yield from aligned(list(game["metrics"].items()))
    yield "\nTables"
    for name, table in game["tables"].items():
        yield from _wrap(f"{name}: {', '.join(table['columns'])}")
    if game["studies"]:
        yield "\nBundled studies"
        yield from _wrap(", ".join(game["studies"]))
