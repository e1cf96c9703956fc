"""Asking an audit's questions again, of a variant of its study."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from evenhand._commands.audit.design import Design
from evenhand._commands.workspace import Workspace
from reports.audit.results import Results, evidence_of
from reports.measure.folder import RunFolder
from reports.questions import Finding, Question
from sim.errors import InputError
from sim.runner.failure import GameError
from sim.study import Plan


@dataclass
class Probe:
    results: Results
    trials: Workspace
    _runs: dict[str, RunFolder] = field(default_factory=dict)

    def run(self, plan: Plan) -> RunFolder:
        if (identity := plan.identity) not in self._runs:
            self._runs[identity] = self.trials.play(plan)
        return self._runs[identity]

    def ask(
        self,
        question: Question,
        variant: Callable[[], Design],
        only_at: str | None = None,
        focus: Sequence[str] = (),
    ) -> dict[str, Finding]:
        """By key, at one table or at all. There are none if the variant cannot be played."""
        try:
            design = variant()
            plan = (
                design.plan(question, self.results.plain, focus, only_at)
                if question.study
                else design.plain(None if only_at is None else [only_at])
            )
            run = plan and self.run(plan)
        except (InputError, GameError):
            return {}
        if not run:
            return {}
        evidence = evidence_of(question, run, self.results.record)
        answer = question.answer(replace(evidence, tables=self.results.tables))
        return {it.key: it for it in answer.findings} if answer else {}
