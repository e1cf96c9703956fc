"""The strategy `learned`, for a game of either kind. The network is compiled in both."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numba
import numpy as np

from sim.declared.decoding import values_of
from sim.declared.rows import row_names
from sim.engine import Record, Stream, below, kernel, option, uniform
from sim.engine.compiler import compile_entry, record_type
from sim.engine.kernel import native
from sim.engine.native import ACTIONS, twin_of
from sim.engine.records import dtype_of, pack
from sim.game import Game, Setup
from sim.learning.lanes import address_of_record, aligned, record_at
from sim.learning.layout import Layout
from sim.learning.lessons import Diary, note
from sim.learning.network import (
    STEEPER,
    Mind,
    Network,
    Thought,
    draw_lots,
    read_actions,
    read_view,
    think,
    weigh,
)
from sim.learning.traits import prices_in
from sim.learning.vocabulary import Path, Vocabulary
from sim.learning.weights import weights_in
from sim.sheets.spec import Row, Sheet

MOST_LAYOUTS = 16

_layouts: dict[Any, Layout] = {}
network_at, thought_at, diary_at = map(record_at, (Network, Thought, Diary))


@dataclass(eq=False)
class Brain:
    """The memory that a player's addresses point into, kept alive for as long as the player."""

    layout: Layout
    thought: np.ndarray = field(default_factory=lambda: aligned((1,), dtype_of(Thought)))
    unknown: set[Path] = field(default_factory=set)  # what it met in a plain game's views


class Params(Record):
    weights: str = option("", "A file that `train` wrote. Without one, it finds or trains its own.")
    noise: float = option(
        0.0, "The share of its decisions that it makes at random, to play less well.", low=0, high=1
    )
    network: int
    thought: int
    diary: int  # 0 unless it is being trained
    brain: Brain

    def think_with(self, layout: Layout, sheets: dict[str, Sheet]) -> None:
        self.brain = Brain(layout)
        for row, rise in layout.rises(sheets).items():
            self.brain.thought["rises"][0, row] = rise
        self.network, self.thought = layout.memory.ctypes.data, self.brain.thought.ctypes.data


@kernel(inline=False)
def choose(view: int, legal: Sequence[int], rng: Stream, params: Params, mind: Mind) -> int:
    """`view` is the address of the view's numbers."""
    if not len(legal):
        raise ValueError('"learned" chooses among listed actions, and the game listed none')
    if len(legal) == 1:
        return legal[0]
    network, thought = network_at(params.network), thought_at(params.thought)
    read_view(network, mind, view, thought)
    read_actions(network, mind, legal, thought)
    think(network, thought)
    weigh(network, len(legal), thought, 0 if params.diary else STEEPER)
    noise = diary_at(params.diary).noise if params.diary else params.noise
    strays = noise > 0 and uniform(rng) < noise
    chosen = below(rng, len(legal)) if strays else draw_lots(thought, rng)
    if params.diary:
        note(diary_at(params.diary), thought, len(legal), chosen)
    return legal[chosen]


def _choose(view: int, legal: Sequence[int], rng: Stream, params: Params, mind: Mind) -> int:
    return choose(view, legal, rng, params, mind)


@functools.cache
def _compiled_choose() -> Any:
    records = map(record_type, (Stream, Params, Mind))
    return compile_entry(_choose, numba.int64(numba.int64, ACTIONS, *records))


class _PlainMemory:
    """What plain Python keeps for a seat through a game, packed as the network wants it."""

    def __init__(self, params: Params) -> None:
        self.params, self.rng = pack([params], Params)[0], np.zeros(1, dtype_of(Stream))[0]
        self.mind = np.zeros(1, dtype_of(Mind))[0]

    def __deepcopy__(self, memo: Any) -> None:
        """A replay has nothing to show of it."""


def _choose_from_python(
    words: np.ndarray, legal: Sequence[int], rng: Stream, params: Params, memory: dict[str, Any]
) -> int:
    if len(legal) == 1:
        return legal[0]
    if not memory:
        memory["packed"] = _PlainMemory(params)
    packed, actions = memory["packed"], np.array(legal, np.int64)
    packed.rng["position"], actions.flags.writeable = rng.position, False
    action = _compiled_choose()(words.ctypes.data, actions, packed.rng, packed.params, packed.mind)
    rng.position = int(packed.rng["position"])
    return action


@native
def choose_in_view(view: Any, legal: Sequence[int], rng: Stream, params: Any, mind: Any) -> int:
    """A compiled game that is played as plain Python shows the network the same bytes."""
    packed = pack([view], type(view))
    return _choose_from_python(packed, legal, rng, params, vars(mind).setdefault("in_python", {}))


@twin_of(choose_in_view)
def _choose_in_view(view: Any, legal: Any, rng: Any, params: Any, mind: Any) -> int:
    return choose(address_of_record(view), legal, rng, params, mind)


def _first_met(sheets: dict[str, Sheet], vocabulary: Vocabulary) -> list[list[Row]]:
    """The sheets that have a new row, whose values then shape the layout."""
    return [
        sheet.rows
        for name, sheet in sheets.items()
        if any(sheet.name_of(row) not in vocabulary.traits.get(name, {}) for row in sheet.rows)
    ]


def _laid_out(game: Game, setup: Setup, data: bytes) -> Layout:
    """No bytes give a network that knows nothing. Most edits to a sheet change no layout."""
    numbering = [row_names(setup.rules, sheet) for sheet in setup.sheets]
    parts = [values_of(part, setup.rules) for action in game.actions for part in action.parts]
    for_sale = [sorted(prices) for prices in prices_in(game, setup.sheets).values()]
    new = _first_met(setup.sheets, weights_in(data).vocabulary) if data else []
    key = game, data, setup.players, repr([numbering, parts, for_sale, new])
    if key not in _layouts:
        if len(_layouts) == MOST_LAYOUTS:
            _layouts.clear()
        if data:
            weights = weights_in(data)
            layout = Layout(game, setup, weights.vocabulary.copy(), weights.names)
            layout.fill(weights.vectors)
        else:
            layout = Layout(game, setup, Vocabulary(), [])
        _layouts[key] = layout
    return _layouts[key]


def build(game: Game) -> Callable[..., int]:
    class GameParams(Params):
        def prepare(self, setup: Setup) -> None:
            if setup.weights is not None:
                self.think_with(_laid_out(game, setup, setup.weights), setup.sheets)

    @kernel
    def compiled(
        view: Any, legal: Sequence[int], rng: Stream, params: GameParams, memory: Mind
    ) -> int:
        return choose_in_view(view, legal, rng, params, memory)

    def plain(view: Any, legal: Sequence[int], rng: Stream, params: GameParams, memory: Any) -> int:
        words = params.brain.layout.reader.words_of(view, params.brain.unknown)
        return _choose_from_python(words, legal, rng, params, memory)

    learned = compiled if game.is_compiled else plain
    learned.__name__ = "learned"
    learned.__doc__ = "Plays as it taught itself to, by self-play. See `evenhand train`."
    return learned
