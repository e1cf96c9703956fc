"""A study's bans, and how it fixes or balances assignments."""

from collections.abc import Mapping
from typing import Any

from sim.declared import Assignment
from sim.declared.rows import find_row, row_names
from sim.engine.conditions import ANY_ROW, Conditions
from sim.engine.dealer import MOST_ROWS
from sim.engine.offers import MOST_COMPONENTS, component_list, takeable
from sim.engine.options import options_of
from sim.errors import InputError, suggest
from sim.game import Game, Setup
from sim.study.cell import Cell, Entry
from sim.study.keys import shown

ASSIGN, BAN = "assign", "ban"
DEALT, BALANCED, ANY = "dealt", "balanced", "any"


def loop_terms(game: Game) -> list[str]:
    """The terms of a label that the loop enforces. A term of the game's own keeps its name."""
    names = [each.name for each in game.assignments if each.to == "seat"]
    names += [BAN] if takeable(game) else []
    return [name for name in names if name not in options_of(game.terms)]


def own_terms(game: Game, terms: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a label's terms that the game itself enforces."""
    return {name: value for name, value in terms.items() if name not in loop_terms(game)}


def checked_assign(game: Game, name: str, value: Any) -> Any:
    """One key of a study's [assign], as a name or a list of names."""
    names = [each.name for each in game.assignments]
    if name not in names:
        mend = suggest(name, names) if names else "This game declares none."
        raise InputError(f'unknown assignment "{name}". {mend}')
    return checked_names(value)


def checked_names(value: Any) -> str | list[str]:
    items = value if isinstance(value, list | tuple) else [value]
    if any(isinstance(item, bool) or not isinstance(item, str | int) for item in items):
        raise InputError(f"{shown(value)} is not a name. Give a name in quotes, or a list of them.")
    return list(map(str, items)) if items is value else str(value)


def assignable(game: Game, rules: Any) -> dict[str, list[str]]:
    """The names that each assignment can take."""
    return {each.name: [*filter(None, row_names(rules, each.sheet))] for each in game.assignments}


def conditions_of(game: Game, cell: Cell, setup: Setup) -> dict[str, Conditions]:
    """By label."""
    if not game.assignments and not game.components:
        return dict.fromkeys(cell.labels, Conditions())
    _check_sizes(game, cell, setup)
    balanced = [name for name, setting in cell.assign.items() if setting == BALANCED]
    tosses = [cell.tosses.get(name, 0) for _, name in component_list(game, setup.rules)]
    return {
        label: Conditions(
            _banned(game, setup.rules, entry),
            {
                each.name: rows
                for each in game.assignments
                if (rows := _fixed(game, each, cell, setup.rules, entry))
            },
            balanced,
            cell.schedule.cycle_deals,
            tosses,
        )
        for label, entry in cell.entries.items()
    }


def _check_sizes(game: Game, cell: Cell, setup: Setup) -> None:
    if (count := len(component_list(game, setup.rules))) > MOST_COMPONENTS:
        raise InputError(f"{count:,} components are too many. Use at most {MOST_COMPONENTS:,}.")
    for each in game.assignments:
        names, place = row_names(setup.rules, each.sheet), setup.sheets[each.sheet].place()
        if len(names) > MOST_ROWS:
            raise InputError(f"{place}: it has too many rows. Use at most {MOST_ROWS:,}.")
        setting, count = cell.assign.get(each.name), sum(map(bool, names))
        is_ours_to_deal = each.of is None or setting or _is_set_by_label(game, each, cell)
        is_all_named = setting not in (None, BALANCED) and ANY not in _by_seat(each, cell)
        if is_ours_to_deal and not is_all_named and count < (needed := _seats(each, cell)):
            raise InputError(
                f"{place}: each game needs {needed} different rows, as each {each.to}'s "
                f"{each.name}, and there are {count}. Add rows, or fix each in [{ASSIGN}]."
            )


def _is_set_by_label(game: Game, assignment: Assignment, cell: Cell) -> bool:
    is_set = any(entry.terms.get(assignment.name) for entry in cell.strategies)
    return is_set and assignment.name in loop_terms(game)


def _seats(assignment: Assignment, cell: Cell) -> int:
    return cell.players if assignment.to == "seat" else 1


def _by_seat(assignment: Assignment, cell: Cell) -> list[str]:
    setting, seats = cell.assign[assignment.name], _seats(assignment, cell)
    if isinstance(setting, str):
        return [setting] * seats
    if len(setting) > seats:
        room = f"there are {seats} seats" if assignment.to == "seat" else "the table has one"
        raise InputError(f"{ASSIGN}.{assignment.name} has {len(setting)} names, and {room}.")
    return setting + [ANY] * (seats - len(setting))


def _fixed(game: Game, assignment: Assignment, cell: Cell, rules: Any, entry: Entry) -> list[int]:
    """The label's row in each seat; none if the study fixes nothing for it."""
    name = assignment.name
    setting, own = cell.assign.get(name), entry.terms.get(name)
    if setting and own:
        raise InputError(
            f'{ASSIGN}.{name} is set, and so is the {name} of the strategy "{entry.label}". '
            "Keep one of the two."
        )
    if not setting and not (own and name in loop_terms(game)):
        return []
    where = f"{ASSIGN}.{name}" if setting else f'strategy "{entry.label}": {name}'
    if assignment.give is None:
        raise InputError(f"{where}: the game deals it itself. Add `give` to its Assignment.")
    if setting == BALANCED:
        return []
    if isinstance(own, list):
        raise InputError(f"{where}: give one name, and not a list.")
    names = _by_seat(assignment, cell) if setting else [str(own)] * cell.players
    try:
        return [
            ANY_ROW if row == ANY else find_row(rules, assignment.sheet, row, name) for row in names
        ]
    except InputError as error:
        other = f' Or write "{BALANCED}".' if isinstance(setting, str) else ""
        raise InputError(f"{where}: {error}{other}") from None


def _banned(game: Game, rules: Any, entry: Entry) -> dict[str, list[int]]:
    given = entry.terms.get(BAN, []) if BAN in loop_terms(game) else []
    banned: dict[str, list[int]] = {}
    for name in [given] if isinstance(given, str) else given:
        components = component_list(game, rules)
        found = [pair for pair in components if pair[1] == name] or [
            pair for pair in components if pair[1].casefold() == name.casefold()
        ]
        if not name or not found:
            what = " or ".join(each.name for each in takeable(game))
            mend = suggest(name, [known for _, known in components if known])
            raise InputError(f'strategy "{entry.label}": {BAN}: unknown {what} "{name}". {mend}')
        for sheet, known in found:
            banned.setdefault(sheet, []).append(row_names(rules, sheet).index(known))
    return banned
