"""The model of the talk: what comes to mind, who hears what, and how long it takes.

Nothing here knows who the spy is or where the players are. Spy and agents get the same ideas and
the same ears, so all that tells them apart is what they know.
"""

from sim.engine import below, clear, copy, derive, kernel, seed
from sim.spyfall.options import VAGUE, Rules
from sim.spyfall.sheets import KINDRED
from sim.spyfall.state import State

THOUGHTS, EARS, CLOCK, TURNS = range(4)
CHANCES = 2**32  # the steps in which a chance is drawn


@kernel
def begin_talk(state: State, rules: Rules, key: int) -> None:
    seed(state.thoughts, derive(key, THOUGHTS))
    seed(state.ears, derive(key, EARS))
    seed(state.clock, derive(key, CLOCK))
    seed(state.turns, derive(key, TURNS))
    copy(state.ideas, rules.sheet_topics)
    clear(state.used)
    state.topics_used = 0
    for seat in range(rules.players):
        clear(state.players[seat].heard)


@kernel
def idea_count(rules: Rules) -> int:
    return min(rules.ideas, rules.topic_count)


@kernel
def bring_to_mind(state: State, rules: Rules) -> None:
    """Draw the speaker's ideas: a few different topics, each as likely as any other."""
    for idea in range(idea_count(rules)):
        drawn = idea + below(state.thoughts, rules.topic_count - idea)
        state.ideas[idea], state.ideas[drawn] = state.ideas[drawn], state.ideas[idea]


@kernel
def speak(state: State, rules: Rules, topic: int, slot: int) -> None:
    """Each listener misses the remark, takes it for one on a kindred topic, or gets it right."""
    speaker, repeated = state.seat, state.used[topic] != 0
    state.used[topic] = topic != VAGUE
    state.topics_used += (topic != VAGUE) & (not repeated)
    taken_in = int(CHANCES * rules.attention)
    misjudged = int(CHANCES * rules.attention * rules.noise)
    for seat in range(rules.players):
        luck = below(state.ears, CHANCES)
        kindred = rules.kindred[topic][luck % KINDRED]
        # Multiplying by `heard` leaves a missed remark blank, with no branch to mispredict.
        heard = (luck < taken_in) | (seat == speaker)
        mistaken = (luck < misjudged) & (seat != speaker)
        remark = state.players[seat].heard[slot]
        remark.topic = heard * (topic + mistaken * (kindred - topic))
        remark.speaker, remark.repeated = heard * speaker, heard & repeated


@kernel
def run_clock(state: State, rules: Rules) -> None:
    spread = rules.exchange_seconds // 2
    seconds = rules.exchange_seconds - spread + below(state.clock, 2 * spread + 1)
    state.seconds_left = max(state.seconds_left - seconds, 0)
