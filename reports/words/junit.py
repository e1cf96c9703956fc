"""JUnit XML, with only what Jenkins's junit-10.xsd allows."""

from typing import NamedTuple
from xml.etree import ElementTree

from reports.words.columns import printable


class JunitCase(NamedTuple):
    name: str
    tag: str  # "failure", "error" or "skipped"; empty if it passed
    message: str


def document(name: str, cases: list[JunitCase], details: str, seconds: float = 0.0) -> str:
    """The cases were judged on the same games, so each is given an equal part of the time."""
    tags = [case.tag for case in cases]
    totals = {
        "tests": str(len(cases)),
        "failures": str(tags.count("failure")),
        "errors": str(tags.count("error")),
        "time": f"{seconds:.3f}",
    }
    name, details = printable(f"evenhand.{name}"), printable(details)
    root = ElementTree.Element("testsuites", totals)
    skipped = str(tags.count("skipped"))
    suite = ElementTree.SubElement(root, "testsuite", totals, name=name, skipped=skipped)
    for title, tag, message in cases:
        each = f"{seconds / len(cases):.3f}"
        case = ElementTree.SubElement(
            suite, "testcase", classname=name, name=printable(title), time=each
        )
        if tag:
            result = ElementTree.SubElement(case, tag, message=printable(message))
            result.text = None if tag == "skipped" else details
    ElementTree.SubElement(suite, "system-out").text = details
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{ElementTree.tostring(root, "unicode")}\n'
