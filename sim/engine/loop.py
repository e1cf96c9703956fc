"""The one loop that plays every game. It runs compiled, or as it stands for a plain Python game."""

import functools
from collections.abc import Callable
from typing import Annotated, Any

from sim.engine.actions import Legal
from sim.engine.dealer import Dealer, assigner
from sim.engine.declared_tables import MOST_DECLARED_TABLES, AnyTable, DeclaredTable, tables_played
from sim.engine.kernel import kernel, native
from sim.engine.offers import Offers, forget_offers, offer_kernels, takeable
from sim.engine.records import Int8, Int32, Record, clear
from sim.engine.standings import Standings, note_lead, standings_kernel
from sim.engine.streams import Stream, derive, mix, seed
from sim.engine.tosses import Tosses, forget_tosses, toss_kernels
from sim.engine.winning import winner_test
from sim.game import CAPPED, FINISHED, MOST_PLAYERS, PLAYING, Game

MOST_TABLES = 4  # of a game's own
TABLE_SLOTS = MOST_TABLES + MOST_DECLARED_TABLES
CHANCE, STRATEGY, TOSSES = 0, 1, 2  # the purposes of a deal's keys
DEALER = 1  # the root of the dealer's keys, as 0 is of the deals'


class IllegalMoveError(Exception):
    pass


class Bot(Record):
    """A compiled strategy, as addresses. A plain game's bots have `call`, and real objects."""

    address: int
    params: int
    memories: int  # one for each seat
    memory_size: int


class Fixture(Record):
    """A game to play."""

    deal: int
    detailed: bool
    line_up: Annotated[list[Int8], MOST_PLAYERS]  # each seat's bot


class Result(Record):
    outcome: Int8
    winners: Int8
    halfway_leader: Int8
    halfway_last: Int8
    rounds: int
    moves: int
    lead_changes: int
    score: Annotated[list[int], MOST_PLAYERS]
    won: Annotated[list[bool], MOST_PLAYERS]
    rows_end: Annotated[list[Int32], TABLE_SLOTS]  # how far each table was filled


class Desk(Record):
    """The loop's working space. After an exception it shows where the loop stood."""

    seed: int
    sign: int  # 1 if high scores lead, -1 if low ones do
    most_moves: int
    fixture: int
    deciding: bool
    action: int
    out_of_room: bool
    legal: Legal
    rngs: Annotated[list[Stream], MOST_PLAYERS]
    rows: Annotated[list[int], TABLE_SLOTS]
    most_rows: Annotated[list[int], TABLE_SLOTS]  # in one call of each table's `write`
    standings: Standings
    dealer: Dealer
    offers: Offers
    tosses: Tosses


@native
def decide(bot: Any, seat: int, view: Any, legal: Legal, rules: Any, rng: Stream) -> int:
    return bot.call(view, legal.actions[: legal.count], rules, rng, bot.params, bot.memories[seat])


@native
def forget(bot: Any, seat: int) -> None:
    bot.memories[seat] = bot.memory_kind()


@native
def is_offered(legal: Legal, action: int) -> bool:
    return action in legal.actions[: legal.count]


def _with_desk(table: AnyTable) -> Callable[..., int]:
    write = table.write
    if isinstance(table, DeclaredTable):
        return write
    return kernel(lambda state, rules, ended, rows, desk: write(state, rules, ended, rows))


def _writer(tables: tuple[AnyTable, ...]) -> Callable[..., None]:
    """A kernel that writes a round's rows. The tables' types differ, so each calls the next."""
    if not tables:
        return kernel(lambda state, rules, ended, detailed, desk, buffers: None)
    write_earlier, index, table = _writer(tables[:-1]), len(tables) - 1, tables[-1]
    write, each_round, is_detail = _with_desk(table), table.each_round, table.detail

    @kernel
    def write_rows(
        state: Any, rules: Any, ended: int, detailed: bool, desk: Desk, buffers: Any
    ) -> None:
        write_earlier(state, rules, ended, detailed, desk, buffers)
        if (each_round or state.outcome != PLAYING) and (detailed or not is_detail):
            used, most_rows = desk.rows[index], desk.most_rows[index]
            if used + most_rows > len(buffers[index]):
                desk.out_of_room = True
            else:
                rows = buffers[index][used : used + most_rows]
                desk.rows[index] += write(state, rules, ended, rows, desk)

    return write_rows


@functools.cache
def build_loop(game: Game) -> Callable[..., None]:
    """The loop, bound to one game's functions."""
    start, list_legal, apply, observe = game.start, game.legal, game.apply, game.observe
    score, has_won = game.score, winner_test(game)
    allows = game.allows or kernel(lambda state, rules, action: False)
    sit = game.sit or kernel(lambda state, rules, seat, terms: None)
    write_rows, note_standings = _writer(tables_played(game)), standings_kernel(game)
    assign, has_offers = assigner(game.assignments), bool(takeable(game))
    is_banned, withhold, count_offers = offer_kernels(game)
    narrow, note_choice = toss_kernels(game)

    @kernel
    def set_up(
        state: Any, rules: Any, fixture: Fixture, views: Any, bots: Any, terms: Any, desk: Desk
    ) -> None:
        key = mix(mix(0, desk.seed), fixture.deal)
        clear(state)
        state.round = 1
        for seat in range(rules.players):
            clear(views[seat])
            forget(bots[fixture.line_up[seat]], seat)
            seed(desk.rngs[seat], derive(key, STRATEGY, seat))
            sit(state, rules, seat, terms[fixture.line_up[seat]])
        assign(state, rules, fixture, desk.dealer, mix(DEALER, desk.seed))
        if has_offers and fixture.detailed:
            forget_offers(desk.offers, rules.players)
        if has_offers and desk.tosses.is_on:
            forget_tosses(desk.tosses, derive(key, TOSSES))
        start(state, rules, derive(key, CHANCE))

    @kernel
    def finish(state: Any, rules: Any, desk: Desk, result: Result) -> None:
        result.outcome, result.rounds, result.winners = state.outcome, state.round, 0
        for seat in range(rules.players):
            result.score[seat] = score(state, rules, seat)
            won = state.outcome == FINISHED and has_won(state, rules, seat, desk.sign)
            result.won[seat] = won
            result.winners += won
        for table in range(TABLE_SLOTS):
            result.rows_end[table] = desk.rows[table]
        note_lead(desk.standings, result)

    @kernel
    def play_games(
        state: Any,
        rules: Any,
        shown_rules: Any,  # the strategies' copy
        views: Any,
        bots: Any,
        terms: Any,
        desk: Desk,
        fixtures: Any,
        results: Any,
        buffers: Any,
    ) -> None:
        """Play from `desk.fixture` on, stopping early if a table's buffer is full."""
        legal, players, most_moves = desk.legal, rules.players, desk.most_moves
        has_tosses = has_offers and desk.tosses.is_on
        while desk.fixture < len(fixtures):
            fixture = fixtures[desk.fixture]
            set_up(state, rules, fixture, views, bots, terms, desk)
            moves = 0
            while state.outcome == PLAYING:
                seat, this_round = state.seat, state.round
                if not 0 <= seat < players:
                    raise IndexError("the game set state.seat to a seat that is not at the table")
                legal.count = 0
                list_legal(state, rules, legal)
                view, bot = views[seat], fixture.line_up[seat]
                observe(state, rules, seat, view)
                has_ban = has_offers and desk.offers.banning >> bot & 1 == 1
                if has_ban:
                    withhold(desk.offers, view, bot, legal)
                if has_tosses:
                    narrow(desk, state, rules, view)
                desk.deciding = True
                action = decide(bots[bot], seat, view, legal, shown_rules, desk.rngs[seat])
                if legal.count:
                    is_legal = is_offered(legal, action)
                elif has_ban and is_banned(desk.offers, view, bot, action):
                    is_legal = False
                else:
                    is_legal = allows(state, rules, action)
                if not is_legal:
                    desk.action = action
                    raise IllegalMoveError
                desk.deciding = False
                if has_offers and fixture.detailed:
                    count_offers(desk.offers, state, view, legal, action)
                apply(state, rules, action)
                if has_tosses:
                    note_choice(desk, state, rules, view, action)
                moves += 1
                if moves >= most_moves and state.outcome == PLAYING:
                    state.outcome = CAPPED
                if state.round != this_round or state.outcome != PLAYING:
                    note_standings(state, rules, this_round, desk.sign, desk.standings)
                    write_rows(state, rules, this_round, fixture.detailed, desk, buffers)
            if desk.out_of_room:
                return
            results[desk.fixture].moves = moves
            finish(state, rules, desk, results[desk.fixture])
            desk.fixture += 1

    return play_games
