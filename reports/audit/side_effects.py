"""What else a suggested change does."""

from collections.abc import Sequence

from reports.measure.folder import RunFolder
from reports.measure.intervals import family_level
from reports.measure.metrics import changes, metrics
from reports.measure.names import SEAT, STRATEGY, subject
from reports.questions import FINE, PROBLEM, Finding

LEAST_SHARE, LEAST_PART_OF_A_MEAN = 0.01, 0.05
MOST_OF_A_KIND = 3


def other_problems(before: Sequence[Finding], after: Sequence[Finding], aim: Finding) -> list[str]:
    """Among the findings to the same question: those that it makes, and its own that it leaves."""
    earlier = {it.key: it.judgement for it in before}
    problems = [it for it in after if it.judgement.status == PROBLEM and it.key != aim.key]
    found = []
    for it in sorted(problems, key=lambda it: -it.judgement.excess()):
        was = earlier.get(it.key, it.judgement)
        if was.status == FINE or was.is_high != it.judgement.is_high:
            found.append(f"A new problem: {it.fact}")
        elif aim.shares_cause(it):
            found.append(f"Still a problem: {it.fact}")
    return found[:MOST_OF_A_KIND]


def moved_metrics(old: RunFolder, new: RunFolder) -> list[str]:
    """The largest that move beyond chance, between two plain runs on the same deals."""
    levels, moved, names = metrics(old, 0), changes((old, 0), (new, 0)), _names(old)
    sizes = {}
    for name in names.keys() & moved.keys():
        part = LEAST_PART_OF_A_MEAN * abs(levels[name].value or 0)
        least = LEAST_SHARE if moved[name].is_share else part
        if least and moved[name].at(family_level(len(moved))).differs_from(0):
            sizes[name] = abs(moved[name].value or 0) / least
    largest = sorted((name for name in sizes if sizes[name] >= 1), key=lambda it: (-sizes[it], it))
    return [f"{names[name]}: {moved[name]}." for name in largest[:MOST_OF_A_KIND]]


def _names(run: RunFolder) -> dict[str, str]:
    """Of the metrics that a designer would ask about."""
    seats = [f"{SEAT}{seat}" for seat in range(1, run.cells[0].players + 1)]
    shares = [*seats, *(STRATEGY + label for label in run.cells[0].labels)]
    own = {it["name"]: it["doc"].rstrip(".") for it in run.facts["metrics"] if it["watched"]}
    return (
        {name: subject(name) for name in ("capped_share", "tie_share", *shares)}
        | own
        | {"length.mean": f"The {run.facts['round_name']}s in a game"}
    )
