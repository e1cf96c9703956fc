"""What every benchmark measures and prints with."""

import os
import statistics
import time
from collections.abc import Callable

SCALE = float(os.environ.get("SCALE", "1"))  # of whole commands' games, and of their repeats


def scaled(count: int) -> int:
    return max(round(count * SCALE), 1)


def rates(*contenders: Callable[[], float], repeats=3, clock=time.process_time) -> list[float]:
    """Each contender's median work a second, taking turns. A contender returns the work it did."""
    seen = [[] for _ in contenders]
    for _ in range(repeats):
        for contender, own in zip(contenders, seen, strict=True):
            started = clock()
            work = contender()
            own.append(work / (clock() - started))
    return [statistics.median(own) for own in seen]


def show(name: str, value: float, unit: str = "") -> None:
    print(f"  {name}: {value:,.{0 if value >= 100 else 2}f} {unit}".rstrip(), flush=True)


def judge_pairs(name: str, ratios: list[float], **target) -> None:
    """The median of ratios whose two sides were measured in turn, with their spread."""
    spread = f"{len(ratios)} pairs, from {min(ratios):.2f} to {max(ratios):.2f}"
    judge(f"{name} ({spread})", statistics.median(ratios), **target)


def judge(name: str, value: float, *, at_least=None, at_most=None) -> None:
    met = value >= at_least if at_most is None else value <= at_most
    target = f"at least {at_least:g}" if at_most is None else f"at most {at_most:g}"
    print(f"  {name}: {value:,.2f} (target: {target}; {'met' if met else 'MISSED'})", flush=True)
