"""All that training has met. It names nothing by a position that an edit to a sheet could move."""

import copy
from dataclasses import dataclass, field
from typing import Any

Path = tuple[str | int, ...]  # the fields and indexes that lead to a number in the view
Terms = tuple[tuple[str, float], ...]  # so much of each named vector
ActionName = int | tuple[str, ...]  # its number or, if it is declared, its kind and its parts


@dataclass
class Vocabulary:
    spans: dict[str, tuple[int, int]] = field(default_factory=dict)  # each input's levels
    actions: list[ActionName] = field(default_factory=list)
    # Each row's values when it was first met, by sheet and name. An edit leaves them as they were:
    # a network that found dear cards good would otherwise think less of one that was made cheaper.
    traits: dict[str, dict[str, Terms]] = field(default_factory=dict)
    scales: dict[str, float] = field(default_factory=dict)  # of the sheets' columns
    prices: dict[str, dict[str, float]] = field(default_factory=dict)  # likewise, when first met
    paths: list[Path] = field(default_factory=list)  # of the numbers in a plain game's views

    def copy(self) -> "Vocabulary":
        return Vocabulary(**{name: copy.copy(value) for name, value in vars(self).items()})

    @staticmethod
    def from_json(data: dict[str, Any]) -> "Vocabulary":
        return Vocabulary(
            {name: (low, high) for name, (low, high) in data["spans"].items()},
            [name if isinstance(name, int) else tuple(name) for name in data["actions"]],
            {
                sheet: {name: tuple(map(tuple, terms)) for name, terms in rows.items()}
                for sheet, rows in data["traits"].items()
            },
            data["scales"],
            data["prices"],
            list(map(tuple, data["paths"])),
        )
