"""Deciding what each column of a log holds: by the user's word, its heading, and its cells."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from reports.playtests.log import cells
from reports.playtests.log import headings as h
from reports.playtests.log.headings import Meaning, Vocabulary
from reports.playtests.log.records import Expected, Reading
from sim.errors import InputError, suggest
from sim.sheets.cells import fold_heading
from sim.sheets.grid import column_letters
from sim.sheets.table import RawTable

MAY_REPEAT = (h.GAME, h.NOTES, h.IGNORE, h.DATE, h.VERSION, h.FINISHED)


class Columns:
    def __init__(self, table: RawTable, expected: Expected, given: Mapping[str, str]) -> None:
        self._table, self._expected, self._words = table, expected, Vocabulary(expected)
        self.meanings = {
            at: self._by_cells(at, meaning)
            for at, heading in enumerate(table.headings)
            if (meaning := self._words.meaning(heading))
        }
        self._read_scores_under_names()
        corrected = {self._index(column): self._role(column, it) for column, it in given.items()}
        replaced = [it for it in corrected.values() if it.role not in MAY_REPEAT]
        kept = {at: it for at, it in self.meanings.items() if it not in replaced}
        self.meanings = dict(sorted((kept | corrected).items()))
        self._refuse_repeats(corrected)

    def of(self, role: str, seat: int = 0) -> list[int]:
        return [at for at, it in self.meanings.items() if it == Meaning(role, seat)]

    def filled(self, at: int) -> list[Any]:
        return [row[at] for row in self._table.rows.values() if cells.text_of(row[at])]

    @property
    def readings(self) -> list[Reading]:
        return [
            Reading(
                column_letters(at),
                heading if self._words.meaning(heading) else "",
                str(self.meanings.get(at, h.IGNORE)),
            )
            for at, heading in enumerate(self._table.headings)
            if heading or self.filled(at)
        ]

    @property
    def unknown(self) -> list[str]:
        """The letters of those that hold something, and were not understood."""
        every = range(len(self._table.headings))
        return [column_letters(at) for at in every if at not in self.meanings and self.filled(at)]

    def _by_cells(self, at: int, meaning: Meaning) -> Meaning:
        """ "Game" may head numbers or titles, and "Player 1" names, scores or factions."""
        filled = self.filled(at)
        if meaning.role == h.GAME and fold_heading(self._table.headings[at]) == h.GAME:
            is_ours = any(cells.is_titled(it, self._expected.titles) for it in filled)
            if is_ours or _mostly([not re.search(r"\d|^.$", str(it)) for it in filled]):
                return Meaning(h.TITLE)
        if meaning.role == h.PLAYER and meaning.seat:
            if self._holds_numbers(at) and not self._has_heading(Meaning(h.SCORE, meaning.seat)):
                return replace(meaning, role=h.SCORE)
            for role, names in self._expected.dealt.items():
                is_free = not self._has_heading(Meaning(role, meaning.seat))
                if is_free and _mostly([bool(cells.name_in(it, names)) for it in filled]):
                    return replace(meaning, role=role)
        return meaning

    def _has_heading(self, meaning: Meaning) -> bool:
        return meaning in map(self._words.meaning, self._table.headings)

    def _holds_numbers(self, at: int) -> bool:
        return _mostly([cells.is_number(it) for it in self.filled(at)])

    def _read_scores_under_names(self) -> None:
        """If winners are named as columns are headed, each person has a column of scores."""
        winners = {cells.text_of(it) for at in self.of(h.WINNER) for it in self.filled(at)}
        others = {
            at: cells.text_of(heading)
            for at, heading in enumerate(self._table.headings)
            if at not in self.meanings and self._holds_numbers(at)
        }
        if winners & {*others.values()}:
            self.meanings |= dict.fromkeys(others, Meaning(h.SCORE))
        self._are_people = {*others}

    def _index(self, column: str) -> int:
        headings = [fold_heading(it) for it in self._table.headings]
        letters = [column_letters(at) for at in range(len(headings))]
        if fold_heading(column) in headings:
            return headings.index(fold_heading(column))
        if column.upper() in letters:
            return letters.index(column.upper())
        raise InputError(
            f'{self._table.source} has no column "{column}". '
            f"Give its heading, or its letter from A to {letters[-1]}."
        )

    def _role(self, column: str, role: str) -> Meaning:
        if role in self._words.roles:
            return Meaning(role)
        if meaning := self._words.meaning(str(role)):
            return meaning
        raise InputError(
            f'{self._table.source}: the column "{column}" cannot be read as "{role}". '
            f'{suggest(str(role), self._words.roles)} One seat\'s is such as "seat 2 score".'
        )

    def _refuse_repeats(self, corrected: Mapping[int, Meaning]) -> None:
        for at, meaning in self.meanings.items():
            first = self.of(meaning.role, meaning.seat)[0]
            is_a_person = meaning == Meaning(h.SCORE) and (
                at in self._are_people or at in corrected
            )
            if first != at and meaning.role not in (*MAY_REPEAT, h.WINNER) and not is_a_person:
                one, other = column_letters(first), column_letters(at)
                raise InputError(
                    f"{self._table.source}: columns {one} and {other} both seem to hold "
                    f'"{meaning}". Say which does not, as in --column {other}=ignore.'
                )


def _mostly(facts: list[bool]) -> bool:
    return 2 * sum(facts) > len(facts)
