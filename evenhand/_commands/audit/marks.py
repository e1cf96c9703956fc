"""Keeping the luck of training out of what is called new or worse beside another variant."""

from evenhand._commands.audit.design import Design
from evenhand._commands.audit.probe import Probe
from reports.audit.against import NEW, WORSE, snapshot, trend_of
from reports.audit.results import Results


def discount_training(design: Design, results: Results, earlier: Design, probe: Probe) -> None:
    """The two variants have different learners, who would differ even if the game were the same.

    So this variant's learners play the earlier one too. If they show as much there, the change to
    the game is not to blame, and their figure stands for the earlier variant.
    """
    against, strong = results.record.against, design.strong
    for item in results.items:
        key, skill = item.finding.key, item.finding.judgement.skill
        if not (against and item.is_new and skill in strong.learns_at) or item.question.closer:
            continue
        found = probe.ask(
            item.question, lambda: Design(earlier.study, earlier.games, strong.held()), skill
        )
        if key in found and key in against.findings:
            then = snapshot([found[key]])[key]
            if trend_of(item.finding, then, against.rows).kind not in (NEW, WORSE):
                against.findings[key]["tables"] |= then["tables"]
