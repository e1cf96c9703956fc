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
from sim.learning.layout import VECTOR_BITS, Layout, Term
from sim.learning.lessons import FINE, Diary, Lesson, Tally, review
from sim.learning.network import MOST_KNOWN_ACTIONS, Network
from sim.learning.optimiser import AVERAGES, INPUTS, LAYERS, OUTPUTS, VALUES, Axes, fill, learn
from sim.learning.reader import ALWAYS
from sim.learning.regime import Regime
from sim.learning.vocabulary import Path, Vocabulary

MOST_PATHS = 2000
FIRST_SPREAD = 0.08  # of the vectors that it starts from


@functools.cache
def compiled_review() -> Any:
    records = map(record_type, (Network, Diary, Lesson))
    return compile_entry(review, numba.void(*records, numba.float64[:, ::1], record_type(Tally)))


@functools.cache
def _compiled_learn() -> Any:
    vectors = array_type(Term), numba.int64[::1], numba.int64, numba.float32[:, :, ::1]
    step = array_type(Axes), *[numba.float64] * 3, numba.int64
    return compile_entry(learn, numba.void(array_type(Tally), *vectors, *step))


@functools.cache
def _compiled_fill() -> Any:
    signature = numba.void(record_type(Network), array_type(Term), numba.float32[:, ::1])
    return compile_entry(fill, signature)


class Pupil:
    """`numbers` is what `whole_vectors` gave, or what `all_numbers` did."""

    def __init__(
        self,
        game: Game,
        setup: Setup,
        vocabulary: Vocabulary,
        names: list[str],
        numbers: np.ndarray,
        threads: int,
    ) -> None:
        self.layout = Layout(game, setup, vocabulary, names)
        self.memory = np.zeros((LAYERS, len(names), WIDTH), np.float32)
        self.axes = np.zeros(2, dtype_of(Axes))
        self.axes["rows"] = self.axes["columns"] = np.eye(WIDTH)
        if numbers.dtype == np.int16:
            self.memory[VALUES] = self.memory[AVERAGES] = numbers / (1 << VECTOR_BITS)
        else:
            self.memory.ravel()[:], self.axes.view(np.float32)[:] = np.split(
                numbers, [self.memory.size]
            )
        self.tallies = np.zeros(threads, dtype_of(Tally))
        self._fit_to_layout()

    @property
    def whole_vectors(self) -> np.ndarray:
        """The bias can outgrow 16 bits. It wraps round, as the sum that it is added to does."""
        whole = np.rint(self.memory[AVERAGES] * (1 << VECTOR_BITS))
        return whole.astype(np.int64).astype(np.int16)

    @property
    def all_numbers(self) -> np.ndarray:
        """The vectors as they are, and all that the optimiser remembers."""
        return np.concatenate([self.memory.ravel(), self.axes.view(np.float32)])

    def step(self, regime: Regime, decisions: int) -> None:
        """Learn from what the tallies hold, and clear them."""
        if decisions:
            vectors = self.layout.terms, self._kinds, self._bias, self.memory
            step = 1 / FINE / decisions, regime.step_size, regime.lead, regime.steps
            _compiled_learn()(self.tallies, *vectors, self.axes, *step)
            self._fill()

    def average(self, count: int) -> None:
        """Its result is the mean of its last so many selves. Self-play circles round a mixed
        equilibrium, and the mean is near the centre."""
        self.memory[AVERAGES] += (self.memory[VALUES] - self.memory[AVERAGES]) / count

    def forget_tallies(self) -> None:
        """As if the games since the last step had not been played."""
        self.tallies["lowest"] = self.tallies["highest"] = 0
        self.tallies["gradient"][:, : self.layout.row_count] = 0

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
                if found := layout.namer.input_at(path, seat):
                    vocabulary.spans.setdefault(found.key, (0, 1))
        vocabulary.spans = dict(sorted(vocabulary.spans.items()))
        names = [name_of(layout.game, layout.rules, action) for action in sorted(actions)]
        vocabulary.actions = list(dict.fromkeys([*vocabulary.actions, *names]))[:MOST_KNOWN_ACTIONS]
        vocabulary.paths = [*vocabulary.paths, *sorted(paths, key=repr)][:MOST_PATHS]
        if vocabulary != before:
            layout.lay_out()
            self._fit_to_layout()

    def scatter(self, seed: int) -> None:
        """Start the inputs' vectors at random, so that the hidden units differ."""
        for name, number in self.layout.names.items():
            if self._kinds[number] == INPUTS:
                bits = np.random.PCG64([seed, name_key(name)]).random_raw(WIDTH)
                self.memory[VALUES, number] = (bits / 2.0**63 - 1) * FIRST_SPREAD
        self._fill()

    def _fit_to_layout(self) -> None:
        terms, count = self.layout.terms, len(self.layout.names)
        of_inputs = terms["vector"][terms["row"] >= self.layout.first_input_row]
        self._kinds, self._bias = np.full(count, OUTPUTS, np.int64), self.layout.names[ALWAYS]
        self._kinds[of_inputs] = INPUTS
        self.memory = np.pad(self.memory, ((0, 0), (0, count - self.memory.shape[1]), (0, 0)))
        self._fill()

    def _fill(self) -> None:
        _compiled_fill()(self.layout.network, self.layout.terms, self.memory[VALUES])
