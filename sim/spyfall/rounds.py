"""Dealing a round, and scoring it."""

from sim.engine import Stream, below, derive, kernel, seed, shuffle
from sim.engine.streams import mix
from sim.game import FINISHED
from sim.spyfall.options import Rules
from sim.spyfall.state import NOBODY, UNKNOWN, Ending, Phase, State
from sim.spyfall.talk import begin_talk

LOCATION, CARDS, TALK = range(3)


@kernel
def start(state: State, rules: Rules, deal: int) -> None:
    state.deal = deal
    begin_round(state, rules, 0)


@kernel(inline=False)
def begin_round(state: State, rules: Rules, dealer: int) -> None:
    state.location = draw_location(state, rules, derive(state.deal, LOCATION, state.round))
    seed(state.turns, derive(state.deal, CARDS, state.round))
    deal_cards(state, rules, state.turns)
    begin_talk(state, rules, derive(state.deal, TALK, state.round))
    for seat in range(rules.players):
        state.suspects[seat] = state.votes[seat] = NOBODY
        state.accusations[seat] = state.objectors[seat] = NOBODY
        state.pause_order[seat] = seat
    state.answerer = state.accuser = state.accused = NOBODY
    state.seconds_left, state.exchanges, state.accusations_made = 60 * rules.minutes, 0, 0
    state.guess_barred = False
    state.phase = Phase.ASK
    state.seat = state.asker = state.dealer = dealer


@kernel
def draw_location(state: State, rules: Rules, key: int) -> int:
    """The name with the highest hash is drawn, so adding a location changes few other deals."""
    given = state.given_location
    if state.has_given_location and (rules.repeat_locations or not state.played[given]):
        return given
    drawn, highest = 0, -1
    for location in range(rules.location_count):
        luck = mix(key, rules.location_keys[location])
        if luck > highest and (rules.repeat_locations or not state.played[location]):
            drawn, highest = location, luck
    return drawn


@kernel
def deal_cards(state: State, rules: Rules, luck: Stream) -> None:
    """Anyone may be the spy, the dealer too. The others get different roles."""
    state.spy = below(luck, rules.players)
    roles = rules.role_counts[state.location]
    for role in range(roles):
        state.role_cards[role] = role
    shuffle(luck, state.role_cards, roles)
    for seat in range(rules.players):
        dealt_before = seat - (seat > state.spy)
        state.players[seat].role = UNKNOWN if seat == state.spy else state.role_cards[dealt_before]


@kernel
def spy_wins(ending: int) -> bool:
    return ending <= Ending.ACCUSED_INNOCENT


@kernel
def spy_points(rules: Rules, ending: int) -> int:
    if ending == Ending.TIMEOUT_MISSED:
        return rules.points_timeout_missed
    if ending == Ending.GUESS_RIGHT:
        return rules.points_guess_right
    if ending == Ending.ACCUSED_INNOCENT:
        return rules.points_accused_innocent
    return 0


@kernel
def agent_points(rules: Rules, ending: int, is_accuser: bool) -> int:
    if ending == Ending.TIMEOUT_CAUGHT:
        return rules.points_timeout_caught
    if ending == Ending.GUESS_WRONG:
        return rules.points_guess_wrong
    if ending == Ending.ACCUSED_SPY:
        return rules.points_accuser if is_accuser else rules.points_accused_spy
    return 0


@kernel(inline=False)
def end_round(state: State, rules: Rules, ending: int) -> None:
    """Reveal all and score. The spy deals the next round, if there is one."""
    ended = state.last_round
    ended.location, ended.dealer, ended.spy = state.location, state.dealer, state.spy
    ended.ending, ended.accusations = ending, state.accusations_made
    ended.accuser = state.accuser if state.seconds_left > 0 else NOBODY
    ended.seconds, ended.exchanges = 60 * rules.minutes - state.seconds_left, state.exchanges
    for seat in range(rules.players):
        if seat == state.spy:
            ended.points[seat] = spy_points(rules, ending)
        else:
            ended.points[seat] = agent_points(rules, ending, seat == ended.accuser)
        state.scores[seat] += ended.points[seat]
    state.played[state.location] = True
    if state.round == rules.rounds:
        state.outcome = FINISHED
    else:
        state.round += 1
        begin_round(state, rules, state.spy)


@kernel
def score(state: State, rules: Rules, seat: int) -> int:
    return state.scores[seat]
