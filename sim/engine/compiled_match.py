"""A match of a compiled game. Plain Python strategies, and tracing, are called back from it."""

import copy
import functools
import inspect
import operator
import threading
from typing import Any

import numba
import numpy as np

from sim.engine.compiler import address_of, array_type, compile_entry, record_type
from sim.engine.declared_tables import tables_played
from sim.engine.forward import forward
from sim.engine.kernel import is_built_in, native
from sim.engine.loop import Bot, Desk, Fixture, IllegalMoveError, Result, build_loop
from sim.engine.match import Decision, Match, Played, Player
from sim.engine.native import ACTIONS
from sim.engine.records import Record, dtype_of, pack, unpack
from sim.engine.streams import Stream
from sim.game import MOST_PLAYERS, Game
from sim.interrupts import interruptibly
from sim.strategy import ARGUMENTS, Strategy

_playing = threading.local()


def _strategy_signature(game: Game, params: type, memory: type) -> Any:
    view, rules, rng = record_type(game.view), record_type(game.rules), record_type(Stream)
    return numba.int64(view, ACTIONS, rules, rng, record_type(params), record_type(memory))


@functools.cache
def compile_strategy(game: Game, strategy: Strategy) -> Any:
    return compile_entry(strategy.call, _strategy_signature(game, strategy.params, strategy.memory))


@functools.cache
def compile_loop(game: Game) -> Any:
    loop = build_loop(game)
    names = list(inspect.signature(loop).parameters)
    signature = numba.void(
        *map(record_type, (game.state, game.rules, game.rules)),
        *map(array_type, (game.view, Bot, game.terms)),
        record_type(Desk),
        *map(array_type, (Fixture, Result)),
        numba.types.Tuple([array_type(table.row) for table in tables_played(game)]),
    )
    return compile_entry(forward(loop, names, names), signature)


@native
def _decide_in_python() -> int:
    return _playing.match.decide_in_python()


def _ask_python(view: Any, legal: Any, rules: Any, rng: Any, params: Any, memory: Any) -> int:
    with numba.objmode(action="int64"):
        action = _decide_in_python()
    return action  # noqa: RET504 (numba cannot return from inside the block)


@functools.cache
def _compile_callback() -> Any:
    # Records are passed as addresses and this reads none of them, so it serves every game.
    record = record_type(Record)
    signature = numba.int64(*(ACTIONS if name == "legal" else record for name in ARGUMENTS))
    return compile_entry(_ask_python, signature, releases_gil=False)


def _records(kind: type, count: int = 1) -> np.ndarray:
    return np.zeros(count, dtype_of(kind))


class CompiledMatch(Match):
    def __init__(self, game: Game, rules: Any, players: list[Player]) -> None:
        super().__init__(game, rules, players)
        self._loop = compile_loop(game)
        self._state, self._desk = _records(game.state), _records(Desk)
        for name, part in self._declared_desk().items():
            self._desk[name] = pack([part], type(part))
        self.state, self.desk = self._state.view(np.recarray)[0], self._desk.view(np.recarray)[0]
        self._views = _records(game.view, MOST_PLAYERS)
        self._rules = pack([rules], game.rules)
        self._terms = pack([player.terms for player in players], game.terms)
        self._params = [pack([player.params], player.strategy.params) for player in players]
        self._shown_rules = np.frombuffer(bytearray(self._rules.tobytes()), self._rules.dtype)
        self._untouched = self._shown_bytes()
        self._entries = [
            compile_strategy(game, player.strategy) if player.strategy.is_compiled else None
            for player in players
        ]
        self._memories = [
            _records(player.strategy.memory if entry else Record, MOST_PLAYERS)
            for player, entry in zip(players, self._entries, strict=True)
        ]
        self._plain_memories: dict[int, Any] = {}
        self._bots = functools.cache(self._packed_bots)

    def plain_state(self) -> Any:
        return unpack(self._state, self.game.state)[0]

    def position_addresses(self) -> tuple[int, int]:
        """Where the loop keeps the number of the fixture in play, and the seat that is to act."""
        return self._desk["fixture"].ctypes.data, self._state["seat"].ctypes.data

    def _shown_bytes(self) -> list[bytes]:
        return [shown.view(np.uint8).tobytes() for shown in (self._shown_rules, *self._params)]

    def _was_tampered_with(self) -> bool:
        if self._shown_bytes() != self._untouched:
            return True
        return not all(self._entries) and super()._was_tampered_with()

    def _packed_bots(self, traced: bool) -> np.ndarray:
        bots = [
            Bot(
                address=address_of(entry if entry and not traced else _compile_callback()),
                params=params.ctypes.data,
                memories=memories.ctypes.data,
                memory_size=memories.itemsize,
            )
            for entry, params, memories in zip(
                self._entries, self._params, self._memories, strict=True
            )
        ]
        return pack(bots, Bot)

    def _run(self, fixtures: np.ndarray, room: list[int], traced: bool) -> Played:
        """Among our own kernels, which always end, a plain strategy keeps the caller's thread."""
        compiled = [it.strategy.function for it in self.players if it.strategy.is_compiled]
        are_ours = is_built_in(self.game.apply) and all(map(is_built_in, compiled))
        if are_ours and not all(self._entries):
            return self._run_loop(fixtures, room, traced)
        return interruptibly(self._run_loop, fixtures, room, traced)

    def _run_loop(self, fixtures: np.ndarray, room: list[int], traced: bool) -> Played:
        results = _records(Result, len(fixtures))
        buffers = tuple(map(_records, (table.row for table in self.tables), room))
        self._fixtures, self._is_traced, _playing.match = fixtures, traced, self
        self._loop(
            self._state[0],
            self._rules[0],
            self._shown_rules[0],
            self._views,
            self._bots(traced),
            self._terms,
            self._desk[0],
            fixtures,
            results,
            buffers,
        )
        return Played(results, [rows[: self.desk.rows[at]] for at, rows in enumerate(buffers)])

    def decide_in_python(self) -> int:
        desk, seat = self._desk[0], int(self._state[0]["seat"])
        bot = int(self._fixtures[desk["fixture"]]["line_up"][seat])
        legal = desk["legal"]["actions"][: desk["legal"]["count"]]
        decide = self._decide_compiled if self._entries[bot] else self._decide_plainly
        if not self._is_traced:
            return decide(bot, seat, legal)
        (rng,) = unpack(desk["rngs"][seat : seat + 1], Stream)
        memory = self._copied_memory(bot, seat)
        return self._traced(
            Decision(self.plain_state(), self._view(seat), legal.tolist(), rng, memory),
            lambda: decide(bot, seat, legal),
            lambda: self._copied_memory(bot, seat),
        )

    def _view(self, seat: int) -> Any:
        return unpack(self._views[seat : seat + 1], self.game.view)[0]

    def _copied_memory(self, bot: int, seat: int) -> Any:
        if self._entries[bot]:
            kind = self.players[bot].strategy.memory
            return unpack(self._memories[bot][seat : seat + 1], kind)[0]
        return copy.deepcopy(self._plain_memory(bot, seat))

    def _plain_memory(self, bot: int, seat: int) -> Any:
        kind, stored = self.players[bot].strategy.memory, self._memories[bot]
        # A plain bot's stored memory is one byte, which the loop clears when a game begins.
        if not stored["nothing"][seat]:
            stored["nothing"][seat], self._plain_memories[seat] = 1, kind()
        return self._plain_memories[seat]

    def _decide_compiled(self, bot: int, seat: int, legal: np.ndarray) -> int:
        entry: Any = self._entries[bot]
        rules, rng = self._shown_rules[0], self._desk[0]["rngs"][seat]
        params, memory = self._params[bot][0], self._memories[bot][seat]
        return entry(self._views[seat], legal, rules, rng, params, memory)

    def _decide_plainly(self, bot: int, seat: int, legal: np.ndarray) -> int:
        positions = self._desk[0]["rngs"]["position"]
        rng = Stream(position=int(positions[seat]))
        view, memory = self._view(seat), self._plain_memory(bot, seat)
        call, params = self.players[bot].strategy.call, self.shown_params[bot]
        action = call(view, legal.tolist(), self.shown_rules, rng, params, memory)
        positions[seat] = rng.position
        try:
            return int(np.int64(operator.index(action)))
        except (TypeError, OverflowError):
            raise IllegalMoveError(action) from None
