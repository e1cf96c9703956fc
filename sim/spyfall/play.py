"""The course of a round.

The dealer asks someone a question. Whoever answered asks next, but not straight back. After each
exchange everyone, in random order, has a chance to stop the clock: anyone to accuse, once a round,
or the spy to guess the location. When time runs out, the players discuss and vote.
"""

from sim.engine import Legal, clear, kernel, offer, shuffle
from sim.spyfall.options import VAGUE, Rules, Timeout
from sim.spyfall.rounds import end_round
from sim.spyfall.state import (
    NO,
    NOBODY,
    STOP_TO_ACCUSE,
    STOP_TO_GUESS,
    WAIT,
    YES,
    Ending,
    Phase,
    State,
)
from sim.spyfall.talk import bring_to_mind, idea_count, run_clock, speak

QUESTION_SLOT, ANSWER_SLOT = 0, 1


@kernel
def legal(state: State, rules: Rules, legal: Legal) -> None:
    phase, seat = state.phase, state.seat
    if phase == Phase.PAUSE:
        offer(legal, WAIT)
        if state.accusations[seat] == NOBODY:
            offer(legal, STOP_TO_ACCUSE)
        if seat == state.spy and not state.guess_barred:
            offer(legal, STOP_TO_GUESS)
    elif is_speaking(phase):
        offer(legal, VAGUE)
        for idea in range(idea_count(rules)):
            offer(legal, state.ideas[idea])
    elif phase == Phase.AGREE:
        offer(legal, NO)
        offer(legal, YES)
    elif phase == Phase.GUESS:
        for location in range(rules.location_count):
            offer(legal, location)
    else:
        just_asked = state.answerer if phase == Phase.ASK else NOBODY
        for other in range(rules.players):
            if other != seat and other != just_asked:
                offer(legal, other)


@kernel
def is_speaking(phase: int) -> bool:
    return Phase.QUESTION <= phase <= Phase.ANSWER


@kernel
def apply(state: State, rules: Rules, action: int) -> None:
    clear(state.players[state.seat].heard)  # it has now been shown these
    phase = state.phase
    if phase == Phase.PAUSE:
        pause(state, rules, action)
    elif phase == Phase.ASK:
        state.answerer = action
        give_the_word(state, rules, Phase.QUESTION, state.asker)
    elif phase == Phase.QUESTION:
        speak(state, rules, action, QUESTION_SLOT)
        give_the_word(state, rules, Phase.ANSWER, state.answerer)
    elif phase == Phase.ANSWER:
        speak(state, rules, action, ANSWER_SLOT)
        end_exchange(state, rules)
    elif phase == Phase.ACCUSE:
        accuse(state, rules, action)
    elif phase == Phase.AGREE:
        agree(state, rules, action)
    elif phase == Phase.GUESS:
        right = action == state.location
        end_round(state, rules, Ending.GUESS_RIGHT if right else Ending.GUESS_WRONG)
    else:
        name_suspect(state, rules, action)


@kernel
def give_the_word(state: State, rules: Rules, phase: int, speaker: int) -> None:
    state.phase, state.seat = phase, speaker
    bring_to_mind(state, rules)


@kernel
def end_exchange(state: State, rules: Rules) -> None:
    state.exchanges += 1
    run_clock(state, rules)
    state.turns_taken = 0
    if state.seconds_left > 0:
        shuffle(state.turns, state.pause_order, rules.players)
        state.phase, state.seat = Phase.PAUSE, state.pause_order[0]
    else:
        go_on_after_time(state, rules)


@kernel
def pause(state: State, rules: Rules, action: int) -> None:
    if action == WAIT:
        go_on_with_pause(state, rules)
    else:
        state.phase = Phase.ACCUSE if action == STOP_TO_ACCUSE else Phase.GUESS


@kernel
def go_on_with_pause(state: State, rules: Rules) -> None:
    """Give the next player their chance. After the last, whoever answered asks."""
    state.turns_taken += 1
    if state.turns_taken < rules.players:
        state.phase, state.seat = Phase.PAUSE, state.pause_order[state.turns_taken]
    else:
        state.asker, state.answerer = state.answerer, state.asker
        state.phase, state.seat = Phase.ASK, state.asker


@kernel
def accuse(state: State, rules: Rules, accused: int) -> None:
    accuser = state.seat
    state.accuser, state.accused = accuser, accused
    state.accusations[accuser] = state.suspects[accuser] = accused
    state.objectors[accuser] = NOBODY
    if state.seconds_left > 0:
        state.accusations_made += 1
        state.guess_barred = not rules.guess_after_accusation
    state.phase, state.seat = Phase.AGREE, next_voter(state, rules)


@kernel
def next_voter(state: State, rules: Rules) -> int:
    """The vote goes clockwise from the accuser, and the accused has none."""
    seat = (state.seat + 1) % rules.players
    return (seat + 1) % rules.players if seat == state.accused else seat


@kernel
def agree(state: State, rules: Rules, answer: int) -> None:
    """One no ends the vote. If it comes back round to the accuser, the round is over."""
    if answer == NO:
        drop_accusation(state, rules)
        return
    state.suspects[state.seat] = state.accused
    state.seat = next_voter(state, rules)
    if state.seat != state.accuser:
        return
    if state.accused != state.spy:
        end_round(state, rules, Ending.ACCUSED_INNOCENT)
    else:
        in_time = state.seconds_left > 0
        end_round(state, rules, Ending.ACCUSED_SPY if in_time else Ending.TIMEOUT_CAUGHT)


@kernel
def drop_accusation(state: State, rules: Rules) -> None:
    state.objectors[state.accuser] = state.seat
    state.accuser = state.accused = NOBODY
    if state.seconds_left > 0:
        go_on_with_pause(state, rules)
    else:
        state.turns_taken += 1
        go_on_after_time(state, rules)


@kernel
def name_suspect(state: State, rules: Rules, suspect: int) -> None:
    state.suspects[state.seat] = suspect
    if state.phase == Phase.VOTE:
        state.votes[state.seat] = suspect
    state.turns_taken += 1
    go_on_after_time(state, rules)


@kernel(inline=False)
def go_on_after_time(state: State, rules: Rules) -> None:
    """Go round from the dealer: for each pass of the discussion, then once to vote or accuse."""
    passes, place = divmod(state.turns_taken, rules.players)
    state.seat = (state.dealer + place) % rules.players
    state.guess_barred = True
    if passes < rules.discussion:
        state.phase = Phase.DISCUSS
    elif passes == rules.discussion:
        state.phase = Phase.VOTE if rules.timeout == Timeout.VOTE else Phase.ACCUSE
    else:
        caught = all_agents_named_the_spy(state, rules)
        end_round(state, rules, Ending.TIMEOUT_CAUGHT if caught else Ending.TIMEOUT_MISSED)


@kernel
def all_agents_named_the_spy(state: State, rules: Rules) -> bool:
    for seat in range(rules.players):
        if seat != state.spy and state.votes[seat] != state.spy:
            return False
    return True
