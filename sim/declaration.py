"""Checks on what a game declares, so that a mistake in it gets a sentence and not a crash."""

import functools
from collections.abc import Iterator

from sim.declared.mistakes import mistakes_in, takes_arguments
from sim.declared.questions import question_mistakes
from sim.engine.loop import MOST_TABLES
from sim.engine.options import options_of
from sim.engine.records import Record, fields_of
from sim.errors import InputError
from sim.game import MOST_PLAYERS, BaseRules, BaseState, Game
from sim.store.facts import tables_of

CORE_TABLES = ("cells", "games", "seats")
CORE_COLUMNS = {"cell", "game", "deal"}
RULE_FUNCTIONS = {
    "start": ("state", "rules", "deal"),
    "legal": ("state", "rules", "legal"),
    "apply": ("state", "rules", "action"),
    "observe": ("state", "rules", "seat", "view"),
    "score": ("state", "rules", "seat"),
}


@functools.cache
def check_declaration(game: Game, where: str) -> None:
    try:
        problems = [f"{where}: {problem}" for problem in _problems(game)]
    except NameError as error:
        problems = [f"{where}: in a field's annotation, {error}. Define or import it."]
    if problems:
        raise InputError(*problems)


def _problems(game: Game) -> Iterator[str]:
    if not game.name.isidentifier():
        yield f'the name "{game.name}" must be one word of letters, digits and underscores.'
    seats = game.players
    if not isinstance(seats, range) or not seats or min(seats) < 1 or max(seats) > MOST_PLAYERS:
        yield f"`players` must be a range within 1 to {MOST_PLAYERS}, such as range(2, 5)."
    for name, arguments in RULE_FUNCTIONS.items():
        if not takes_arguments(getattr(game, name), len(arguments)):
            yield f"`{name}` must be a function of ({', '.join(arguments)})."
    are_records = True
    for part, base in (("rules", BaseRules), ("state", BaseState), ("view", Record)):
        kind = getattr(game, part)
        if not (isinstance(kind, type) and issubclass(kind, base)):
            are_records = False
            yield f"`{part}` must be a subclass of evenhand.{base.__name__}."
        elif fields_of(kind) and part != "rules":
            yield from _record_problems(kind, game.is_compiled)
    for name, option in options_of(game.rules).items() if isinstance(game.rules, type) else ():
        if option.tuned:
            yield f'the rule "{name}" is `tuned`, but no player chooses a rule. Mark it `assumed`.'
    if game.strong_play not in ("learned", "adapted"):
        yield '`strong_play` must be "learned" or "adapted".'
    if len(game.tables) > MOST_TABLES:
        yield f"a game may have at most {MOST_TABLES} tables of its own."
    for table in game.tables:
        if table.name in CORE_TABLES or not table.name.isidentifier():
            yield f'a table cannot be called "{table.name}". Give it another name, in one word.'
        for column in CORE_COLUMNS & fields_of(table.row).keys():
            yield f'table "{table.name}" gets the column "{column}" from evenhand. Remove yours.'
    if are_records and (mistakes := list(mistakes_in(game))):
        yield from mistakes
        return  # what follows draws on the declarations
    for question in game.questions:
        types = {
            name: {column: about["type"] for column, about in table["columns"].items()}
            for name, table in tables_of(game).items()
        }
        yield from (f'question "{question.key}": {it}' for it in question_mistakes(question, types))
    whole = {table.name: fields_of(table.row) for table in game.tables if not table.detail}
    for metric in game.metrics:
        if metric.table not in CORE_TABLES and metric.column not in whole.get(metric.table, ()):
            yield f'metric "{metric.name}" must name a column of a whole table, not a detail one.'


def _record_problems(kind: type, is_compiled: bool) -> Iterator[str]:
    for name in options_of(kind):
        yield f"{kind.__name__}.{name} has a default, but every field starts at zero. Remove it."
    for name, field in fields_of(kind).items():
        if is_compiled and field.dtype is None:
            yield (
                f"{kind.__name__}.{name} cannot be compiled. Make it an int, a float, a bool, "
                "a Record, or a list of a fixed size such as Annotated[list[int], 4]."
            )
