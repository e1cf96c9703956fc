"""The game's own questions that a run answers."""

from reports.any_game import FOR_ANY_GAME, all_questions
from reports.measure.folder import RunFolder
from reports.questions import Answer, Evidence, Question

UNANSWERED = (
    "The study's question is not answered: the run is unfinished, or its settings differ too far "
    "from the bundled study's."
)


def answers_for(run: RunFolder) -> list[tuple[Question, Answer]]:
    """For a run's report: the question that it was played for, or those that any run answers."""
    if run.manifest.kind != "run":  # a comparison's cells would confuse them
        return []
    questions = [it for it in all_questions(run.facts, run.cells[0]) if it not in FOR_ANY_GAME]
    asked = [it for it in questions if it.key == run.manifest.notes.get("question")]
    if not asked and len(run.cells) == 1:
        asked = [it for it in questions if it.study is None]
    if not all(run.deals(cell) for cell in range(len(run.cells))):
        return []
    answers = [(it, it.answer(Evidence(it, run))) for it in asked]
    return [(question, answer) for question, answer in answers if answer]
