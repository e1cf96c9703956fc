"""Nobel Run: a deck-building race for prestige.

Cards give money, effort or data, which buy better cards and papers. Once a turn a hand card may be
published on one's CV. Some cards attack, block or smear an opponent. When a CV shows the goal the
round is played out, and the most prestige wins.

The rules are in legal.py (what may be done), moves.py and conflict.py (what it does), turns.py,
and for what a sheet's `plays_as` says, effects.py.
"""

from configs import FOLDER
from sim.game import Game
from sim.nobel_run.cards import SEATS
from sim.nobel_run.check import check
from sim.nobel_run.declared import ACTIONS, COMPONENTS, LEVERS
from sim.nobel_run.knowledge import imagine, observe, reshuffle
from sim.nobel_run.legal import list_legal
from sim.nobel_run.moves import apply
from sim.nobel_run.narrate import narrate
from sim.nobel_run.rules import Rules
from sim.nobel_run.sheet import CARDS
from sim.nobel_run.state import State, View
from sim.nobel_run.tables import METRICS, TABLES
from sim.nobel_run.terms import Terms, sit
from sim.nobel_run.turns import score, start, wins

NOTES = (
    ("second-hand", "Each player's starting Predoc and Local project come out of the basic deck."),
    ("ruling", "Each card bought from the top of a deck takes a discard of its own."),
    ("ruling", "Any hand card may be published. It gives all the prestige and resources it shows."),
    (
        "ruling",
        "An attack has one target, who picks the cards, stops once the amount is met and does not "
        "redraw. The attack card returns to its owner.",
    ),
    (
        "ruling",
        "A block is the turn's publication, and bars every card whose cost includes its resource. "
        "Each is paid on its own, with hand cards alone, and any excess is lost.",
    ),
    (
        "ruling",
        "A player may discard at any point of their own turn, and that fires a card's special. "
        "A discard that an opponent forces does not, nor does publishing.",
    ),
    ("ruling", "A draw stops short when no cards are left, and a display shrinks with its deck."),
    ("ruling", "Prestige may go below 0, and the end stands even if prestige then falls."),
    (
        "stand-in",
        "In a game for one, a rival removes the displayed paper of least prestige after each turn.",
    ),
    ("model", "The strategies are rules of thumb, not records of how people play."),
)

GAME = Game(
    name="nobel_run",
    family="nobel_run",
    title="Nobel Run",
    doc="A deck-building race for scientific prestige.",
    players=range(1, SEATS + 1),
    rules=Rules,
    state=State,
    view=View,
    start=start,
    legal=list_legal,
    apply=apply,
    observe=observe,
    score=score,
    wins=wins,
    imagine=imagine,
    terms=Terms,
    sit=sit,
    narrate=narrate,
    check=check,
    reshuffle=reshuffle,
    most_moves=10_000_000,  # never reached: every action uses up a card, and rounds are capped
    sheets=(CARDS,),
    tables=TABLES,
    metrics=METRICS,
    notes=NOTES,
    actions=ACTIONS,
    components=(COMPONENTS,),
    levers=LEVERS,
    weights=[FOLDER / "nobel_run" / f"players_{count}.weights" for count in range(1, SEATS + 1)],
    line_up=("rush", "engine", "attacker", "all_rounder"),
    playout="all_rounder",
    skills={
        "weak": {"strategies": ["random"]},
        "middling": {"strategies": ["rush", "engine", "attacker"]},
        "strong": {"strategies": ["all_rounder"]},
    },
)
