"""A network that is being taught: its vectors as floats, and the steps that move them."""

import functools
from typing import Any

import numba
import numpy as np

from sim.engine import clear
from sim.engine.compiler import array_type, compile_entry, record_type
from sim.engine.records import dtype_of
from sim.engine.streams import name_key
from sim.game import Game, Setup
from sim.learning import WIDTH
from sim.learning.action_names import name_of
from sim.learning.lanes import add, add_scaled, aligned
from sim.learning.layout import UNITS, VECTOR_BITS, Layout, Term
from sim.learning.lessons import COUNTER, FINE, Diary, Lesson, Tally, review
from sim.learning.matrices import VECTORS, times
from sim.learning.network import MOST_KNOWN_ACTIONS, ONE, Network
from sim.learning.optimiser import Optimiser
from sim.learning.reader import ALWAYS
from sim.learning.regime import PACES, Regime
from sim.learning.vocabulary import Path, Vocabulary

MOST_PATHS = 2000
WHOLE_VECTOR = 1 << VECTOR_BITS
FIRST_SPREAD = 0.08  # of the vectors that it starts from


@functools.cache
def compiled_review() -> Any:
    records = map(record_type, (Network, Diary, Lesson))
    return compile_entry(review, numba.void(*records, numba.float64[:, ::1], record_type(Tally)))


def _pool(total: Tally, other: Tally, rows: int) -> None:
    for row in range(rows):
        add(total.gradient[row], other.gradient[row])
    clear(other.gradient[:rows])


def _gather(tally: Tally, terms: Any, pushes: Any, scale: float) -> None:
    """From the gradient for each row, the gradient for each vector."""
    for term in terms:
        add_scaled(pushes[term.vector], tally.gradient[term.row], term.share * scale)
    clear(tally.gradient[: terms[-1].row + 1])


def _fill(network: Network, terms: Any, values: Any) -> None:
    """Work the table out from the vectors."""
    sums = np.zeros(WIDTH, np.float32)
    for index in range(len(terms)):
        term = terms[index]
        add_scaled(sums, values[term.vector], term.share)
        if index + 1 == len(terms) or terms[index + 1].row != term.row:
            clear(network.rows[term.row])
            add_scaled(network.rows[term.row], sums, ONE)
            clear(sums)


@functools.cache
def _compiled_pool() -> Any:
    return compile_entry(_pool, numba.void(record_type(Tally), record_type(Tally), numba.int64))


@functools.cache
def _compiled_gather() -> Any:
    signature = numba.void(record_type(Tally), array_type(Term), VECTORS, numba.float64)
    return compile_entry(_gather, signature)


@functools.cache
def _compiled_fill() -> Any:
    return compile_entry(_fill, numba.void(record_type(Network), array_type(Term), VECTORS))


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
        self.values = self.averages = np.zeros((0, WIDTH), np.float32)
        self._outputs, self._units, self._inputs = map(Optimiser, PACES)
        self.tallies = [aligned((1,), dtype_of(Tally))[0] for _ in range(threads)]
        self._fit_to_layout()
        if numbers.dtype == np.int16:
            self.values[: len(numbers)] = self.averages[: len(numbers)] = numbers / WHOLE_VECTOR
        else:
            ends = np.cumsum([array.size for array in self._arrays])
            for array, part in zip(self._arrays, np.split(numbers, ends[:-1]), strict=True):
                array[:] = part.reshape(array.shape)
        self._fill()

    @property
    def whole_vectors(self) -> np.ndarray:
        """The bias can outgrow 16 bits. It wraps round, as the sum that it is added to does."""
        return np.rint(self.averages * WHOLE_VECTOR).astype(np.int64).astype(np.int16)

    @property
    def all_numbers(self) -> np.ndarray:
        """The vectors as they are, and all that the optimisers remember."""
        return np.concatenate([array.ravel() for array in self._arrays])

    @property
    def _arrays(self) -> list[np.ndarray]:
        optimisers = self._outputs, self._units, self._inputs
        return [self.values, self.averages, *(array for it in optimisers for array in it.arrays)]

    def step(self, regime: Regime, decisions: int) -> None:
        """Learn from what the tallies hold, and clear them."""
        if not decisions:
            return
        pushes, (total, *others) = np.zeros_like(self.values), self.tallies
        for other in others:
            _compiled_pool()(total, other, self.layout.row_count)
        _compiled_gather()(total, self.layout.terms, pushes, 1 / FINE / decisions)
        for own in (self._outputs, self._units):
            self._move(own, pushes[own.vectors], regime)
        self._move_inputs(pushes, regime)
        self._fill()

    def _move(self, optimiser: Optimiser, pushes: np.ndarray, regime: Regime) -> np.ndarray:
        """Move its vectors, of which all but the bias also decay. Returns the moves."""
        vectors = optimiser.vectors
        decay = (vectors != self.layout.names[ALWAYS]) * np.float32(regime.decay)
        moves = optimiser.moves(pushes, regime) - decay[:, None] * self.values[vectors]
        self.values[vectors] += moves
        return moves

    def _move_inputs(self, pushes: np.ndarray, regime: Regime) -> None:
        """Learn as if each input had its mean taken off. Otherwise all the inputs that are usually
        there move the units together, and most of those die."""
        vectors, bias = self._inputs.vectors, self.layout.names[ALWAYS]
        means = np.where(vectors == bias, 0, pushes[vectors, COUNTER] / pushes[bias, COUNTER])
        pushes[:, COUNTER] = 0
        moves = self._move(self._inputs, pushes[vectors] - means[:, None] * pushes[bias], regime)
        self.values[bias] -= times(means[None], moves)[0]

    def average(self, count: int) -> None:
        """Its result is the mean of its last so many selves. Self-play circles round a mixed
        equilibrium, and the mean is near the centre."""
        self.averages += (self.values - self.averages) / count

    def forget_tallies(self) -> None:
        """As if the games since the last step had not been played."""
        for tally in self.tallies:
            tally["lowest"] = tally["highest"] = tally["gradient"][: self.layout.row_count] = 0

    def take_in(self, actions: set[int], paths: set[Path]) -> None:
        """Make room for these, and for the levels that the view's numbers have reached."""
        layout, vocabulary = self.layout, self.layout.vocabulary
        before, count = vocabulary.copy(), len(layout.reader.inputs)
        lowest = np.min([tally["lowest"][:count] for tally in self.tallies], axis=0).tolist()
        highest = np.max([tally["highest"][:count] for tally in self.tallies], axis=0).tolist()
        self.forget_tallies()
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
            self._fill()

    def scatter(self, seed: int) -> None:
        """Start the inputs' vectors at random, so that the units differ."""
        names = list(self.layout.names)
        for number in self._inputs.vectors:
            bits = np.random.PCG64([seed, name_key(names[number])]).random_raw(WIDTH)
            self.values[number] = (bits / 2.0**63 - 1) * FIRST_SPREAD
        self._fill()

    def _fit_to_layout(self) -> None:
        layout, terms = self.layout, self.layout.terms
        room = (0, len(layout.names) - len(self.values)), (0, 0)
        self.values, self.averages = np.pad(self.values, room), np.pad(self.averages, room)
        units = [layout.names[name] for name in UNITS]
        inputs = np.unique(terms["vector"][terms["row"] >= layout.first_input_row])
        self._units.take_on(np.array(units))
        self._inputs.take_on(inputs)
        self._outputs.take_on(np.setdiff1d(np.arange(len(self.values)), [*units, *inputs]))

    def _fill(self) -> None:
        _compiled_fill()(self.layout.network, self.layout.terms, self.values)
