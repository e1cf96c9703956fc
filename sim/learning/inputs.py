"""What the numbers in a view, and the actions, are called.

The network learns a vector for each name. Names come from fields and from the rows of sheets, never
from positions, so what was learned carries over to an edited sheet, and cards that are alike share
part of it.
"""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sim.declared.decoding import Decoded
from sim.declared.rows import row_names
from sim.engine.marks import BY_SEAT, CHOICE, SEAT, UNREAD, ByRow, Mark, RowOf
from sim.engine.records import Field, fields_of
from sim.game import MOST_PLAYERS, Game
from sim.learning.network import TOP_LEVEL
from sim.learning.vocabulary import Path, Terms, Vocabulary
from sim.sheets.spec import Sheet

KNOTS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 16, 20, 24, 28, 32, *range(40, TOP_LEVEL + 1, 8))
MOST_LABELS = 48  # an unmarked number up to this may be a card's or a square's, and no amount
TRAIT = 0.5
STEP = 0.5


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


def note_traits(vocabulary: Vocabulary, game: Game, sheets: dict[str, Sheet]) -> None:
    """Note each new row's values, so that a new card starts out like those that it resembles."""
    for name, sheet in sheets.items():
        copies = [it.copies for it in game.components if it.sheet == name]
        left_out = {*sheet.spec.key, sheet.spec.removed_by, *copies}
        traits = {
            sheet.name_of(row): tuple(
                _trait(vocabulary, sheet, column, value)
                for column, value in row.items()
                if value and column not in left_out
            )
            for row in sheet.rows
        }
        vocabulary.traits[name] = traits | vocabulary.traits.get(name, {})


def _trait(vocabulary: Vocabulary, sheet: Sheet, column: str, value: Any) -> tuple[str, float]:
    if isinstance(value, str):
        return f"{column}={value}", TRAIT
    largest = float(max(abs(row.get(column) or 0) for row in sheet.rows))
    scale = vocabulary.scales.setdefault(f"{sheet.spec.name}.{column}", largest)
    return column, 2 * TRAIT * max(min(value / scale, 2), -2)


class Namer:
    """Names things in one variant of a game."""

    def __init__(self, game: Game, rules: Any, traits: dict[str, dict[str, Terms]]) -> None:
        self.game, self.rules, self.players, self.traits = game, rules, rules.players, traits

    def rows(self, sheet: str) -> list[str]:
        return row_names(self.rules, sheet)

    def _row_terms(self, names: list[str], sheet: str, row: str) -> Terms:
        own = ((f"'{row}'", 1.0), *self.traits[sheet].get(row, ())) if row else ()
        return tuple((f"{name} {trait}", share) for name in names for trait, share in own)

    def _seat_labels(self, other: int, seat: int) -> list[str]:
        """A seat as the viewer sees it: its own is +0, and the next to play is +1."""
        distance = (other - seat) % self.players
        if distance and self.players == 2:
            return ["rival"]
        return [f"+{distance}", "rival"] if distance else ["+0"]

    def input_at(self, path: Path, seat: int) -> Input | None:
        """What a number in this seat's view means, or None if it is not to be read."""
        steps = list(_marks_along(self.game.view, path))
        marks = [mark for _, _, own in steps for mark in own]
        of_sheet = next((mark.sheet for mark in marks if isinstance(mark, RowOf)), "")
        names, pooled, counted = [""], "", None
        for step, size, own in steps:
            by_row = next((mark for mark in own if isinstance(mark, ByRow)), None)
            if UNREAD in own or not names:
                return None
            if step is None:
                continue
            if isinstance(step, str):
                labels = [f".{step}"]
            elif BY_SEAT in own:
                labels = [f"[{it}]" for it in self._seat_labels(step, seat) if step < self.players]
            elif by_row:
                row = "".join(self.rows(by_row.sheet)[step : step + 1])
                counted, labels = (names, by_row.sheet, row), [f"['{row}']"] if row else []
            elif of_sheet:
                labels = [""]
            else:
                labels, pooled = [f"[{step}]"], pooled or names[0]
                if self._may_be_by_seat(step, size):
                    labels.insert(0, f"[{self._seat_labels(step, seat)[0]}]")
            names = [name + label for name in names for label in labels]
            pooled += labels[0] if pooled and isinstance(step, str) else ""
        if not names:
            return None
        if of_sheet:
            return Input(
                meanings=tuple(self._row_terms(names, of_sheet, it) for it in self.rows(of_sheet))
            )
        if SEAT in marks or path == ("seat",):
            return Input(
                meanings=((), *(self._seat_terms(names, it, seat) for it in range(self.players))),
                first=-1,
            )
        if CHOICE in marks:
            return Input(label_names=tuple(names))
        if counted:
            lists, sheet, row = counted
            after = names[0].rpartition("']")[2]
            return Input(
                tuple(names), traits=self._row_terms([it + after for it in lists], sheet, row)[1:]
            )
        labels = [] if marks else [names[0], *([f"{pooled} has"] if pooled else [])]
        return Input(tuple(names), tuple(labels))

    def _may_be_by_seat(self, index: int, size: int) -> bool:
        """An unmarked list with room for the table is read both by position and by seat."""
        is_that_long = size in (self.players, max(self.game.players), MOST_PLAYERS)
        return is_that_long and index < self.players and "seat" in fields_of(self.game.view)

    def _seat_terms(self, names: list[str], other: int, seat: int) -> Terms:
        labels = [*self._seat_labels(other, seat), f"seat {other + 1}"]
        return tuple((f"{name} is {label}", STEP) for name in names for label in labels)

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


def _marks_along(view: type, path: Path) -> Iterator[tuple[Any, int, tuple[Mark, ...]]]:
    """Each step, the size of the list that it indexes, and the marks on what it steps into."""
    field, depth = Field(view, (), None), 0
    for step in path:
        if isinstance(step, str):
            yield None, 0, field.marks[-1]
            known = fields_of(field.element) if field.holds_records else {}
            field, depth = known.get(step, Field(object, (), None)), 0
            yield step, 0, ()
        else:
            size = field.shape[depth] if depth < len(field.shape) else 0
            yield step, size, field.marks[depth] if depth < len(field.marks) - 1 else ()
            depth += 1
    yield None, 0, field.marks[-1]
