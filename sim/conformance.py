"""The contract that every game must keep, tested on traced games.

Each check raises `BreachError`, or returns False if the game lacks the function that it needs.
"""

import functools
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from sim.comparison import ModesDifferError
from sim.engine import Legal, Stream, listed
from sim.engine.match import Match
from sim.engine.records import clone, pack
from sim.engine.watch import remark
from sim.game import FINISHED, PLAYING, Game, Step
from sim.rehearsal import Remarks, rehearse
from sim.runner.chunk import new_match
from sim.runner.failure import GAME_FAULTS, explain_failure
from sim.study.cell import Cell
from sim.study.prepare import prepare
from sim.user_code import UserCode
from sim.warnings import warn

MOST_STEPS_EXAMINED = 40  # in a game, by the checks that run the rules in plain Python


class BreachError(Exception):
    pass


@dataclass
class Trace:
    game: Game
    rules: Any
    steps: list[Step]
    is_repeatable: bool
    rehearsal: Callable[[], Remarks]  # of the whole cell, played when first asked for
    cell: Cell
    code: UserCode
    number: int  # of the game in its cell

    @property
    def sample(self) -> list[Step]:
        stride = -(-len(self.steps) // MOST_STEPS_EXAMINED) or 1
        return self.steps[::-stride]

    def view(self, state: Any, seat: int) -> Any:
        view = self.game.view()
        self.game.observe(state, self.rules, seat, view)
        return view

    def legal(self, state: Any) -> list[int]:
        legal = Legal()
        self.game.legal(state, self.rules, legal)
        return list(listed(legal))


def traces(cell: Cell, code: UserCode, games: int) -> Iterator[Trace]:
    """The first game of each of the first deals. Any illegal move stops it."""
    match: Match = new_match(cell, code)
    numbers = [cell.schedule.games_in(deal) for deal in range(games)]
    rehearsal = functools.cache(lambda: _rehearsal(cell, code, games))
    for number in numbers:
        fixture = cell.schedule.fixtures(number, number + 1, 0)
        try:
            first = match.play(fixture, cell.seed).results
            again = match.play(fixture, cell.seed, traced=True).results
        except GAME_FAULTS as error:
            raise explain_failure(error, match, fixture, number, 0, cell) from error
        repeats = bool((first == again).all())
        yield Trace(match.game, match.rules, match.steps, repeats, rehearsal, cell, code, number)


def _rehearsal(cell: Cell, code: UserCode, games: int) -> Remarks:
    """Code that a run would leave plain, for doubt of it, is compiled here all the same."""
    match, doubts = new_match(cell, code), []
    if match.game.is_compiled:
        from sim.engine.compiled_match import CompiledMatch
        from sim.engine.modes import doubts_in

        match = CompiledMatch(*prepare(cell, code))
        doubts = [remark(file, line, cause) for file, line, cause in doubts_in(match)]
    try:
        remarks = rehearse(match, cell, max(games, 2))
    except ModesDifferError as error:
        remarks = Remarks(differences=doubts or [str(error)])
    warn(*remarks.oddities)
    return remarks


def _require(holds: bool, breach: str, step: Step | None = None) -> None:
    if not holds:
        where = f" (round {step.before.round}, seat {step.seat + 1} to act)" if step else ""
        raise BreachError(breach + where)


def _differing(one: Any, other: Any) -> str:
    return ", ".join(name for name, value in vars(one).items() if value != getattr(other, name))


def games_end(trace: Trace) -> bool:
    """every game ends by its own rules"""
    last = trace.steps[-1].after if trace.steps else None
    ran_out = last and len(trace.steps) >= trace.game.most_moves and last.outcome != FINISHED
    _require(not ran_out, "a game was still going at `most_moves`. Set state.outcome to end it.")
    for step in trace.steps:
        _require(step.after.round >= step.before.round, "state.round went down", step)
    return True


def scores_are_whole(trace: Trace) -> bool:
    """scores are whole numbers"""
    for step, seat in itertools.product(trace.sample, range(trace.rules.players)):
        score = trace.game.score(step.after, trace.rules, seat)
        _require(not isinstance(score, float), f"`score` gave {score}. Use smaller units", step)
    return True


def records_are_used_as_declared(trace: Trace) -> bool:
    """fields exist and hold what they declare, and streams are seeded"""
    mistakes = trace.rehearsal().mistakes
    _require(not mistakes, "\n".join(mistakes))
    return True


def games_repeat(trace: Trace) -> bool:
    """the same deal gives the same game"""
    breach = "one deal gave two results. Draw all chance from the deal's streams and from `rng`."
    _require(trace.is_repeatable, breach)
    return True


def moves_are_legal(trace: Trace) -> bool:
    """only legal moves are made, and each is listed once"""
    for step in trace.sample:
        state, allows = clone(step.before), trace.game.allows
        legal = trace.legal(state)
        _require(len(set(legal)) == len(legal), "`legal` offers an action twice", step)
        is_allowed = allows is not None and not legal and allows(state, trace.rules, step.action)
        _require(step.action in legal or is_allowed, "an illegal move was made", step)
        _require(state == step.before, "`legal` changed the state", step)
    return True


def components_are_conserved(trace: Trace) -> bool:
    """the game's own invariants hold (`check`)"""
    if trace.game.check is None:
        return False
    for step in trace.steps:
        try:
            trace.game.check(step.after, trace.rules)
        except AssertionError as error:
            _require(False, f"`check` failed: {error or 'an assertion'}", step)
    return True


def views_are_copies(trace: Trace) -> bool:
    """a view shares nothing with the state"""
    for step in trace.sample:
        state = clone(step.before)
        view = trace.view(state, step.seat)
        _require(state == step.before, "`observe` changed the state", step)
        shared = {*_containers(view)} & {*_containers(state)}
        _require(not shared, "the view holds part of the state itself. Use `copy`, not =", step)
    return True


def _containers(value: Any) -> Iterator[int]:
    if isinstance(value, list) or (hasattr(value, "__dict__") and not isinstance(value, int)):
        yield id(value)
        for item in value if isinstance(value, list) else vars(value).values():
            yield from _containers(item)


def views_hide(trace: Trace) -> bool:
    """a view is unchanged when what is hidden is reshuffled (`reshuffle`)"""
    if trace.game.reshuffle is None:
        return False
    rng, has_changed = Stream(), False
    for step in trace.sample:
        state = clone(step.before)
        trace.game.reshuffle(state, trace.rules, step.seat, rng)
        has_changed |= state != step.before
        leak = _differing(trace.view(step.before, step.seat), trace.view(state, step.seat))
        _require(not leak, f"the view shows what is hidden, in: {leak}", step)
        _require(
            trace.legal(state) == trace.legal(step.before), "`legal` shows what is hidden", step
        )
    return has_changed


def imagined_states_fit(trace: Trace) -> bool:
    """an imagined state gives the view that it came from (`imagine`)"""
    if trace.game.imagine is None:
        return False
    rng = Stream()
    for step in trace.sample:
        state, view = trace.game.state(), trace.view(step.before, step.seat)
        trace.game.imagine(clone(view), trace.rules, rng, state)
        is_in_play = state.seat == step.seat and state.outcome == PLAYING
        _require(is_in_play, "`imagine` must leave the view's seat to act", step)
        wrong = _differing(view, trace.view(state, step.seat))
        _require(not wrong, f"the imagined state's view differs, in: {wrong}", step)
        _require(trace.legal(state) == trace.legal(step.before), "it has other legal actions", step)
    return True


def compiling_changes_nothing(trace: Trace) -> bool:
    """the rules do the same compiled as in plain Python"""
    differences = trace.rehearsal().differences
    _require(not differences, "\n".join(differences))
    for step in trace.sample if trace.game.is_compiled else ():
        state = clone(step.before)
        trace.game.apply(state, trace.rules, step.action)
        state.outcome = state.outcome or step.after.outcome  # the loop caps a game too
        plain, compiled = (pack([it], trace.game.state) for it in (state, step.after))
        wrong = ", ".join(_whole_numbers_differing(plain, compiled))
        _require(not wrong, f"`apply` gives another state when compiled, in: {wrong}", step)
    return trace.game.is_compiled


def _whole_numbers_differing(one: Any, other: Any) -> Iterator[str]:
    """Floats are left out: narrow ones round at each step only when compiled."""
    for name in one.dtype.names:
        if one[name].dtype.names:
            yield from (f"{name}.{it}" for it in _whole_numbers_differing(one[name], other[name]))
        elif one[name].dtype.kind != "f" and (one[name] != other[name]).any():
            yield name


CHECKS: tuple[Callable[[Trace], bool], ...] = (
    moves_are_legal,
    games_end,
    scores_are_whole,
    games_repeat,
    components_are_conserved,
    views_are_copies,
    records_are_used_as_declared,
    views_hide,
    imagined_states_fit,
    compiling_changes_nothing,
)
