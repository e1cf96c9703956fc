"""Carrying out an audit: the study as it stands, each question, the other variant, and remedies."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from evenhand._commands.audit import request
from evenhand._commands.audit.design import Design
from evenhand._commands.audit.trials import Trials
from evenhand._commands.playing import Changes, PathLike, fresh_seed, open_study, play
from reports import context
from reports.audit.against import snapshot
from reports.audit.folder import Record
from reports.audit.page import write_report
from reports.audit.results import Results
from reports.findings import PROBLEM
from reports.folder import RunFolder
from reports.questions import Question
from sim.errors import InputError, RunError
from sim.runner.coordinator import Interrupted, Machines, compile_plan
from sim.runner.forecast import Forecast, forecast
from sim.runner.progress import LONG_SECONDS, duration, tell
from sim.store.writer import RUNS, folder_name, stored_manifest
from sim.study import Plan, StudyLike
from sim.study.cell import differences, digest_of

MOST_IN_FOCUS = 15
MOST_SUGGESTIONS = 3
FOLLOW_UPS = 2.0  # closer looks and remedies take about as long again as the first plans


@dataclass
class Auditor:
    design: Design
    questions: list[Question]
    record: Record
    folder: Path
    other: "Auditor | None" = None

    def first_plans(self, plain: RunFolder | None = None) -> dict[str, Plan]:
        """By question, for those with a study of their own."""
        plans = {it.key: self.design.plan(it, plain) for it in self.questions if it.study}
        return {key: plan for key, plan in plans.items() if plan}

    def forecast(self, machines: Machines) -> Forecast:
        both = [self, self.other] if self.other else [self]
        plans = [plan for it in both for plan in (it.design.plain(), *it.first_plans().values())]
        return forecast(plans, machines)

    def carry_out(self, machines: Machines, plots: str) -> Results:
        request.refuse_other_use(self.folder, self.record)
        compile_plan(self.design.plain())
        edited = request.edited_rows(self.other.design.cell, self.design.cell) if self.other else []
        try:
            results, focus = self.examine(machines, edited)
            if self.other:
                tell(f"Now the same for {self.other.record.name}, to compare with.")
                before, _ = self.other.examine(machines, focus)
                self.record.against = {
                    "name": self.other.record.name,
                    "changes": differences(self.other.design.cell, self.design.cell),
                    "rows": edited,
                    "findings": snapshot(item.finding for item in before.items),
                }
                self.other.finish()
            self.suggest(results, machines)
        except KeyboardInterrupt:
            kept = f"Finished games are kept in {self.folder}"
            raise Interrupted(
                f"Interrupted. {kept}. Run the same command again to go on."
            ) from None
        self.finish()
        write_report(results, plots)
        return results

    def examine(self, machines: Machines, first: Sequence[str]) -> tuple[Results, list[str]]:
        """Answer each question. Rows named `first` get a closer look; returns all that had one."""
        self.save()
        started, plain = time.monotonic(), self.design.plain()
        self.record.plain = self.play("plain", plain, machines)
        results, focused = Results(self.folder, self.record), []
        seconds_a_game = (time.monotonic() - started) / sum(plain.games)
        plans = self.first_plans(results.plain)
        games = sum(sum(plan.games) for plan in plans.values())
        if (seconds := seconds_a_game * games * (FOLLOW_UPS + bool(self.other))) > LONG_SECONDS:
            tell(f"This will take {duration(seconds)}. Ctrl-C stops it and keeps what is done.")
        for number, question in enumerate(self.questions, 1):
            if question.study and question.key not in plans:
                continue
            tell(f"[{number}/{len(self.questions)}] {question.title}")
            plan = plans.get(question.key)
            name = self.play(question.key, plan, machines) if plan else self.record.plain
            self.record.runs[question.key] = [name]
            results.ask(question)
            if question.closer:
                focused += self.look_closer(question, results, first, machines)
            self.save()
        return results, focused

    def look_closer(
        self, question: Question, results: Results, first: Sequence[str], machines: Machines
    ) -> list[str]:
        """What the survey picked is measured again, on fresh deals."""
        found = [item.finding for item in results.items if item.question is question]
        found.sort(key=lambda it: -it.verdict.excess())
        suspects = [
            name
            for rank, it in enumerate(found)
            for name in it.about
            if rank < question.closer or it.verdict.status == PROBLEM or name in first
        ]
        focus = sorted(sorted(suspects, key=lambda name: name not in first)[:MOST_IN_FOCUS])
        afresh = self.design.changed({"seed": fresh_seed(self.design.cell.seed, "closer")})
        if focus and (plan := afresh.plan(question, results.plain, focus)):
            name = self.play(f"{question.key}-closer", plan, machines)
            self.record.runs[question.key].append(name)
            results.ask(question)
        return focus

    def suggest(self, results: Results, machines: Machines) -> None:
        def play_trial(plan: Plan) -> RunFolder:
            name = f"trials/{digest_of([cell.identity for cell in plan.cells])[:8]}"
            return RunFolder(self.folder / self.play(name, plan, machines))

        trials = Trials(self.design, results, play_trial)
        for item in results.problems:
            if len(self.record.suggestions) < MOST_SUGGESTIONS and (found := trials.of(item)):
                self.record.suggestions[item.finding.key] = found

    def play(self, name: str, plan: Plan, machines: Machines) -> str:
        """Returns the run's name: another, if an earlier audit in this folder chose other cells."""
        try:
            stored_manifest(self.folder / name, plan)
        except InputError:
            name += "-" + digest_of([cell.identity for cell in plan.cells])[:6]
        play(plan, self.folder / name, machines)
        return name

    def finish(self) -> None:
        self.record.notes += dict.fromkeys(self.design.left_out)
        self.record.is_finished = True
        self.save()

    def save(self) -> None:
        try:
            self.record.write(self.folder)
        except OSError as error:
            raise RunError(f"cannot write to {self.folder}: {error.strerror}.") from error


def prepare(
    study: StudyLike,
    against: StudyLike | None,
    effort: str,
    only: str | None,
    games: int | None,
    seed: int | None,
    set: Changes | None,
    out: PathLike | None,
) -> Auditor:
    opened, notes = request.auditable(open_study(study, set, seed=seed))
    size, is_cut = request.games_for(opened, effort, games)
    design = Design(opened, size)
    record = Record(
        opened.source,
        design.cell.digest,
        effort=effort if games is None else "",
        games=size,
        is_cut=is_cut,
        command=request.arguments_of(study, effort, games, seed, set),
        limits=request.limits_of(opened, design.cell.game),
        notes=notes,
    )
    questions = request.questions_for(design.cell.game, only)
    before = None
    if against is not None:
        before = Design(request.auditable(open_study(against, seed=design.cell.seed))[0], size)
        if before.study.game.name != opened.game.name:
            raise InputError(f"{opened.source} and {before.study.source} are of different games.")
    identity = digest_of([record.digest, only, before and before.cell.digest])[:8]
    folder = RUNS / f"{folder_name(opened.name)}-audit-{identity}" if out is None else Path(out)
    auditor = _auditor(design, questions, record, folder)
    if before:
        own = Record(before.study.source, before.cell.digest, games=size, limits=record.limits)
        auditor.other = _auditor(before, questions, own, folder / "against")
    return auditor


def _auditor(design: Design, questions: list[Question], record: Record, folder: Path) -> Auditor:
    skills = {skill: context.line_up(cell) for skill, cell in design.tables.items()}
    return Auditor(
        design, questions, replace(record, main_skill=design.main, skills=skills), folder
    )
