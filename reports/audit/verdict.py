"""An audit's headline. Only firm findings count in it, and reassurance needs evidence too."""

from reports.audit.results import Item, Results
from reports.audit.standing import ACCEPTED, CONDITIONAL, is_aimless
from reports.questions import FINE, UNDECIDED
from reports.words.phrases import counted, listed


def verdict_of(results: Results, mended: int) -> str:
    unsure, checks = len(results.having(UNDECIDED)), len(results.items)
    doubt = f"{unsure} of {counted(checks, 'check')} could not be decided with these games."
    summaries = [answer.summary for _, answer in results.answers]
    sentences = [_opening(results, mended), _set_aside(results), *summaries, doubt * bool(unsure)]
    return " ".join(filter(None, sentences))


def _opening(results: Results, mended: int) -> str:
    problems, record = results.problems, results.record
    count = counted(len(problems), "problem")
    if not record.is_finished:
        return f"The audit is unfinished: {count} so far."
    if record.against:
        new = sum(item.is_new for item in problems)
        change = (
            f"Compared with {record.against.name}, it has {counted(new, 'problem')} new or worse, "
            f"{mended or 'none'} mended and {len(problems) - new or 'none'} already there."
        )
        return f"{_lack_of_evidence(results)} {change}".strip() if not problems else change
    if any(map(_is_of_fairness, problems)):
        return f"The game is not balanced yet: {count} found."
    if problems:
        is_fair = not _lack_of_evidence(results) and _is_shown_fair(results)
        fairness = "No unfairness was found" if is_fair else "Fairness was not settled"
        return f"{fairness}, but there {'are' if problems[1:] else 'is'} {count} of pace."
    if results.listed(CONDITIONAL) or results.listed(ACCEPTED):
        aside = "firm" if results.listed(CONDITIONAL) else "other"
        return _lack_of_evidence(results) or f"No {aside} problem was found."
    return _lack_of_evidence(results) or "No problem was found."


def _is_of_fairness(item: Item) -> bool:
    return item.finding.judgement.threshold.is_imbalance


def _is_shown_fair(results: Results) -> bool:
    doubted = [*results.listed(CONDITIONAL), *results.listed(ACCEPTED)]
    return any(map(_is_of_fairness, results.having(FINE))) and not any(
        map(_is_of_fairness, doubted)
    )


def _lack_of_evidence(results: Results) -> str:
    """Why finding nothing would not mean that nothing is there."""
    unsure = len(results.having(UNDECIDED))
    if unsure == len(results.items):
        return "Nothing was settled."
    if 2 * unsure > len(results.items):
        return "Too little was settled to call the game balanced."
    if all(map(is_aimless, results.tables.values())):
        return "Only random players played, so this says little of the game."
    if not (results.record.is_strong or results.record.is_chosen):
        return "These players met no firm problem, but stronger ones might."
    return ""


def _set_aside(results: Results) -> str:
    kinds = {CONDITIONAL: "conditional", ACCEPTED: "accepted by the study"}
    told = [
        f"{counted(count, 'finding')} {'is' if count == 1 else 'are'} {words}"
        for kind, words in kinds.items()
        if (count := len(results.listed(kind)))
    ]
    new = sum(item.is_new for item in results.listed(CONDITIONAL))
    news = f" Of the conditional ones, {new} {'is' if new == 1 else 'are'} new or worse."
    return f"{listed(told)}." * bool(told) + news * bool(new)
