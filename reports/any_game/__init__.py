"""The questions that any game is asked, and those that follow from what it declares."""

from dataclasses import replace
from typing import Any

from reports.any_game import (
    assignments,
    components,
    difficulty,
    endings,
    lead,
    length,
    own,
    seats,
    sides,
    skill,
    strategies,
)
from reports.questions import Question
from reports.questions.installed import family_of, questions_of
from sim.declared.stored import Declared, declared_in
from sim.errors import InputError
from sim.study.cell import Cell

FOR_ANY_GAME = [
    part.QUESTION for part in (difficulty, seats, sides, strategies, skill, length, endings, lead)
]
OTHER_FOLDERS = ("plain", "trials", "against", "plots")  # a question's key names its run's


def all_questions(facts: dict[str, Any], cell: Cell) -> list[Question]:
    """In the order of the report. An installed one takes the place of one that it refines."""
    declared, installed = declared_in(facts), questions_of(family_of(facts, cell))
    replaced = {key for question in installed for key in (question.key, question.replaces)}
    general = [question for question in _general(declared) if question.key not in replaced]
    questions = [*general, *installed]
    for asked in declared.questions:
        if asked.key in _names_in(questions):
            raise InputError(
                f'{cell.game}: the audit already has a question or a limit called "{asked.key}". '
                "Give your question another key."
            )
        questions.append(own.question_of(asked))
    return questions


def _general(declared: Declared) -> list[Question]:
    first, last = list(FOR_ANY_GAME), components.questions_of(declared)
    for assignment in declared.assignments:
        question = assignments.question_of(assignment)
        is_taken = question.key in _names_in([*first, *last])  # as when two share a sheet
        first.append(replace(question, key=f"each_{assignment.name}") if is_taken else question)
    return [*first, *last]


def _names_in(questions: list[Question]) -> set[str]:
    limits = (threshold.name for question in questions for threshold in question.thresholds)
    targets = (target.name for question in questions for target in question.targets)
    return {*OTHER_FOLDERS, *limits, *targets, *(question.key for question in questions)}
