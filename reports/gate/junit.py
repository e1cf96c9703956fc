"""A check's outcome as JUnit XML: a test case for each condition. Only drift is a `failure`."""

from reports.gate import text
from reports.gate.decision import OUTSIDE, WITHIN
from reports.gate.verdict import CheckResult
from reports.words.junit import JunitCase, document


def as_junit(outcome: CheckResult) -> str:
    # What is left open once drift is found was cut short, and did not run out of games.
    left_open = "error" if outcome.remedies and not outcome.only_warns else "skipped"
    tags = {WITHIN: "", OUTSIDE: "failure"}
    cases = [JunitCase(line, "failure", line) for line in outcome.one_sided]
    undecided = "skipped" if outcome.only_warns else "error"
    cases += [
        JunitCase(f"blind spot {at}", undecided, it) for at, it in enumerate(outcome.blind_spots, 1)
    ]
    cases += [
        JunitCase(f"{row.name} {it.kind}", tags.get(it.state, left_open), text.sentence(row))
        for row, it in ((row, row.condition) for row in outcome.found)
    ]
    details = "\n".join([text.headline(outcome), *text.explanation(outcome)])
    return document(outcome.name, cases, details, outcome.seconds)
