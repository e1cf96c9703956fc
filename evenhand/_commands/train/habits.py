"""What a way of playing takes, and when: components if the game declares them, or else actions."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import polars as pl

from reports.measure.folder import RunFolder
from sim.declared.decoding import decode
from sim.game import Game
from sim.runner.chunk import new_match
from sim.study import Cell
from sim.user_code import UserCode

TRACED_MOVES = 3_000
MOST_TRACED_GAMES = 300


@dataclass(frozen=True)
class Habit:
    """How one strategy treats one component or action, against copies of itself."""

    strategy: str
    name: str
    offered: int
    taken: int
    first_round: float | None  # the median, over the seats that took it

    @property
    def taken_share(self) -> float:
        return self.taken / self.offered


def habits_in(run: RunFolder, cells: Iterable[int], game: Game, code: UserCode) -> list[Habit]:
    has_offers = any(it.taken_by for it in game.components)
    found = []
    for number in cells:
        cell = run.cells[number]
        offers = _stored(run, number) if has_offers else pl.DataFrame(list(_traced(cell, code)))
        if offers.height:
            first_round = pl.col("first_round").filter(pl.col("taken") > 0).median()
            sums = offers.group_by("name").agg(pl.col("offered", "taken").sum(), first_round)
            found += [Habit(cell.labels[0], **row) for row in sums.sort("name").to_dicts()]
    return found


def _stored(run: RunFolder, cell: int) -> pl.DataFrame:
    columns = ["name", "offered", "taken", "first_round"]
    rows = run.rows("offers", cell, range(run.deals(cell, "offers")), columns)
    return rows.with_columns(pl.col("name").cast(str), pl.col("offered", "taken").cast(int))


def _traced(cell: Cell, code: UserCode) -> Iterator[dict[str, str | int]]:
    """Rows like those of the table `offers`, for the actions that there was a choice among."""
    match, moves = new_match(cell, code), 0
    match.most_moves = min(match.most_moves, TRACED_MOVES)
    for game in range(MOST_TRACED_GAMES):
        match.play(cell.schedule.fixtures(game, game + 1, 0), cell.seed, traced=True)
        rounds: dict[tuple[int, str], list[int]] = defaultdict(list)  # 0 where it was declined
        for step in (step for step in match.steps if len(step.legal) > 1):
            for action in step.legal:
                name = str(decode(match.game, match.rules, action, step.view) or f"action {action}")
                rounds[step.seat, name].append(step.before.round * (action == step.action))
        for (_, name), offers in rounds.items():
            taken = [*filter(None, offers)]
            first = min(taken, default=0)
            yield {"name": name, "offered": len(offers), "taken": len(taken), "first_round": first}
        if (moves := moves + len(match.steps)) >= TRACED_MOVES:
            return
