"""The names of a sheet's rows, by the numbers that a game's code knows them by."""

from typing import Any

from sim.errors import InputError, suggest


def row_names(rules: Any, sheet: str) -> list[str]:
    """Each row's name at its number. A number that stands for no row has an empty name."""
    return rules._row_names[sheet]


def find_row(rules: Any, sheet: str, name: str, what: str) -> int:
    """The number of the row with this name, in any letter case. `what` is what one is called."""
    names = row_names(rules, sheet)
    for spelling in (str, str.casefold):
        if name and spelling(name) in (spelt := list(map(spelling, names))):
            return spelt.index(spelling(name))
    raise InputError(f'unknown {what} "{name}". {suggest(name, [*filter(None, names)])}')
