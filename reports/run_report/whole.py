"""A run's page: which sections it has, and in what order."""

from reports.measure import context
from reports.measure.comparison import comparisons
from reports.measure.folder import RunFolder
from reports.measure.metrics import metrics
from reports.page import Page, Section
from reports.questions import PROBLEM, Answer, Question
from reports.run_report.answers import UNANSWERED, answers_for
from reports.run_report.comparison import comparison_sections, what_changed
from reports.run_report.method import method
from reports.run_report.pace import pace_sections
from reports.run_report.sweep import sweep_sections
from reports.run_report.tournament import tournament_sections
from reports.run_report.wins import win_sections
from sim.errors import command_line

MOST_PROBLEMS = 10


def page_of(run: RunFolder) -> Page:
    cells = range(len(run.cells))
    warnings = context.warnings(run)
    facts = {"Line-up": "\n".join(context.line_ups(run)), **context.settings(run)}
    if not any(map(run.deals, cells)):
        body = [Section("No results yet", ["No deal is complete, so nothing can be measured."])]
    elif run.manifest.kind == "compare":
        compared = comparisons(run)
        warnings += context.capped_warnings([it for pair in compared for it in pair.capped])
        facts["First to second"] = what_changed(compared)
        body = comparison_sections(run, compared)
    else:
        found = [metrics(run, cell) for cell in cells]
        warnings += context.capped_warnings([it["capped_share"] for it in found])
        body = tournament_sections(run) if run.manifest.kind == "tournament" else []
        if len(found) == 1:
            body += [*win_sections(run, found[0]), *pace_sections(run, found[0])]
        else:
            body += sweep_sections(run, found)
    answers = [_answered(*pair) for pair in answers_for(run)]
    if context.is_for_a_question(run):
        body = [*answers, *body]
        warnings += [] if answers else [UNANSWERED]
    else:
        body += answers
    return Page(
        _kind(run),
        run.manifest.notes.get("title", run.facts["title"]),
        context.size(run),
        facts,
        warnings,
        context.caveats(run),
        [*body, method(run)],
    )


def _kind(run: RunFolder) -> str:
    plain = "Run" if len(run.cells) == 1 else "Sweep"
    return {"compare": "Comparison", "tournament": "Tournament"}.get(run.manifest.kind, plain)


def _answered(question: Question, answer: Answer) -> Section:
    problems = [it for it in answer.findings if it.judgement.status == PROBLEM]
    problems.sort(key=lambda it: -it.judgement.excess())
    listed = [it.text for it in problems[:MOST_PROBLEMS]]
    if len(problems) > MOST_PROBLEMS:
        listed.append(f"And {len(problems) - MOST_PROBLEMS} smaller ones.")
    commands = {
        f"{it.fault}. See it:": command_line("replay", seen.folder, seen.game, "--cell", seen.cell)
        for it in problems[:1]
        if (seen := it.example)
    }
    return Section(
        question.title,
        answer.sentences,
        [*answer.figures, *answer.grids],
        lists={"Problems, largest first": listed},
        commands=commands,
    )
