"""The one loop that plays every game. It runs compiled, or as it stands for a plain Python game."""

import functools
from collections.abc import Callable
from typing import Annotated, Any

from sim.engine.actions import Legal
from sim.engine.kernel import kernel, native
from sim.engine.records import Int8, Record, clear
from sim.engine.streams import Stream, derive, mix, seed
from sim.game import CAPPED, FINISHED, MOST_PLAYERS, PLAYING, Game, Table

MOST_TABLES = 4
ROUNDS_TRACKED = 1024
NOBODY = -1
CHANCE, STRATEGY = 0, 1  # the purposes of a deal's keys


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
    rows_end: Annotated[list[int], MOST_TABLES]  # how far each of the game's tables was filled


class Desk(Record):
    """The loop's working space. After an exception it shows where the loop stood."""

    seed: int
    sign: int  # 1 if high scores lead, -1 if low ones do
    fixture: int
    deciding: bool
    action: int
    out_of_room: bool
    legal: Legal
    rngs: Annotated[list[Stream], MOST_PLAYERS]
    rows: Annotated[list[int], MOST_TABLES]
    leaders: Annotated[list[Int8], ROUNDS_TRACKED]  # after each round
    lasts: Annotated[list[Int8], ROUNDS_TRACKED]


@native
def decide(bot: Any, seat: int, view: Any, legal: Legal, rules: Any, rng: Stream) -> int:
    return bot.call(view, legal.actions[: legal.count], rules, rng, bot.params, bot.memories[seat])


@native
def forget(bot: Any, seat: int) -> None:
    bot.memories[seat] = bot.memory_kind()


@native
def is_offered(legal: Legal, action: int) -> bool:
    return action in legal.actions[: legal.count]


@kernel
def note_lead(desk: Desk, result: Result) -> None:
    """Count the changes of sole leader, and see who led and trailed halfway."""
    rounds = min(result.rounds, ROUNDS_TRACKED)
    leader, changes = NOBODY, 0
    for ended in range(rounds):
        if desk.leaders[ended] != NOBODY:
            changes += leader != NOBODY and desk.leaders[ended] != leader
            leader = desk.leaders[ended]
    result.lead_changes = changes
    halfway = min(result.rounds // 2, rounds) - 1
    result.halfway_leader = desk.leaders[halfway] if halfway >= 0 else NOBODY
    result.halfway_last = desk.lasts[halfway] if halfway >= 0 else NOBODY


def _writer(tables: tuple[Table, ...]) -> Callable[..., None]:
    """A kernel that writes a round's rows. The tables' types differ, so each calls the next."""
    if not tables:
        return kernel(lambda state, rules, ended, detailed, desk, buffers: None)
    write_earlier, index, table = _writer(tables[:-1]), len(tables) - 1, tables[-1]
    write, most_rows, each_round = table.write, table.most_rows, table.each_round
    is_detail = table.detail

    @kernel
    def write_rows(
        state: Any, rules: Any, ended: int, detailed: bool, desk: Desk, buffers: Any
    ) -> None:
        write_earlier(state, rules, ended, detailed, desk, buffers)
        if (each_round or state.outcome != PLAYING) and (detailed or not is_detail):
            used = desk.rows[index]
            if used + most_rows > len(buffers[index]):
                desk.out_of_room = True
            else:
                rows = buffers[index][used : used + most_rows]
                desk.rows[index] += write(state, rules, ended, rows)

    return write_rows


@functools.cache
def winner_test(game: Game) -> Callable[..., bool]:
    """A kernel, (state, rules, seat, sign), that says whether a seat won a finished game."""
    score, wins = game.score, game.wins

    @kernel
    def has_best_score(state: Any, rules: Any, seat: int, sign: int) -> bool:
        for other in range(rules.players):
            if sign * score(state, rules, other) > sign * score(state, rules, seat):
                return False
        return True

    if wins is None:
        return has_best_score
    return kernel(lambda state, rules, seat, sign: wins(state, rules, seat))


@functools.cache
def build_loop(game: Game) -> Callable[..., None]:
    """The loop, bound to one game's functions."""
    start, list_legal, apply, observe = game.start, game.legal, game.apply, game.observe
    score, has_won, most_moves = game.score, winner_test(game), game.most_moves
    allows = game.allows or kernel(lambda state, rules, action: False)
    sit = game.sit or kernel(lambda state, rules, seat, terms: None)
    write_rows = _writer(game.tables)

    @kernel
    def sole_best(state: Any, rules: Any, sign: int) -> int:
        best_seat, best = 0, sign * score(state, rules, 0)
        for seat in range(1, rules.players):
            standing = sign * score(state, rules, seat)
            if standing >= best:
                best_seat, best = (seat if standing > best else NOBODY), standing
        return best_seat

    @kernel
    def note_standings(state: Any, rules: Any, ended: int, desk: Desk) -> None:
        leader, last = sole_best(state, rules, desk.sign), sole_best(state, rules, -desk.sign)
        following = state.round + (state.outcome != PLAYING)
        for index in range(max(ended - 1, 0), min(following - 1, ROUNDS_TRACKED)):
            desk.leaders[index], desk.lasts[index] = leader, last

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
        start(state, rules, derive(key, CHANCE))

    @kernel
    def finish(state: Any, rules: Any, desk: Desk, result: Result) -> None:
        result.outcome, result.rounds, result.winners = state.outcome, state.round, 0
        for seat in range(rules.players):
            result.score[seat] = score(state, rules, seat)
            won = state.outcome == FINISHED and has_won(state, rules, seat, desk.sign)
            result.won[seat] = won
            result.winners += won
        for table in range(MOST_TABLES):
            result.rows_end[table] = desk.rows[table]
        note_lead(desk, result)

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
        legal, players = desk.legal, rules.players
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
                observe(state, rules, seat, views[seat])
                bot = bots[fixture.line_up[seat]]
                desk.deciding = True
                action = decide(bot, seat, views[seat], legal, shown_rules, desk.rngs[seat])
                if not (is_offered(legal, action) if legal.count else allows(state, rules, action)):
                    desk.action = action
                    raise IllegalMoveError
                desk.deciding = False
                apply(state, rules, action)
                moves += 1
                if moves >= most_moves and state.outcome == PLAYING:
                    state.outcome = CAPPED
                if state.round != this_round or state.outcome != PLAYING:
                    note_standings(state, rules, this_round, desk)
                    write_rows(state, rules, this_round, fixture.detailed, desk, buffers)
            if desk.out_of_room:
                return
            results[desk.fixture].moves = moves
            finish(state, rules, desk, results[desk.fixture])
            desk.fixture += 1

    return play_games
