"""Telling a network which numbers of the view to read, and which bytes to watch for changes."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

import numpy as np

from sim.engine.records import dtype_of
from sim.learning import network as net
from sim.learning.inputs import Input, Namer
from sim.learning.lanes import LINE_BYTES
from sim.learning.views import Number, flatten, numbers_in
from sim.learning.vocabulary import Path
from sim.warnings import warn

WORD = np.dtype("i8")
ALWAYS = "always"  # the name of the bias
# Its row is then its stored vector as it stands, which may therefore wrap round as the row does.
BIAS = Input(meanings=(((ALWAYS, net.ONE / net.HIDDEN_ONE),),))
NOWHERE = Number(0, np.dtype("u1"))


class _Read(NamedTuple):
    number: Number
    by_seat: list[Input]


class Reader:
    """It fills in the network's readings, but for their rows."""

    def __init__(self, namer: Namer, paths: list[Path], network: Any) -> None:
        self.paths = {path: index for index, path in enumerate(paths)}
        numbers, size = self._numbers(namer)
        network["view_bytes"] = min(size, net.MOST_VIEW_BYTES)
        if seat := numbers.get(("seat",)):
            network["knows_seat"], network["seat"] = True, seat.place
        seats = range(namer.players)
        read = [_Read(NOWHERE, [BIAS for _ in seats])]
        for path, number in numbers.items():
            if first := namer.input_at(path, 0):
                others = [namer.input_at(path, seat) or first for seat in seats[1:]]
                read.append(_Read(number, [first, *others]))
        read = _as_many_as_fit(read)
        inputs: dict[Input, int] = {}
        self.readings = network["readings"][: len(seats), : len(read)]
        self.readings["place"] = [it.number.place for it in read]
        self.readings["count"] = [(it.number.count or NOWHERE).place for it in read]
        self.readings["position"] = [it.number.position for it in read]
        self.readings["input"] = [
            [inputs.setdefault(it.by_seat[seat], len(inputs)) for it in read] for seat in seats
        ]
        self.inputs = list(inputs)
        _set_watchers(network, read)

    def _numbers(self, namer: Namer) -> tuple[dict[Path, Number], int]:
        """Where each number is, and the view's size."""
        if namer.game.is_compiled:
            return dict(numbers_in(namer.game.view)), dtype_of(namer.game.view).itemsize
        numbers = {path: Number(at * WORD.itemsize, WORD) for path, at in self.paths.items()}
        return numbers, (len(numbers) + 1) * WORD.itemsize

    def words_of(self, view: Any, unknown: set[Path]) -> np.ndarray:
        """A plain game's view as the network reads it. `unknown` gains what it has no place for."""
        words, found = np.zeros(len(self.paths) + 1, WORD), Counter[Path]()
        flatten(view, found)
        for path, number in found.items():
            if path in self.paths:
                words[self.paths[path]] = number
            else:
                unknown.add(path)
        return words


def _set_watchers(network: Any, read: list[_Read]) -> None:
    watchers: dict[int, list[int]] = defaultdict(list)
    for index, (number, _) in enumerate(read[1:], 1):
        for byte in number.bytes:
            watchers[byte].append(index)
    lines = sorted({byte // LINE_BYTES for byte in watchers})
    by_byte = [watchers[line * LINE_BYTES + at] for line in lines for at in range(LINE_BYTES)]
    is_watched = np.array(list(map(bool, by_byte)), bool)
    by_byte.append([at for at, it in enumerate(read) if any(one.terms(0) for one in it.by_seat)])
    listed = [index for indexes in by_byte for index in indexes]
    network["line_count"], network["lines"][: len(lines)] = len(lines), lines
    network["watched"][: len(lines)] = np.packbits(is_watched, bitorder="little").view(WORD)
    network["first_watcher"][1 : len(by_byte) + 1] = np.cumsum(list(map(len, by_byte)))
    network["watchers"][: len(listed)] = listed


def _as_many_as_fit(read: list[_Read]) -> list[_Read]:
    lines: set[int] = set()
    for count, (number, _) in enumerate(read):
        lines |= {byte // LINE_BYTES for byte in number.bytes}
        is_beyond = max(number.bytes) >= net.MOST_VIEW_BYTES
        if is_beyond or len(lines) > net.MOST_LINES or count == net.MOST_READINGS:
            warn(
                f'The view is too large for "learned", which reads only its first {count:,} '
                "numbers. Mark what it can do without as evenhand.UNREAD."
            )
            return read[:count]
    return read
