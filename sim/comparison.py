"""Playing one game compiled and then in plain Python, and saying where the two part ways.

In the second game every strategy but a user's compiled one only repeats what it chose in the first,
so that its speed and its rounding do not matter.
"""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from sim.engine.kernel import is_built_in, is_kernel
from sim.engine.loop import IllegalMoveError
from sim.engine.match import Match, Played, Player
from sim.engine.records import Record
from sim.engine.watch import Line, Watch
from sim.errors import InputError
from sim.game import Step
from sim.runner.failure import GAME_FAULTS
from sim.user_code import quote_line, users_line


class ModesDifferError(InputError):
    """Compiled code played otherwise than plain Python."""


def is_own_kernel(player: Player) -> bool:
    return player.strategy.is_compiled and not is_built_in(player.strategy.function)


class Comparison:
    def __init__(
        self, match: Match, twin_kind: type, fixture: np.ndarray, seed: int, watch: Watch
    ) -> None:
        self.twin = twin_kind(match.game, match.rules, list(map(self._understudy, match.players)))
        self.match, self.fixture, self.seed, self.watch = match, fixture, seed, watch
        self.steps: list[Step] = []
        self.written: list[dict[str, Line]] = []  # before each decision of the plain game

    def fault(self) -> str:
        """What stops the code from running in plain Python, if anything. A difference is raised."""
        compiled = self.match.play(self.fixture, self.seed, traced=True)
        self.steps = self.match.steps
        try:
            if self._agrees(compiled, traced=False) or not self._repeats(compiled):
                return ""
        except GAME_FAULTS as error:
            line = users_line(error) or self._first_line()
            return (
                "This code works only compiled, so the two modes cannot be compared. Plain Python "
                f"raises {type(error).__name__} ({error}) at {line}"
            )
        self._agrees(compiled, traced=True)
        line, what = self._difference()
        raise ModesDifferError(
            f"{line}\nCompiled, this plays otherwise than in plain Python: {what}. A compiled "
            "whole number has 64 bits, and wraps round beyond them. Keep numbers smaller, or "
            "remove @evenhand.kernel."
        )

    def _understudy(self, player: Player) -> Player:
        def decide(*given: Any) -> int:
            self.written.append(dict(self.watch.last_written))
            if len(self.written) > len(self.steps):
                raise IllegalMoveError(None)
            if is_own_kernel(player):
                return player.strategy.call(*given)
            return self.steps[len(self.written) - 1].action

        memory = player.strategy.memory if is_own_kernel(player) else Record
        strategy = replace(player.strategy, function=decide, call=decide, memory=memory)
        return replace(player, strategy=strategy)

    def _agrees(self, compiled: Played, *, traced: bool) -> bool:
        self.written = []
        try:
            with self.watch.over(int(self.fixture["deal"][0])):
                return _are_alike(self.twin.play(self.fixture, self.seed, traced=traced), compiled)
        except IllegalMoveError:
            return False

    def _repeats(self, compiled: Played) -> bool:
        """Code that draws on `random` differs even from itself, and has a warning of its own."""
        return all(
            _are_alike(self.match.play(self.fixture, self.seed), compiled)
            and not self._agrees(compiled, traced=False)
            for _ in range(3)
        )

    def _difference(self) -> tuple[str, str]:
        for plain, compiled, written in zip(
            self.twin.steps, self.steps, self.written, strict=False
        ):
            pairs = (plain.before, compiled.before), (plain.view, compiled.view)
            if found := self._differing_field(pairs, written):
                return found
            if plain.action != compiled.action:
                player = self.match.players[self.fixture["line_up"][0][plain.seat]]
                what = f"it chooses {compiled.action}, not {plain.action}"
                return self._first_line(player.strategy.function), what
        ends = [(self.twin.plain_state(), self.steps[-1].after)] if self.steps else []
        found = self._differing_field(ends, self.watch.last_written)
        return found or (self._first_line(self.match.game.score), "the results differ")

    def _differing_field(self, pairs: Any, written: dict[str, Line]) -> tuple[str, str] | None:
        for name, plain, compiled in itertools.chain(*(_differences("", *it) for it in pairs)):
            line = quote_line(*written[name]) if name in written else self._first_line()
            return line, f'"{name}" becomes {compiled}, not {plain}'
        return None

    def _first_line(self, function: Any = None) -> str:
        function = function or self.match.game.apply
        code = function.__code__
        return quote_line(code.co_filename, code.co_firstlineno + is_kernel(function))


def _differences(name: str, one: Any, other: Any) -> Iterator[tuple[str, Any, Any]]:
    if isinstance(other, Record):
        for inner, value in vars(other).items():
            yield from _differences(inner, getattr(one, inner), value)
    elif isinstance(other, list):
        for pair in zip(one, other, strict=False):
            yield from _differences(name, *pair)
    elif one != other and not (isinstance(other, float) and _are_close(one, other)):
        yield name, one, other


def _are_close(one: Any, other: Any) -> bool:
    """Floats may be summed in another order, or stored narrow."""
    return bool(np.allclose(one, other, equal_nan=True))


def _are_alike(one: Played, other: Played) -> bool:
    tables = zip([one.results, *one.rows], [other.results, *other.rows], strict=True)
    return all(
        len(left) == len(right) and _are_equal(left[name], right[name])
        for left, right in tables
        for name in left.dtype.names or ()
    )


def _are_equal(one: np.ndarray, other: np.ndarray) -> bool:
    return _are_close(one, other) if one.dtype.kind == "f" else bool((one == other).all())
