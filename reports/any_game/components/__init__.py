"""The questions about what players take: cards, tiles, buildings."""

from reports.any_game.components import gifts, market
from reports.any_game.components.prices import question as prices
from reports.questions import Question
from sim.declared.stored import Declared


def questions_of(declared: Declared) -> list[Question]:
    taken = [kind for kind in declared.components if kind.taken_by]
    if not taken:
        return []
    noun = taken[0].name if len(taken) == 1 else "component"
    given = [gifts.QUESTION] if any(kind.given_by for kind in taken) else []
    return [prices.question(noun), *given, market.question(noun)]
