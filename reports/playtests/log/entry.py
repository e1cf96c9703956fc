"""One game as it was written down, names and all, and how it becomes a game without them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from reports.playtests.log import cells
from reports.playtests.log import headings as h
from reports.playtests.log.records import SIDE, Expected, LoggedGame, Participant, UnusableError

Person = dict[str, Any]  # cells, by role
Doubts = dict[str, list[str]]
OTHER_TITLE, UNFINISHED = "it is a game of another title", "it was not finished"


@dataclass
class Entry:
    where: str
    shared: Mapping[str, list[Any]]  # the cells of the game as a whole, by role
    people: list[Person]
    is_by_player: bool = True
    marks_only_wins: bool = False  # so a blank is a loss
    _doubts: list[str] = field(default_factory=list)

    def game(self, expected: Expected, doubts: Doubts) -> LoggedGame:
        self._refuse_if_marked(expected)
        people = self._everyone(expected)
        dealt = [self._dealt(person, expected) for person in people]
        seats = self._seats(people)
        side = next(filter(None, (cells.name_in(it, expected.sides) for it in self._winners)), None)
        wins = self._wins(people, seats, dealt, is_by_side=side is not None)
        seats = self._from_the_starter(people, seats, dealt)
        scores = [cells.number_in(person.get(h.SCORE, ""), "a score") for person in people]
        players = [Participant(*it) for it in zip(seats, scores, wins, dealt, strict=True)]
        game = LoggedGame(self.where, players, self._rounds(expected), side)
        for doubt in dict.fromkeys(self._doubts):
            doubts.setdefault(doubt, []).append(self.where)
        return game

    def _cells(self, *roles: str) -> list[Any]:
        return [it for role in roles for it in self.shared.get(role, ()) if cells.text_of(it)]

    @property
    def _winners(self) -> list[Any]:
        return self._cells(h.WINNER)

    def _refuse_if_marked(self, expected: Expected) -> None:
        if any(not cells.is_titled(it, expected.titles) for it in self._cells(h.TITLE)):
            raise UnusableError(OTHER_TITLE)
        remarks = self._cells(h.NOTES, h.FINISHED, h.WINNER, h.SCORE, h.ROUNDS)
        is_unticked = False in map(cells.tick_in, self._cells(h.FINISHED))
        if is_unticked or any(map(cells.says_unfinished, remarks)):
            raise UnusableError(UNFINISHED)

    def _everyone(self, expected: Expected) -> list[Person]:
        """With a blank for each player of whom nothing was written."""
        people, count = self.people, None
        if stated := self._cells(h.COUNT):
            count = cells.place_in(stated[0])
            if count is None and cells.is_number(stated[0]):
                raise UnusableError("its number of players is not a whole number")
            if (
                count is None
                and (names := cells.parts_of(stated[0]))[int(1 not in expected.counts) :]
            ):
                count, people = len(names), people or [{h.PLAYER: name} for name in names]
        if count is None and not people:
            count = expected.usual_count
            self._doubts.append(f"no number of players is given, so it was taken as {count}.")
        if not self.is_by_player:
            last = max((it.get(h.SEAT, 0) for it in people), default=0)
            count = max(last, len(people)) if count is None else count
            people = [it for it in people if not _is_an_empty_chair(it, count)]
        count = len(people) if count is None else count
        if count not in expected.counts:
            low, high = expected.counts[0], expected.counts[-1]
            allowed = f"{low} to {high}" if low < high else str(low)
            raise UnusableError(f"its number of players is {count}, and the game is for {allowed}")
        if len(people) > count:
            raise UnusableError(f"it is said to have {count} players, but lists {len(people)}")
        return [*people, *({} for _ in range(count - len(people)))]

    def _dealt(self, person: Person, expected: Expected) -> dict[str, str]:
        given = [role for role in expected.dealt if cells.text_of(person.get(role, ""))]
        found = {role: cells.name_in(person[role], expected.dealt[role]) for role in given}
        for role in (role for role, name in found.items() if not name):
            self._doubts.append(f"a {role} is none of the game's own, and was left out.")
        return {role: name for role, name in found.items() if name}

    def _seats(self, people: list[Person]) -> list[int | None]:
        count, given = len(people), [person.get(h.SEAT, "") for person in people]
        seats = [cells.place_in(it) for it in given]
        if any(seat is None and cells.text_of(it) for seat, it in zip(seats, given, strict=True)):
            raise UnusableError("a seat is not a whole number")
        taken = [seat for seat in seats if seat is not None]
        if len({*taken}) < len(taken):
            raise UnusableError("two of its players have the same seat")
        if any(not 1 <= seat <= count for seat in taken):
            raise UnusableError(f"it has {count} players, and a seat that is not from 1 to {count}")
        if not self.is_by_player and not any(h.SEAT not in it for it in people if it):
            free = (seat for seat in range(1, count + 1) if seat not in taken)
            return [seat or next(free) for seat in seats]
        starters = [cells.tick_in(person.get(h.STARTER, "")) for person in people]
        if not taken and starters.count(True) == 1:
            seats[starters.index(True)] = 1
        if not any(seats) and len(named := self._named(h.STARTER, people, seats, [])) == 1:
            seats[named[0]] = 1
        if seats.count(None) == 1:
            seats[seats.index(None)] = min({*range(1, count + 1)} - {*seats})
        return seats

    def _from_the_starter(
        self, people: list[Person], seats: list[int | None], dealt: list[dict[str, str]]
    ) -> list[int | None]:
        """Where a row numbers its players and says who began, seat 1 is whoever did."""
        if self.is_by_player or None in seats or not self._cells(h.STARTER):
            return seats
        if len(named := self._named(h.STARTER, people, seats, dealt)) != 1:
            return [None] * len(seats)
        first = seats[named[0]] or 1
        return [seat and (seat - first) % len(seats) + 1 for seat in seats]

    def _named(
        self, role: str, people: list[Person], seats: list[int | None], dealt: list[dict[str, str]]
    ) -> list[int]:
        """Those whom a column names, by name, seat or faction. Nobody, if one is a stranger."""
        names = [cells.text_of(person.get(h.PLAYER, "")) for person in people]

        def meant(part: str) -> set[int]:
            by_name = {at for at, name in enumerate(names) if name == part}
            by_deal = {at for at, it in enumerate(dealt) if cells.name_in(part, it.values())}
            place = cells.place_in(part)
            if not by_name and place is not None and not 1 <= place <= len(people):
                raise UnusableError(f"its {role} is in a seat that it does not have")
            return by_name or by_deal or {at for at, it in enumerate(seats) if it and it == place}

        for cell in self._cells(role):
            whole = cells.text_of(cell)
            found = [meant(part) for part in ([whole] if whole in names else cells.parts_of(cell))]
            if found and all(found):
                return sorted(set().union(*found))
        return []

    def _wins(
        self,
        people: list[Person],
        seats: list[int | None],
        dealt: list[dict[str, str]],
        is_by_side: bool,
    ) -> list[bool | None]:
        own = [_own_win(person) for person in people]
        names = {cells.text_of(person.get(h.PLAYER, "")) for person in people}
        said = {cells.text_of(it) for it in self._winners}
        are_ticks = all(cells.tick_in(it) is not None or cells.is_tie(it) for it in self._winners)
        is_repeated = len(said) == 1 and len(self._winners) == len(people) > 1
        is_a_seat = said == {"1"} and (not self.is_by_player or is_repeated)
        is_pointing = said and (not are_ticks or said <= names or is_a_seat)
        if is_pointing and not (self.marks_only_wins and self.is_by_player):
            if named := self._named(h.WINNER, people, seats, dealt):
                return [at in named for at in range(len(people))]
            if not is_by_side and True not in own:
                self._doubts.append("the winner could not be matched to a seat or a player.")
                return [None] * len(people)
        if True in own:
            return [bool(it) for it in own]
        if not self.is_by_player and said and not is_by_side:
            return [cells.tick_in(self._winners[0])] * len(people)
        return [False if False in own or self.marks_only_wins else None] * len(people)

    def _rounds(self, expected: Expected) -> float | None:
        name = f"its number of {expected.round_name}s"
        found = [cells.number_in(it, name) or 0 for it in self._cells(h.ROUNDS)]
        if found and max(found) <= 0:
            raise UnusableError(f"{name} is less than 1")
        return max(found, default=None)


def _own_win(person: Person) -> bool | None:
    mark, place = person.get(h.WINNER, ""), cells.place_in(person.get(h.PLACE, ""))
    ticked = cells.is_tie(mark) or cells.tick_in(mark)
    return place == 1 if ticked is None and place else ticked


def _is_an_empty_chair(person: Person, count: int) -> bool:
    """A seat beyond the last, whose cells were filled with zeros."""
    values = [cells.text_of(it) for role, it in person.items() if role not in (h.SEAT, SIDE)]
    return person.get(h.SEAT, 0) > count and all(it in ("", "0") for it in values)
