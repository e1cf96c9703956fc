"""A check's outcome for a pull request or a step summary.

Users' text goes only into code spans and blocks, where no link, mention or HTML comes alive.
"""

from reports.gate import text
from reports.gate.verdict import CheckResult
from reports.words.columns import printable
from reports.words.markdown import block, code, shortened

# These keep it under the 65,536 characters of a GitHub comment.
MOST_ROWS = 60
LONGEST_NAME = 200


def as_markdown(outcome: CheckResult) -> str:
    rows = [text.cells_of(row) for row in outcome.rows[:MOST_ROWS]]
    table = [text.HEADINGS, ["---"] * len(text.HEADINGS)]
    table += [[_span(name), *rest] for name, *rest in rows]
    parts = [
        f"### {text.headline(outcome)}",
        f"{_span(outcome.name)} against {_span(str(outcome.baseline))}",
        "\n".join(f"| {' | '.join(cells)} |" for cells in table) if rows else "",
        *text.more(len(outcome.found) - MOST_ROWS),
        block("\n".join(text.explanation(outcome))),
        block("\n".join(text.warnings(outcome))) if outcome.warnings else "",
        text.BRACKETS,
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _span(name: str) -> str:
    return code(shortened(printable(name), LONGEST_NAME).replace("|", "\\|"))
