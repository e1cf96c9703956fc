"""Is each faction, board or location as good as the rest?"""

import functools

import polars as pl

from reports.any_game.assignments import of_seats, of_table
from reports.any_game.assignments.dealt import Dealt
from reports.questions import Question
from sim.declared.stored import StoredAssignment


def question_of(assignment: StoredAssignment) -> Question:
    """It goes by the name of its sheet, and its limit by the assignment's own."""
    name, key = assignment.name, assignment.sheet
    if assignment.to == "seat":
        answer = functools.partial(of_seats.answer, Dealt(name, pl.col(name)))
        title = f"Is each {name} as good as the rest?"
        return Question(key, title, answer, thresholds=of_seats.thresholds(name))
    answer = functools.partial(of_table.answer, name)
    title = f"Does the {name} decide who wins?"
    return Question(key, title, answer, thresholds=[of_table.threshold(name)])
