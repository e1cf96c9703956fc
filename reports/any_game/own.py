"""The questions that a game declares in its own file."""

import functools
from typing import Any

import polars as pl

from reports.figures import Grid, points
from reports.measure.bounds import Bounds
from reports.measure.estimates import FINISHED, Quantity
from reports.measure.intervals import Estimate
from reports.measure.ranking import ranked
from reports.questions import (
    FINE,
    PROBLEM,
    Answer,
    Evidence,
    Finding,
    Judgement,
    Question,
    Remedy,
    Subject,
    Threshold,
    skill_name,
)
from reports.words.phrases import opening, percent
from sim.declared.questions import OwnQuestion, joined_to
from sim.study.keys import shown

MOST_PLOTTED = 30
Case = tuple[Any, Any]  # the value of `by` and the varied setting's, each None if there is none


def question_of(own: OwnQuestion) -> Question:
    thresholds = [_threshold(own)] if own.is_judged else []
    study = functools.partial(_study, own) if own.vary else None
    return Question(
        own.key, own.title, functools.partial(_answer, own), study, thresholds, games=8_000
    )


def _study(own: OwnQuestion, subject: Subject) -> dict[str, Any]:
    return {"sweep": {key: list(values) for key, values in own.vary.items()}}


def _threshold(own: OwnQuestion) -> Threshold:
    doc = f"how far {own.measures} may be from {_number(own, own.fair or 0)}"
    return Threshold(own.key, own.limit or 0, doc, own.wrong)


def _number(own: OwnQuestion, value: float) -> str:
    return percent(value) if own.share else f"{value:g}"


def _quantity(own: OwnQuestion, evidence: Evidence) -> Quantity:
    """A row of any table may also use the columns of its seat, or else of its game."""
    columns = evidence.run.describe(own.table)["columns"]
    value = pl.col(own.column) if own.equals is None else pl.col(own.column).eq(own.equals)
    where = pl.all_horizontal(FINISHED, *(pl.col(k).eq(it) for k, it in own.where.items()))
    beside = joined_to(own, columns)
    return Quantity(own.table, value, where, own.by or None, own.share, joined=beside)


def _answer(own: OwnQuestion, evidence: Evidence) -> Answer:
    quantity, varied = _quantity(own, evidence), next(iter(own.vary), "")
    found: dict[tuple[Case, str], Estimate] = {
        ((group, _setting(evidence, cell, varied)), evidence.skill_of(cell)): estimate
        for cell in evidence.cells()
        for group, estimate in evidence.measure(cell, quantity).items()
        if estimate.value is not None
    }
    main = {_label(own, case): it for (case, skill), it in found.items() if skill == evidence.main}
    if not main:
        return Answer(["This was not checked, for no finished game had such a row."])
    if own.share and not all(Bounds(0, 1).excess(it.value or 0) <= 0 for it in found.values()):
        return Answer([f"This was not checked: {own.column} is no share. Declare share=False."])
    judgements = evidence.judge(found, _threshold(own), own.fair or 0) if own.is_judged else {}
    findings = [_finding(own, evidence, quantity, *pair) for pair in judgements.items()]
    sentences = [*_headline(own, findings), _figures(own, main)]
    series: dict[str, dict[str, Estimate]] = {}
    for (case, skill), estimate in found.items():
        series.setdefault(skill_name(skill), {})[_label(own, case) or "all games"] = estimate
    axis = opening(own.measures)
    figures = [points(axis, series, axis=axis, fair=own.fair)] if len(main) <= MOST_PLOTTED else []
    rows = [[label, name, it] for name, each in series.items() for label, it in each.items()]
    return Answer(
        sentences, findings, figures, [Grid(axis, ["For", "With", "Figure"], rows, folded=True)]
    )


def _setting(evidence: Evidence, cell: int, key: str) -> str | None:
    return shown(evidence.run.cells[cell].keys[key]) if key else None


def _label(own: OwnQuestion, case: Case) -> str:
    names = (own.by, next(iter(own.vary), "").rpartition(".")[2])
    parts = zip(names, case, strict=True)
    return " and ".join(f"{name.replace('_', ' ')} {shown(it)}" for name, it in parts if name)


def _headline(own: OwnQuestion, findings: list[Finding]) -> list[str]:
    statuses = {finding.judgement.status for finding in findings}
    if problems := [finding for finding in findings if finding.judgement.status == PROBLEM]:
        return [f"{max(problems, key=lambda finding: finding.judgement.excess()).fault}."]
    how = "within" if statuses == {FINE} else "not clearly past"
    return [f"{opening(own.measures)} is {how} its limit."] if findings else []


def _figures(own: OwnQuestion, main: dict[str, Estimate]) -> str:
    first, *others = ranked(main)
    if not others:
        return f"{opening(own.measures)} is {main[first]}."
    last = others[-1]
    return (
        f"{opening(own.measures)} was highest for {first}, at {main[first]}, and lowest for "
        f"{last}, at {main[last]}."
    )


def _finding(
    own: OwnQuestion, evidence: Evidence, quantity: Quantity, case: Case, judgement: Judgement
) -> Finding:
    label, (group, setting) = _label(own, case), case
    subject = opening(own.measures) + (f", for {label}," if label else "")
    shows_it = quantity.where & quantity.group.eq(group) if own.by else quantity.where
    if own.share:
        shows_it &= (quantity.value.cast(pl.Float64) > 0).eq(judgement.is_high)
    example = None
    if judgement.status == PROBLEM and not own.vary:
        example = evidence.example_of(judgement, own.table, shows_it, quantity.joined or "")
    return Finding(
        ".".join([own.key, *(shown(part) for part in (group, setting) if part is not None)]),
        judgement,
        fault=f"{subject} is too {'high' if judgement.is_high else 'low'}",
        fact=f"{subject} is {judgement.estimate}, where {_number(own, judgement.fair)} is meant.",
        example=example,
        remedies=[Remedy(text, changes) for text, changes in own.remedies.items()],
        group=own.key,
    )
