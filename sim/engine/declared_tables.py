"""The rows that the loop itself writes, for what a game declares."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from sim.declared.assignments import MOST_ASSIGNMENTS
from sim.engine.bits import count_bits
from sim.engine.conditions import Conditions
from sim.engine.dealer import assignment_reader
from sim.engine.kernel import kernel
from sim.engine.offers import component_list, takeable
from sim.engine.records import Int8, Int16, Int32, Record
from sim.engine.tosses import MOST_TOSSES, Toss
from sim.engine.winning import declared_side, share_of, winning_sides_kernel
from sim.game import CAPPED, FINISHED, Game, Table

MOST_DECLARED_TABLES = 4
Assigned = Annotated[list[Int16], MOST_ASSIGNMENTS]  # a row for each of the game's assignments


@dataclass(frozen=True)
class DeclaredTable:
    """As a game's own Table, but `write` also takes the loop's desk, and the cell sets its size."""

    name: str
    row: type[Record]
    write: Callable[..., int]
    most_rows: Callable[[Game, Any, Conditions], int]
    each_round: bool = False
    detail: bool = False


AnyTable = Table | DeclaredTable


class SeatRow(Record):
    side_win: float
    assigned: Assigned
    side: Int8
    winning_sides: Int8


class SideRow(Record):
    win: float
    assigned: Assigned
    round: Int32
    outcome: Int8
    side: Int8
    seats: Int8


class OfferRow(Record):
    offered: Int32
    taken: Int32
    first_round: Int32
    component: Int16
    seat: Int8


def _one_a_seat(game: Game, rules: Any, conditions: Conditions) -> int:
    return rules.players


def _most_offers(game: Game, rules: Any, conditions: Conditions) -> int:
    return rules.players * len(component_list(game, rules))


def _most_tosses(game: Game, rules: Any, conditions: Conditions) -> int:
    return MOST_TOSSES if any(conditions.tosses) else 0


def _seats_table(game: Game) -> DeclaredTable:
    """More columns for `seats`."""
    read_assigned = assignment_reader(game.assignments, lambda each: not each.each_round)
    side_of, winning_sides = declared_side(game), winning_sides_kernel(game)
    has_sides = game.is_won_by_sides

    @kernel
    def write_seats(state: Any, rules: Any, ended: int, rows: list[SeatRow], desk: Any) -> int:
        winners = winning_sides(state, rules, desk.sign) if has_sides else 0
        for seat in range(rules.players):
            row = rows[seat]
            read_assigned(state, rules, seat, desk.dealer, row.assigned)
            if has_sides:
                row.side = side_of(state, rules, seat)
                row.side_win, row.winning_sides = share_of(winners, row.side), count_bits(winners)
        return rules.players

    return DeclaredTable("seats", SeatRow, write_seats, _one_a_seat)


def _round_winners_kernel(game: Game, wins_round: Any) -> Any:
    side_of = declared_side(game)

    @kernel
    def round_winners(state: Any, rules: Any, sign: int) -> int:
        sides = 0
        for seat in range(rules.players):
            if wins_round(state, rules, seat):
                sides |= 1 << side_of(state, rules, seat)
        return sides

    return round_winners


def _sides_table(game: Game, wins_round: Any) -> DeclaredTable:
    read_assigned = assignment_reader(game.assignments, lambda each: each.to == "table")
    side_of, each_round = declared_side(game), wins_round is not None
    winners_of = (
        _round_winners_kernel(game, wins_round) if each_round else winning_sides_kernel(game)
    )

    @kernel
    def write_sides(state: Any, rules: Any, ended: int, rows: list[SideRow], desk: Any) -> int:
        if each_round and state.outcome == CAPPED and state.round == ended:
            return 0  # the round was cut short
        winners, count = winners_of(state, rules, desk.sign), 0
        for seat in range(rules.players):
            side, index = side_of(state, rules, seat), 0
            while index < count and rows[index].side != side:
                index += 1
            row = rows[index]
            if index == count:
                row.side, row.seats, row.win = side, 0, share_of(winners, side)
                row.round, row.outcome = (ended, FINISHED) if each_round else (0, state.outcome)
                read_assigned(state, rules, 0, desk.dealer, row.assigned)
                count += 1
            row.seats += 1
        return count

    return DeclaredTable("sides", SideRow, write_sides, _one_a_seat, each_round)


@kernel(inline=False)
def write_offers(state: Any, rules: Any, ended: int, rows: list[OfferRow], desk: Any) -> int:
    offers, count = desk.offers, 0
    for seat in range(rules.players):
        for component in range(offers.count):
            row = rows[count]
            row.seat, row.component = seat + 1, component
            row.offered, row.taken = offers.offered[seat][component], offers.taken[seat][component]
            row.first_round = offers.first_round[seat][component]
            count += row.offered > 0  # any other is written over, which is quicker than a branch
    return count


@kernel(inline=False)
def write_tosses(state: Any, rules: Any, ended: int, rows: list[Toss], desk: Any) -> int:
    for index in range(desk.tosses.count):
        row, toss = rows[index], desk.tosses.made[index]
        row.seat, row.round, row.lead = toss.seat, toss.round, toss.lead
        row.offered, row.withheld = toss.offered, toss.withheld
        row.taken, row.scored = toss.taken, toss.scored
    return desk.tosses.count


OFFERS = DeclaredTable("offers", OfferRow, write_offers, _most_offers, detail=True)
TOSSES = DeclaredTable("tosses", Toss, write_tosses, _most_tosses)


@functools.cache
def tables_played(game: Game) -> tuple[AnyTable, ...]:
    """The game's own tables, and then those for what it declares."""
    tables: list[AnyTable] = [*game.tables]
    if game.is_won_by_sides or any(not each.each_round for each in game.assignments):
        tables.append(_seats_table(game))
    if game.sides is not None:
        tables.append(_sides_table(game, game.sides.wins_round))
    if takeable(game):
        tables += [OFFERS, TOSSES]
    return tuple(tables)
