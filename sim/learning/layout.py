"""Laying a network out for one variant of a game: which rows it has, and what each is made of."""

import functools
from collections import Counter, defaultdict
from typing import Any

import numpy as np

from sim.declared.decoding import meanings, values_of
from sim.declared.rows import row_names
from sim.engine.records import dtype_of
from sim.game import Game, Setup
from sim.learning import network as net
from sim.learning.inputs import Input, Namer, note_traits
from sim.learning.lanes import LINE_BYTES
from sim.learning.views import Number, flatten, numbers_in
from sim.learning.vocabulary import ActionName, Path, Terms, Vocabulary

SHARE_BITS = 8  # a row takes its vectors in 256ths
VECTOR_BITS = 11  # and a stored vector is in 2,048ths
WORD = np.dtype("i8")
BIAS = Input(meanings=((("always", 1.0),),))
NOWHERE = Number(0, np.dtype("u1"))


class Layout:
    """A network, and the sums of named vectors that make its rows.

    Row `r` is made of the terms from `first_term[r]` up to `first_term[r + 1]`, each of which is
    `shares[term]` of the vector `names[vectors[term]]`.
    """

    def __init__(self, game: Game, setup: Setup, vocabulary: Vocabulary, names: list[str]) -> None:
        self.game, self.rules, self.vocabulary = game, setup.rules, vocabulary
        note_traits(vocabulary, game, setup.sheets)
        self.namer = Namer(game, setup.rules, vocabulary.traits)
        self.names = {name: index for index, name in enumerate(names)}
        self.memory = np.zeros(1, dtype_of(net.Network))
        self.network = self.memory[0]
        self.network["players"] = setup.players
        self._seats = range(setup.players)
        self._paths: dict[Path, int] | None = None
        self._row_of = functools.cache(self._terms_by_number)
        self._rows_of = functools.cache(self._rows_of_input)
        self._actions = functools.cache(self._action_rows)
        self.lay_out()

    def lay_out(self) -> None:
        """Give a row to all that the vocabulary now holds. `names` gains those that are new."""
        if self._paths is None or len(self._paths) < len(self.vocabulary.paths):
            self._find_inputs()
        rows = [self._row_of(()), self._row_of((("value", 1.0),))]
        self.rows_by_action: dict[ActionName, list[int]] = {}
        self._lay_out_actions(rows)
        self.first_input_row = len(rows)
        self._lay_out_inputs(rows)
        self.first_term = np.cumsum([0, *(len(vectors) for vectors, _ in rows)])
        self.vectors, self.shares = map(np.concatenate, zip(*rows, strict=True))

    def fill(self, vectors: np.ndarray) -> None:
        """Work the table out from whole-number vectors. Those of later names count as zeros."""
        known = np.zeros((len(self.names), net.WIDTH), np.int64)
        known[: len(vectors)] = vectors
        shares = np.rint(self.shares * (1 << SHARE_BITS)).astype(np.int64)
        sums = np.cumsum(known[self.vectors] * shares[:, None], axis=0)
        rows = np.diff(np.vstack([0 * sums[:1], sums])[self.first_term], axis=0)
        shift = SHARE_BITS + VECTOR_BITS - net.ONE_BITS
        self.network["rows"][: len(rows)] = (rows + (1 << shift - 1)) >> shift

    def words_of(self, view: Any, unknown: set[Path]) -> np.ndarray:
        """A plain game's view as the network reads it. `unknown` gains what it has no place for."""
        paths, found = self._paths or {}, Counter[Path]()
        flatten(view, found)
        words = np.zeros(len(paths) + 1, WORD)
        for path, number in found.items():
            if path in paths:
                words[paths[path]] = number
            else:
                unknown.add(path)
        return words

    def name_of(self, action: int) -> ActionName:
        meaning = next(meanings(self.game, self.rules, action), None)
        return (meaning.kind.name, *meaning.words.values()) if meaning else action

    def _number_of(self, name: ActionName) -> int | None:
        """The action that has this name in this variant, if there is one."""
        if isinstance(name, int):
            return name
        kind = next((it for it in self.game.actions if it.name == name[0]), None)
        if kind is None or len(kind.parts) != len(name) - 1:
            return None
        number = kind.number
        for part, step, word in zip(kind.parts, kind.steps, name[1:], strict=True):
            if (value := self._values_by_word(part).get(word)) is None:
                return None
            number += step * value
        return number

    def _values_by_word(self, part: Any) -> dict[str, int]:
        values = values_of(part, self.rules)
        if isinstance(part.of, range | tuple):
            return dict(zip(map(str, part.of), values, strict=True))
        if isinstance(part.of, str):
            return dict(zip(row_names(self.rules, part.of), values, strict=True))
        return {f"seat {seat + 1}": seat for seat in values}

    def _terms_by_number(self, terms: Terms) -> tuple[np.ndarray, np.ndarray]:
        numbers = [self.names.setdefault(name, len(self.names)) for name, _ in terms]
        shares = np.array([share for _, share in terms]) * (1 << SHARE_BITS)
        return np.array(numbers, np.int64), (np.rint(shares) / (1 << SHARE_BITS)).astype("f4")

    def _action_rows(self, name: ActionName) -> tuple[int | None, list[Any]]:
        if (action := self._number_of(name)) is None:
            return None, []
        meant = list(meanings(self.game, self.rules, action))
        return action, [
            self._row_of(self.namer.action_terms(action, meant, it)) for it in self._seats
        ]

    def _lay_out_actions(self, rows: list[Any]) -> None:
        placed: dict[int, int] = {}
        by_number: dict[int, list[int]] = {}
        for name in self.vocabulary.actions[: net.MOST_KNOWN_ACTIONS]:
            action, by_seat = self._actions(name)
            if action is not None:
                for row in by_seat:
                    if placed.setdefault(id(row), len(rows)) == len(rows):
                        rows.append(row)
                self.rows_by_action[name] = by_number[action] = [placed[id(row)] for row in by_seat]
        entries: dict[int, int] = {}
        for action in by_number:
            entry = (action * int(net.GOLDEN) % 2**net.WORD_BITS) >> net.WORD_BITS - net.ACTION_BITS
            while entry in entries:
                entry = (entry + 1) % (1 << net.ACTION_BITS)
            entries[entry] = action
        if entries:
            table = self.network["actions"]
            table["action"][list(entries)] = list(entries.values())
            table["rows"][list(entries), : len(self._seats)] = list(by_number.values())

    def _rows_of_input(self, number: int, low: int, high: int) -> list[Any]:
        return [self._row_of(self.inputs[number].terms(level)) for level in range(low, high + 1)]

    def span_of(self, meaning: Input) -> tuple[int, int]:
        if meaning.meanings:
            return meaning.first, meaning.first + len(meaning.meanings) - 1
        return self.vocabulary.spans.get(meaning.key, (0, 0))

    def _lay_out_inputs(self, rows: list[Any]) -> None:
        spans = np.zeros((len(self.inputs), 3), np.int64)
        for number, meaning in enumerate(self.inputs):
            low, high = self.span_of(meaning)
            has_room = len(rows) + high - low < net.MOST_ROWS
            if (meaning.meanings or low < high) and has_room:
                spans[number] = low, high, len(rows) - low
                rows += self._rows_of(number, low, high)
        readings = self.network["readings"][: len(self._seats), : self._reading_count]
        for column, name in enumerate(("low", "high", "row_of_zero")):
            readings[name] = spans[readings["input"], column]

    def _numbers(self) -> tuple[dict[Path, Number], int]:
        """Where each number is, and the view's size."""
        self._paths = {path: index for index, path in enumerate(self.vocabulary.paths)}
        if self.game.is_compiled:
            return dict(numbers_in(self.game.view)), dtype_of(self.game.view).itemsize
        numbers = {path: Number(at * WORD.itemsize, WORD) for path, at in self._paths.items()}
        return numbers, (len(numbers) + 1) * WORD.itemsize

    def _find_inputs(self) -> None:
        numbers, size = self._numbers()
        if seat := numbers.get(("seat",)):
            self.network["knows_seat"], self.network["seat"] = True, seat.place
        read = [(NOWHERE, [BIAS for _ in self._seats])]
        for path, number in numbers.items():
            if first := self.namer.input_at(path, 0):
                others = [self.namer.input_at(path, seat) or first for seat in self._seats[1:]]
                read.append((number, [first, *others]))
        read = _as_many_as_fit(read)
        self.network["view_bytes"] = min(size, net.MOST_VIEW_BYTES)
        inputs: dict[Input, int] = {}
        for seat in self._seats:
            self.network["readings"][seat, : len(read)] = [
                (
                    number.place,
                    (number.count or NOWHERE).place,
                    number.position,
                    inputs.setdefault(by_seat[seat], len(inputs)),
                    *(0, 0, 0),
                )
                for number, by_seat in read
            ]
        self.inputs, self._reading_count = list(inputs), len(read)
        self._rows_of.cache_clear()
        self._set_watchers(read)

    def _set_watchers(self, read: list[tuple[Number, list[Input]]]) -> None:
        watchers: dict[int, list[int]] = defaultdict(list)
        for index, (number, _) in enumerate(read[1:], 1):
            for byte in number.bytes:
                watchers[byte].append(index)
        lines = sorted({byte // LINE_BYTES for byte in watchers})
        by_byte = [watchers[line * LINE_BYTES + at] for line in lines for at in range(LINE_BYTES)]
        watched = (
            np.packbits(list(map(bool, by_byte)), bitorder="little").view(WORD) if lines else []
        )
        by_byte.append(
            [at for at, (_, by_seat) in enumerate(read) if any(it.terms(0) for it in by_seat)]
        )
        listed = [index for indexes in by_byte for index in indexes]
        network = self.network
        network["line_count"], network["lines"][: len(lines)] = len(lines), lines
        network["watched"][: len(lines)] = watched
        network["first_watcher"][1 : len(by_byte) + 1] = np.cumsum(list(map(len, by_byte)))
        network["watchers"][: len(listed)] = listed


def _as_many_as_fit(read: list[tuple[Number, list[Input]]]) -> list[tuple[Number, list[Input]]]:
    lines: set[int] = set()
    for count, (number, _) in enumerate(read):
        lines |= {byte // LINE_BYTES for byte in number.bytes}
        is_beyond = max(number.bytes) >= net.MOST_VIEW_BYTES
        if is_beyond or len(lines) > net.MOST_LINES or count == net.MOST_READINGS:
            return read[:count]
    return read
