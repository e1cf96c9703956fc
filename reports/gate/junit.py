"""A check's outcome as JUnit XML: a test case for each condition. Only drift is a `failure`."""

from xml.etree import ElementTree

from reports.gate import text
from reports.gate.decision import OUTSIDE, WITHIN
from reports.gate.verdict import Outcome

TestCase = tuple[str, str, str]  # its name, its tag unless it passed, and its message


def as_junit(outcome: Outcome) -> str:
    # What is left open once drift is found was cut short, and did not run out of games.
    left_open = "error" if outcome.remedies and not outcome.only_warns else "skipped"
    tags = {WITHIN: "", OUTSIDE: "failure"}
    cases = [(line, "failure", line) for line in outcome.one_sided]
    cases += [
        (f"{row.name} {it.kind}", tags.get(it.state, left_open), text.sentence(row))
        for row, it in ((row, row.condition) for row in outcome.found)
    ]
    details = "\n".join([text.headline(outcome), *text.explanation(outcome)])
    return _document(outcome.name, cases, details)


def error_as_junit(message: str) -> str:
    return _document("check", [("check", "error", message.partition("\n")[0])], message)


def _document(name: str, cases: list[TestCase], details: str) -> str:
    tags = [tag for _, tag, _ in cases]
    counts = {"failures": "failure", "errors": "error", "skipped": "skipped"}
    totals = {"tests": str(len(cases))} | {k: str(tags.count(v)) for k, v in counts.items()}
    suite_name, details = text.printable(f"evenhand.{name}"), text.printable(details)
    root = ElementTree.Element("testsuites", totals)
    suite = ElementTree.SubElement(root, "testsuite", totals, name=suite_name)
    for title, tag, message in cases:
        case = ElementTree.SubElement(
            suite, "testcase", classname=suite_name, name=text.printable(title)
        )
        if tag:
            result = ElementTree.SubElement(case, tag, message=text.printable(message))
            result.text = None if tag == "skipped" else details
    ElementTree.SubElement(suite, "system-out").text = details
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
