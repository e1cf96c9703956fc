"""What a rebalancing leaves, and why."""

from typing import Any

from evenhand._commands.rebalance.draft import firm, is_meant
from evenhand._commands.rebalance.mender import Outcome
from evenhand._commands.rebalance.prices import suspects_in
from reports.any_game.components.prices.question import KEY
from reports.audit.results import Item
from reports.audit.standing import CONDITIONAL
from reports.questions import UNDECIDED, Judgement, skill_name

SURE = 0.999
NEAR = "The last audit could not confirm it, but its figure is past the limit, so another may."


def left_by(outcome: Outcome) -> list[dict[str, Any]]:
    """The last audit's firm findings, and then those that another audit may well find firm."""
    had = {it.finding.key for it in firm(outcome.before)}
    standing = [(it, True) for it in firm(outcome.after)] + [(it, False) for it in _near(outcome)]
    return [
        {
            "key": item.finding.key,
            "question": item.question.key,
            "fault": _fault(item, outcome.after.record.main_skill),
            "fact": fact_at(item, outcome.after.record.main_skill),
            "text": item.finding.text,
            "why": _why(item, outcome, is_firm=is_firm),
            "firm": is_firm,
            "new": item.finding.key not in had,
        }
        for item, is_firm in standing
    ]


def fact_at(item: Item, main: str) -> str:
    """A finding may quote other players than those for whom the game was rebalanced."""
    fact, judgement = item.finding.fact, item.finding.judgement
    if item.is_at_main or main not in judgement.estimates:
        return fact
    own = f"With {skill_name(main)} the figure is {judgement.estimates[main]}."
    return f"{own} With {skill_name(judgement.skill)} it is further off: {fact}"


def _fault(item: Item, main: str) -> str:
    judgement = item.finding.judgement
    is_reversed = main in judgement.estimates and judgement.is_reversed_at(main)
    return item.finding.fault + f", or the reverse with {skill_name(main)}" * is_reversed


def _near(outcome: Outcome) -> list[Item]:
    """To drop just short of a verdict is not to be mended."""
    if not outcome.draft.changes:
        return []
    record = outcome.after.record
    once_firm = {it.finding.key for results in outcome.audits for it in firm(results)}
    suspects = {it.key for each in suspects_in(outcome.after) for it in each.twins}

    def is_near(item: Item) -> bool:
        finding, judgement = item.finding, item.finding.judgement
        if item.standing.kind == CONDITIONAL and judgement.skill in record.trusted:
            return finding.key in once_firm
        judgement = judgement.at(record.main_skill)  # weaker players' problem hides nothing here
        if judgement.status != UNDECIDED or judgement.excess() <= 0:
            return False
        if item.question.key == KEY:
            return finding.key in suspects
        is_about_bots = finding.is_note or finding.condition or judgement.doubts
        return _is_surely_off(judgement) and (finding.key in once_firm or not is_about_bots)

    near = filter(is_near, outcome.after.items)
    return [it for it in near if not is_meant(it.finding.key, outcome.after)]


def _is_surely_off(judgement: Judgement) -> bool:
    """Or else few games, and luck, may be all that put its figure past the limit."""
    threshold, fair = judgement.threshold, judgement.fair
    innocent = threshold.bounds(fair, 2 * judgement.limit if threshold.side == "short" else 0)
    return innocent.excludes(judgement.estimate.at(SURE))


def _why(item: Item, outcome: Outcome, *, is_firm: bool) -> str:
    key = item.finding.key
    excuse = outcome.draft.excuses.get(key, "")
    if not is_firm:
        return f"{NEAR} {excuse}".strip()
    if excuse:
        return excuse
    if not any(key == it.finding.key for results in outcome.audits[:-1] for it in firm(results)):
        said = "Only the last audit showed it, so it may come of the changes."
    else:
        said = "The changes were not enough to mend it."
    return f"{said} Rebalancing the new study would try again."
