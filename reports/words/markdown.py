"""Users' text in Markdown, where it must stay text."""

import re

_ACTIVE = re.compile(r"[\\`*_\[\]<>|~$&#!@]|:(?=//)|(?<=www)\.")


def escaped(text: str) -> str:
    return _ACTIVE.sub(r"\\\g<0>", " ".join(text.split()))


def fence(content: str, least: int) -> str:
    """More backticks than any run of them in the content."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", content))])


def code(text: str) -> str:
    line = text.replace("\n", " ")
    return f"{fence(line, 1)} {line} {fence(line, 1)}"
