"""What an audit was asked for, checked before anything is played."""

import os
from dataclasses import replace
from pathlib import Path

from evenhand._commands.audit.design import QUICK_GAMES
from evenhand._commands.playing import Changes
from reports.audit.folder import MANIFEST, AuditRecord, is_audit
from reports.audit.results import thresholds_of
from reports.questions import Question
from sim.errors import OTHER_FOLDER, InputError, suggest
from sim.store.writer import is_vacant
from sim.study import Cell, Study, StudyLike, plan_of
from sim.study.keys import as_toml, set_flags
from sim.study.plan import MOST_GAMES

EFFORTS = {"quick": 1, "normal": 4, "thorough": 20}  # times the games of a quick audit
ACCEPT = "accept"
NOT_AUDITED = ("sweep", "games", "precision", "max_games", "question", "seating")


def auditable(study: Study) -> tuple[Study, list[str]]:
    """One variant with rotating seats, and what a reader should know of that."""
    notes = []
    if study.settings.get("sweep"):
        notes.append("The study's [sweep] was left out: an audit is of one variant.")
    if study.settings.get("seating") == "fixed":
        notes.append("Seats were rotated, though the study fixes them, to tell seat from strategy.")
    plan_of(study.unswept())  # what is dropped must still be valid
    settings = {key: it for key, it in study.settings.items() if key not in NOT_AUDITED}
    return replace(study, settings=settings), notes


def games_for(study: Study, effort: str, games: int | None) -> tuple[int, bool]:
    """The games at each table, and whether that is fewer than the effort asks."""
    if effort not in EFFORTS:
        raise InputError(f'unknown effort "{effort}". {suggest(effort, EFFORTS)}')
    if games is not None and not 1 <= games <= MOST_GAMES:
        raise InputError(f"--games must be from 1 to {MOST_GAMES:,}, not {games}.")
    quick = min(QUICK_GAMES, plan_of(study).games[0] // 2)  # a slow study's default is smaller
    return games or quick * EFFORTS[effort], games is None and quick < QUICK_GAMES


def limits_of(study: Study, questions: list[Question]) -> dict[str, float]:
    """The thresholds and the targets that the study sets."""
    known, given, problems = thresholds_of(questions), study.settings.get("audit", {}), []
    targets = {target.name: target for question in questions for target in question.targets}
    given = {name: value for name, value in given.items() if name != ACCEPT}
    for name, value in given.items():
        where = study.origins.get(("audit", name), f"{study.source}, [audit]")
        if name in targets:
            if type(value) not in (int, float) or not 0 <= value <= 1:
                problems.append(
                    f'{where}: "{name}" must be a share from 0 to 1, such as 0.4 for 40%, '
                    f"not {as_toml(value)}. It is {targets[name].doc}."
                )
        elif name not in known:
            mend = suggest(name, [*known, *targets, ACCEPT])
            problems.append(f'{where}: unknown threshold "{name}". {mend}')
        elif type(value) not in (int, float) or not 0 <= value <= 1e9:
            problems.append(
                f'{where}: "{name}" must be a number from 0 up, such as {known[name].default:g}, '
                f"not {as_toml(value)}. It is {known[name].doc}."
            )
    if problems:
        raise InputError(*problems)
    return {name: float(value) for name, value in given.items()}


def accepted_by(study: Study) -> list[str]:
    """The keys of the findings that the study says are meant."""
    given = study.settings.get("audit", {}).get(ACCEPT, [])
    keys = [given] if isinstance(given, str) else given
    if not isinstance(keys, list | tuple) or not all(isinstance(key, str) for key in keys):
        where = study.origins.get(("audit", ACCEPT), f"{study.source}, [audit]")
        raise InputError(
            f'{where}: "{ACCEPT}" must list the keys of findings, such as ["seat.*"], '
            f"not {as_toml(given)}."
        )
    return [key.strip() for key in keys]


def questions_for(known: list[Question], only: str | None) -> list[Question]:
    questions = {question.key: question for question in known}
    asked = list(questions) if only is None else [key.strip() for key in only.split(",")]
    for key in (key for key in asked if key not in questions):
        raise InputError(f'--only: unknown question "{key}". {suggest(key, questions)}')
    return [question for key, question in questions.items() if key in asked]


def arguments_of(
    study: StudyLike, effort: str, games: int | None, seed: int | None, set: Changes | None
) -> list[str]:
    """What repeats the audit on the command line; nothing for a study that only Python has."""
    if not isinstance(study, str | os.PathLike):
        return []
    size = ["--effort", effort] if games is None else ["--games", str(games)]
    seeded = [] if seed is None else ["--seed", str(seed)]
    return ["audit", os.fspath(study), *size, *seeded, *set_flags(set or {})]


def edited_rows(before: Cell, after: Cell) -> list[str]:
    """The names of the sheets' rows that were added or changed."""
    return [
        name
        for sheet in after.sheets
        for earlier in [before.rows(sheet)]
        for name, row in after.rows(sheet).items()
        if earlier.get(name) != row
    ]


def refuse_other_use(folder: Path, record: AuditRecord) -> None:
    if is_audit(folder):
        if AuditRecord.read(folder).digest != record.digest:
            raise InputError(
                f"{folder} holds the audit of other settings, or other code. {OTHER_FOLDER}"
            )
    elif not is_vacant(folder):
        raise InputError(f"{folder} is not an empty folder, and has no {MANIFEST}. {OTHER_FOLDER}")
