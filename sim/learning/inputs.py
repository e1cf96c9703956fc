"""What the numbers in a view, and the actions, are called.

The network learns a vector for each name. Names come from fields and from the rows of sheets, never
from positions, so what was learned carries over to an edited sheet, and cards that are alike share
part of it.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sim.declared.decoding import Decoded
from sim.declared.rows import row_names
from sim.engine.marks import BY_SEAT, CHOICE, SEAT, UNREAD, ByRow, Mark, Plain, RowOf
from sim.engine.records import Field, fields_of
from sim.game import MOST_PLAYERS, Game
from sim.learning.network import TOP_LEVEL
from sim.learning.vocabulary import Path, Terms

KNOTS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 20, 24, 28, 32, *range(40, TOP_LEVEL + 1, 8))
MOST_LABELS = 48  # an unmarked number up to this may be a card's or a square's, and no amount
STEP = 0.5  # the share of its vector that each step of an amount takes
OFFER = 0.5
NOBODY = NO_INDEX = -1


@dataclass(frozen=True)
class Input:
    """What one number in the view means."""

    names: tuple[str, ...] = ()  # as an amount: its own name, then those that it shares
    label_names: tuple[str, ...] = ()  # as a label, of which 3 is no nearer to 4 than to 9
    traits: Terms = ()  # what each unit of it adds besides, if it counts copies of a row
    meanings: tuple[Terms, ...] = ()  # or else what it means at each level, from `first` up
    first: int = 0

    @property
    def key(self) -> str:
        return (*self.names, *self.label_names, "")[0]

    def terms(self, level: int) -> Terms:
        if self.meanings:
            return self.meanings[level - self.first]
        labels = self.label_names if 0 < abs(level) <= MOST_LABELS else ()
        return (
            *((name + step, share) for name in self.names for step, share in _steps_to(level)),
            *((f"{name} is {level}", STEP) for name in labels),
            *((name, share * level) for name, share in self.traits if level),
        )


def _steps_to(level: int) -> Iterator[tuple[str, float]]:
    """An amount climbs a stair of vectors, so that amounts which are near mean much the same."""
    sign = " over " if level > 0 else " under -"
    for low, high in itertools.pairwise(KNOTS):
        if abs(level) > low:
            yield f"{sign}{low}", STEP * min((abs(level) - low) / (high - low), 1)


class Namer:
    """Names things in one variant of a game."""

    def __init__(self, game: Game, rules: Any, traits: dict[str, dict[str, Terms]]) -> None:
        self.game, self.rules, self.players, self.traits = game, rules, rules.players, traits

    def rows(self, sheet: str) -> list[str]:
        return row_names(self.rules, sheet)

    def _row_terms(self, names: Sequence[str], sheet: str, row: str) -> Terms:
        own = ((f"'{row}'", 1.0), *self.traits[sheet].get(row, ())) if row else ()
        return _under_each(names, own)

    def _seat_labels(self, other: int, seat: int) -> list[str]:
        """A seat as the viewer sees it: its own is +0, and the next to play is +1."""
        distance = (other - seat) % self.players
        if distance and self.players == 2:
            return ["rival"]
        return [f"+{distance}", "rival"] if distance else ["+0"]

    def input_at(self, path: Path, seat: int) -> Input | None:
        """What a number in this seat's view means, or None if it is not to be read."""
        steps = list(_steps_along(self.game.view, path))
        marks = [mark for step in steps for mark in step.marks]
        if UNREAD in marks:
            return None
        of_sheet = next((mark.sheet for mark in marks if isinstance(mark, RowOf)), "")
        spellings = [self._spellings(step, seat, bool(of_sheet)) for step in steps]
        if not (names := _joined(spellings)):
            return None
        if of_sheet:
            rows = self.rows(of_sheet)
            return Input(meanings=tuple(self._row_terms(names, of_sheet, row) for row in rows))
        if SEAT in marks or path == ("seat",):
            seats = (self._seat_terms(names, other, seat) for other in range(self.players))
            return Input(meanings=((), *seats), first=NOBODY)
        if CHOICE in marks:
            return Input(label_names=names)
        for at, step in enumerate(steps):
            if step.sheet:
                whole_list = _joined(spellings[:at] + spellings[at + 1 :])
                traits = self.traits[step.sheet].get(self._row_at(step), ())
                return Input(names, traits=_under_each(whole_list, traits))
        return Input(names, () if marks else _label_names(steps, spellings))

    def _row_at(self, step: "_Step") -> str:
        rows = self.rows(step.sheet)
        return rows[step.index] if step.index < len(rows) else ""

    def _spellings(self, step: "_Step", seat: int, holds_rows: bool) -> list[str]:
        """The ways to write one step of a name: none, if nothing there is in use."""
        if step.index == NO_INDEX:
            return [step.name]
        by_seat = [f"[{label}]" for label in self._seat_labels(step.index, seat)]
        if BY_SEAT in step.marks:
            return by_seat if step.index < self.players else []
        if step.sheet:
            return [f"['{row}']"] if (row := self._row_at(step)) else []
        if holds_rows:  # which cards a pile holds matters far more than where
            return [""]
        return [*by_seat[: self._may_be_by_seat(step.index, step.size)], f"[{step.index}]"]

    def _may_be_by_seat(self, index: int, size: int) -> bool:
        """An unmarked list with room for the table is read both by position and by seat."""
        is_that_long = size in (self.players, max(self.game.players), MOST_PLAYERS)
        return is_that_long and index < self.players and "seat" in fields_of(self.game.view)

    def _seat_terms(self, names: Sequence[str], other: int, seat: int) -> Terms:
        labels = [*self._seat_labels(other, seat), f"seat {other + 1}"]
        return tuple((f"{name} is {label}", STEP) for name in names for label in labels)

    def offer_terms(self, action: int, meanings: list[Decoded]) -> Terms:
        """What it means that an action is on offer, whichever seat or number it names."""
        terms: list[tuple[str, float]] = [] if meanings else [(f"may {action}", STEP)]
        for meaning in meanings:
            name = f"may {meaning.kind.name}"
            terms.append((name, OFFER))
            for part in meaning.kind.parts:
                if isinstance(part.of, str):
                    own = self._row_terms([name], part.of, meaning.words[part.name])
                    terms += [(name, share * OFFER) for name, share in own]
        return tuple(terms)

    def action_terms(self, action: int, meanings: list[Decoded], seat: int) -> Terms:
        terms: list[tuple[str, float]] = [] if meanings else [(f"action {action}", 1.0)]
        for meaning in meanings:
            kind = f"action {meaning.kind.name}"
            terms.append((kind, 1.0))
            for part in meaning.kind.parts:
                name, word = f"{kind} {part.name}", meaning.words[part.name]
                if isinstance(part.of, str):
                    terms += self._row_terms([name], part.of, word)
                elif isinstance(part.of, range | tuple):
                    terms.append((f"{name} {word}", 1.0))
                else:
                    labels = self._seat_labels(meaning.values[part.name], seat)
                    terms.append((f"{name} {labels[0]}", 1.0))
        return tuple(terms)


@dataclass(frozen=True)
class _Step:
    """One step of a path: into a field, or into a list."""

    marks: tuple[Mark, ...]
    name: str = ""
    index: int = NO_INDEX
    size: int = 0

    @property
    def sheet(self) -> str:
        """That has a row for each of the list's items, if any does."""
        return next((mark.sheet for mark in self.marks if isinstance(mark, ByRow)), "")


def _steps_along(view: type, path: Path) -> Iterator[_Step]:
    """A plain view's path may lead through what no annotation describes."""
    field, depth = Field(view, (), None), 0
    for step in path:
        if isinstance(step, str):
            known = fields_of(field.element) if field.holds_records else {}
            field, depth = known.get(step, Field(object, (), None)), 0
            yield _Step(_ours(field.marks[-1]), name=f".{step}")
        else:
            size = field.shape[depth] if depth < len(field.shape) else 0
            marks = field.marks[depth] if depth < len(field.marks) - 1 else ()
            yield _Step(_ours(marks), index=step, size=size)
            depth += 1


def _ours(marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    return tuple(mark for mark in marks if isinstance(mark, Plain | RowOf | ByRow))


def _joined(spellings: list[list[str]]) -> tuple[str, ...]:
    return tuple(map("".join, itertools.product(*spellings)))


def _under_each(names: Sequence[str], terms: Terms) -> Terms:
    return tuple((f"{name} {term}", share) for name in names for term, share in terms)


def _label_names(steps: list[_Step], spellings: list[list[str]]) -> tuple[str, ...]:
    """An unmarked number may be a label, and an unmarked list a pile of them in any order."""
    own = [spelling[0] for spelling in spellings]
    lists = [at for at, step in enumerate(steps) if step.index != NO_INDEX]
    piles = ["".join([*own[:at], "[any]", *own[at + 1 :]]) for at in lists[-1:]]
    return "".join(own), *piles
