"""What `rebalance` did, as a page."""

from dataclasses import replace
from typing import Any

from evenhand._commands.rebalance.draft import firm
from reports.any_game.components.prices.question import KEY
from reports.audit.data import as_json
from reports.audit.folder import REPORT
from reports.audit.page import audit_page
from reports.audit.results import Item, Results
from reports.figures import Badge, Grid
from reports.page import Advice, Page, Section

Data = dict[str, Any]


def page_of(data: Data, before: Results, after: Results) -> Page:
    """The last audit's page, under what was changed and what that mended."""
    page, why = audit_page(after), {it["key"]: it["why"] for it in data["left"]}
    assert page.brief is not None
    left = [
        replace(highlight, advice=Advice(Badge("left as it is"), why[item.finding.key]))
        for highlight, item in zip(page.brief.highlights, after.problems, strict=False)
    ]
    changed = {
        "What was changed": [it["text"] for it in data["changes"]],
        "No longer a firm finding": [
            it.finding.fault for it in firm(before) if it.finding.key in data["mended"]
        ],
    }
    brief = replace(page.brief, verdict=data["verdict"], changed=changed, highlights=left)
    own = [
        *_reasons(data),
        _before_and_after(before, after),
        Section(
            "What was written", ["Your own files are as they were."], lists={"": data["files"]}
        ),
    ]
    sections = [*(replace(it, group="The rebalancing") for it in own), *page.sections]
    return replace(
        page, kind="Rebalance", brief=brief, sections=sections, warnings=data["warnings"]
    )


def _reasons(data: Data) -> list[Section]:
    changes = [[it["text"], it["reason"], it["now"]] for it in data["changes"]]
    left = [
        [
            it["fault"],
            Badge("problem", "problem") if it["firm"] else Badge("perhaps", "undecided"),
            it["fact"],
            it["why"],
        ]
        for it in data["left"]
    ]
    grids = {
        "Each change, and why": Grid("The changes", ["Change", "Why", "Now"], changes),
        "What is left, and why": Grid("What is left", ["Finding", "Is", "Evidence", "Why"], left),
    }
    return [Section(title, exhibits=[grid]) for title, grid in grids.items() if grid.rows]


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
