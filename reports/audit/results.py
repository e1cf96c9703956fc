"""An audit's answers and its ranked findings, from its folder alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from reports.any_game import all_questions
from reports.audit.against import MENDED, NEW, UNSETTLED, WORSE, Trend, trend_of
from reports.audit.folder import AuditRecord, Suggestion
from reports.audit.standing import FIRM, Standing, standing_of
from reports.measure.folder import RunFolder
from reports.questions import (
    FINE,
    OWN_TABLE,
    SKILL,
    Answer,
    Evidence,
    Finding,
    Question,
    Threshold,
)
from sim.errors import InputError

ELSEWHERE = 0.3  # the weight of a problem that the leading table does not show


def thresholds_of(questions: list[Question]) -> dict[str, Threshold]:
    return {it.name: it for question in questions for it in question.thresholds}


def evidence_of(
    question: Question, run: RunFolder, record: AuditRecord, survey: Evidence | None = None
) -> Evidence:
    """The chance of a false alarm is shared among all the game's questions, asked or not."""
    families = sum(len(it.thresholds) for it in all_questions(run.facts, run.cells[0]))
    evidence = Evidence(question, run, record.limits, families, record.main_skill, survey)
    adapted = record.strong_table if record.is_strong else None
    return replace(evidence, trusted=record.trusted, adapted=adapted)


@dataclass(frozen=True)
class Item:
    """A finding, in its place in the audit."""

    question: Question
    finding: Finding
    is_at_main: bool  # its size is that at the table that leads
    standing: Standing
    trend: Trend | None = None  # with --against
    suggestion: Suggestion | None = None
    is_edited: bool = False  # it is about a row that --against shows to be new or changed
    also: list["Item"] = field(default_factory=list)  # the lesser problems of its group

    @property
    def status(self) -> str:
        return self.finding.judgement.status

    @property
    def kind(self) -> str:
        return self.trend.kind if self.trend else ""

    @property
    def is_new(self) -> bool:
        return self.kind in (NEW, WORSE)

    @property
    def rank(self) -> tuple[bool, bool, float]:
        """What a change broke comes first, led by the rows that were changed, which are the likely
        cause of the rest. Then the largest, in thresholds."""
        size = 1 + self.finding.judgement.excess()
        size = self.trend.shift if self.trend and self.is_new else size
        size *= self.finding.weight * (1 if self.is_at_main else ELSEWHERE)
        return not self.is_new, not (self.is_new and self.is_edited), -size


class Results:
    def __init__(self, folder: Path, record: AuditRecord) -> None:
        self.folder, self.record = folder, record
        if not record.plain:
            mend = "Run its command again to go on."
            raise InputError(f"the audit in {folder} was stopped before its first game. {mend}")
        self.plain = RunFolder(folder / record.plain)
        self.tables = {cell.keys.get(SKILL, OWN_TABLE): cell for cell in self.plain.cells}
        self.cell = self.tables[record.main_skill if record.own_skill is None else record.own_skill]
        self.questions = all_questions(self.plain.facts, self.cell)
        self.evidence: dict[str, Evidence] = {}
        self.answers: list[tuple[Question, Answer]] = []

    @classmethod
    def read(cls, folder: Path, record: AuditRecord) -> "Results":
        results = cls(folder, record)
        for question in results.questions:
            if question.key in record.runs:
                results.ask(question)
        return results

    def ask(self, question: Question) -> None:
        """Answer a question from its runs, in place of any earlier answer."""
        evidence = None
        for name in self.record.runs[question.key]:
            run = self.plain if name == self.record.plain else RunFolder(self.folder / name)
            evidence = evidence_of(question, run, self.record, evidence)
            evidence.tables = self.tables
        assert evidence is not None
        self.evidence[question.key] = evidence
        self.answers = [pair for pair in self.answers if pair[0].key != question.key]
        if answer := question.answer(evidence):
            self.answers.append((question, answer))

    @property
    def runs(self) -> list[RunFolder]:
        """The plain run, and then each question's."""
        asked = [it for last in self.evidence.values() for it in (last.survey, last) if it]
        return list(dict.fromkeys([self.plain, *(evidence.run for evidence in asked)]))

    @property
    def items(self) -> list[Item]:
        against, items = self.record.against, []
        every = (it for _, answer in self.answers for it in answer.findings)
        fine = {it.key for it in every if it.judgement.status == FINE}
        for question, answer in self.answers:
            for it in answer.findings:
                trend = None
                if against:
                    trend = trend_of(it, against.findings.get(it.key), against.rows)
                is_at_main = it.judgement.skill == self.evidence[question.key].main
                suggestion = self.record.suggestions.get(it.key)
                standing = standing_of(it, self.record, self.tables, fine)
                is_edited = bool(against and it.is_about_any(against.rows))
                items.append(Item(question, it, is_at_main, standing, trend, suggestion, is_edited))
        return sorted(items, key=lambda item: item.rank)

    @property
    def problems(self) -> list[Item]:
        """The firm ones."""
        return self.listed(FIRM)

    def listed(self, standing: str) -> list[Item]:
        """Ranked by the largest of each group, whose others are listed under one leader."""
        groups: dict[tuple[str, bool], list[Item]] = {}
        for item in (it for it in self.items if it.standing.kind == standing):
            groups.setdefault((item.finding.group or item.finding.key, item.is_new), []).append(
                item
            )
        ordered = (sorted(it, key=lambda item: item.finding.is_aside) for it in groups.values())
        return [replace(leader, also=others) for leader, *others in ordered]

    @property
    def edited(self) -> list[Item]:
        """With --against, all that was measured of the rows that were added or changed."""
        return [item for item in self.items if item.is_edited]

    def having(self, status: str) -> list[Item]:
        return [item for item in self.items if item.status == status]

    def former_problems(self) -> Iterator[tuple[str, str, Trend | None]]:
        """Those of the other variant that are not problems here: each key, fault and trend.

        There is no trend if its component is gone.
        """
        trends = {item.finding.key: item.trend for item in self.items}
        rows = {name for sheet in self.cell.sheets for name in self.cell.rows(sheet)}
        for key, before in self.record.against.findings.items() if self.record.against else ():
            trend = trends.get(key) or Trend(UNSETTLED)
            if before["is_problem"] and trend.kind in (MENDED, UNSETTLED):
                is_gone = before["about"] and rows.isdisjoint(before["about"])
                yield key, before["fault"], None if is_gone else trend
