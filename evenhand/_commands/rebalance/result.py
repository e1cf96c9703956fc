"""What `rebalance` did: for the terminal, and as JSON."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from evenhand._commands.rebalance.character import lengths_in
from evenhand._commands.rebalance.draft import Draft, firm
from evenhand._commands.rebalance.left import fact_at, left_by
from evenhand._commands.rebalance.mender import Outcome
from evenhand._commands.rebalance.page import page_of
from reports.audit.data import warnings_of
from reports.audit.folder import REPORT
from reports.audit.results import Results
from reports.audit.verdict import verdict_of
from reports.notebook import Displayed
from reports.page import Page, render, write
from reports.questions import OWN_TABLE, UNDECIDED
from reports.words.columns import wrapped
from reports.words.phrases import counted, opening
from sim.sheets.rewrite import Rewritten
from sim.study.keys import path_of, shown

Data = dict[str, Any]


@dataclass(frozen=True)
class Rebalanced(Displayed):
    """What `rebalance` wrote. It stands for its study, which `audit` and `run` take.

    Attributes:
        path: The folder.
        verdict: What came of it, in a few sentences.
        changes: Each has `key`, `before`, `after` and `reason`.
        left: The findings that remain. Each has `key`, `text`, `why`, and whether it is `firm`.
    """

    path: Path
    verdict: str
    changes: list[Data]
    left: list[Data]
    _details: Data = field(repr=False)
    _audits: tuple[Results, Results] = field(repr=False, compare=False)  # before and after

    def _page(self) -> Page:
        return page_of(self.as_json(), *self._audits)

    def __fspath__(self) -> str:
        return str(self.path)

    def as_json(self) -> Data:
        """What `evenhand rebalance --json` prints."""
        found = {"verdict": self.verdict, "changes": self.changes, "left": self.left}
        return {"folder": str(self.path), **found, **self._details}

    def __str__(self) -> str:
        lines = ["", *wrapped(self.verdict)]
        lines += [it for text in self._details["warnings"] for it in wrapped(f"Warning: {text}")]
        for number, change in enumerate(self.changes, 1):
            lines += ["", f"{number}. {change['text']}", *wrapped(change["reason"], "   ")]
            lines += wrapped(f"Now: {change['now']}", "   ") if change["now"] else []
        alike: dict[tuple[str, bool, str], list[Data]] = {}
        for it in self.left:
            alike.setdefault((it["question"], it["firm"], it["why"]), []).append(it)
        for finding, *others in alike.values():
            lines += ["", f"{'Left' if finding['firm'] else 'Perhaps left'}: {finding['fault']}"]
            lines += wrapped(f"{finding['fact']} {finding['why']}", "   ")
            likewise = "; ".join(it["fault"] for it in others)
            lines += wrapped(f"Likewise: {likewise}.", "   ") if others else []
        study, *sheets = self._details["files"]
        lines += ["", f"Study: {study}", *(f"Sheet: {sheet}" for sheet in sheets)]
        return "\n".join([*lines, f"Report: {self._details['report']}"])


def result_of(out: Path, written: Rewritten, outcome: Outcome) -> Rebalanced:
    before, after, left = outcome.before, outcome.after, left_by(outcome)
    facts = {it.finding.key: fact_at(it, after.record.main_skill) for it in after.items}
    changes = [_change(key, outcome.draft, facts) for key in outcome.draft.changes]
    remaining = {it["key"] for it in left}
    details = {
        "mended": [it.finding.key for it in firm(before) if it.finding.key not in remaining],
        "length": {"before": _length(before), "after": _length(after)},
        "files": list(map(str, written.files)),
        "report": str(out / REPORT),
        "audits": {"before": str(before.folder), "after": str(after.folder)},
        "warnings": [*written.warnings, *warnings_of(after)],
    }
    verdict = " ".join(_verdict(outcome, left))
    result = Rebalanced(out, verdict, changes, left, details, (before, after))
    write(out / REPORT, render(result._page()))
    return result


def _change(key: str, draft: Draft, facts: dict[str, str]) -> Data:
    """`facts` are the last audit's, by finding."""
    root, *rest = path_of(key)
    old, new, step = draft.before(key), draft.changes[key], draft.first_step(key)
    column = rest[-1].replace("_", " ")
    what = f"The rule for {column}" if root == "rules" else f"{rest[0]}: {column}"
    return {
        "key": key,
        "before": old,
        "after": new,
        "text": f"{what} goes from {shown(old)} to {shown(new)}.",
        "reason": step.reason,
        "now": facts.get(step.findings[0], ""),
    }


def _length(results: Results) -> float:
    """At the designer's own table."""
    return lengths_in(results.plain)[results.record.own_skill or OWN_TABLE]


def _verdict(outcome: Outcome, left: list[Data]) -> Iterator[str]:
    before, after, changes = outcome.before, outcome.after, len(outcome.draft.changes)
    if not before.problems:
        yield "Nothing was changed, for the audit has no firm finding."
        yield verdict_of(before, 0)
        return
    had, has = len(before.problems), len(after.problems)
    if changes and before.record.is_strong and not after.record.is_strong:
        yield f"{opening(counted(changes, 'change'))} could not be confirmed with so few games."
        yield "The last audit's players had too little time to adapt, and so it shows little."
    elif changes:
        yield f"With {counted(changes, 'change')}, the firm problems go from {had} to {has}."
        yield "That is by another audit, on fresh deals and with players who adapted afresh."
        if new := sum(it["new"] and it["firm"] for it in left):
            yield f"Of the findings that are left, {new} {'is' if new == 1 else 'are'} new."
        if near := sum(not it["firm"] for it in left):
            yield f"Another audit may find {near} more."
        yield f"A game lasts about {_length(after):.1f} rounds, and lasted {_length(before):.1f}."
    else:
        yield f"Nothing was changed. No change was found for {counted(had, 'firm problem')}."
    if unsure := len(after.having(UNDECIDED)):
        yield f"{unsure} of {counted(len(after.items), 'check')} could not be decided."
