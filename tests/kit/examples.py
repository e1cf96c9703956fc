"""The kit's examples, loaded as any user's game is."""

import functools

from evenhand._commands.new import EXAMPLES
from sim.catalog import find_game, find_strategy
from sim.sheets import bundled_sheets
from tests.tables import match_of


@functools.cache
def example(name):
    return find_game(str(EXAMPLES / name / "game.py"))


def example_match(name, *seats, plain=False, **rules):
    game = example(name)
    functions = [find_strategy(game, seat).function for seat in seats]
    return match_of(game, functions, sheets=bundled_sheets(game.sheets), plain=plain, **rules)
