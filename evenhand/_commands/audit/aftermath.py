"""An audit's checks made again after some changes, and what else those changes did."""

from functools import cached_property

from evenhand._commands.audit.design import Design
from evenhand._commands.audit.marks import Control
from evenhand._commands.audit.probe import Probe
from evenhand._commands.audit.request import edited_rows
from reports.audit.side_effects import Harm, harms_told, left_of, moved_metrics, worsened
from reports.audit.standing import NOTE, standing_of
from reports.questions import Finding, Question


class Aftermath:
    """At every table, on the variant's own deals, and with players who have adapted to it."""

    def __init__(self, design: Design, variant: Design, probe: Probe) -> None:
        self._design, self._variant, self._probe = design, variant, probe
        self.findings: dict[str, Finding] = {}
        self._asked_by: dict[str, Question] = {}
        for question, answer in probe.results.answers:
            if answer.findings and not question.closer:
                found = probe.ask(question, lambda: variant)
                self.findings |= found
                self._asked_by |= dict.fromkeys(found, question)

    @property
    def harms(self) -> list[str]:
        """What got worse, but for what would be only a note, such as random players' stalls."""
        return harms_told([it for it in self._worse if not self._is_a_note(it)])

    def side_effects(self, aim: Finding) -> list[str]:
        """The gravest first."""
        told = {it.finding.key for it in self._worse}
        left = left_of(aim, (it for it in self.findings.values() if it.key not in told))
        notes = harms_told([it for it in self._worse if self._is_a_note(it)])
        return [*self.harms, *left, *notes, *self._moved]

    @cached_property
    def _worse(self) -> list[Harm]:
        design, variant = self._design, self._variant
        players = design.strong.made_for(variant.cell)
        edited = edited_rows(design.cell, variant.cell)
        control = Control(design, players, self._probe, edited)
        before = [it.finding for it in self._probe.results.items]
        return [
            it
            for it in worsened(before, self.findings.values())
            if not control.as_much_of(it.finding, self._asked_by[it.finding.key])
        ]

    def _is_a_note(self, harm: Harm) -> bool:
        results = self._probe.results
        return standing_of(harm.finding, results.record, results.tables).kind == NOTE

    @cached_property
    def _moved(self) -> list[str]:
        main = self._variant.main
        plain = self._probe.run(self._variant.plain(None if self.findings else [main]))
        return moved_metrics(self._probe.results.plain, plain, main)
