"""More of the contract: that what a game declares is what its play shows.

Like those of `conformance.py`, a check raises `BreachError`, or returns False if it does not apply.
"""

import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from sim.conformance import BreachError, Trace
from sim.declared import Assignment
from sim.declared.decoding import meanings
from sim.declared.rows import row_names
from sim.engine.offers import takings_of
from sim.engine.winning import winner_test
from sim.errors import InputError
from sim.game import FINISHED, Game, Setup, Step
from sim.runner.chunk import new_match
from sim.runner.rows import tables_of
from sim.sheets.spec import Row, Sheet
from sim.study.cell import Cell
from sim.study.prepare import prepare, setup_of
from sim.user_code import UserCode

MOST_ROWS_TRIED = 4


def actions_are_declared(trace: Trace) -> bool:
    """each legal action is exactly one of those declared (`actions`)"""
    for step in trace.sample if trace.game.actions else ():
        for action in step.legal:
            found = list(meanings(trace.game, trace.rules, action, step.view))
            where = f"In round {step.before.round}, seat {step.seat + 1} was offered {action}"
            if not found:
                raise BreachError(
                    f"{where}, which is none of the declared actions. Declare it, or mend the "
                    "`number` or the parts of the one that it should be."
                )
            if len(found) > 1:
                names = " or ".join(f'"{each.kind.name}"' for each in found)
                raise BreachError(
                    f"{where}, which could be {names}. Number them apart, or give them `phases`."
                )
    return bool(trace.game.actions)


def sides_win_together(trace: Trace) -> bool:
    """the seats of a side win or lose together (`sides`)"""
    game, rules, sides = trace.game, trace.rules, trace.game.sides
    if sides is None:
        return False
    sign = -1 if game.low_wins(rules) else 1
    has_won = sides.wins_round or (lambda *given: winner_test(game)(*given, sign))
    judge = "wins_round" if sides.each_round else "wins" if game.wins else "score"
    for step in filter(lambda step: _settles(step, sides.each_round), trace.steps):
        results: dict[tuple[int, bool], int] = {}
        for seat in range(rules.players):
            side = sides.of(step.after, rules, seat) if sides.of else 0
            results[side, bool(has_won(step.after, rules, seat))] = seat + 1
            if (side, True) in results and (side, False) in results:
                raise BreachError(
                    f"seat {results[side, True]} won and seat {results[side, False]} lost, though "
                    f'both were on the side "{sides.names[side]}". Have `{judge}` give the same '
                    "for all of a side, or mend `of` in Sides."
                )
    return True


def _settles(step: Step, each_round: bool) -> bool:
    return step.after.outcome == FINISHED or (each_round and step.after.round != step.before.round)


def components_are_on_sale(trace: Trace) -> bool:
    """only components that are for sale are offered, in listed actions (`components`)"""
    game, cell = trace.game, trace.cell
    for taking in takings_of(game):
        components = next(each for each in game.components if each.sheet == taking.sheet)
        rows, part = cell.rows(taking.sheet), taking.action.parts[taking.part].name
        for step, decoded in _offers_in(trace, taking.action):
            row = rows.get(name := decoded.words[part])
            if row is None:
                raise BreachError(
                    f'"{name}" is not a row of the sheet "{taking.sheet}". Mend its `numbering`.'
                )
            if components.group and row[components.group] in components.not_for_sale:
                raise BreachError(
                    f'"{decoded}" was offered, but {row[components.group]} is `not_for_sale`. '
                    "Take it out of that list, or do not offer it."
                )
            if not step.legal:
                raise BreachError(
                    f'"{decoded}" was allowed without being listed, so what else was on offer '
                    "cannot be counted. Offer it in `legal`, or take it out of `taken_by`."
                )
    return bool(takings_of(game))


def _offers_in(trace: Trace, kind: Any) -> Iterator[tuple[Step, Any]]:
    for step in trace.sample:
        for action in step.legal or [step.action]:
            found = meanings(trace.game, trace.rules, action, step.view)
            yield from ((step, decoded) for decoded in found if decoded.kind is kind)


def sheets_are_read_as_declared(trace: Trace) -> bool:
    """the rules number a sheet's rows, and read its columns, as declared"""
    if trace.number:  # once in a cell is enough
        return False
    game, cell = trace.game, trace.cell
    setup = setup_of(game, cell)
    parts = {
        part.of for action in game.actions for part in action.parts if isinstance(part.of, str)
    }
    named = parts | {each.sheet for each in game.assignments}
    named |= {each.sheet for each in game.components}
    for sheet in (setup.sheets[name] for name in sorted(named)):
        if not sheet.spec.numbering and _is_reordered(game, cell, setup, sheet):
            raise BreachError(
                f'`prepare` puts the rows of the sheet "{sheet.spec.name}" in an order of its own, '
                "so they would be misnamed. Give its SheetSpec a `numbering`: a function of the "
                "rules that lists the rows' names in that order."
            )
    for each in game.components:
        rows = setup.sheets[each.sheet].rows
        for column in (*each.costs, *each.better, *each.worse, *each.movable):
            if not _changes_rules(game, cell, setup, each.sheet, _moved(rows, column)):
                raise BreachError(
                    f'the column "{column}" of the sheet "{each.sheet}" is declared to matter, but '
                    "changing it changes nothing. Read it in `prepare`, or do not declare it."
                )
    return bool(named)


def _moved(rows: list[Row], column: str) -> list[Row]:
    """Up by one, or for yes and no, the other."""
    return [
        {**row, column: not row[column] if isinstance(row[column], bool) else row[column] + 1}
        for row in rows
    ]


def _is_reordered(game: Game, cell: Cell, setup: Setup, sheet: Sheet) -> bool:
    """Whether the rules take in the rows' values, but come out the same in another order."""
    name, rows = sheet.spec.name, sheet.rows
    alike = [rows[0] | {column: row[column] for column in sheet.spec.key} for row in rows]
    is_read = _changes_rules(game, cell, setup, name, alike)
    return is_read and not _changes_rules(game, cell, setup, name, rows[1:] + rows[:1])


def _changes_rules(game: Game, cell: Cell, setup: Setup, sheet: str, rows: list[Row]) -> bool:
    edited = setup.sheets | {sheet: replace(setup.sheets[sheet], rows=rows)}
    try:
        return _spelled_out(setup_of(game, cell, edited).rules) != _spelled_out(setup.rules)
    except InputError:  # to refuse the edit, it had to read it
        return True


def _spelled_out(rules: Any) -> str:
    """Unlike `==`, this tells the orders of a dict apart, and can compare arrays."""
    with np.printoptions(threshold=sys.maxsize):
        return repr([value for name, value in vars(rules).items() if name != "_row_names"])


def assignments_are_kept(trace: Trace) -> bool:
    """a game is played with what `give` gave it (`assignments`)"""
    by_label = {
        name for entry in trace.cell.strategies for name in entry.terms if entry.terms[name]
    }
    given = [each for each in trace.game.assignments if each.give and each.name not in by_label]
    for each in given if trace.number == 0 else ():
        _check_kept(trace.game, each, trace.cell, trace.code)
    return bool(given)


def _check_kept(game: Game, assignment: Assignment, cell: Cell, code: UserCode) -> None:
    name, table = assignment.name, "sides" if assignment.each_round else "seats"
    fixture, starts, is_by_seat = cell.schedule.fixtures(0, 1, 0), [], assignment.to == "seat"
    for row in _unlike_rows(assignment, cell, code):
        others = [other for other in cell.assignable[name] if other != row]
        by_seat = [row, *others, *[row] * cell.players][: cell.players if is_by_seat else 1]
        match = new_match(replace(cell, assign=cell.assign | {name: by_seat}), code)
        played = match.play(fixture, cell.seed, traced=assignment.of is None)
        if not (columns := tables_of(match, fixture, 0, played).get(table)):
            return
        numbers, names = columns[name]
        if names[numbers[0]] != row:
            raise BreachError(
                f'the {name} "{row}" was given, and `of` says "{names[numbers[0]]}". '
                "`start` must keep what `give` wrote, and deal only if it was not called."
            )
        starts += [step.before for step in match.steps[:1]]
    if len(starts) > 1 and all(start == starts[0] for start in starts):
        raise BreachError(
            f"a game begins the same whichever {name} is given, so `start` undoes `give`. "
            "`give` is called first: keep what it wrote."
        )


def _unlike_rows(assignment: Assignment, cell: Cell, code: UserCode) -> list[str]:
    """A few rows, for each of which `give` writes something else."""
    game, rules, _ = prepare(cell, code)
    found: dict[str, str] = {}
    for row, name in enumerate(row_names(rules, assignment.sheet)):
        if name and assignment.give and len(found) < MOST_ROWS_TRIED:
            assignment.give(state := game.state(), rules, 0, row)
            found.setdefault(repr(state), name)
    return list(found.values())


DECLARATION_CHECKS = (
    sheets_are_read_as_declared,
    actions_are_declared,
    components_are_on_sale,
    assignments_are_kept,
    sides_win_together,
)
