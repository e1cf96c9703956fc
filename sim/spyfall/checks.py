"""What must always hold, and what each seat cannot know: both for the conformance suite."""

from sim.engine import Stream, below, clear, fresh_key, seed, shuffle
from sim.game import PLAYING
from sim.spyfall.options import Rules
from sim.spyfall.play import is_speaking
from sim.spyfall.state import NOBODY, UNKNOWN, Phase, State


def check(state: State, rules: Rules) -> None:
    seats = range(rules.players)
    roles = {state.players[seat].role for seat in seats if seat != state.spy}
    assert state.players[state.spy].role == UNKNOWN
    assert len(roles) == rules.players - 1
    assert roles <= set(range(rules.role_counts[state.location]))
    assert 1 <= state.round <= rules.rounds
    assert 0 <= state.seconds_left <= 60 * rules.minutes
    assert state.asker != state.answerer
    assert sorted(state.ideas) == sorted(rules.sheet_topics)
    assert sorted(state.pause_order[: rules.players]) == list(seats)
    for pointed_at in (state.suspects, state.accusations, state.votes):
        assert all(pointed_at[seat] != seat for seat in seats)
    if state.outcome != PLAYING:
        return
    if not rules.repeat_locations:
        assert not state.played[state.location]
    if state.phase == Phase.GUESS:
        assert state.seat == state.spy and not state.guess_barred
    if state.phase == Phase.AGREE:
        assert state.accuser != NOBODY and state.seat != state.accused


def reshuffle(state: State, rules: Rules, seat: int, rng: Stream) -> None:
    """Change the other cards, what others heard and have in mind, and all luck to come."""
    others = [other for other in range(rules.players) if other != seat]
    if seat == state.spy:
        in_box = [
            location
            for location in range(rules.location_count)
            if rules.repeat_locations or not state.played[location]
        ]
        state.location = in_box[below(rng, len(in_box))] if in_box else state.location
    elif state.phase != Phase.GUESS:  # by then the spy has owned up
        state.spy = others[below(rng, len(others))]
    own_role = state.players[seat].role
    roles = [role for role in range(rules.role_counts[state.location]) if role != own_role]
    shuffle(rng, roles, len(roles))
    for other in others:
        state.players[other].role = UNKNOWN if other == state.spy else roles.pop()
        clear(state.players[other].heard)
    if seat != state.seat or not is_speaking(state.phase):
        shuffle(rng, state.ideas, rules.topic_count)
    state.deal = fresh_key(rng)
    for stream in (state.thoughts, state.ears, state.clock, state.turns):
        seed(stream, fresh_key(rng))
