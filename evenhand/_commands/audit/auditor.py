"""Carrying out an audit: the study as it stands, each question, the other variant, and remedies."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from evenhand._commands.audit import request
from evenhand._commands.audit.design import Design
from evenhand._commands.audit.examples import keep_examples
from evenhand._commands.audit.marks import Control, discount_training
from evenhand._commands.audit.probe import Probe
from evenhand._commands.audit.refuting import flips_of
from evenhand._commands.audit.strong import StrongPlay
from evenhand._commands.audit.tables import strong_play_for
from evenhand._commands.audit.trials import Trials
from evenhand._commands.playing import Changes, PathLike, fresh_seed, open_study, play
from evenhand._commands.playtests.leading import identity_of_log, led_alike, led_by_log
from evenhand._commands.workspace import Workspace
from reports.any_game import all_questions
from reports.audit.against import snapshot
from reports.audit.folder import Against, AuditRecord
from reports.audit.page import write_report
from reports.audit.results import Results
from reports.measure import context
from reports.measure.folder import RunFolder
from reports.questions import PROBLEM, Question
from reports.words.settings import changes_in_words
from sim.errors import InputError, RunError
from sim.given import as_path, as_setting
from sim.runner.coordinator import Machines, compile_plan, resumable
from sim.runner.forecast import Forecast, forecast
from sim.runner.progress import LONG_SECONDS, duration, tell
from sim.runner.reuse import folder_to_continue
from sim.store.writer import RUNS, folder_name, locked, stored_manifest
from sim.study import Plan, StudyLike
from sim.study.cell import differences, digest_of

MOST_EDITED = 30  # that get a closer look whatever the survey says
FOLLOW_UPS = 2.0  # closer looks and remedies take about as long again as the first plans


@dataclass
class Auditor:
    design: Design
    questions: list[Question]
    record: AuditRecord
    folder: Path
    other: "Auditor | None" = None
    may_move: bool = False  # the folder's name is of our choosing

    def first_plans(self, plain: RunFolder | None = None) -> dict[str, Plan]:
        """By question, for those with a study of their own."""
        plans = {it.key: self.design.plan(it, plain) for it in self.questions if it.study}
        return {key: plan for key, plan in plans.items() if plan}

    def forecast(self, machines: Machines) -> Forecast:
        both = [self, self.other] if self.other else [self]
        plans = [plan for it in both for plan in (it.design.plain(), *_distinct(it.first_plans()))]
        playing = forecast(plans, machines)
        seconds = playing.seconds + self.design.strong.seconds_to_begin(machines)
        return replace(playing, seconds=seconds)

    def carry_out(self, machines: Machines, plots: str) -> Results:
        request.refuse_other_use(self.folder, self.record)
        compile_plan(self.design.plain())
        self.leave_a_stale_folder(machines)
        with resumable(self.folder), locked(self.folder):
            results = self.examine_both(machines)
            self.suggest(results, machines)
            self.finish()
            keep_examples(results, self.design.plain().code)
            write_report(results, plots)
        return results

    def leave_a_stale_folder(self, machines: Machines) -> None:
        """Its runs stand or fall together, so that no report mixes old games with new."""
        runs = [(pattern, self.design.plain().code) for pattern in ("*", "trials/*", "strong/*")]
        if self.other:
            runs.append(("against/*", self.other.design.plain().code))
        self.folder = folder_to_continue(self.folder, runs, machines, may_move=self.may_move)
        request.refuse_other_use(self.folder, self.record)
        if self.other:
            self.other.folder = self.folder / "against"

    def examine_both(self, machines: Machines) -> Results:
        """The findings, once each has been tried under the other assumptions too."""
        self.make_tables(machines, None)
        other = self.other
        results = self.compare_with(other, machines) if other else self.examine(machines, ())[0]
        self.refute(results, machines)
        return results

    def compare_with(self, other: "Auditor", machines: Machines) -> Results:
        edited = request.edited_rows(other.design.cell, self.design.cell)
        results, focus = self.examine(machines, edited)
        tell(f"Now the same for {other.record.name}, to compare with.")
        alike = led_alike(other.design.study, self.design)
        other.design = Design(alike, other.design.games, other.design.strong)
        other.make_tables(machines, self.design.strong)
        before, _ = other.examine(machines, focus)
        other.finish()
        for question in filter(lambda it: it.closer and not it.pools_looks, self.questions):
            # A problem that is gone must be measured as closely now as it was then.
            problems = [it for it in before.having(PROBLEM) if it.question.key == question.key]
            rows = [name for it in problems for name in it.finding.about]
            if {*rows} - {*focus}:
                self.look_closer(question, results, [*focus, *rows], machines)
        against = self.record.against = Against(
            other.record.name,
            differences(other.design.cell, self.design.cell),
            edited,
            snapshot((item.finding for item in before.items), edited),
            changes_in_words(other.design.cell, self.design.cell),
        )
        players, probe = self.design.strong.held(), other.probe(before, machines)
        discount_training(results, against, Control(other.design, players, probe, edited))
        return results

    def examine(self, machines: Machines, first: Sequence[str]) -> tuple[Results, list[str]]:
        """Answer each question. Rows named `first` get a closer look; returns all that had one."""
        started, plain = time.monotonic(), self.design.plain()
        self.record.plain = self.name_for("plain", plain)
        self.save()
        play(plain, self.folder / self.record.plain, machines)
        results, focused = Results(self.folder, self.record), []
        seconds_a_game = (time.monotonic() - started) / sum(plain.games)
        plans = self.first_plans(results.plain)
        games = sum(sum(plan.games) for plan in _distinct(plans))
        if (seconds := seconds_a_game * games * (FOLLOW_UPS + bool(self.other))) > LONG_SECONDS:
            tell(f"This will take {duration(seconds)}. Ctrl-C stops it and keeps what is done.")
        played: dict[str, str] = {}  # questions that need the same games share one run
        steps, step = len(_distinct(plans)) + sum(not it.study for it in self.questions), 0
        for question in self.questions:
            if question.study and question.key not in plans:
                continue
            plan = plans.get(question.key)
            if plan is None or plan.identity not in played:
                step += 1
                tell(f"[{step}/{steps}] {question.title}")
            if plan and plan.identity not in played:
                played[plan.identity] = self.play(question.key, plan, machines)
            self.record.runs[question.key] = [played[plan.identity] if plan else self.record.plain]
            results.ask(question)
            if question.closer:
                focused += self.look_closer(question, results, first, machines)
            self.save()
        return results, focused

    def make_tables(self, machines: Machines, first: StrongPlay | None) -> None:
        """Who sits at each table is known only once the strong players have been made."""
        strong, record = self.design.strong, self.record
        self.save()  # so that the folder is known for an audit's, should this be interrupted
        strong.begin(self.folder, machines, first)
        design = Design(self.design.study, self.design.games, strong)
        design, said = led_by_log(design, self.folder, machines)
        self.design, record.notes = design, [*record.notes, *said]
        record.main_skill, record.own_skill = design.main, design.own_table
        record.strong_table, record.is_chosen = design.strongest, design.is_chosen
        record.is_strong = strong.is_strong
        record.skills = {skill: context.line_up(cell) for skill, cell in design.tables.items()}
        if design.strongest:
            record.skills[design.strongest] = strong.words(record.skills[design.strongest])

    def look_closer(
        self, question: Question, results: Results, first: Sequence[str], machines: Machines
    ) -> list[str]:
        """What the survey picked is measured again, on fresh deals."""
        found = [item.finding for item in results.items if item.question is question]
        found.sort(key=lambda it: -it.judgement.excess())
        edited = [name for it in found for name in it.about if name in first][:MOST_EDITED]
        suspects = [
            it
            for rank, it in enumerate(found)
            if rank < question.closer or it.judgement.status == PROBLEM
        ]
        focus = sorted({*edited, *(name for it in suspects for name in it.about)})
        afresh = self.design.changed({"seed": fresh_seed(self.design.cell.seed, "closer")})
        if focus and (plan := afresh.plan(question, results.plain, focus, surveyed=found)):
            name = self.play(f"{question.key}-closer", plan, machines)
            self.record.runs[question.key][1:] = [name]
            results.ask(question)
        return focus

    def refute(self, results: Results, machines: Machines) -> None:
        self.record.flips = flips_of(results.items, self.design, self.probe(results, machines))

    def suggest(self, results: Results, machines: Machines) -> None:
        self.record.suggestions = Trials(self.design, self.probe(results, machines)).suggestions()

    def probe(self, results: Results, machines: Machines) -> Probe:
        return Probe(results, Workspace(self.folder / "trials", machines))

    def play(self, name: str, plan: Plan, machines: Machines) -> str:
        name = self.name_for(name, plan)
        play(plan, self.folder / name, machines)
        return name

    def name_for(self, name: str, plan: Plan) -> str:
        """Another, if an earlier audit here played other cells under it, or more games."""
        with suppress(InputError):
            stored = stored_manifest(self.folder / name, plan)
            if not stored or sum(stored.games) <= sum(plan.games):
                return name
        return f"{name}-{plan.identity[:6]}"

    def finish(self) -> None:
        self.record.notes += dict.fromkeys([*self.design.strong.notes(), *self.design.left_out])
        self.record.is_finished = True
        self.save()

    def save(self) -> None:
        try:
            self.record.write(self.folder)
        except OSError as error:
            raise RunError(f"cannot write to {self.folder}: {error.strerror}.") from error


def _distinct(plans: dict[str, Plan]) -> list[Plan]:
    """Of plans for the same games, the first, after whose question their run is named."""
    first: dict[str, Plan] = {}
    for plan in plans.values():
        first.setdefault(plan.identity, plan)
    return list(first.values())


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
    games = as_setting(games)
    opened, notes = request.auditable(open_study(study, set, seed=seed))
    size, is_cut = request.games_for(opened, effort, games)
    training = 1.0 if games is None else None
    design = Design(opened, size, strong_play_for(opened, size, training))
    known = all_questions(design.facts, design.cell)
    record = AuditRecord(
        opened.source,
        design.cell.digest,
        effort=effort if games is None else "",
        games=size,
        is_cut=is_cut,
        command=request.arguments_of(study, effort, games, seed, set),
        limits=request.limits_of(opened, known),
        accept=request.accepted_by(opened),
        notes=notes,
    )
    questions = request.questions_for(known, only)
    before = None
    if against is not None:
        earlier, _ = request.auditable(open_study(against, seed=design.cell.seed))
        before = Design(earlier, size, strong_play_for(earlier, size, training))
        if before.study.game.name != opened.game.name:
            raise InputError(f"{opened.source} and {before.study.source} are of different games.")
    asked_of = [record.digest, only, before and before.cell.digest, *identity_of_log(design)]
    identity = digest_of(asked_of)[:8]
    folder = RUNS / f"{folder_name(opened.name)}-audit-{identity}" if out is None else as_path(out)
    auditor = Auditor(design, questions, record, folder, may_move=out is None)
    if before:
        own = AuditRecord(before.study.source, before.cell.digest, games=size, limits=record.limits)
        keys = {question.key for question in questions}
        asked = [it for it in all_questions(before.facts, before.cell) if it.key in keys]
        auditor.other = Auditor(before, asked, own, folder / "against")
    return auditor
