"""Small games whose one move runs some statements, and whose scores are a hash of the state."""

import textwrap

import numpy as np

from sim.engine.loop import Fixture
from sim.engine.match import PlainMatch
from sim.engine.records import dtype_of
from sim.runner.chunk import new_match
from sim.study import load_study, plan_of

GAME = """from typing import Annotated
import numpy as np
import evenhand as eh

class Card(eh.Record):
    value: int
    marks: Annotated[list[int], 2]

class State(eh.BaseState):
    x: int
    y: int
    real: float
    flag: bool
    flags: Annotated[list[bool], 3]
    a: Annotated[list[int], 3]
    b: Annotated[list[int], 3]
    grid: Annotated[list[Annotated[list[int], 3]], 3]
    top: Card
    deck: Annotated[list[Card], 3]
    die: eh.Stream
    unseeded: eh.Stream

class View(eh.Record):
    x: int

def start(s, rules, deal):
    eh.seed(s.die, deal)
    s.x, s.y, s.flags[1] = eh.below(s.die, 3), -7, True
    for i in range(3):
        s.a[i], s.b[i], s.deck[i].value, s.deck[i].marks[0] = 3 - i, 4 + i, 7 + i, 20 + i
        s.grid[i][i] = 10 + i

def mix_decks(s):
    eh.shuffle(s.die, s.deck, 3)

def first(items):
    return items[0]

{mark}
def apply(s, rules, action):
{statements}
    s.outcome = eh.FINISHED

def score(s, rules, seat):
    total = s.x + 7 * s.y + int(8 * s.real) + 3 * s.flag + 11 * s.top.value + 13 * s.top.marks[0]
    for i in range(3):
        total = total * 5 + s.a[i] + 17 * s.b[i] + 19 * s.deck[i].value + 23 * s.deck[i].marks[0]
        total += 29 * s.flags[i] + 31 * s.grid[i][0] + 37 * s.grid[i][1] + 41 * s.grid[i][2]
    return int(total % 1000003) * seat

def legal(s, rules, legal):
    eh.offer(legal, 0)

def observe(s, rules, seat, view):
    view.x = s.x

GAME = eh.Game(name="one_move", players=range(2, 3), state=State, view=View, start=start,
               legal=legal, apply=apply, observe=observe, score=score)
"""


def write_game(folder, *statements, mark="@eh.kernel", name="game.py"):
    body = textwrap.indent("\n".join(statements), "    ")
    (folder / name).write_text(GAME.format(mark=mark, statements=body))
    return folder / name


def match_of(file):
    plan = plan_of(load_study(str(file)))
    return new_match(plan.cells[0], plan.code)


def plain_twin(match):
    return PlainMatch(match.game, match.rules, match.players)


def scores(match, deals=12):
    """Each deal's scores, or the kind of error that it raises."""
    found = []
    for deal in range(deals):
        fixture = np.zeros(1, dtype_of(Fixture))
        fixture["deal"] = deal
        try:
            found.append(match.play(fixture, 1).results["score"].tolist())
        except (IndexError, ZeroDivisionError) as error:
            found.append(type(error))
    return found
