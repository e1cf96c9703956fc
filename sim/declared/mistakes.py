"""The mistakes in a game's declarations that show without playing it, each with its mend."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from sim.declared.action_mistakes import action_mistakes
from sim.declared.actions import Action
from sim.declared.assignments import MOST_ASSIGNMENTS, Assignment
from sim.declared.components import Components, Lever
from sim.declared.sides import MOST_SIDES, Sides
from sim.engine.offers import MOST_TAKINGS
from sim.engine.options import options_of
from sim.engine.records import fields_of
from sim.errors import suggest
from sim.game import Game

_LISTS = {"assignments": Assignment, "actions": Action, "components": Components, "levers": Lever}
_COLUMN_LISTS = ("costs", "better", "worse", "movable", "aside")
# An assignment's name heads a column beside these, or is a key of a strategy beside them.
_TAKEN_NAMES = {
    *("cell", "game", "deal", "round", "rounds", "outcome", "winners", "moves", "lead_changes"),
    *("seat", "seats", "strategy", "score", "win", "halfway", "side", "side_win", "winning_sides"),
    *("name", "label", "ban"),
}


def mistakes_in(game: Game) -> Iterator[str]:
    if misshapen := list(_misshapen(game)):
        yield from misshapen
        return
    if game.sides is not None:
        yield from (f"`sides`: {mistake}" for mistake in _side_mistakes(game, game.sides))
    for field, find in (
        ("assignments", _assignment_mistakes),
        ("actions", action_mistakes),
        ("components", _component_mistakes),
        ("levers", _lever_mistakes),
    ):
        names = [each.rule if field == "levers" else each.name for each in getattr(game, field)]
        for name, each in zip(names, getattr(game, field), strict=True):
            found = ["it is declared twice."] if names.count(name) > 1 else find(game, each)
            yield from (f'the {type(each).__name__} "{name}": {mistake}' for mistake in found)
    if len(game.assignments) > MOST_ASSIGNMENTS:
        yield f"a game may have at most {MOST_ASSIGNMENTS} assignments."
    takings = sum(len(each.taken_by) for each in game.components)
    if takings > MOST_TAKINGS:
        yield f"at most {MOST_TAKINGS} actions may take components. Make one action of several."
    for table in game.tables:
        if (table.name == "sides" and game.sides) or (
            table.name in ("offers", "tosses") and takings
        ):
            yield f'evenhand writes the table "{table.name}" for this game. Rename yours.'


def _is_list_of(value: Any, kind: type) -> bool:
    is_list = isinstance(value, Sequence) and not isinstance(value, str)
    return is_list and all(isinstance(item, kind) for item in value)


def _misshapen(game: Game) -> Iterator[str]:
    if not isinstance(game.sides, Sides | None):
        yield '`sides` must be an evenhand.Sides, such as Sides(["red", "blue"], of=side_of).'
    for field, kind in _LISTS.items():
        if not _is_list_of(getattr(game, field), kind):
            yield f"`{field}` must be a list, such as [evenhand.{kind.__name__}(...)]."


def takes_arguments(function: Callable[..., object], count: int) -> bool:
    try:
        inspect.signature(function, follow_wrapped=False).bind(*range(count))
    except TypeError:
        return False
    return True


def _hook_mistakes(owner: Any, name: str, *arguments: str) -> Iterator[str]:
    if (hook := getattr(owner, name)) is not None and not takes_arguments(hook, len(arguments)):
        yield f"`{name}` must be a function of ({', '.join(arguments)})."


def _side_mistakes(game: Game, sides: Sides) -> Iterator[str]:
    names = sides.names
    if not _is_list_of(names, str) or not all(names) or not 1 <= len({*names}) == len(names):
        yield 'its names must be a list of different words, such as ["red", "blue"].'
        return
    if len(names) > MOST_SIDES:
        yield f"there may be at most {MOST_SIDES}."
    if len(names) > 1 and sides.of is None:
        yield "add `of`, a function of (state, rules, seat) for the index of the seat's side."
    if len(names) == 1 and game.wins is None and not sides.each_round:
        yield "a co-operative table would always win. Give the game `wins(state, rules, seat)`."
    if sides.target is not None and len(names) > 1:
        yield "only a co-operative game, which has one side, has a `target`. Remove it."
    elif sides.target is not None and not (type(sides.target) is float and 0 < sides.target < 1):
        yield "`target` is a share of games, between 0 and 1. For 40%, write 0.4."
    for hook in ("of", "wins_round"):
        yield from _hook_mistakes(sides, hook, "state", "rules", "seat")


def _assignment_mistakes(game: Game, assignment: Assignment) -> Iterator[str]:
    sheets = [spec.name for spec in game.sheets]
    if not str(assignment.name).isidentifier() or assignment.name in _TAKEN_NAMES:
        yield 'it cannot be called that. Give it another name in one word, such as "faction".'
    if assignment.sheet not in sheets:
        yield f'unknown sheet "{assignment.sheet}". {suggest(assignment.sheet, sheets)}'
    if assignment.give is None and assignment.of is None:
        yield "add `give`, for evenhand to deal it, or `of`, if the game deals it itself."
    if assignment.to not in ("seat", "table"):
        yield '`to` must be "seat" or "table".'
    has_round_sides = game.sides is not None and game.sides.each_round
    if assignment.each_round and not (
        has_round_sides and assignment.to == "table" and assignment.of
    ):
        yield '`each_round` needs to="table", `of`, and Sides with `wins_round`.'
    yield from _hook_mistakes(assignment, "give", "state", "rules", "seat", "row")
    yield from _hook_mistakes(assignment, "of", "state", "rules", "seat")


def _component_mistakes(game: Game, components: Components) -> Iterator[str]:
    sheets = {spec.name: spec for spec in game.sheets}
    if components.sheet not in sheets:
        yield f'unknown sheet "{components.sheet}". {suggest(components.sheet, sheets)}'
        return
    if sum(each.sheet == components.sheet for each in game.components) > 1:
        yield f'the sheet "{components.sheet}" is declared twice. Keep one, and give it a `group`.'
    for field in ("taken_by", "not_for_sale", *_COLUMN_LISTS):
        if not _is_list_of(getattr(components, field), str):
            yield f'`{field}` must be a list of names, even of one: ["name"].'
            return
    actions = {action.name: action for action in game.actions}
    for name in components.taken_by:
        if name not in actions:
            mend = suggest(name, actions) if actions else "Declare it in the game's `actions`."
            yield f'`taken_by` names the unknown action "{name}". {mend}'
        elif all(getattr(part, "of", None) != components.sheet for part in actions[name].parts):
            part = f'Part("{components.name}", "{components.sheet}")'
            yield f'the action "{name}" does not say which one it takes. Add {part} to its parts.'
    yield from _column_mistakes(
        components, {it.name: it for it in sheets[components.sheet].columns}
    )


def _column_mistakes(components: Components, columns: dict[str, Any]) -> Iterator[str]:
    named = [(field, name) for field in _COLUMN_LISTS for name in getattr(components, field)]
    named += [(field, getattr(components, field)) for field in ("copies", "group")]
    for field, name in named:
        if name != "" and name not in list(columns):
            yield f'`{field}` names the unknown column "{name}". {suggest(name, columns)}'
        elif name and field not in ("group", "aside") and columns[name].kind == "text":
            yield f'`{field}` needs numbers, and the column "{name}" holds text. Leave it out.'
    ordered = [*components.costs, *components.better, *components.worse]
    for name in sorted({name for name in ordered if ordered.count(name) > 1}):
        yield f'the column "{name}" is named twice in `costs`, `better` and `worse`. Keep one.'
    if components.not_for_sale and not components.group:
        yield "`not_for_sale` lists values of the column `group`. Name that column."


def _lever_mistakes(game: Game, lever: Lever) -> Iterator[str]:
    options = options_of(game.rules)
    if lever.rule not in options:
        yield f"it is not a rule option. {suggest(lever.rule, options)}"
        return
    option, given = options[lever.rule], [it for it in (lever.low, lever.high) if it is not None]
    if given and (option.choices or fields_of(game.rules)[lever.rule].element not in (int, float)):
        yield "only a number has a `low` and a `high`. Remove them."
    elif (limits := [it for it in (option.low, *given, option.high) if it is not None]) != sorted(
        limits
    ):
        yield "`low` and `high` must be in order, and within the option's own limits."
