"""Moving the prices that an audit has shown to be wrong."""

from evenhand._commands.rebalance.character import Character
from evenhand._commands.rebalance.draft import Draft, firm
from evenhand._commands.rebalance.freedom import Freedom
from reports.any_game.components.likeness import without_new_pairs
from reports.any_game.components.prices.question import KEY, appraisals_of
from reports.any_game.components.stock import Component, stock
from reports.audit.results import Results
from reports.audit.standing import accepts
from reports.questions import Finding
from sim.study.keys import key_of


def reprice(
    results: Results, draft: Draft, freedom: Freedom, character: Character, *, is_first: bool
) -> None:
    """`results` are of the draft as it stands.

    A bargain makes its rivals look weak. So the first time, those wait until it is mended.
    Once prices must move anyway, those that are nearly shown to be wrong move too, for the next
    audit might well find them.
    """
    priced = {it.finding.key: it for it in results.items if it.question.key == KEY}
    if not (draft.has_repriced or any(it.question.key == KEY for it in firm(results))):
        return
    accepted, findings = results.record.accept, {}
    on_sale, moves, steps = stock(results.plain.declared, results.cell), {}, {}
    for appraisal in appraisals_of(results.evidence[KEY]):
        for component in appraisal.twins if appraisal.lean and results.record.is_strong else ():
            if any(accepts(pattern, component.key) for pattern in accepted):
                continue
            findings[component.name] = priced[component.key].finding
            if excuse := _excuse(component, appraisal.move, freedom):
                draft.excuses[findings[component.name].key] = excuse
            else:
                moves[component.name], steps[component.name] = appraisal.move, appraisal.step
    bargains = {name: move for name, move in moves.items() if move > 0}
    allowed = without_new_pairs([*on_sale.values()], bargains, steps, character.pairs)
    if not (is_first and allowed):
        bargains, allowed = (
            moves,
            without_new_pairs([*on_sale.values()], moves, steps, character.pairs),
        )
    for name in bargains.keys() - allowed.keys():
        excuse = f"A fairer price would make one {on_sale[name].kind.name} plainly beat another."
        draft.excuses[findings[name].key] = excuse
    proposals = [(findings[name], on_sale[name].moved(move)) for name, move in allowed.items()]
    _make_those_that_may_be(proposals, draft, character)


def _excuse(component: Component, move: float, freedom: Freedom) -> str:
    if not component.costs:
        return "It has no price to move."
    key = key_of(component.kind.sheet, component.name, component.largest_cost)
    if freedom.keeps(key):
        return "The study keeps its price."
    return "" if move else "No price would mend it, so it needs to give more, or something else."


def _make_those_that_may_be(
    proposals: list[tuple[Finding, dict[str, float]]], draft: Draft, character: Character
) -> None:
    """All at once if that keeps the game's character, and else each half likewise."""
    together = {key: value for _, changes in proposals for key, value in changes.items()}
    if not together:
        return
    if not (objection := character.objection(draft.with_(together))):
        for finding, changes in proposals:
            draft.make(changes, f"{finding.fault}. {finding.fact}")
            draft.has_repriced = True
    elif len(proposals) == 1:
        draft.excuses[proposals[0][0].key] = f"Its fair price would {objection}."
    else:
        _make_those_that_may_be(proposals[: len(proposals) // 2], draft, character)
        _make_those_that_may_be(proposals[len(proposals) // 2 :], draft, character)
