"""What a study settles for one labelled strategy, and the loop itself enforces."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

MOST_STRATEGIES = 32
ANY_ROW = -1


@dataclass(frozen=True)
class Conditions:
    """Rows are given by the numbers that the game's code knows them by.

    Attributes:
        banned: By sheet, the rows that it may not take.
        fixed: By assignment, the row that it has in each seat, or ANY_ROW.
        balanced: The assignments that are balanced, which must be the same for all the table.
        cycle: After how many deals the study's line-ups come round again.
        tosses: By component, the chance that its offer begins a toss; the same for all the table.
    """

    banned: Mapping[str, Sequence[int]] = field(default_factory=dict)
    fixed: Mapping[str, Sequence[int]] = field(default_factory=dict)
    balanced: Sequence[str] = ()
    cycle: int = 1
    tosses: Sequence[float] = ()
