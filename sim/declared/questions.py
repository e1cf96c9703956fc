"""A question of a game's own, as data. A run keeps it, so its report needs none of the code."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from sim.errors import suggest


@dataclass(frozen=True)
class OwnQuestion:
    """A section of the audit: the mean of a stored column, over the rows of finished games.

    A row of the game's own table may also use the columns of `seats`, if it has a `seat` that
    counts from 1, and otherwise those of `games`. A row of `seats` may use those of `games`.

    Attributes:
        key: One word, for `--only`, for the keys of findings and for its limit under [audit].
        title: The question, as the report asks it.
        measures: What the figure is, such as "the share of duels that the attacker wins".
        table: "seats", "games" or one of the game's own.
        column: The column whose mean is taken.
        equals: With this, the figure is the share of rows in which the column has that value.
        where: Only rows with these values count, such as `{"round": 1}`.
        by: A column. There is then a figure for each of its values.
        vary: One setting and its values, such as `{"rules.goal": [10, 20]}`. Each is played.
        share: The figure lies between 0 and 1.
        fair: What the figure is meant to be. Without it, the figure is shown and not judged.
        limit: How far from `fair` is too far.
        wrong: Which way is wrong: "both", "above" or "below".
        remedies: Changes to try against a finding, mildest first, each under its words:
            `{"giving the defender a die": {"rules.defence_dice": 2}}`.
    """

    key: str
    title: str
    _: KW_ONLY
    measures: str
    table: str = "seats"
    column: str = "win"
    equals: str | int | None = None
    where: Mapping[str, str | int] = field(default_factory=dict)
    by: str = ""
    vary: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    share: bool = True
    fair: float | None = None
    limit: float | None = None
    wrong: Literal["both", "above", "below"] = "both"
    remedies: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    @property
    def is_judged(self) -> bool:
        """Whether its figure is held to a limit, and not only shown."""
        return self.fair is not None


def joined_to(own: OwnQuestion, columns: Collection[str]) -> str | None:
    """The table whose columns are added to those of its own."""
    if own.table == "games":
        return None
    return "seats" if "seat" in columns and own.table != "seats" else "games"


def question_mistakes(own: OwnQuestion, tables: Mapping[str, Mapping[str, str]]) -> Iterator[str]:
    """`tables` has the type of each stored column."""
    if not re.fullmatch(r"\w+", own.key):
        yield "its key must be one word of letters, digits and underscores."
    if (own.fair is None) != (own.limit is None):
        yield "give both `fair` and `limit`, or neither."
    if own.share and not 0 <= (own.fair or 0) <= 1:
        yield "`fair` is a share, from 0 to 1: 30% is 0.3. For a mean, add share=False."
    if (own.limit or 0) < 0:
        yield "`limit` cannot be below 0."
    if own.wrong not in ("both", "above", "below"):
        yield '`wrong` must be "both", "above" or "below".'
    if len(own.vary) > 1:
        yield "`vary` takes one setting."
    if own.table in tables:
        columns = tables[own.table]
        joined = tables.get(joined_to(own, columns) or "", {})
        yield from _column_mistakes(own, {**joined, **columns})
    else:
        yield f'unknown table "{own.table}". {suggest(own.table, tables)}'


def _column_mistakes(own: OwnQuestion, types: Mapping[str, str]) -> Iterator[str]:
    for name in filter(None, [own.column, own.by, *own.where]):
        if name not in types:
            yield f'"{own.table}" has no column "{name}". {suggest(name, types)}'
    if own.equals is None and types.get(own.column) == "text":
        yield f'"{own.column}" is text, and has no mean. Add `equals`.'
    for name, value in [*own.where.items(), (own.column, own.equals)]:
        is_text = types.get(name) == "text"
        if name in types and value is not None and isinstance(value, str) != is_text:
            kind = "text" if is_text else "numbers"
            yield f'"{name}" holds {kind}, so it is never {value!r}.'
