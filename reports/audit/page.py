"""Writing an audit's report: the page, the findings as Markdown and JSON, and the plots."""

import json
from dataclasses import replace
from pathlib import Path

from reports.audit.brief import Pictures, brief_of
from reports.audit.data import as_json
from reports.audit.examples import stored_replays
from reports.audit.folder import FINDINGS, REPORT
from reports.audit.folds import finding_folds, question_folds
from reports.audit.gauges import gauges_of
from reports.audit.results import Results, thresholds_of
from reports.audit.text import Data, as_markdown, problems_in
from reports.figures import Exhibit, Grid
from reports.measure import context
from reports.page import Page, Section, render, save_figures, write
from reports.questions import skill_name
from reports.run_report.method import STORED, method
from reports.words.phrases import counted, opening, some_of
from reports.words.settings import setting_name
from sim.study.keys import shown

HOW_IT_JUDGES = (
    "Something is a problem only if its whole range lies past a limit that a designer would care "
    "about, and it would still differ from fair after allowing for every check in this audit. It "
    "is fine if its whole range lies within the limit, and otherwise undecided. What a survey or a "
    "trial picked out was measured again on fresh deals."
)


def write_report(results: Results, plots: str | None) -> Path:
    data, folder = as_json(results), results.folder
    page = _page(results, data)
    if plots is not None:
        save_figures(page.figures, folder / "plots", plots)
    write(folder / FINDINGS, json.dumps(data, ensure_ascii=False, indent=1) + "\n")
    write(folder / "findings.md", as_markdown(data, page.title))
    return write(folder / REPORT, render(page))


def audit_page(results: Results) -> Page:
    return _page(results, as_json(results))


def _page(results: Results, data: Data) -> Page:
    record, cell = results.record, results.cell
    games = sum(run.stored_games(at) for run in results.runs for at in range(len(run.cells)))
    findings = [item.finding for item in results.items]
    gauges = gauges_of(findings, {it["key"] for it in problems_in(data)}, list(record.skills))
    pictures = Pictures(gauges, stored_replays(results.folder))
    exhibits: dict[str, list[Exhibit]] = {
        it.key: [*answer.figures, *answer.grids] for it, answer in results.answers
    }
    effort = f", with {record.effort} effort" if record.effort else ""
    settings = [f"{setting_name(key)} set to {shown(it)}" for key, it in cell.overrides.items()]
    played = [f"It was played with {some_of(settings)}."] if settings and not record.against else []
    facts = {
        "Study": record.name,
        "Line-up": context.line_up(cell),
        "Settings changed": opening("; ".join(settings) or "none"),
        "Games": f"{games:,} in {counted(len(results.runs), 'experiment')}{effort}",
    }
    return Page(
        "Balance audit",
        results.plain.facts["title"],
        f"{counted(cell.players, 'player')}, {games:,} simulated games",
        facts | ({"Compared with": record.against.name} if record.against else {}),
        data["warnings"],
        [*played, *data["caveats"]],
        [*finding_folds(data, pictures), *question_folds(data, exhibits), _method(results)],
        brief_of(data, pictures),
    )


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
    players = [f"{opening(skill_name(skill))}: {words}" for skill, words in record.skills.items()]
    return replace(
        section,
        sentences=[*section.sentences, HOW_IT_JUDGES],
        exhibits=[limits, *section.exhibits],
        lists={"Who played": players, **section.lists, STORED: []},
        group="What it rests on",
        gist="The bots, the limits, the assumptions, and how to play the same games again.",
    )
