"""A traced game, told day by day with every board drawn."""

from collections.abc import Iterator
from itertools import groupby

from sim.game import Step
from sim.xalapa.dealing import pose
from sim.xalapa.drawing import LEGEND, describe, draw_board, positions
from sim.xalapa.puzzle import Puzzle
from sim.xalapa.rules import Rules, Variant
from sim.xalapa.solo import best_total
from sim.xalapa.squares import square_names
from sim.xalapa.state import DayRow, Phase, State, is_call


def narrate(steps: list[Step], rules: Rules, names: list[str]) -> Iterator[str]:
    yield f"Level {rules.level}{', Atlacoya' if rules.variant == Variant.ATLACOYA else ''}."
    yield LEGEND
    for _, of_day in groupby(steps, lambda step: step.before.round):
        yield ""
        yield from _day(list(of_day), rules, names)
    if rules.players == 1:
        yield f"The best possible total was {best_total(steps[-1].after, rules)}."


def _day(steps: list[Step], rules: Rules, names: list[str]) -> Iterator[str]:
    morning, evening, puzzle = steps[0].before, steps[-1].after, Puzzle()
    pose(puzzle, morning, rules, 0)
    yield f"Day {morning.round}, with pattern card {rules.pattern_names[morning.layout.pattern]}:"
    for index in range(puzzle.count):
        yield f"  {index + 1}. {describe(puzzle, index)}"
    yield _timer(evening, rules, names)
    for step in sorted(steps, key=lambda step: step.seat):
        if step.before.phase in (Phase.THINK, Phase.PLACE) and not is_call(step.action):
            row, player = evening.last_rows[step.seat], evening.seats[step.seat]
            yield (
                f"{names[step.seat]}, on board {rules.board_names[row.board]} side {row.side}, "
                f"{_deeds(row, step.action)}: {_points(row)}, for a total of {player.score}."
            )
            yield from (f"  {line}" for line in draw_board(rules.sides[player.side], step.action))


def _timer(evening: State, rules: Rules, names: list[str]) -> str:
    callers = [seat for seat in range(rules.players) if evening.last_rows[seat].called]
    if not callers:
        return f"Nobody calls within {rules.day_seconds} seconds."
    seconds = evening.last_rows[callers[0]].steps / evening.seats[callers[0]].speed
    who = " and ".join(names[seat] for seat in callers)
    return f'"Done" is called after {seconds:.1f} seconds, by {who}.'


def _deeds(row: DayRow, stones: int) -> str:
    bid = f"bids {row.bid}, " if row.bid else ""
    failed = ", ".join(map(str, positions(row.failed_bits))) or "nothing"
    return f"{bid}places {' '.join(square_names(stones)) or 'no stones'} and fails {failed}"


def _points(row: DayRow) -> str:
    if not row.bid:
        return f"penalty {row.points}"
    tiles = f"{row.tiles_spent} mistake tile{'s' if row.tiles_spent > 1 else ''}"
    return f"{row.points:+d}" + (f" at the cost of {tiles}" if row.tiles_spent else "")
