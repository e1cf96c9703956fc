"""Laying a network out for one variant of a game: which rows it has, and what each is made of."""

import functools
from typing import Annotated, Any, NamedTuple

import numpy as np

from sim.declared.decoding import meanings
from sim.engine.records import Float32, Record, dtype_of
from sim.game import Game, Setup
from sim.learning import WIDTH
from sim.learning import network as net
from sim.learning.action_names import number_of, taken_by
from sim.learning.inputs import STEP, Input, Namer
from sim.learning.lanes import aligned
from sim.learning.network import Unsigned
from sim.learning.reader import Reader
from sim.learning.traits import note_prices, note_traits, rises_in
from sim.learning.vocabulary import ActionName, Terms, Vocabulary
from sim.sheets.spec import Sheet

SHARE_BITS = 12  # a row takes its vectors in 4,096ths
VECTOR_BITS = net.ONE_BITS  # and a stored vector is in the table's own units
RISE = 1.5  # the share of its price row that an action gains for each unit of a rise
UNITS = [f"unit {number}" for number in range(WIDTH)]  # of the first layer

Row = tuple[np.ndarray, np.ndarray]  # the numbers of its vectors, and their shares


class Term(Record):
    """A row has so much of the vector with this number in `names`."""

    row: Unsigned
    vector: Annotated[int, "u4"]
    share: Float32


class _Action(NamedTuple):
    number: int  # in this variant
    by_seat: list[Terms]
    offer: Terms
    price_row: int


class Layout:
    """A network, and the `terms` that make its rows, in the rows' order."""

    def __init__(self, game: Game, setup: Setup, vocabulary: Vocabulary, names: list[str]) -> None:
        self.game, self.rules, self.vocabulary = game, setup.rules, vocabulary
        note_traits(vocabulary, game, setup.sheets)
        note_prices(vocabulary, game, setup.sheets)
        self.namer = Namer(game, setup.rules, vocabulary.traits)
        self.names = {name: index for index, name in enumerate(names)}
        self.memory = aligned((1,), dtype_of(net.Network))
        self.network = self.memory[0]
        self.network["players"] = setup.players
        self.reader = Reader(self.namer, vocabulary.paths, self.network)
        self._row_of = functools.cache(self._numbered)
        self._rows_of = functools.cache(self._rows_of_input)
        self._known_action = functools.cache(self._meaning_of)
        self.lay_out()

    def lay_out(self) -> None:
        """Give a row to all that the vocabulary now holds. `names` gains those that are new."""
        if len(self.reader.paths) < len(self.vocabulary.paths):
            self.reader = Reader(self.namer, self.vocabulary.paths, self.network)
            self._rows_of.cache_clear()
        rows = [self._row_of(()), self._row_of((("value", 1.0),))]
        rows += [self._row_of(((name, 1.0),)) for name in UNITS]
        self._lay_out_prices(rows)
        self._lay_out_actions(rows)
        self._lay_out_inputs(rows)
        sizes = [len(vectors) for vectors, _ in rows]
        self.row_count, self.terms = len(rows), np.zeros(sum(sizes), dtype_of(Term))
        self.terms["row"] = np.repeat(np.arange(len(rows)), sizes)
        self.terms["vector"], self.terms["share"] = map(np.concatenate, zip(*rows, strict=True))
        self.terms["share"][self.terms["row"] >= self.first_input_row] *= net.HIDDEN_ONE / net.ONE
        self.network["rows"][: len(rows)] = 0

    def fill(self, vectors: np.ndarray) -> None:
        """Work the table out from whole-number vectors. Those of later names count as zeros."""
        known = np.zeros((len(self.names), WIDTH), np.int64)
        known[: len(vectors)] = vectors
        shares = np.rint(self.terms["share"] * (1 << SHARE_BITS)).astype(np.int64)
        rows, firsts = np.unique(self.terms["row"], return_index=True)
        sums = np.add.reduceat(known[self.terms["vector"]] * shares[:, None], firsts)
        shift = SHARE_BITS + VECTOR_BITS - net.ONE_BITS
        self.network["rows"][rows] = (sums + (1 << shift - 1)) >> shift

    def rises(self, sheets: dict[str, Sheet]) -> dict[int, int]:
        """For a thought: by price row, how these sheets' prices differ from those that it knows."""
        return {
            self._price_rows[component]: round(rise * RISE * (1 << net.RISE_BITS))
            for component, rise in rises_in(self.vocabulary, self.game, sheets).items()
        }

    def span_of(self, meaning: Input) -> tuple[int, int]:
        """The lowest and the highest level that has a row."""
        if meaning.meanings:
            return meaning.first, meaning.first + len(meaning.meanings) - 1
        return self.vocabulary.spans.get(meaning.key, (0, 0))

    def _numbered(self, terms: Terms) -> Row:
        numbers = [self.names.setdefault(name, len(self.names)) for name, _ in terms]
        shares = np.array([share for _, share in terms]) * (1 << SHARE_BITS)
        return np.array(numbers, np.int64), (np.rint(shares) / (1 << SHARE_BITS)).astype("f4")

    def _lay_out_prices(self, rows: list[Row]) -> None:
        self._price_rows: dict[tuple[str, str], int] = {}
        for sheet, prices in self.vocabulary.prices.items():
            for name in prices:
                self._price_rows[sheet, name] = len(rows)
                rows.append(self._row_of(((f"dearer {sheet}", 1.0), (f"dearer '{name}'", STEP))))

    def _meaning_of(self, name: ActionName) -> _Action | None:
        if (number := number_of(self.game, self.rules, name)) is None:
            return None
        meant, seats = list(meanings(self.game, self.rules, number)), range(self.rules.players)
        return _Action(
            number,
            [self.namer.action_terms(number, meant, seat) for seat in seats],
            self.namer.offer_terms(number, meant),
            self._price_rows.get(taken_by(self.game, meant), net.BLANK),
        )

    def _lay_out_actions(self, rows: list[Row]) -> None:
        placed: dict[Terms, int] = {}

        def row_for(terms: Terms) -> int:
            if placed.setdefault(terms, len(rows)) == len(rows):
                rows.append(self._row_of(terms))
            return placed[terms]

        known = {name: it for name in self.vocabulary.actions if (it := self._known_action(name))}
        self.rows_by_action = {name: list(map(row_for, it.by_seat)) for name, it in known.items()}
        self.first_input_row = len(rows)
        entries: dict[int, Any] = {}
        for name, action in known.items():
            by_seat = self.rows_by_action[name] + [net.BLANK] * (
                net.MOST_PLAYERS - len(action.by_seat)
            )
            entry = action.number, by_seat, row_for(action.offer), action.price_row
            entries[_free_entry(action.number, entries)] = entry
        if entries:
            self.network["actions"][list(entries)] = list(entries.values())

    def _rows_of_input(self, number: int, low: int, high: int) -> list[Row]:
        meaning = self.reader.inputs[number]
        return [self._row_of(meaning.terms(level)) for level in range(low, high + 1)]

    def _lay_out_inputs(self, rows: list[Row]) -> None:
        spans = np.zeros((len(self.reader.inputs), 3), np.int64)
        for number, meaning in enumerate(self.reader.inputs):
            low, high = self.span_of(meaning)
            has_room = len(rows) + high - low < net.MOST_ROWS
            if (meaning.meanings or low < high) and has_room:
                spans[number] = low, high, len(rows) - low
                rows += self._rows_of(number, low, high)
        readings = self.reader.readings
        for column, name in enumerate(("low", "high", "row_of_zero")):
            readings[name] = spans[readings["input"], column]


def _free_entry(action: int, taken: dict[int, Any]) -> int:
    """Where `network.entry_of` will look for it."""
    entry = (action * int(net.GOLDEN) % 2**net.WORD_BITS) >> net.WORD_BITS - net.ACTION_BITS
    while entry in taken:
        entry = (entry + 1) % (1 << net.ACTION_BITS)
    return entry
