"""Dealing a game's assignments: at random, as a study fixed them, or in balance."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Annotated, Any

from sim.declared import Assignment
from sim.declared.assignments import MOST_ASSIGNMENTS
from sim.declared.rows import row_names
from sim.engine.conditions import ANY_ROW, MOST_STRATEGIES, Conditions
from sim.engine.kernel import kernel
from sim.engine.records import Int16, Record
from sim.engine.streams import Stream, derive, mix, name_key, seed, shuffle
from sim.game import MOST_PLAYERS, Game

MOST_ROWS = 1024
Rows = Annotated[list[Int16], MOST_ROWS]
BySeat = Annotated[list[Int16], MOST_PLAYERS]


class Method(IntEnum):
    BY_THE_GAME = 0
    AT_RANDOM = 1
    IN_BALANCE = 2


class Pool(Record):
    """The rows of one assignment, and how they are dealt."""

    method: int
    key: int  # of the assignment's name
    cycle: int
    seats: int  # 1 if the table shares one
    limit: int  # every row's number is below this
    count: int
    rows: Rows  # in the order of their names
    keys: Annotated[list[int], MOST_ROWS]  # of those names
    fixed: Annotated[list[BySeat], MOST_STRATEGIES]  # for each bot in each seat
    dealt: BySeat
    stream: Stream
    ring: Rows
    offsets: Rows


class Dealer(Record):
    pools: Annotated[list[Pool], MOST_ASSIGNMENTS]


def dealer_for(game: Game, rules: Any, conditions: Sequence[Conditions]) -> Dealer:
    dealer = Dealer()
    for assignment, pool in zip(game.assignments, dealer.pools, strict=False):
        names = row_names(rules, assignment.sheet)
        named = sorted((name, row) for row, name in enumerate(names) if name)
        pool.key, pool.cycle = name_key(assignment.name), conditions[0].cycle
        pool.seats = rules.players if assignment.to == "seat" else 1
        pool.method = _method(assignment, conditions)
        pool.limit, pool.count = len(names), len(named)
        pool.rows[: pool.count] = [row for _, row in named]
        pool.keys[: pool.count] = [name_key(name) for name, _ in named]
        for fixed, each in zip(pool.fixed, conditions, strict=False):
            fixed[: pool.seats] = each.fixed.get(assignment.name, [ANY_ROW] * pool.seats)
    return dealer


def _method(assignment: Assignment, conditions: Sequence[Conditions]) -> int:
    if assignment.name in conditions[0].balanced:
        return int(Method.IN_BALANCE)
    is_fixed = any(assignment.name in each.fixed for each in conditions)
    return int(Method.AT_RANDOM if is_fixed or assignment.of is None else Method.BY_THE_GAME)


@kernel
def is_dealt(pool: Pool, row: int) -> bool:
    for seat in range(pool.seats):
        if pool.dealt[seat] == row:
            return True
    return False


@kernel(inline=False)
def deal_at_random(pool: Pool, line_up: list[int], key: int) -> None:
    """Free rows go out in the order of a hash of their names, so adding one disturbs few deals."""
    for seat in range(pool.seats):
        pool.dealt[seat] = pool.fixed[line_up[seat]][seat]
    for seat in range(pool.seats):
        if pool.dealt[seat] == ANY_ROW:
            chosen, highest = 0, -1
            for index in range(pool.count):
                luck = mix(key, pool.keys[index])
                if luck > highest and not is_dealt(pool, pool.rows[index]):
                    chosen, highest = pool.rows[index], luck
            pool.dealt[seat] = chosen


@kernel(inline=False)
def deal_in_balance(pool: Pool, deal: int, key: int) -> None:
    """Seats stand at random places on a shuffled ring of the rows, which turns a step each deal.

    The ring is kept until it has turned full circle for each line-up that uses it. So in every
    `count` cycles of the line-ups, each line-up has had each row in each seat exactly once.
    """
    count = pool.count
    cycles, line_up = divmod(deal, pool.cycle)
    seed(pool.stream, derive(key, cycles // count, line_up // count))
    for index in range(count):
        pool.ring[index], pool.offsets[index] = pool.rows[index], index
    shuffle(pool.stream, pool.ring, count)
    shuffle(pool.stream, pool.offsets, count)
    for seat in range(pool.seats):
        pool.dealt[seat] = pool.ring[(pool.offsets[seat] + line_up + cycles) % count]


def assigner(assignments: Sequence[Assignment]) -> Callable[..., None]:
    """A kernel that deals, and gives. `key` is the same in every game of a run."""
    if not assignments:
        return kernel(lambda state, rules, fixture, dealer, key: None)
    assign_earlier, index = assigner(assignments[:-1]), len(assignments) - 1
    give = assignments[-1].give
    if give is None:
        return assign_earlier

    @kernel
    def assign(state: Any, rules: Any, fixture: Any, dealer: Dealer, key: int) -> None:
        assign_earlier(state, rules, fixture, dealer, key)
        pool = dealer.pools[index]
        if pool.method == Method.BY_THE_GAME:
            return
        if pool.method == Method.IN_BALANCE:
            deal_in_balance(pool, fixture.deal, mix(key, pool.key))
        else:
            deal_at_random(pool, fixture.line_up, derive(key, pool.key, fixture.deal))
        for seat in range(pool.seats):
            give(state, rules, seat, pool.dealt[seat])

    return assign


def assignment_reader(assignments: Sequence[Assignment], wanted: Any) -> Callable[..., None]:
    """A kernel that notes in `rows` what a seat had of each assignment that is `wanted`."""
    if not assignments:
        return kernel(lambda state, rules, seat, dealer, rows: None)
    read_earlier, index = assignment_reader(assignments[:-1], wanted), len(assignments) - 1
    if not wanted(assignments[-1]):
        return read_earlier
    is_read, is_shared = assignments[-1].of is not None, assignments[-1].to == "table"
    row_of = assignments[-1].of or kernel(lambda state, rules, seat: 0)

    @kernel
    def read(state: Any, rules: Any, seat: int, dealer: Dealer, rows: list[int]) -> None:
        read_earlier(state, rules, seat, dealer, rows)
        pool, holder = dealer.pools[index], 0 if is_shared else seat
        row = row_of(state, rules, holder) if is_read else pool.dealt[holder]
        if not 0 <= row < pool.limit:
            raise ValueError("`of` in an Assignment must give a row of its sheet, from 0")
        rows[index] = row

    return read
