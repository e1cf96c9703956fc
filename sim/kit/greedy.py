"""A strategy from a function that says what each action is worth."""

import inspect
import math
from collections.abc import Callable
from typing import Any

from sim.engine import below
from sim.errors import InputError
from sim.kit.source import define

_CHOOSING = """\
best, most, ties = legal[0], -inf, 0
for action in legal:
    found = float(worth({arguments}))
    ties = 1 if found > most else ties + (found == most)
    best, most = action if found > most else best, max(found, most)
if ties > 1:
    ties = below(rng, ties)
    for action in legal:
        ties -= float(worth({arguments})) == most
        if ties < 0:
            return action
return best"""


def greedy(worth: Callable[..., float]) -> Callable[..., int]:
    """Make a compiled strategy that takes the legal action worth most, and breaks ties at random.

    `worth` takes `action`, and any of a strategy's own arguments, parameters included.
    """
    arguments = list(inspect.signature(worth).parameters)
    if "action" not in arguments:
        raise InputError(f'{worth.__name__} rates one action, so give it the argument "action".')
    takes = dict.fromkeys(["legal", "rng", *(name for name in arguments if name != "action")])
    body = _CHOOSING.format(arguments=", ".join(arguments)).splitlines()
    strategy: Any = define(
        f"choose({', '.join(takes)})", body, worth=worth, below=below, inf=math.inf
    )
    for name in ("__name__", "__doc__", "__module__", "__defaults__"):
        setattr(strategy, name, getattr(worth, name))
    strategy.__annotations__ = {
        name: eval(hint, worth.__globals__) if isinstance(hint, str) else hint  # as typing does
        for name, hint in worth.__annotations__.items()
        if name in takes and name not in ("view", "rules", "legal", "rng")
    }
    return strategy
