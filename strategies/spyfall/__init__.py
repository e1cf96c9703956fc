"""Strategies for Spyfall. All but `mute` are one player, with different parts as its defaults."""

from collections.abc import Callable, Sequence
from typing import Any

from sim.engine import Stream, kernel
from sim.spyfall.options import VAGUE, Rules
from sim.spyfall.play import is_speaking
from sim.spyfall.state import NO, WAIT, Phase, View
from strategies.spyfall.agent import play_agent
from strategies.spyfall.beliefs import Mind, any_of, begin_round
from strategies.spyfall.parts import Parts
from strategies.spyfall.spy import play_spy


@kernel
def mute(view: View, legal: Sequence[int], rng: Stream) -> int:
    """Is always vague, never accuses, agrees or guesses, and asks and names people at random."""
    if is_speaking(view.phase):
        return VAGUE
    if view.phase == Phase.PAUSE:
        return WAIT
    return NO if view.phase == Phase.AGREE else any_of(legal, rng)


@kernel
def play(
    view: View, legal: Sequence[int], rules: Rules, rng: Stream, params: Parts, memory: Mind
) -> int:
    if memory.round != view.round:
        begin_round(view, rules, rng, memory)
    if view.is_spy:
        return play_spy(view, legal, rules, rng, params, memory)
    return play_agent(view, legal, rules, rng, params, memory)


def _with_parts(doc: str, **defaults: str) -> Callable[..., int]:
    """The player, with other defaults. The code is the same for all, so it is compiled once."""

    @kernel
    def player(
        view: View, legal: Sequence[int], rules: Rules, rng: Stream, params: Any, memory: Mind
    ) -> int:
        return play(view, legal, rules, rng, params, memory)

    player.__doc__ = doc
    player.__annotations__["params"] = type("Parts", (Parts,), defaults)
    return player


STRATEGIES = {
    "bayesian": _with_parts("Accuses and votes by the points at stake; guesses when confident."),
    "never": _with_parts("Never accuses, and waits for the last vote.", accuse="never"),
    "threshold": _with_parts("Accuses when its suspicion passes a threshold.", accuse="threshold"),
    "clock": _with_parts("Accuses when the clock runs low.", accuse="clock"),
    "bandwagon": _with_parts(
        "Joins in others' accusations, and votes with the crowd.", accuse="bandwagon", vote="follow"
    ),
    "waste": _with_parts(
        "Wastes an accusation at once to bar the spy's guess, then speaks plainly.", accuse="waste"
    ),
    "hider": _with_parts("As the spy, only hides: it never guesses.", spy_guess="never"),
    "guesser": _with_parts(
        "As the spy, guesses when confident, and takes no part in suspicion.",
        spy_ask="anyone",
        spy_vote="random",
    ),
    "framer": _with_parts("As the spy, accuses an agent whom others suspect.", spy_accuse="frame"),
    "mute": mute,
}
