"""A bot for each game, written for release 0.1.0; never edited."""

import evenhand
from evenhand.games import nobel_run, pig, spyfall, xalapa


def gambler(view, legal, rng, memory, nerve=0.6):
    memory["loads"] = memory.get("loads", 0) + 1
    return legal[0] if evenhand.uniform(rng) < nerve + 1 / memory["loads"] / 4 else legal[1]


@evenhand.kernel
def pig_bot(view, rules):
    has_enough = view.turn_total + view.banked[view.seat] >= rules.goal
    return pig.HOLD if has_enough or view.turn_total >= 17 else pig.ROLL


def nobel_run_bot(legal, rules):
    kinds = nobel_run.Kind.PUBLISH, nobel_run.Kind.BUY
    wanted = [action for action in legal if nobel_run.kind_of(action) in kinds]
    return max(wanted, key=lambda it: rules.cards[nobel_run.card_of(it)].prestige, default=legal[0])


def spyfall_bot(view, legal, rng):
    is_talking = view.phase in (spyfall.Phase.QUESTION, spyfall.Phase.ANSWER)
    return legal[evenhand.below(rng, len(legal))] if is_talking else legal[0]


def xalapa_bot(view):
    lies = xalapa.pattern_placements(view.puzzle)
    return min(lies, key=lambda stones: xalapa.penalty(view.puzzle, stones))
