"""A check's outcome in words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from reports.gate.advice import LARGER_BASELINE, MORE_GAMES
from reports.gate.decision import MAX, OPEN, OUTSIDE, TOLERANCE, Condition
from reports.gate.verdict import DRIFT, PASS, UNDECIDED, CellFacts, CheckResult, Row
from reports.measure import context
from reports.measure.intervals import Estimate
from reports.measure.names import bare
from reports.words.columns import aligned, wrapped
from sim.study import Cell

MOST_ROWS = 30
MOST_LISTED = 20
HEADINGS = ("metric", "before", "now", "change", "limit", "result")
BRACKETS = "Brackets hold intervals of over 99%, so that a verdict is seldom wrong."


def as_text(outcome: CheckResult) -> str:
    table = aligned([HEADINGS, *(cells_of(row) for row in outcome.rows[:MOST_ROWS])])
    parts = [
        [headline(outcome)],
        [*table, *more(len(outcome.found) - MOST_ROWS)] if outcome.found else [],
        in_force(outcome.study),
        explanation(outcome),
        warnings(outcome),
        [BRACKETS, *([f"Results: {outcome.folder}"] if outcome.folder else [])],
    ]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def warnings(outcome: CheckResult) -> list[str]:
    return [f"Warning: {text}" for text in outcome.warnings]


def in_force(cells: list[Cell]) -> list[str]:
    line_ups = _some(map(context.line_up, cells))
    return [f"Line-up: {line_ups}", f"Overrides: {context.shared_overrides(cells)}"]


def headline(outcome: CheckResult) -> str:
    """It holds nothing that a user wrote."""
    if outcome.verdict == PASS:
        replayed = "for the baseline's games play as they did"
        how = f"after {outcome.games:,} games" if outcome.games else replayed
        return f"Pass: every watched metric is within its limits, {how}."
    if outcome.verdict == UNDECIDED:
        left = f"{len(outcome.having(OPEN)):,} of {len(outcome.found):,} limits"
        warning = ", which this study takes as a warning" if outcome.only_warns else ""
        if outcome.blind_spots:
            return f"Undecided{warning}: a trained player cannot know all that is now in the game."
        return f"Undecided{warning}: {outcome.games:,} games did not settle {left}."
    kinds = [row.condition.kind for row in outcome.having(OUTSIDE)]
    moved = kinds.count(TOLERANCE)
    counts = [
        (moved, "metric moved beyond its tolerance", "metrics moved beyond their tolerance"),
        (len(kinds) - moved, "bound is broken", "bounds are broken"),
        (
            len(outcome.one_sided),
            "metric or cell was added or removed",
            "metrics or cells were added or removed",
        ),
    ]
    return (
        f"Drift: {'; '.join(f'{n:,} {one if n == 1 else many}' for n, one, many in counts if n)}."
    )


def cells_of(row: Row) -> tuple[str, ...]:
    """Under HEADINGS."""
    it = row.condition
    now, change = (_value(it.now), str(it.evidence)) if it.kind == TOLERANCE else (it.evidence, "")
    result = "OUTSIDE" if it.state == OUTSIDE else it.state
    return row.name, _value(it.before), str(now), change, limit_of(it), result


def _value(estimate: Estimate | None) -> str:
    return bare(estimate) if estimate else ""


def limit_of(it: Condition) -> str:
    is_share, percent = (it.before or it.evidence).is_share, f"{100 * it.limit:g}"
    if it.kind != TOLERANCE:
        return f"at {'most' if it.kind == MAX else 'least'} " + (
            f"{percent}%" if is_share else f"{it.limit:g}"
        )
    if is_share:
        return f"{percent} percentage point{'s' * (percent != '1')}"
    return f"{it.allowed:.3g} ({percent}%)"


def sentence(row: Row) -> str:
    name, before, now, change, limit, _ = cells_of(row)
    if row.condition.kind != TOLERANCE:
        return f"{name} is {now}, and must be {limit}."
    return f"{name} went from {before} to {now or 'unknown'}: {change}. Its tolerance is {limit}."


def explanation(outcome: CheckResult) -> list[str]:
    """What changed, and what to do next. Any line may hold users' text."""
    lines = [*_listed("Added or removed:", outcome.one_sided), *reasons(outcome)]
    split = [
        f"{row.name}: " + ", ".join(f"{part} from the {name}" for name, part in row.parts.items())
        for row in outcome.rows
        if row.parts
    ]
    lines += _listed("Both changed. The part of each:", split)
    lines += [line for it in outcome.blind_spots[:MOST_LISTED] for line in wrapped(it)]
    return [*lines, *_passed_over(outcome), *_next_steps(outcome)]


def _passed_over(outcome: CheckResult) -> list[str]:
    if not outcome.passed_over:
        return []
    return wrapped(
        f"This baseline was recorded without {' and '.join(outcome.passed_over)}, so those are not "
        "watched. To watch them, record it again."
    )


def reasons(outcome: CheckResult) -> list[str]:
    cells = list(outcome.cells.values())
    settings = _by_cells(cells, [it.settings for it in cells])
    code = _by_cells(cells, [[*_of_code(it), *it.notes] for it in cells])
    lines = _listed("Changed settings:", settings) or ["No setting changed."] * bool(cells)
    return [*lines, *code[:MOST_LISTED], *more(len(code) - MOST_LISTED)]


def _of_code(it: CellFacts) -> Iterator[str]:
    if it.code_changed:
        yield "The code's behaviour changed: the baseline's own settings now give other games."
    elif it.code_changed is not None:
        deals = f"{it.fingerprint_deals:,} deals"
        yield f"The code behaves as it did: the baseline's settings give the same games in {deals}."


def _by_cells(cells: list[CellFacts], lines: list[list[str]]) -> list[str]:
    """Each line once, with the cells where it holds unless that is all of them."""
    titles = defaultdict(list)
    for cell, own in zip(cells, lines, strict=True):
        for line in own:
            titles[line].append(cell.title)
    return [
        line if len(where) == len(cells) else f"{line} [{_some(where)}]"
        for line, where in titles.items()
    ]


def _next_steps(outcome: CheckResult) -> Iterator[str]:
    for kind, rows in outcome.remedies.items():
        yield from wrapped(" ".join(_remedy(kind, rows)))
    if outcome.verdict == DRIFT and outcome.having(OPEN):
        yield "The check stopped at the first failure, so what is marked open may have moved too."
    kinds = {row.condition.kind for row in outcome.having(OUTSIDE)}
    if kinds - {TOLERANCE}:
        yield "A new baseline does not mend a broken bound: change the game, or the study's bound."
    unsettled = {row.condition.kind for row in outcome.having(OPEN) if outcome.remedies}
    if outcome.one_sided or TOLERANCE in kinds | unsettled:
        yield from ("If the change is meant, accept it with:", f"  {outcome.accept}")


def _remedy(kind: str, rows: list[Row]) -> Iterator[str]:
    names, games = _some(row.name for row in rows), max(row.remedy_games for row in rows)
    if kind == MORE_GAMES:
        yield f"More games should settle {names}:"
        yield f"give --games {games}, or set max_games under [check]."
    elif kind == LARGER_BASELINE:
        yield f"A larger baseline is needed to settle {names}:"
        yield f"record it, on the version from before this change, with --games {games}."
    else:
        unknown = [row.name for row in rows if row.condition.evidence.value is None]
        if unknown:
            yield f"Nothing will settle {_some(unknown)}: undefined, as when no game"
            yield "finishes, or when a side or a row is no longer dealt."
        if close := [row.name for row in rows if row.condition.evidence.value is not None]:
            yield f"Nothing is likely to settle {_some(close)}: it lies right at the tolerance or"
            yield "bound. Decide whether you want the change, or move the limit."


def _some(names: Iterable[str]) -> str:
    unique = list(dict.fromkeys(names))
    return "; ".join(unique[:3]) + (f" and {len(unique) - 3:,} more" if len(unique) > 3 else "")


def _listed(heading: str, items: list[str]) -> list[str]:
    shown = [f"  {item}" for item in items[:MOST_LISTED]]
    return [heading, *shown, *more(len(items) - MOST_LISTED)] if items else []


def more(count: int) -> list[str]:
    return [f"  ... and {count:,} more, which --json lists."] if count > 0 else []
