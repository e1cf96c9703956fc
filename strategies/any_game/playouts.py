"""Playing an imagined game to its end, with the game's quick strategy in every seat."""

import copy as plain
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from sim.engine import Legal, Record, Stream, clear, configure, copy, derive, kernel, listed, seed
from sim.engine.kernel import is_built_in
from sim.engine.loop import CHANCE, STRATEGY, is_offered
from sim.engine.winning import reward_kernel, side_kernel
from sim.errors import InputError
from sim.game import PLAYING, Game, Setup
from sim.strategy import Strategy

SEARCHES = ("search", "tree_search")


def playout_strategy(game: Game, find: Callable[[str], Strategy]) -> Strategy:
    place = f'the game "{game.name}" has playout="{game.playout}"'
    if game.playout in SEARCHES:
        raise InputError(
            f'{place}, which would never end. Name a quick strategy, such as "random".'
        )
    try:
        return find(game.playout)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def params_kind(game: Game, quick: Strategy, budget: type[Record]) -> type[Record]:
    """A search's own options, with what its playouts need."""

    class Params(budget):  # type: ignore[valid-type, misc]
        sign: int  # 1 if high scores lead, -1 if low ones do
        policy: quick.params  # type: ignore[name-defined]

        def prepare(self, setup: Setup) -> None:
            self.sign = -1 if game.low_wins(setup.rules) else 1
            self.policy = configure(quick.params, setup)

    return Params


def scratch_kind(game: Game, policy: Strategy) -> type[Record]:
    """The record in which imagined games are played."""
    seats = max(game.players)

    class Scratch(Record):
        state: game.state  # type: ignore[name-defined]
        views: Annotated[list[game.view], seats]  # type: ignore[name-defined]
        own_memory: policy.memory  # type: ignore[name-defined]  # the policy's, of the real game
        memories: Annotated[list[policy.memory], seats]  # type: ignore[name-defined]
        rngs: Annotated[list[Stream], seats]
        chance: Stream
        legal: Legal

        def __init__(self) -> None:
            super().__init__()
            self.own_memory = policy.memory()

    return Scratch


@kernel
def _recall_records(scratch: Any, players: int, me: int) -> None:
    """The searcher remembers the real game. What others remember is hidden, so they start blank."""
    for seat in range(players):
        clear(scratch.memories[seat])
    copy(scratch.memories[me], scratch.own_memory)


def _recall_dicts(scratch: Any, players: int, me: int) -> None:
    scratch.memories = [{} for _ in range(players)]
    scratch.memories[me] = plain.deepcopy(scratch.own_memory)


class Playout(NamedTuple):
    """The kernels with which a search plays in its scratch record."""

    set_up: Callable[..., None]  # imagines the game that a key stands for
    look: Callable[..., None]  # writes the view of the seat that is to act
    ask: Callable[..., int]  # lists its legal actions, and gives the quick strategy's choice
    play_on: Callable[..., None]  # makes an action, and plays to the end
    share_of_win: Callable[..., float]
    lead_of: Callable[..., float]  # over the best of the others


def build_playout(game: Game, policy: Strategy) -> Playout:
    imagine: Any = game.imagine
    list_legal, apply, observe, score = game.legal, game.apply, game.observe, game.score
    choose, most_moves, is_users = policy.call, game.most_moves, not is_built_in(policy.function)
    share_of_win, side_of = reward_kernel(game), side_kernel(game)
    recall = _recall_dicts if policy.memory is dict else _recall_records

    @kernel
    def set_up(view: Any, rules: Any, scratch: Any, key: int) -> None:
        clear(scratch.state)
        seed(scratch.chance, derive(key, CHANCE))
        imagine(view, rules, scratch.chance, scratch.state)
        recall(scratch, rules.players, scratch.state.seat)
        for seat in range(rules.players):
            clear(scratch.views[seat])
            seed(scratch.rngs[seat], derive(key, STRATEGY, seat))

    @kernel
    def look(rules: Any, scratch: Any, afresh: bool) -> None:
        seat = scratch.state.seat
        if not 0 <= seat < rules.players:
            raise IndexError("an imagined game set state.seat to a seat that is not at the table")
        if afresh:
            clear(scratch.views[seat])
        observe(scratch.state, rules, seat, scratch.views[seat])

    @kernel
    def ask(rules: Any, params: Any, scratch: Any) -> int:
        state, legal, seat = scratch.state, scratch.legal, scratch.state.seat
        view, memory = scratch.views[seat], scratch.memories[seat]
        legal.count = 0
        list_legal(state, rules, legal)
        action = choose(view, listed(legal), rules, scratch.rngs[seat], params.policy, memory)
        if is_users and legal.count and not is_offered(legal, action):
            raise ValueError("the game's playout strategy made an illegal move in an imagined game")
        return action

    @kernel
    def lead_of(state: Any, rules: Any, me: int, sign: int) -> float:
        best_other, has_rival = 0.0, False
        for seat in range(rules.players):
            if side_of(state, rules, seat) != side_of(state, rules, me):
                standing = float(sign * score(state, rules, seat))
                best_other, has_rival = max(best_other, standing) if has_rival else standing, True
        return sign * score(state, rules, me) - best_other

    @kernel
    def play_on(rules: Any, params: Any, scratch: Any, action: int) -> None:
        state = scratch.state
        for _ in range(most_moves):
            apply(state, rules, action)
            if state.outcome != PLAYING:
                break
            look(rules, scratch, False)
            action = ask(rules, params, scratch)

    return Playout(set_up, look, ask, play_on, share_of_win, lead_of)
