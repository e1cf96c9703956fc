"""A run's summary, for the terminal and as JSON."""

import textwrap
from collections.abc import Iterator
from typing import Any

from reports import context
from reports.columns import aligned
from reports.comparison import Comparison, comparisons
from reports.folder import RunFolder
from reports.intervals import Estimate
from reports.metrics import as_row, metrics
from reports.tournament import Standings, standings
from sim.study.keys import shown

WIDTH = 100
MOST_CELLS_SHOWN = 30
MOST_STRATEGIES_IN_A_MATRIX = 8


def as_json(run: RunFolder) -> dict[str, Any]:
    cells = range(len(run.cells))
    data = {
        "folder": str(run.path),
        "game": run.facts["name"],
        "finished": not run.missing_games,
        "cells": [
            {"cell": number, "keys": cell.keys, "players": cell.players, "seed": cell.seed}
            | {"strategies": [entry.label for entry in cell.strategies], "seating": cell.seating}
            | {"overrides": cell.overrides, "games": run.stored_games(number)}
            for number, cell in enumerate(run.cells)
        ],
        "estimates": [as_row(at, *pair) for at in cells for pair in metrics(run, at).items()],
        "warnings": context.warnings(run) + _precision_missed(run),
        "caveats": context.caveats(run) + context.table_notes(run),
    }
    if run.manifest.kind == "compare":
        compared = comparisons(run)
        data["differences"] = [row for it in compared for row in it.rows()]
        data["changes"] = list(dict.fromkeys(line for it in compared for line in it.settings))
        data["games_saved"] = sum(it.games_saved or 0 for it in compared)
    if run.manifest.kind == "tournament":
        tables = [standings(run, cell) for cell in cells]
        data["ratings"] = [row for it in tables for row in it.rating_rows()]
        data["head_to_head"] = [row for it in tables for row in it.pair_rows()]
        data["dominance"] = [
            {"cell": it.cell, "dominant": it.dominant, "dominated": it.dominated}
            | {"circles": it.circles}
            for it in tables
        ]
    return data


def as_text(run: RunFolder) -> str:
    if run.manifest.kind == "compare":
        body = [line for it in comparisons(run) for line in _comparison(it)]
    elif run.manifest.kind == "tournament":
        body = [line for cell in range(len(run.cells)) for line in _tournament(run, cell)]
    else:
        body = list(_one_cell(run) if len(run.cells) == 1 else _sweep(run))
    notes = ["Brackets hold 95% intervals.", *context.caveats(run), *context.table_notes(run)]
    return "\n".join([*_heading(run), *body, "", *_wrapped(" ".join(notes))])


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, WIDTH, break_long_words=False, break_on_hyphens=False)


def _heading(run: RunFolder) -> Iterator[str]:
    cells, games = run.cells, sum(map(run.stored_games, range(len(run.cells))))
    size = f"in {len(cells):,} cells" if len(cells) > 1 else f"from {run.deals(0):,} deals"
    players = ", ".join(map(str, sorted({cell.players for cell in cells})))
    seeds = {cell.seed for cell in cells}
    seed = f", seed {cells[0].seed}" if len(seeds) == 1 else ""
    noun = "player" if players == "1" else "players"
    yield f"{run.facts['title']}, {players} {noun}: {games:,} games {size}{seed}"
    line_ups = list(dict.fromkeys(map(context.line_up, cells)))
    yield from (f"Line-up: {line_up}" for line_up in line_ups[:6])
    if len(line_ups) > 6:
        yield f"... and {len(line_ups) - 6} more line-ups"
    yield from _wrapped(f"Overrides: {context.shared_overrides(cells)}")
    if precision := run.manifest.notes.get("precision"):
        cap = run.manifest.notes["max_games"]
        yield f"Precision: win shares to within {precision:g}, in at most {cap:,} games a cell"
    for warning in context.warnings(run) + _precision_missed(run):
        yield from _wrapped(f"Warning: {warning}")


def _precision_missed(run: RunFolder) -> list[str]:
    if cells := run.manifest.notes.get("imprecise_cells"):
        return [f"The precision was not reached within the cap in {cells} of the cells."]
    return []


def _group(found: dict[str, Estimate], prefix: str) -> dict[str, Estimate]:
    return {name.removeprefix(prefix): it for name, it in found.items() if name.startswith(prefix)}


def _one_cell(run: RunFolder) -> Iterator[str]:
    found, players = metrics(run, 0), run.cells[0].players
    if warning := context.capped_warning(found["capped_share"]):
        yield f"Warning: {warning}"
    if not run.deals(0):
        yield f"No deal is complete yet: the first takes {run.cells[0].schedule.games_in(1)} games."
    fair = f" (fair is {100 / players:.3g}%)" if players > 1 else ""
    yield f"\nWin share by seat{fair}"
    yield from aligned(
        [(f"seat {k}", str(it)) for k, it in _group(found, "win_share.seat.").items()]
    )
    if len(run.cells[0].labels) > 1:
        yield "\nWin share by strategy, for each seat held"
        shares = sorted(
            _group(found, "win_share.strategy.").items(), key=lambda it: -(it[1].value or 0)
        )
        yield from aligned([(label, str(it)) for label, it in shares])
    docs = {
        "length.mean": f"{run.facts['round_name']}s in a game",
        "score.mean": "a player's final score",
        "tie_share": "finished games with a shared win",
        "capped_share": "games stopped at the limit",
    } | {metric["name"]: metric["doc"] for metric in run.facts["metrics"]}
    yield ""
    yield from aligned([(name, str(found[name]), doc) for name, doc in docs.items()])


def _sweep(run: RunFolder) -> Iterator[str]:
    keys = list(dict.fromkeys(key for cell in run.cells for key in cell.keys))
    watched = [metric["name"] for metric in run.facts["metrics"] if metric["watched"]][:1]
    has_rivals = any(len(cell.labels) > 1 for cell in run.cells)
    rows = [["cell", *keys, "games", "best seat", *["best strategy"] * has_rivals]]
    rows[0] += [*watched, "length.mean", "capped_share"]
    for number, cell in enumerate(run.cells[:MOST_CELLS_SHOWN]):
        found = metrics(run, number)
        best = [
            _best(found, "win_share.seat."),
            *[_best(found, "win_share.strategy.")] * has_rivals,
        ]
        swept = [shown(cell.keys.get(key, "")) for key in keys]
        rest = [str(found[name]) for name in (*watched, "length.mean", "capped_share")]
        rows.append([str(number), *swept, f"{run.stored_games(number):,}", *best, *rest])
    yield ""
    yield from aligned(rows)
    if len(run.cells) > MOST_CELLS_SHOWN:
        yield f"  ... and {len(run.cells) - MOST_CELLS_SHOWN:,} more cells; --json gives them all"
    yield "  The best of several is partly luck: the report shows every seat and strategy."


def _best(found: dict[str, Estimate], prefix: str) -> str:
    name, best = max(_group(found, prefix).items(), key=lambda pair: pair[1].value or 0)
    return str(best) if best.value is None else f"{name}: {best}"


def _comparison(compared: Comparison) -> Iterator[str]:
    yield f"\nWith {compared.title}" if compared.title else ""
    yield from _wrapped(
        f"From first to second: {'; '.join(compared.settings) or 'nothing changed'}"
    )
    for has_moved, heading in ((True, "Moved"), (False, "No change shown")):
        rows = [
            (it.metric, _bare(it.first), _bare(it.second), str(it.difference))
            for it in compared.changes
            if it.has_moved == has_moved
        ]
        if rows:
            yield ""
            yield from aligned([(heading, "first", "second", "second minus first"), *rows], "")
        elif has_moved:
            yield "\nNothing moved by more than chance."
    yield ""
    if compared.one_sided:
        yield from _wrapped(f"In one variant only: {', '.join(compared.one_sided)}.")
    for it in compared.changes:
        if it.metric == "capped_share":
            warning = context.capped_warning(max(it.first, it.second, key=lambda e: e.value or 0))
            yield from [f"Warning: in one variant, {warning}"] if warning else []
    saved = compared.games_saved
    saving = "" if saved is None else f", which saved about {float(f'{saved:.2g}'):,.0f} games"
    yield f"Both variants played the same {compared.changes[0].difference.deals:,} deals{saving}."
    yield f'"Moved" allows for looking at {len(compared.changes)} metrics at once.'


def _bare(estimate: Estimate) -> str:
    return (
        "undefined" if estimate.value is None else estimate.number(estimate.value) + estimate.unit
    )


def _tournament(run: RunFolder, cell: int) -> Iterator[str]:
    table, found = standings(run, cell), metrics(run, cell)
    yield f"\nWith {run.cells[cell].title}" if run.cells[cell].keys else ""
    if warning := context.capped_warning(found["capped_share"]):
        yield f"Warning: {warning}"
    fair = f"win share (fair is {100 / run.cells[cell].players:.3g}%)"
    rows = [
        (it.strategy, str(it), str(found[f"win_share.strategy.{it.strategy}"]))
        for it in table.ratings
    ]
    yield from aligned([("strategy", "rating (Elo)", fair), *rows])
    if len(table.labels) <= MOST_STRATEGIES_IN_A_MATRIX:
        yield "\nHead to head: the row's share of the wins that went to the row or the column"
        cells = [
            [
                one,
                *("" if one == other else str(table.results[one, other]) for other in table.labels),
            ]
            for one in table.labels
        ]
        yield from aligned([["", *table.labels], *cells])
    yield ""
    yield from dominance(table)
    yield f"Capped games: {found['capped_share']}."


def dominance(table: Standings) -> list[str]:
    lines = [f"{table.dominant} beats every other strategy."] if table.dominant else []
    lines = lines or ["No strategy is shown to beat all the others."]
    if table.dominated and len(table.labels) > 2:
        lines.append(f"{table.dominated} loses to every other strategy.")
    circles = [f"A circle: {' beats '.join([*circle, circle[0]])}." for circle in table.circles]
    none = ["No strategies are shown to beat each other in a circle."] * (len(table.labels) > 2)
    return lines + (circles or none)
