"""Reading short phrases, a few whole words at a time."""

import re


class Reader:
    """A line of text, and how much of it is left to read."""

    def __init__(self, line: str) -> None:
        self.rest = " ".join(line.split())

    def peek(self, phrase: str) -> re.Match[str] | None:
        """The match, if a phrase comes next in whole words. The phrase is a regular expression."""
        return re.match(rf"(?:{phrase})(?!(?<=\w)\w)", self.rest, re.IGNORECASE)

    def take(self, phrase: str) -> str:
        """Read past a phrase, if it comes next. Returns some text if it did."""
        found = self.peek(phrase)
        if found:
            self.rest = self.rest[found.end() :].lstrip()
        return (found[0] or " ") if found else ""
