"""An audit in plain words and plain data, which the terminal, the page and the files all show."""

from dataclasses import asdict
from typing import Any

from reports.audit.against import MENDED, UNSETTLED
from reports.audit.folder import FORMAT, REPORT
from reports.audit.results import Item, Results
from reports.audit.standing import ACCEPTED, CONDITIONAL, FIRM, NOTE, accepts
from reports.audit.verdict import verdict_of
from reports.measure import context
from reports.measure.estimates import measure
from reports.measure.metrics import CAPPED
from reports.questions import FINE, OWN_TABLE, PROBLEM, UNDECIDED, Judgement, skill_name
from reports.words.phrases import listed
from sim.errors import command_line, suggest

HOLDS, REVERSED, DOES_NOT_HOLD, UNCLEAR = "holds", "reversed", "does not hold", "unclear"
WORKED_OUT_AGAIN = (
    "This audit was made by an earlier method, and its findings are missing. They were worked out "
    "again from its games, as far as today's questions can use those."
)


def as_json(results: Results) -> dict[str, Any]:
    record = results.record
    against = record.against and {
        name: getattr(record.against, name) for name in ("name", "changes", "in_words")
    }
    former = _former_problems(results)
    return {
        "folder": str(results.folder),
        "report": str(results.folder / REPORT),
        "game": results.plain.facts["name"],
        "finished": record.is_finished,
        "verdict": verdict_of(results, len(former[MENDED])),
        "findings": _problems(results, FIRM),
        "conditional": _problems(results, CONDITIONAL),
        "accepted": _problems(results, ACCEPTED),
        "notes": [_note(it) for it in results.items if it.standing.kind == NOTE],
        "tables": dict(record.skills),
        "against": against,
        "edited": [_judged(it) | {"before": _before(it)} for it in results.edited],
        **former,
        "undecided": [_judged(item) for item in results.having(UNDECIDED)],
        "fine": [_judged(item) for item in results.having(FINE)],
        "components": [row for _, answer in results.answers for row in answer.components],
        "answers": [
            {"question": question.key, "title": question.title, "sentences": list(answer.sentences)}
            for question, answer in results.answers
        ],
        "warnings": warnings_of(results),
        "caveats": context.caveats(results.plain),
    }


def _former_problems(results: Results) -> dict[str, list[dict[str, str]]]:
    found: dict[str, list[dict[str, str]]] = {MENDED: [], UNSETTLED: []}
    for key, fault, trend in results.former_problems():
        text = "It was not checked this time." if trend else "It is no longer in the game."
        if trend and trend.now:
            went = f"it went from {trend.before} to {trend.now}"
            text = f"With {skill_name(trend.skill)} {went}{trend.doubt}."
        found[trend.kind if trend else MENDED].append({"key": key, "was": fault, "text": text})
    return found


def _text(item: Item) -> str:
    """A finding's own words, and whatever they leave out about the tables of skill."""
    judgement = item.finding.judgement
    if not item.is_at_main:
        return f"{item.finding.text} That is with {skill_name(judgement.skill)}."
    unsure = [skill_name(skill) for skill, it in judgement.statuses.items() if it == UNDECIDED]
    doubt = f" With {listed(unsure)} it is undecided." if unsure else ""
    return item.finding.text + (doubt if item.status == FINE else "")


def _judged(item: Item) -> dict[str, Any]:
    judgement = item.finding.judgement
    estimate = judgement.estimate
    return {
        "key": item.finding.key,
        "question": item.question.key,
        "text": _text(item),
        "table": skill_name(judgement.skill),
        **estimate.as_json(),
        **{"games": estimate.games, "deals": estimate.deals},
        "fair": judgement.fair,
        "threshold": {judgement.threshold.name: judgement.limit},
        "imbalance": judgement.threshold.is_imbalance,
    }


def _note(item: Item) -> dict[str, Any]:
    why = f" {item.standing.condition.words}" if item.standing.condition else ""
    return _judged(item) | {"fault": item.finding.fault, "text": _text(item) + why}


def _problems(results: Results, standing: str) -> list[dict[str, Any]]:
    return [_problem(results, rank, it) for rank, it in enumerate(results.listed(standing), 1)]


def _condition(item: Item) -> dict[str, Any]:
    if item.standing.kind != CONDITIONAL or not (condition := item.standing.condition):
        return {}
    return {"depends_on": list(condition.keys), "condition": condition.words}


def _stand_ins(results: Results) -> list[str]:
    """The sheets of our own making that the variant still plays with."""
    marks = {name: sheet["mark"] for name, sheet in results.plain.facts["sheets"].items()}
    sheets = results.cell.sheets
    return [name for name, mark in marks.items() if mark == "stand-in" and sheets[name].is_ours]


def _problem(results: Results, rank: int, item: Item) -> dict[str, Any]:
    finding, arguments = item.finding, results.record.command
    seen, judgement = finding.example, finding.judgement
    only = (*arguments, "--only", item.question.key) if arguments else ("report", results.folder)
    skills = {
        skill: {"status": _status_at(judgement, skill), "text": str(judgement.estimates[skill])}
        for skill in results.record.skills
        if skill in judgement.estimates
    }
    stand_ins = _stand_ins(results)
    sheets = f"sheet{'s' * (len(stand_ins) > 1)} of {listed(stand_ins)}"
    rests_on = [f"It rests on our stand-in {sheets}."] * bool(stand_ins)
    return {
        "rank": rank,
        **_judged(item),
        "fault": finding.fault,
        "fact": finding.fact,
        "about": list(finding.about),
        "certainty": _certainty(judgement),
        "skills": skills,
        "where": " ".join([_where(item, skills, bool(results.record.skills)), *rests_on]),
        "rests_on": [f"components.{sheet}" for sheet in stand_ins],
        **_condition(item),
        "change": item.kind or None,
        "before": _before(item),
        "also": [_judged(it) | {"fault": it.finding.fault} | _condition(it) for it in item.also],
        "suggestion": item.suggestion and asdict(item.suggestion),
        "replay": seen and command_line("replay", seen.folder, seen.game, "--cell", seen.cell),
        "reproduce": command_line(*only),
    }


def _before(item: Item) -> str | None:
    """The other variant's figure, with its table if that is not the one quoted."""
    trend = item.trend
    if not trend or not trend.before:
        return None
    is_alike = trend.skill == item.finding.judgement.skill
    axis = item.finding.judgement.threshold.axis.lower()
    figure = trend.before + ("" if is_alike else f" with {skill_name(trend.skill)}")
    return (f"{figure}, measured as {axis}" if axis else figure) + trend.doubt


def _status_at(judgement: Judgement, skill: str) -> str:
    if judgement.statuses[skill] != PROBLEM:
        return DOES_NOT_HOLD if judgement.statuses[skill] == FINE else UNCLEAR
    return REVERSED if judgement.is_reversed_at(skill) else HOLDS


def _certainty(judgement: Judgement) -> str:
    side, estimate = judgement.threshold.side, judgement.estimate
    if not estimate.games:
        return "This is read from the sheet, and needs no games."
    is_above = side != "short" and judgement.is_high
    bound = judgement.fair + (judgement.limit if is_above or side == "short" else -judgement.limit)
    limit = f"{bound * (100 if estimate.is_share else 1):.3g}{estimate.unit}"
    place = f"{'above' if is_above else 'below'} the limit of {limit}"
    place = "past the limit" if judgement.threshold.axis else place
    return f"This is not luck: over {estimate.games:,} games, the whole range lies {place}."


def _where(item: Item, skills: dict[str, dict[str, str]], is_declared: bool) -> str:
    """At which tables of skill a problem holds."""
    quoted = item.finding.judgement.skill
    source = "" if item.is_at_main else f"The figure is for {skill_name(quoted)}. "
    if not is_declared:
        return "Skill was not checked, for only your line-up played."
    if skills.keys() <= {quoted} and item.is_at_main:
        return f"It was measured with {skill_name(quoted)} only."
    judgement, by_status = item.finding.judgement, dict[str, list[str]]()
    for skill in skills:
        by_status.setdefault(_status_at(judgement, skill), []).append(skill)
    tables = {status: [f"{listed(names)} play"] for status, names in by_status.items()}
    if OWN_TABLE in judgement.statuses and not (item.is_at_main and HOLDS in tables):
        tables.setdefault(_status_at(judgement, OWN_TABLE), []).append(skill_name(OWN_TABLE))
    verbs = {HOLDS: "holds", REVERSED: "is reversed", UNCLEAR: "is undecided"}
    verbs[DOES_NOT_HOLD] = "is within the limit"
    clauses = [
        f"{verb} with {' and with '.join(tables[it])}" for it, verb in verbs.items() if it in tables
    ]
    return f"{source}It {'; it '.join(clauses)}."


def warnings_of(results: Results) -> list[str]:
    record = results.record
    found = list(dict.fromkeys(text for run in results.runs for text in context.warnings(run)))
    own = results.plain.cells.index(results.cell)
    found += context.capped_warnings([measure(results.plain, own, CAPPED)[None]])
    if record.format < FORMAT:
        found.insert(0, WORKED_OUT_AGAIN)
    if not record.is_finished:
        found.insert(0, "This audit is unfinished. Run its command again to finish it.")
    if not record.skills:
        found.append("Skill was not checked: only your line-up played.")
    if record.is_cut:
        found.append(
            f"This game or line-up is slow, so each line-up played only {record.games:,} games. "
            "--games sets another number."
        )
    return [*found, *record.notes, *_idle_acceptances(results)]


def _idle_acceptances(results: Results) -> list[str]:
    keys = [item.finding.key for item in results.items]
    if any(it.key not in results.record.runs for it in results.questions if not it.study):
        return []  # only some questions were asked
    return [
        f'The study accepts "{pattern}", which is the key of no check. {suggest(pattern, keys)}'
        for pattern in results.record.accept
        if not any(accepts(pattern, key) for key in keys)
    ]
