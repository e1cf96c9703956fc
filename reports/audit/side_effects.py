"""What else a suggested change does."""

from collections.abc import Sequence

from reports.findings import PROBLEM, Finding
from reports.folder import RunFolder
from reports.intervals import family_level
from reports.metrics import changes, metrics

LEAST_SHARE, LEAST_PART_OF_A_MEAN = 0.01, 0.05
MOST_OF_A_KIND = 3


def side_effects(
    old: RunFolder,
    new: RunFolder,
    before: Sequence[Finding],
    after: Sequence[Finding],
    aim: Finding,
) -> list[str]:
    """From plain runs of both variants on the same deals, and their findings to one question."""
    was = {it.key: it.verdict for it in before if it.verdict.status == PROBLEM}
    faults = [it for it in after if it.verdict.status == PROBLEM and it.key != aim.key]
    faults.sort(key=lambda it: -it.verdict.excess())
    is_old = {it.key: it.key in was and was[it.key].is_high == it.verdict.is_high for it in faults}
    effects = [f"A new problem: {it.fact}" for it in faults if not is_old[it.key]]
    if aim.group and not aim.about:
        effects += [
            f"It leaves: {it.fact}" for it in faults if is_old[it.key] and it.group == aim.group
        ]
    return [*effects[:MOST_OF_A_KIND], *_moved(old, new, aim.group == "seats")[:MOST_OF_A_KIND]]


def _moved(old: RunFolder, new: RunFolder, is_about_seats: bool) -> list[str]:
    levels, moved = metrics(old, 0), changes((old, 0), (new, 0))
    names = _names(old) | {
        name: _win_share(name)
        for name in moved
        if name.startswith("win_share.strategy." if is_about_seats else "win_share.")
    }
    sizes = {}
    for name in names.keys() & moved.keys():
        part = LEAST_PART_OF_A_MEAN * abs(levels[name].value or 0)
        least = LEAST_SHARE if moved[name].is_share else part
        if least and moved[name].at(family_level(len(moved))).differs_from(0):
            sizes[name] = abs(moved[name].value or 0) / least
    largest = sorted((name for name in sizes if sizes[name] >= 1), key=lambda it: (-sizes[it], it))
    return [f"It changes {names[name]} by {moved[name]}." for name in largest]


def _names(run: RunFolder) -> dict[str, str]:
    watched = (it for it in run.facts["metrics"] if it["watched"])
    return {
        "capped_share": "the share of games that never end",
        "tie_share": "the share of tied games",
        "length.mean": f"the {run.facts['round_name']}s in a game",
    } | {it["name"]: it["doc"][:1].lower() + it["doc"][1:].rstrip(".") for it in watched}


def _win_share(metric: str) -> str:
    _, kind, name = metric.split(".", 2)
    return f"the wins of seat {name}" if kind == "seat" else f'the wins of "{name}"'
