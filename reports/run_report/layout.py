"""Where a sweep's cells lie, for plotting. They need not fill a grid."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from sim.study.cell import Cell
from sim.study.keys import shown

UNSET = "as in the study"  # a key that was swept only after this cell was played


class Layout:
    def __init__(self, cells: Sequence[Cell]) -> None:
        swept = dict.fromkeys(key for cell in cells for key in cell.keys)
        places = [{key: _place(cell.keys.get(key, UNSET)) for key in swept} for cell in cells]
        keys = [key for key in swept if len({place[key] for place in places}) > 1]
        if len({tuple(place.values()) for place in places}) < len(cells):
            keys, places = ["cell"], [{"cell": str(number)} for number in range(len(cells))]
        self.keys, self.places = keys, places
        self.values = {key: _ordered([place[key] for place in places]) for key in keys}
        self._ranks = {key: {it: at for at, it in enumerate(self.values[key])} for key in keys}

    def is_numeric(self, key: str) -> bool:
        return not any(isinstance(value, str) for value in self.values[key])

    def name(self, cell: int, keys: Sequence[str] | None = None) -> str:
        named = self.keys if keys is None else keys
        return ", ".join(f"{key} = {self.places[cell][key]}" for key in named)

    def in_order(self, cells: Sequence[int]) -> list[int]:
        return sorted(cells, key=lambda it: [self._ranks[k][self.places[it][k]] for k in self.keys])

    def plane(self, values: Mapping[int, float]) -> tuple[list[str], list[int]]:
        """The two keys that move these values most, and the cells in which any others are held."""

        def spread(key: str) -> float:
            groups = defaultdict(list)
            for cell, value in values.items():
                groups[self.places[cell][key]].append(value)
            means = [fmean(it) for it in groups.values()]
            return max(means) - min(means)

        strongest = sorted(self.keys, key=spread, reverse=True)
        keys = [key for key in self.keys if key in strongest[:2]]
        keys.sort(key=lambda key: -len(self.values[key]))  # a page has more room down than across
        return keys, self._through_the_middle(list(values), strongest[2:])

    def _through_the_middle(self, cells: Sequence[int], held: Sequence[str]) -> list[int]:
        """Those of the cells whose `held` keys are nearest to the middle of their values."""

        def distance(cell: int) -> float:
            ranks = [(self._ranks[key], self.places[cell][key]) for key in held]
            return sum(abs(rank[value] - (len(rank) - 1) / 2) for rank, value in ranks)

        middle = self.places[min(cells, key=distance)]
        return [it for it in cells if all(self.places[it][key] == middle[key] for key in held)]


def _place(value: Any) -> Any:
    return value if type(value) in (int, float) else shown(value)


def _ordered(values: list[Any]) -> list[Any]:
    """Numbers rise, and anything else stays in the order given."""
    distinct = list(dict.fromkeys(values))
    return distinct if any(isinstance(it, str) for it in distinct) else sorted(distinct)
