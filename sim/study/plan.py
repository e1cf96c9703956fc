"""A plan: cells, and how many games of each to play."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sim.catalog import find_strategy, is_slow
from sim.game import Game
from sim.study.cell import Cell, digest_of
from sim.study.resolve import resolve_cells, whole_number
from sim.study.study import Study
from sim.user_code import UserCode

MOST_GAMES = 1_000_000_000  # in a cell
DEFAULT_GAMES = 100_000
DEFAULT_GAMES_IN_PLAIN_PYTHON = 2_000
DEFAULT_GAMES_WITH_SEARCH = 400
DEFAULT_GAMES_WITH_PLAIN_SEARCH = 20


@dataclass(frozen=True)
class Plan:
    name: str
    game: Game
    code: UserCode
    cells: list[Cell]
    games: list[int]  # for each cell
    kind: str = "run"  # the command, which decides what the summary and the report show
    notes: dict[str, Any] = field(default_factory=dict)  # kept in run.json, for the report

    @property
    def identity(self) -> str:
        """Equal for two plans of the same games."""
        return digest_of([[cell.identity for cell in self.cells], self.games])

    def with_deals(self, deals: int) -> "Plan":
        """The same deals in every cell, however many games that takes."""
        return replace(self, games=[cell.schedule.games_in(deals) for cell in self.cells])


def references_in(cell: Cell) -> list[str]:
    """The names or files of all that plays it: the game's, and then each strategy's."""
    return list(dict.fromkeys([cell.game, *(entry.name for entry in cell.strategies)]))


def code_of(cells: Iterable[Cell], folder: Path) -> UserCode:
    """The user's files that these cells need, from their study's folder."""
    return UserCode.gather(folder, [name for cell in cells for name in references_in(cell)])


def plan_of(study: Study, kind: str = "run") -> Plan:
    cells, code = resolve_cells(study)
    names = {entry.name for cell in cells for entry in cell.strategies}
    is_compiled = study.game.is_compiled and all(
        find_strategy(study.game, name, code).is_compiled for name in names
    )
    default = DEFAULT_GAMES if is_compiled else DEFAULT_GAMES_IN_PLAIN_PYTHON
    if any(is_slow(study.game, name) for name in names):
        default = DEFAULT_GAMES_WITH_SEARCH if is_compiled else DEFAULT_GAMES_WITH_PLAIN_SEARCH
    games = whole_number(study, "games", default, 1, MOST_GAMES)
    notes: dict[str, Any] = {
        key: str(study.settings[key]) for key in ("title", "question") if key in study.settings
    }
    return Plan(study.name, study.game, code, cells, [games] * len(cells), kind, notes)
