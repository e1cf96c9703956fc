"""What `rebalance` did: for the terminal, as JSON, and as a page."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from evenhand._commands.rebalance.character import MOST_STRETCH, stretch_words
from evenhand._commands.rebalance.draft import Draft, firm
from reports.any_game.components.prices.question import KEY
from reports.audit.data import as_json
from reports.audit.folder import REPORT
from reports.audit.page import audit_page
from reports.audit.results import Item, Results
from reports.figures import Badge, Grid
from reports.measure.estimates import measure
from reports.measure.intervals import Estimate
from reports.measure.metrics import LENGTH
from reports.notebook import Displayed
from reports.page import Advice, Page, Section, render, write
from reports.words.columns import wrapped
from reports.words.phrases import counted, opening
from sim.study.keys import path_of, shown

Data = dict[str, Any]


@dataclass(frozen=True)
class Rebalanced(Displayed):
    """What `rebalance` wrote. It stands for its study, which `audit` and `run` take.

    Attributes:
        path: The folder.
        verdict: What came of it, in a few sentences.
        changes: Each has `key`, `before`, `after` and `reason`.
        left: The firm findings that remain. Each has `key`, `text` and `why`.
    """

    path: Path
    verdict: str
    changes: list[Data]
    left: list[Data]
    _details: Data = field(repr=False)
    _audits: tuple[Results, Results] = field(repr=False, compare=False)  # before and after

    def _page(self) -> Page:
        before, after = self._audits
        return _page(self, before, after, as_json(after))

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
        for finding in self.left:
            lines += ["", f"Left: {finding['fault']}", *wrapped(finding["why"], "   ")]
        study, *sheets = self._details["files"]
        lines += ["", f"Study: {study}", *(f"Sheet: {sheet}" for sheet in sheets)]
        return "\n".join([*lines, f"Report: {self._details['report']}"])


def result_of(
    out: Path, files: list[Path], draft: Draft, before: Results, after: Results
) -> Rebalanced:
    was, now = ({it.finding.key: it for it in firm(results)} for results in (before, after))
    changes = [_change(key, draft) for key in draft.changes]
    left = [_left(item, draft, is_new=key not in was) for key, item in now.items()]
    lengths = [_length(before), _length(after)]
    verdict = " ".join(_verdict(len(changes), len(was), left, lengths))
    audit = as_json(after)
    details = {
        "mended": [key for key in was if key not in now],
        "length": {"before": lengths[0].value, "after": lengths[1].value},
        "files": list(map(str, files)),
        "report": str(out / REPORT),
        "audits": {"before": str(before.folder), "after": str(after.folder)},
        "warnings": audit["warnings"],
    }
    result = Rebalanced(out, verdict, changes, left, details, (before, after))
    write(out / REPORT, render(_page(result, before, after, audit)))
    return result


def _change(key: str, draft: Draft) -> Data:
    (root, *rest), old, new = path_of(key), draft.before(key), draft.changes[key]
    column = rest[-1].replace("_", " ")
    what = f"The rule for {column}" if root == "rules" else f"{rest[0]}: {column}"
    text = f"{what} goes from {shown(old)} to {shown(new)}."
    return {"key": key, "before": old, "after": new, "text": text, "reason": draft.reasons[key]}


def _left(item: Item, draft: Draft, *, is_new: bool) -> Data:
    finding, usual = item.finding, "The changes that were found did not mend it."
    if is_new:
        usual = "Only the last audit showed it, so it may come of the changes."
    if item.question.key == KEY:
        usual += " Rebalancing the new study would move its price."
    why = draft.excuses.get(finding.key, usual)
    return {
        "key": finding.key,
        "question": item.question.key,
        "fault": finding.fault,
        "text": finding.text,
        "why": why,
        "new": is_new,
    }


def _length(results: Results) -> Estimate:
    """At the designer's own table."""
    return measure(results.plain, results.plain.cells.index(results.cell), LENGTH)[None]


def _verdict(changes: int, had: int, left: list[Data], lengths: list[Estimate]) -> Iterator[str]:
    if not had:
        yield "Nothing was changed, for the audit has no firm finding."
    elif not changes:
        yield f"Nothing was changed. No change was found for {counted(had, 'firm finding')}."
    else:
        new = sum(it["new"] for it in left)
        yield f"With {counted(changes, 'change')}, the firm findings go from {had} to {len(left)}."
        yield "That is by a second audit, on fresh deals and with players who adapted afresh."
        if new:
            yield f"{opening(counted(new, 'finding'))} {'is' if new == 1 else 'are'} new."
        old, now = (it.value or 1 for it in lengths)
        yield f"A game lasts about {now:.1f} rounds, and lasted {old:.1f}."
        if abs(now / old - 1) > MOST_STRETCH:
            yield f"That is {stretch_words(now / old - 1)}, which is more than was meant."


def _page(result: Rebalanced, before: Results, after: Results, audit: Data) -> Page:
    """The last audit's page, under what was changed and what that mended."""
    page, details = audit_page(after), result.as_json()
    assert page.brief is not None
    why = {it["key"]: it["why"] for it in result.left}
    left = [
        replace(highlight, advice=Advice(Badge("left as it is"), why.get(finding["key"], "")))
        for highlight, finding in zip(page.brief.highlights, audit["findings"], strict=True)
    ]
    mended = [it.finding.fault for it in firm(before) if it.finding.key in details["mended"]]
    changed = {
        "What was changed": [it["text"] for it in result.changes],
        "No longer a firm finding": mended,
    }
    unsure = f"{opening(counted(len(audit['undecided']), 'check'))} could not be decided."
    brief = replace(
        page.brief, verdict=f"{result.verdict} {unsure}", changed=changed, highlights=left
    )
    reasons = {
        "Each change, and why": [f"{it['text']} {it['reason']}" for it in result.changes],
        "What is left, and why": [f"{it['text']} {it['why']}" for it in result.left],
    }
    own = [
        *(Section(title, lists={"": texts}) for title, texts in reasons.items() if texts),
        _before_and_after(before, after),
        Section(
            "What was written", ["Your own files are as they were."], lists={"": details["files"]}
        ),
    ]
    sections = [*(replace(it, group="The rebalancing") for it in own), *page.sections]
    return replace(page, kind="Rebalance", brief=brief, sections=sections)


def _before_and_after(before: Results, after: Results) -> Section:
    audits = {"Before": before} | ({} if after is before else {"After": after})
    problems = {it.finding.key: it.finding for each in audits.values() for it in firm(each)}
    columns = [_standings(results) for results in audits.values()]
    rows = [
        [finding.fault, *(cell for it in columns for cell in it.get(key, ("", "Not checked.")))]
        for key, finding in problems.items()
    ]
    header = ["Finding", *(it for name in audits for it in (name, f"Evidence {name.lower()}"))]
    figures = [
        replace(figure, title=f"{name}. {figure.title}")
        for name, results in audits.items()
        for question, answer in results.answers
        if question.key == KEY
        for figure in answer.figures
    ]
    return Section(
        "The audit, before and after" if after is not before else "The audit",
        [f"{name}: {as_json(results)['verdict']}" for name, results in audits.items()],
        [*([Grid("Each firm finding", header, rows)] if rows else []), *figures],
        lists={"In full": [f"{name}: {it.folder / REPORT}" for name, it in audits.items()]},
    )


def _standings(results: Results) -> dict[str, tuple[Badge, str]]:
    """A problem that is not firm goes by what it is instead."""
    firm_ones = {it.finding.key for it in firm(results)}

    def badge(item: Item) -> Badge:
        if item.finding.key in firm_ones:
            return Badge("problem", "problem")
        if item.status == "problem":
            return Badge(item.standing.kind)
        return Badge(item.status, "fine" if item.status == "fine" else "undecided")

    return {it.finding.key: (badge(it), it.finding.fact) for it in results.items}
