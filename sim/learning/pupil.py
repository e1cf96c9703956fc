"""A network that is being taught: its vectors as floats, and the steps that move them."""

import functools
from typing import Any

import numba
import numpy as np

from sim.engine.compiler import array_type, compile_entry, record_type
from sim.engine.records import dtype_of
from sim.engine.streams import name_key
from sim.game import Game, Setup
from sim.learning import WIDTH
from sim.learning.action_names import name_of
from sim.learning.layout import VECTOR_BITS, Layout
from sim.learning.lessons import FINE, Diary, Lesson, Tally, review
from sim.learning.network import MOST_KNOWN_ACTIONS, Network
from sim.learning.optimiser import LAYERS, VALUES, take_step
from sim.learning.vocabulary import Path, Vocabulary

MOST_PATHS = 2000
FIRST_SPREAD = 0.08  # of the vectors that it starts from


@functools.cache
def compiled_review() -> Any:
    records = map(record_type, (Network, Diary, Lesson))
    return compile_entry(review, numba.void(*records, numba.float64[:, ::1], record_type(Tally)))


@functools.cache
def compiled_step() -> Any:
    terms = numba.int64[::1], numba.int64[::1], numba.float32[::1], numba.int64[::1]
    rest = numba.float32[:, :, ::1], numba.float64, numba.float64
    signature = numba.void(record_type(Network), array_type(Tally), *terms, *rest)
    return compile_entry(take_step, signature)


class Pupil:
    """`memory` has a layer of values for the named vectors, and then the optimiser's own."""

    def __init__(
        self,
        game: Game,
        setup: Setup,
        vocabulary: Vocabulary,
        names: list[str],
        memory: np.ndarray,
        threads: int,
    ) -> None:
        self.layout = Layout(game, setup, vocabulary, names)
        self.memory = np.pad(memory, ((0, LAYERS - len(memory)), (0, 0), (0, 0)))
        self.tallies = np.zeros(threads, dtype_of(Tally))
        self._fit_to_layout()

    @property
    def whole_vectors(self) -> np.ndarray:
        return np.rint(self.memory[VALUES] * (1 << VECTOR_BITS)).astype(np.int16)

    def step(self, size: float, decisions: int) -> None:
        """Learn from what the tallies hold, and clear them."""
        layout, scale = self.layout, 1 / FINE / max(decisions, 1)
        terms = layout.first_term, layout.vectors, layout.shares, self._inputs
        compiled_step()(
            layout.network, self.tallies, *terms, self.memory, scale, size * bool(decisions)
        )

    def forget_tallies(self) -> None:
        """As if the games since the last step had not been played."""
        self.tallies["lowest"] = self.tallies["highest"] = 0
        self.tallies["gradient"][:, : len(self.layout.first_term)] = 0

    def take_in(self, actions: set[int], paths: set[Path]) -> None:
        """Make room for these, and for the levels that the view's numbers have reached."""
        layout, vocabulary = self.layout, self.layout.vocabulary
        before, count = vocabulary.copy(), len(layout.reader.inputs)
        lowest = self.tallies["lowest"][:, :count].min(axis=0).tolist()
        highest = self.tallies["highest"][:, :count].max(axis=0).tolist()
        self.tallies["lowest"][:, :count] = self.tallies["highest"][:, :count] = 0
        for meaning, low, high in zip(layout.reader.inputs, lowest, highest, strict=True):
            known_low, known_high = layout.span_of(meaning)
            if not meaning.meanings and (low < known_low or high > known_high):
                vocabulary.spans[meaning.key] = min(low, known_low), max(high, known_high)
        for path in paths:
            for seat in range(layout.rules.players):
                if meaning := layout.namer.input_at(path, seat):
                    vocabulary.spans.setdefault(meaning.key, (0, 1))
        vocabulary.spans = dict(sorted(vocabulary.spans.items()))
        names = [name_of(layout.game, layout.rules, action) for action in sorted(actions)]
        vocabulary.actions = list(dict.fromkeys([*vocabulary.actions, *names]))[:MOST_KNOWN_ACTIONS]
        vocabulary.paths = [*vocabulary.paths, *sorted(paths, key=repr)][:MOST_PATHS]
        if vocabulary != before:
            layout.lay_out()
            self._fit_to_layout()

    def scatter(self, seed: int) -> None:
        """Start the inputs' vectors at random, so that the hidden units differ."""
        layout = self.layout
        of_inputs = set(layout.vectors[layout.first_term[layout.first_input_row] :].tolist())
        for name, number in layout.names.items():
            if number in of_inputs:
                bits = np.random.PCG64([seed, name_key(name)]).random_raw(WIDTH)
                self.memory[VALUES, number] = (bits / 2.0**63 - 1) * FIRST_SPREAD
        self.step(0, 0)

    def _fit_to_layout(self) -> None:
        of_inputs = self.layout.vectors[self.layout.first_term[self.layout.first_input_row] :]
        self._inputs = np.array(list(dict.fromkeys(of_inputs.tolist())))  # the bias first
        missing = len(self.layout.names) - self.memory.shape[1]
        self.memory = np.pad(self.memory, ((0, 0), (0, missing), (0, 0)))
        self.step(0, 0)
