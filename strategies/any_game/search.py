"""Monte Carlo search, for any game that can imagine a whole state from a view.

It is given what every strategy is given, and nothing more, so it cannot see hidden cards or dice.
"""

from collections.abc import Callable, Sequence
from typing import Any

from sim.engine import Record, Stream, configure, fresh_key, kernel, option
from sim.errors import InputError
from sim.game import Game, Setup
from sim.strategy import ForAnyGame, Strategy
from strategies.any_game.playouts import build_playout, scratch_kind
from strategies.any_game.race import Race, drop_worse_half, enter, heats_for, is_upset, note

NAME = "search"


class Budget(Record):
    playouts: int = option(
        300, "The most imagined games that it plays out for one decision.", low=0, high=100_000
    )


def build_search(game: Game, find: Callable[[str], Strategy]) -> Callable[..., int]:
    """It is compiled if both the game and its playout strategy are."""
    quick = _playout_strategy(game, find)
    choose, play_out = quick.call, build_playout(game, quick)

    class Params(Budget):
        sign: int  # 1 if high scores lead, -1 if low ones do
        policy: quick.params  # type: ignore[name-defined]

        def prepare(self, setup: Setup) -> None:
            self.sign = -1 if game.low_wins(setup.rules) else 1
            self.policy = configure(quick.params, setup)

    class Memory(Record):
        scratch: scratch_kind(game, quick)  # type: ignore[valid-type]
        race: Race

    def search(
        view: Any, legal: Sequence[int], rules: Any, rng: Stream, params: Params, memory: Memory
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

    return kernel(search) if game.is_compiled and quick.is_compiled else search


def _playout_strategy(game: Game, find: Callable[[str], Strategy]) -> Strategy:
    place = f'the game "{game.name}" has playout="{game.playout}"'
    if game.playout == NAME:
        raise InputError(
            f'{place}, which would never end. Name a quick strategy, such as "random".'
        )
    try:
        return find(game.playout)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


SEARCH = ForAnyGame(build_search, needs="imagine")
