"""Xalapa: a race to meet the day's challenges on your own board with the fewest stones."""

from sim.game import Game
from sim.xalapa import play
from sim.xalapa.checks import check, reshuffle
from sim.xalapa.declared import ACTIONS, BOARD, LEVERS
from sim.xalapa.narration import narrate
from sim.xalapa.rules import SEATS, Rules, Terms, Variant
from sim.xalapa.sheets import BOARDS, ORACLES, PATTERNS
from sim.xalapa.state import State, View
from sim.xalapa.tables import CHALLENGES, DAYS, METRICS

NOTES = (
    ("ruling", 'Nobody can check a belief, so "done" may be called with any placement.'),
    ("ruling", "The five mistake markers do not limit how many challenges a player may fail."),
    ("ruling", "Tied players share the win. In Atlacoya, those with most mistake tiles left do."),
    ("ruling", "A square with three lines has two_lines, and one with three symbols two_symbols."),
    ("ruling", "A hard card counts the stones that have its property, like any other feature."),
    (
        "ruling",
        "Places are filled from left to right, top first. A card that would pair two counts, "
        "or a feature with itself, is set aside, replaced and shuffled back.",
    ),
    (
        "ruling",
        "Atlacoya needs level 2 or higher. Its stones cost nothing, scores may go below 0, "
        "and a player who drops out takes back that day's mistake tiles.",
    ),
    ("stand-in", "Atlacoya's side of the main board has the same printed counts as the front."),
    (
        "model",
        "A step of thought is one placement looked at, and a player's speed turns steps into "
        "seconds. No solver's speed or slips have been measured against people.",
    ),
)

GAME = Game(
    name="xalapa",
    family="xalapa",
    title="Xalapa",
    doc="A puzzle race: meet the day's challenges on your own board with the fewest stones.",
    players=range(1, SEATS + 1),
    default_players=4,
    round_name="day",
    low_score_wins=lambda rules: rules.variant == Variant.BASIC,
    rules=Rules,
    state=State,
    view=View,
    terms=Terms,
    sit=play.sit,
    start=play.start,
    legal=play.legal,
    allows=play.allows,
    apply=play.apply,
    observe=play.observe,
    score=play.score,
    wins=play.wins,
    narrate=narrate,
    check=check,
    reshuffle=reshuffle,
    sheets=(BOARDS, PATTERNS, ORACLES),
    tables=(DAYS, CHALLENGES),
    metrics=METRICS,
    notes=NOTES,
    assignments=(BOARD,),
    actions=ACTIONS,
    levers=LEVERS,
    line_up=("human",),
    playout="greedy",
    skills={
        "weak": {"strategies": [{"name": "human", "speed": 0.25, "patience": 5, "slip": 0.1}]},
        "middling": {"strategies": ["human"]},
        "strong": {"strategies": [{"name": "human", "speed": 4, "patience": 60, "slip": 0.005}]},
    },
    strong_play="adapted",
)
