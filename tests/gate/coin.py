"""A tiny game in plain Python, with a sheet, whose true metrics follow from its settings."""

from pathlib import Path

SOURCE = """
from pathlib import Path
import evenhand as eh

class Rules(eh.BaseRules):
    chance: int = eh.option(50, "The first seat's wins in 100 games.")
    stalls: bool = eh.option(False, "No game finishes.")
    # more rules

class State(eh.BaseState):
    roll: int

def start(state, rules, deal):
    stream = eh.Stream()
    eh.seed(stream, deal)
    state.roll = eh.below(stream, 100)

def apply(state, rules, action):
    state.outcome = eh.CAPPED if rules.stalls else eh.FINISHED

def score(state, rules, seat):
    return int((state.roll < rules.chance) == (seat == 0))

def waits(view, patience=1):
    return 0

COLUMNS = (eh.Column("name", "", "text", required=True), eh.Column("cost", ""),)
GAME = eh.Game(
    name="coin", players=range(2, 3), rules=Rules, state=State, view=eh.Record, start=start,
    legal=lambda state, rules, legal: eh.offer(legal, 0), apply=apply, score=score,
    observe=lambda state, rules, seat, view: None, strategies={"waits": waits}, line_up=["waits"],
    sheets=(eh.SheetSpec("cards", "", Path(__file__).with_name("cards.csv"), COLUMNS),),
)
"""
STUDY = 'game = "coin.py"\ncheck.tolerance = 0.1\n'


def write_coin(more=""):
    Path("coin.py").write_text(SOURCE)
    Path("cards.csv").write_text("name,cost\nApple,1\nDr. Pear,2\n")
    Path("study.toml").write_text(STUDY + more)


def edit(file, old, new):
    text = Path(file).read_text(encoding="utf-8")
    assert old in text
    Path(file).write_text(text.replace(old, new), encoding="utf-8")
