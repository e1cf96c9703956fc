"""The mistakes in the declaration of one action."""

import string
from collections.abc import Iterator, Sequence

from sim.declared.actions import Action, Part
from sim.engine.actions import KINDS, MOST_PARTS, PART_VALUES
from sim.engine.marks import SEAT
from sim.engine.records import fields_of
from sim.errors import suggest
from sim.game import Game


def action_mistakes(game: Game, action: Action) -> Iterator[str]:
    parts = action.parts
    is_well_formed = isinstance(parts, Sequence) and all(isinstance(it, Part) for it in parts)
    if not (is_well_formed and isinstance(action.number, int) and isinstance(action.says, str)):
        yield 'write it as in Action("buy", BUY, "buys {card}", [Part("card", "cards")]).'
        return
    names = [part.name for part in parts]
    if len(parts) > MOST_PARTS or len({*names}) < len(names):
        yield f"it may have at most {MOST_PARTS} parts, each with a name of its own."
        return
    for part in parts:
        yield from (f'its part "{part.name}" {mistake}' for mistake in _part_mistakes(game, part))
    stepped = [part.step is not None for part in parts]
    if any(stepped) and not all(stepped):
        yield "give a `step` to every part, or to none if `action_of` builds it."
    elif parts and not any(stepped) and not 0 <= action.number < KINDS:
        yield f"`action_of` takes a number from 0 to {KINDS - 1}. Change it, or give each `step`."
    elif len({*action.steps}) < len(parts) or (len(parts) > 1 and min(action.steps) < 0):
        yield "its parts' steps must differ, and be above 0."
    if not isinstance(action.phases, Sequence):
        yield f"`phases` must be a list, even of one: [{action.phases}]."
    elif action.phases and "phase" not in fields_of(game.view):
        yield "it has `phases`, so the view needs a field `phase`. Set one in `observe`."
    yield from _wording_mistakes(action.says, names)


def _part_mistakes(game: Game, part: Part) -> Iterator[str]:
    sheets = [spec.name for spec in game.sheets]
    if isinstance(part.of, str):
        if part.of not in sheets:
            mend = (
                "For a seat, write evenhand.SEAT."
                if part.of == "seat"
                else suggest(part.of, sheets)
            )
            yield f'is of the unknown sheet "{part.of}". {mend}'
    elif isinstance(part.of, range):
        if not part.of or part.of.step != 1 or part.of.start < 0:
            yield "needs a range that rises by ones from 0 or more, such as range(1, 7)."
        elif part.step is None and part.of.stop > PART_VALUES:
            yield f"is too large for `action_of`, which takes up to {PART_VALUES - 1:,}."
    elif part.of is not SEAT and not (isinstance(part.of, tuple | list) and part.of):
        yield "must be of a sheet's name, evenhand.SEAT, a range, or a list of words."
    if part.step is not None and (not isinstance(part.step, int) or part.step == 0):
        yield "needs a `step` that is a whole number, and not 0."


def _wording_mistakes(says: str, names: list[str]) -> Iterator[str]:
    try:
        pieces = [piece for piece in string.Formatter().parse(says) if piece[1] is not None]
    except ValueError:
        yield f'"{says}" has a brace without its pair. Write a part as {{name}}.'
        return
    for _, name, form, _ in pieces:
        if name not in names or form:
            mend = suggest(name, names) if names and not form else "Write a part's bare name."
            yield f'"{says}" refers to {{{name}{form and ":"}{form}}}, which is not a part. {mend}'
