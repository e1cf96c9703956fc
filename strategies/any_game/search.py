"""Monte Carlo search, for any game that can imagine a whole state from a view.

It is given what every strategy is given, and nothing more, so it cannot see hidden cards or dice.
"""

from collections.abc import Callable, Sequence
from typing import Any

from sim.engine import Record, Stream, fresh_key, kernel, option
from sim.game import Game
from sim.strategy import ForAnyGame, Strategy
from strategies.any_game.playouts import build_playout, params_kind, playout_strategy, scratch_kind
from strategies.any_game.race import Race, drop_worse_half, enter, heats_for, is_upset, note


class Budget(Record):
    playouts: int = option(
        300, "The most imagined games that it plays out for one decision.", low=0, high=100_000
    )


def build_search(game: Game, find: Callable[[str], Strategy]) -> Callable[..., int]:
    """It is compiled if both the game and its playout strategy are."""
    quick = playout_strategy(game, find)
    choose = quick.call
    set_up, _, _, play_on, share_of_win, lead_of = build_playout(game, quick)

    class Memory(Record):
        scratch: scratch_kind(game, quick)  # type: ignore[valid-type]
        race: Race

    @kernel(inline=False)
    def play_out(
        view: Any, rules: Any, params: Any, scratch: Any, key: int, action: int
    ) -> tuple[float, float]:
        set_up(view, rules, scratch, key)
        state, me = scratch.state, scratch.state.seat
        play_on(rules, params, scratch, action)
        return share_of_win(state, rules, me, params.sign), lead_of(state, rules, me, params.sign)

    def search(
        view: Any, legal: Sequence[int], rules: Any, rng: Stream, params: Any, memory: Memory
    ) -> int:
        """Plays imagined games out after each action, and leaves the game's quick strategy only
        for an action that does clearly better. Strong, and thousands of times slower."""
        race, scratch, left = memory.race, memory.scratch, params.playouts
        choice = choose(view, legal, rules, rng, params.policy, scratch.own_memory)
        enter(race, legal, choice, left, rng)
        if not race.count:
            return choice
        for heats in range(heats_for(race.count), 0, -1):
            for _ in range(left // heats // (race.count + 1)):
                key = fresh_key(rng)
                usual_win, usual_lead = play_out(view, rules, params, scratch, key, choice)
                for rank in range(race.count):
                    place = race.rivals[rank]
                    win, lead = play_out(view, rules, params, scratch, key, legal[place])
                    note(race, place, win - usual_win, lead - usual_lead)
                race.games += 1
                left -= race.count + 1
            drop_worse_half(race)
        return legal[race.rivals[0]] if is_upset(race) else choice

    search.__annotations__["params"] = params_kind(game, quick, Budget)
    return kernel(search) if game.is_compiled and quick.is_compiled else search


SEARCH = ForAnyGame(build_search, needs="imagine")
