"""Writing an audit's report: the page, the findings as Markdown and JSON, and the plots."""

import json
from dataclasses import replace
from pathlib import Path

from reports.audit.data import as_json
from reports.audit.folder import FINDINGS, REPORT
from reports.audit.results import Results, thresholds_of
from reports.audit.text import as_markdown, changes
from reports.figures import Grid
from reports.measure import context
from reports.page import Page, Section, render, save_figures, write
from reports.run_report.method import method

MOST_EDITS = 12
HOW_IT_JUDGES = (
    "Something is a problem only if its whole range lies past a limit that a designer would care "
    "about, and it would still differ from fair after allowing for every check in this audit. It "
    "is fine if its whole range lies within the limit, and otherwise undecided. What a survey or a "
    "trial picked out was measured again on fresh deals."
)


def write_report(results: Results, plots: str | None) -> Path:
    data, folder = as_json(results), results.folder
    page = _page(results, data["warnings"])
    if plots is not None:
        save_figures(page.figures, folder / "plots", plots)
    write(folder / FINDINGS, json.dumps(data, ensure_ascii=False, indent=1) + "\n")
    write(folder / "findings.md", as_markdown(data, page.title))
    return write(folder / REPORT, render(page, "audit/audit.html", audit=data, notes=changes(data)))


def _page(results: Results, warnings: list[str]) -> Page:
    record, cell, runs = results.record, results.cell, results.runs
    games = sum(run.stored_games(at) for run in runs for at in range(len(run.cells)))
    players = f"{cell.players} player{'s' * (cell.players > 1)}"
    facts = {
        "Study": record.name,
        "Line-up": context.line_up(cell),
        "Overrides": context.shared_overrides([cell]),
    }
    if record.against:
        edits = record.against.changes
        told, more = "; ".join(edits[:MOST_EDITS]) or "nothing", len(edits) - MOST_EDITS
        facts["Against"] = f"{record.against.name}: {told}{f'; and {more} more' * (more > 0)}"
    sections = [
        Section(question.title, answer.sentences, [*answer.figures, *answer.grids])
        for question, answer in results.answers
    ]
    effort = f", with {record.effort} effort" if record.effort else ""
    subtitle = f"{players}: {games:,} games in {len(runs)} experiments{effort}"
    title = results.plain.facts["title"]
    return Page("Audit", title, subtitle, facts, warnings, sections=[*sections, _method(results)])


def _method(results: Results) -> Section:
    record, section = results.record, method(*results.runs)
    limits = Grid(
        "The limits, which a study can set under [audit]",
        ["Name", "Limit", "What it is"],
        [
            (name, f"{record.limits.get(name, it.default):g}", it.doc)
            for name, it in thresholds_of(results.questions).items()
        ],
        folded=True,
    )
    tables = [f"{skill}: {words}" for skill, words in record.skills.items()]
    return replace(
        section,
        sentences=[*section.sentences, HOW_IT_JUDGES],
        exhibits=[limits, *section.exhibits],
        lists={"The tables of skill": tables, **section.lists},
    )
