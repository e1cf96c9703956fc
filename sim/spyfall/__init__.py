"""Spyfall: all but one player know the location. The spy must stay hidden, or work it out.

The rules are in `play.py` and `rounds.py`. The talk is a model, in `talk.py`.
"""

from sim.game import Game
from sim.spyfall.checks import check, reshuffle
from sim.spyfall.declared import ACTIONS, LEVERS, LOCATION, SIDES
from sim.spyfall.narrate import narrate
from sim.spyfall.options import MOST_MINUTES, MOST_ROUNDS, PRESETS, QUICKEST_EXCHANGE, Rules
from sim.spyfall.play import apply, legal
from sim.spyfall.rounds import score, start
from sim.spyfall.sheets import LOCATIONS, TOPICS
from sim.spyfall.state import State, View, observe
from sim.spyfall.tables import METRICS, ROUNDS

MOST_EXCHANGES = 60 * MOST_MINUTES // (QUICKEST_EXCHANGE // 2)
MOVES_PER_EXCHANGE = 12  # generous, so that no game is ever capped

GAME = Game(
    name="spyfall",
    family="spyfall",
    title="Spyfall",
    doc="A talking game: find the spy before the spy finds the location.",
    players=range(3, 9),
    default_players=6,
    rules=Rules,
    state=State,
    view=View,
    start=start,
    legal=legal,
    apply=apply,
    observe=observe,
    score=score,
    narrate=narrate,
    check=check,
    reshuffle=reshuffle,
    most_moves=MOST_ROUNDS * MOST_EXCHANGES * MOVES_PER_EXCHANGE,
    sheets=(LOCATIONS, TOPICS),
    tables=(ROUNDS,),
    metrics=METRICS,
    sides=SIDES,
    assignments=(LOCATION,),
    actions=ACTIONS,
    levers=LEVERS,
    notes=(
        (
            "model",
            "The talk is a model, and no human win rates are known to check it against. A remark "
            "is one topic, or vague; tone, wording and faces play no part.",
        ),
        ("stand-in", "Ski Lodge, Zoo and all the roles are our own."),
        ("ruling", "Players who tie for the highest total share the win."),
        ("ruling", "In the last vote nobody abstains or names themselves."),
        (
            "ruling",
            "The accused has no vote. The vote goes clockwise from the accuser, and stops at the "
            "first no.",
        ),
        ("ruling", "An exchange that has begun is finished, even if time runs out during it."),
    ),
    line_up=("bayesian",),
    playout="mute",
    skills={name: {"rules": {"table": name}} for name in PRESETS},
    strong_play="adapted",  # learners would invent private codes, which people cannot use
)
