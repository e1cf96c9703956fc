"""The audit's tables of skill. The strongest is made afresh for each variant that it plays."""

import copy
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

from evenhand._commands.playing import fresh_seed
from sim.runner.coordinator import Machines
from sim.study import Cell, Study, plan_of

WEAK, MIDDLING, STRONG = "weak", "middling", "strong"  # if the game names none


class StrongPlay:
    """The tables as the game declares them. A subclass makes better ones, once it has begun."""

    changes_bots = False  # so that the strongest table is never the designer's own

    def __init__(self, study: Study) -> None:
        self.skills: Mapping[str, Mapping[str, Any]] = study.game.skills
        self.as_written: list[str] = []  # the titles of questions that seat their own bots
        self._seed = fresh_seed(plan_of(study).cells[0].seed, STRONG)
        self._place: tuple[Path, Machines] | None = None
        self._is_held = False

    @property
    def skill(self) -> str | None:
        """The name of the strongest table."""
        return next(reversed(list(self.skills)), None)

    @property
    def is_strong(self) -> bool:
        """Whether its players had a fair chance to find what the game's author did not."""
        return False

    @property
    def learns_at(self) -> list[str]:
        """The tables that seat a learner."""
        return []

    def held(self) -> Self:
        """The players that it has already, for screening variants too many to make new ones for."""
        held = copy.copy(self)
        held._is_held = True
        return held

    def made_for(self, cell: Cell) -> Self:
        """The players of that variant, held for any other."""
        return self.held()

    def second_opinion(self) -> Self | None:
        """Players who were made as these were but by another seed, if a seed could matter."""
        return None

    def start_from(self, earlier: "StrongPlay") -> None:
        """Before `begin`: adapt what another audit's players have learned, and not from nothing."""

    def seconds_to_begin(self, machines: Machines) -> float:
        """As far as a short trial can tell."""
        return 0

    def begin(self, folder: Path, machines: Machines, first: "StrongPlay | None" = None) -> None:
        """`skills` may change here, and never after. `first` is that of the variant before."""
        self._place = folder / STRONG, machines

    def table(self, variant: Study) -> Study:
        """A variant at the strongest table, with its bots' options set for it."""
        return variant

    def seated(self, cell: Cell) -> Cell:
        """A cell of any table, with weights for each of its learners."""
        return cell

    def words(self, line_up: str) -> str:
        """The table's line-up, for a reader."""
        return line_up

    def notes(self) -> list[str]:
        """What a reader must know of how strong it is."""
        return []
