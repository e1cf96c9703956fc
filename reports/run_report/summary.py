"""A run's summary, for the terminal and as JSON."""

from collections.abc import Iterator
from typing import Any

from reports.measure import context
from reports.measure.comparison import Comparison, comparisons
from reports.measure.folder import RunFolder
from reports.measure.intervals import Estimate
from reports.measure.metrics import as_row, metrics
from reports.measure.names import SEAT, STRATEGY, WIN_RATE, Found, bare, group, meanings
from reports.measure.ranking import highest
from reports.measure.ratings import standings
from reports.run_report.shares import TABLE_WINS, even_share, win_lists, with_table_wins
from reports.words.columns import aligned, wrapped
from reports.words.phrases import percent
from sim.study.keys import shown

MOST_CELLS_SHOWN = 30
MOST_ROWS_SHOWN = 32  # as many as a line-up has strategies
MOST_STRATEGIES_IN_A_MATRIX = 8


def as_json(run: RunFolder) -> dict[str, Any]:
    cells = range(len(run.cells))
    found = [metrics(run, cell) for cell in cells]
    capped = context.capped_warnings([each["capped_share"] for each in found])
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
        "estimates": [as_row(at, *pair) for at in cells for pair in found[at].items()],
        "warnings": context.warnings(run) + capped,
        "caveats": context.caveats(run) + context.table_notes(run),
    }
    data |= _answer(run)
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
    if asked := _answer(run):
        lines = [line for sentence in asked["answer"] for line in wrapped(sentence, "  ")]
        body += ["", asked["question"], *lines]
    notes = ["Brackets hold 95% intervals.", *context.caveats(run), *context.table_notes(run)]
    return "\n".join([*_heading(run), *body, "", *wrapped(" ".join(notes))])


def _heading(run: RunFolder) -> Iterator[str]:
    yield context.size(run)
    yield from (f"Line-up: {line_up}" for line_up in context.line_ups(run))
    for name, text in context.settings(run).items():
        yield from wrapped(f"{name}: {text}")
    for warning in context.warnings(run):
        yield from wrapped(f"Warning: {warning}")


def _answer(run: RunFolder) -> dict[str, Any]:
    """To the question that the run was played for. A plain run does not load any question."""
    if not context.is_for_a_question(run):
        return {}
    from reports.run_report.answers import UNANSWERED, answers_for

    for question, answer in answers_for(run):
        return {"question": question.title, "answer": list(answer.sentences)}
    return {"question": run.manifest.notes["question"], "answer": [UNANSWERED]}


def _one_cell(run: RunFolder) -> Iterator[str]:
    found = metrics(run, 0)
    if warning := context.capped_warning(found["capped_share"]):
        yield f"Warning: {warning}"
    if not run.deals(0):
        yield f"No deal is complete yet: the first takes {run.cells[0].schedule.games_in(1)} games."
    yield from _wins(run, found)
    yield ""
    yield from aligned([(name, str(found[name]), doc) for name, doc in meanings(run.facts).items()])


def _wins(run: RunFolder, found: dict[str, Estimate]) -> Iterator[str]:
    for shares in win_lists(run, found):
        yield f"\n{shares.title}" + (f" (fair is {percent(shares.fair)})" if shares.fair else "")
        rows = [(name, str(share)) for name, share in shares.each.items()]
        if (more := len(rows) - MOST_ROWS_SHOWN) > 0:
            half = MOST_ROWS_SHOWN // 2
            rows[half:-half] = [(f"... {more} more", "")]
        yield from aligned(rows)


def _sweep(run: RunFolder) -> Iterator[str]:
    cells = run.cells[:MOST_CELLS_SHOWN]
    found = with_table_wins(run, [metrics(run, number) for number in range(len(cells))])
    keys = dict.fromkeys(key for cell in run.cells for key in cell.keys)
    watched = [metric["name"] for metric in run.facts["metrics"] if metric["watched"]][:1]
    columns = {"cell": [str(number) for number in range(len(cells))]}
    columns |= {key: [shown(cell.keys.get(key, "")) for cell in cells] for key in keys}
    columns["games"] = [f"{run.stored_games(number):,}" for number in range(len(cells))]
    if TABLE_WINS in found[0]:
        columns["the table wins"] = [str(it[TABLE_WINS]) for it in found]
    else:
        columns["best seat"] = [_best(it, SEAT).removeprefix("seat ") for it in found]
        if any(len(cell.labels) > 1 for cell in run.cells):
            columns["best strategy"] = [_best(it, STRATEGY) for it in found]
        if not watched and (sides := run.declared.sides):
            watched = [f"{WIN_RATE}side.{sides.names[0]}"]
    for name in (*watched, "length.mean", "capped_share"):
        columns[name] = [str(it[name]) for it in found]
    yield ""
    yield from aligned([list(columns), *zip(*columns.values(), strict=True)])
    if len(run.cells) > MOST_CELLS_SHOWN:
        yield f"  ... and {len(run.cells) - MOST_CELLS_SHOWN:,} more cells; --json gives them all"
    if "best seat" in columns:
        yield "  The best of several is partly luck: the report shows every seat and strategy."


def _best(found: Found, prefix: str) -> str:
    shares = group(found, prefix)
    name = highest(shares)
    return "undefined" if shares[name].value is None else f"{name}: {shares[name]}"


def _comparison(compared: Comparison) -> Iterator[str]:
    yield f"\nWith {compared.title}" if compared.title else ""
    yield from wrapped(f"From first to second: {'; '.join(compared.settings) or 'nothing changed'}")
    for has_moved, heading in ((True, "Moved"), (False, "No change shown")):
        rows = [
            (it.metric, bare(it.first), bare(it.second), str(it.difference))
            for it in compared.changes
            if it.has_moved == has_moved
        ]
        if rows:
            yield ""
            yield from aligned([(heading, "first", "second", "second minus first"), *rows], "")
        elif has_moved:
            yield "\nNothing moved by more than chance."
    yield ""
    for sentence in compared.left_out:
        yield from wrapped(sentence)
    if warning := context.capped_warning(max(compared.capped, key=lambda it: it.value or 0)):
        yield f"Warning: in one variant, {warning}"
    yield from compared.pairing


def _tournament(run: RunFolder, cell: int) -> Iterator[str]:
    table, found = standings(run, cell), metrics(run, cell)
    yield f"\nWith {run.cells[cell].title}" if run.cells[cell].keys else ""
    if warning := context.capped_warning(found["capped_share"]):
        yield f"Warning: {warning}"
    fair = "win share"
    if (even := even_share(run, cell)) is not None:
        fair += f" (fair is {percent(even)})"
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
    yield from table.dominance
    yield f"Capped games: {found['capped_share']}."
