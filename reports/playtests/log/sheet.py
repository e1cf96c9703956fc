"""A log that is kept as a sheet, with a row for each player or a row for each game."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from reports.playtests.log import cells
from reports.playtests.log import headings as h
from reports.playtests.log.columns import Columns
from reports.playtests.log.entry import Entry, Person
from reports.playtests.log.records import Expected, Log, LoggedGame, Skipped, UnusableError
from reports.words.phrases import listed
from sim.errors import InputError
from sim.sheets.table import RawTable

BY_PLAYER, BY_GAME = "a row for each player", "a row for each game"
_SUMMARY = re.compile(r"(totals?|sum|averages?|avg|mean|median):?")
Rows = dict[int, list[Any]]


def read_sheet(table: RawTable, expected: Expected, given: Mapping[str, str]) -> Log:
    sheet = _Sheet(table, Columns(table, expected, given), expected)
    games: list[LoggedGame] = []
    skipped: list[Skipped] = []
    for entry in sheet.entries():
        try:
            games.append(entry.game(expected, sheet.doubts))
        except UnusableError as reason:
            skipped.append(Skipped(entry.where, str(reason)))
    layout = BY_PLAYER if sheet.is_by_player else BY_GAME
    return Log(table.source, layout, sheet.columns.readings, games, skipped, [*sheet.warnings()])


class _Sheet:
    def __init__(self, table: RawTable, columns: Columns, expected: Expected) -> None:
        self.table, self.columns, self.expected = table, columns, expected
        self.doubts: dict[str, list[str]] = {}  # each with the places where it arose
        self.rows = {n: row for n, row in table.rows.items() if self._is_a_record(row)}
        meanings = columns.meanings.values()
        self._seats = sorted({it.seat for it in meanings} - {0})
        if not {it.role for it in meanings} & {h.SCORE, h.WINNER, h.PLACE, h.ROUNDS}:
            raise InputError(
                f"{table.source}: no column seems to hold a score, a winner or the rounds. "
                "Head the columns so, or say what one holds, as in --column D=score."
            )
        is_wide = bool(self._seats or columns.of(h.SCORE)[1:])
        ids = [self._id(row) for row in self.rows.values()] if columns.of(h.GAME) else []
        has_people = bool(columns.of(h.PLAYER) or columns.of(h.SEAT))
        repeats = 2 * len({*ids}) <= len(ids) > 0 and bool(columns.of(h.SCORE))
        self.is_by_player = not is_wide and (has_people or repeats)

    def entries(self) -> Iterator[Entry]:
        wins = (it for at in self.columns.of(h.WINNER) for it in self.columns.filled(at))
        marks_only_wins = {cells.tick_in(it) for it in wins} == {True}
        for rows in self._games() if self.is_by_player else ({n: r} for n, r in self.rows.items()):
            shared = {
                role: [row[at] for row in rows.values() for at in self.columns.of(role)]
                for role in {it.role for it in self.columns.meanings.values()}
            }
            people = [person for row in rows.values() for person in self._people(row)]
            yield Entry(_where(rows), shared, people, self.is_by_player, marks_only_wins)

    def warnings(self) -> Iterator[str]:
        source = self.table.source
        if self.table.warnings:  # the reader's own words may quote a name
            yield (
                f"{source}: its encoding or its layout was in doubt. If it was misread, save it "
                "as CSV UTF-8, with one line for each row."
            )
        if unknown := self.columns.unknown:
            yield (
                f"{source}: column{'s' * bool(unknown[1:])} {listed(unknown)} went unread. If one "
                f"matters, say what it holds, as in --column {unknown[0]}=score."
            )
        for at in self.columns.of(h.VERSION):
            if (count := len({*map(cells.text_of, self.columns.filled(at))})) > 1:
                yield (
                    f"{source} has games of {count} versions, and all are held against this one "
                    "study. A difference may be due to older rules."
                )
        for doubt, (first, *others) in self.doubts.items():
            yield f"{source}, {first}{f' and {len(others)} more' * bool(others)}: {doubt}"

    def _is_a_record(self, row: list[Any]) -> bool:
        """Not a line of totals, nor the header again."""
        texts = [cells.text_of(cell) for cell in row]
        is_header = texts == [cells.text_of(it) for it in self.table.headings]
        return any(texts) and not is_header and not _SUMMARY.fullmatch(next(filter(None, texts)))

    def _texts(self, row: list[Any], *roles: str) -> list[str]:
        return [cells.text_of(row[at]) for role in roles for at in self.columns.of(role)]

    def _id(self, row: list[Any]) -> tuple[str, ...]:
        return tuple(self._texts(row, h.GAME, h.DATE, h.TITLE))

    def _games(self) -> list[Rows]:
        """A blank continues the game above. With no numbers, a game ends when a player repeats."""
        games: dict[tuple[int, tuple[str, ...]], Rows] = {}
        is_numbered = any(map(self.columns.filled, self.columns.of(h.GAME)))
        last: tuple[str, ...] = ()
        seen, run = set[tuple[int, str]](), 0
        for number, row in self.rows.items():
            own = self._id(row)
            key = tuple(it or above for it, above in zip(own, last or own, strict=True))
            marks = {it for it in enumerate(self._texts(row, h.PLAYER, h.SEAT)) if it[1]}
            if not is_numbered and (key != last or marks & seen):
                seen, run = set(), run + 1
            seen, last = seen | marks, key
            games.setdefault((run, key), {})[number] = row
        return list(games.values())

    def _people(self, row: list[Any]) -> list[Person]:
        meanings = self.columns.meanings.items()
        if self.is_by_player:
            return [{it.role: row[at] for at, it in reversed(meanings) if cells.text_of(row[at])}]
        if not self._seats and (scores := self.columns.of(h.SCORE))[1:]:
            people = ({h.PLAYER: self.table.headings[at], h.SCORE: row[at]} for at in scores)
            return [person for person in people if cells.text_of(person[h.SCORE])]
        seated = {
            seat: {it.role: row[at] for at, it in meanings if it.seat == seat}
            for seat in self._seats
        }
        return [
            own | {h.SEAT: seat}
            for seat, own in seated.items()
            if any(cells.text_of(it) and it is not False for it in own.values())
        ]


def _where(rows: Rows) -> str:
    first, last = min(rows), max(rows)
    return f"row {first}" if first == last else f"rows {first} to {last}"
