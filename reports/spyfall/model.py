"""The assumptions that every other answer rests on."""

from dataclasses import replace

from reports.figures import Grid
from reports.questions import Answer, Evidence
from reports.spyfall.words import table_name
from sim.spyfall.options import PRESETS

MEANINGS = {
    "ideas": "Topics that come to a speaker's mind",
    "attention": "Chance of taking a remark in",
    "noise": "Chance of then misjudging it",
    "aim": "Share of questions put to a suspect",
    "discussion": "Times each names a suspect before the last vote",
    "exchange_seconds": "Seconds for a question and its answer",
}
CAUTION = (
    "The rules are played exactly, but the talk is a model that no human results have checked. "
    "Its novice, casual and sharp tables are three guesses at how well people talk and listen. "
    "Trust what holds at all three more than any single figure."
)


def model(evidence: Evidence) -> Answer:
    sentences = [
        CAUTION,
        "A question and its answer are each one topic, or vague. A topic that suits few locations "
        "clears its speaker, and also tells the spy where they are. Spy and agents get the same "
        "ideas and the same ears, and differ only in what they know.",
        "Tone, faces, jokes and roles play no part.",
    ]
    if len(evidence.skills) == 1:
        sentences.append(
            f"Only the {table_name(evidence, evidence.main)} table was played here. An audit plays "
            "all three, and also asks about player counts, round lengths, talk and accusations."
        )
    return Answer(sentences, grids=[_assumptions(evidence)])


def with_assumptions(answer: Answer, evidence: Evidence) -> Answer:
    grids = [*answer.grids, _assumptions(evidence)]
    return replace(answer, sentences=[*answer.sentences, CAUTION], grids=grids)


def _assumptions(evidence: Evidence) -> Grid:
    tables = {}
    for skill in evidence.skills:
        rules = evidence.run.cells[evidence.cell(skill)].rules
        given = {name: value for name, value in rules.items() if value is not None}
        tables[table_name(evidence, skill)] = PRESETS[rules["table"]] | given
    rows = [
        [f"{meaning} ({name})", *(f"{values[name]:g}" for values in tables.values())]
        for name, meaning in MEANINGS.items()
    ]
    return Grid("What the model of the talk assumes", ["Assumption", *tables], rows)
