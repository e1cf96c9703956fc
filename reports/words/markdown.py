"""Users' text in Markdown, where it must stay text."""

import re

from reports.words.columns import printable

LONGEST_BLOCK = 12_000

_ACTIVE = re.compile(r"[\\`*_\[\]<>|~$&#!@]|:(?=//)|(?<=www)\.")


def escaped(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", " ".join(text.split()))


def fence(content: str, least: int) -> str:
    """More backticks than any run of them in the content."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", content))])


def code(text: str) -> str:
    line = text.replace("\n", " ")
    return f"{fence(line, 1)} {line} {fence(line, 1)}"


def block(content: str) -> str:
    content = shortened(printable(content), LONGEST_BLOCK)
    return f"{fence(content, 3)}text\n{content}\n{fence(content, 3)}"


def shortened(content: str, length: int) -> str:
    half = length // 2
    return content if len(content) <= length else f"{content[:half]} ... {content[-half:]}"
