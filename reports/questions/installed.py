"""The questions that a game's package lists, as the entry point `evenhand.questions`."""

from reports.questions.question import Question
from sim.catalog import entry_points


def questions_of(game: str) -> list[Question]:
    """A game's own."""
    points = [point for point in entry_points("questions") if point.name == game]
    return [question for point in points for question in point.load()]
