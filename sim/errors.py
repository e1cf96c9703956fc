"""The two ways in which a command fails, and help in wording them."""

import difflib
import os
import shlex
import subprocess
from collections.abc import Iterable

MOST_PROBLEMS_SHOWN = 30
OTHER_FOLDER = "Nothing was changed. Choose another folder with --out."


class InputError(Exception):
    """What the user gave cannot be used. Each problem names the place, the cause and the mend."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        hidden = len(self.problems) - MOST_PROBLEMS_SHOWN
        more = [f"... and {hidden:,} more."] if hidden > 0 else []
        return "\n".join([*self.problems[:MOST_PROBLEMS_SHOWN], *more])


class RunError(Exception):
    """The input was good, but playing failed: a strategy raised, the disk filled, a worker died."""


def suggest(word: object, known: Iterable[str]) -> str:
    """The sentence that follows "unknown ...": the nearest known name, or else the choices."""
    by_folded = {name.casefold(): name for name in known}
    if close := difflib.get_close_matches(str(word).casefold(), by_folded, n=1):
        return f'Did you mean "{by_folded[close[0]]}"?'
    names = list(by_folded.values())
    if not names:
        return "There are none to choose from."
    return f"Choose from: {', '.join(names[:24])}{', ...' if len(names) > 24 else '.'}"


def command_line(*arguments: object) -> str:
    """An evenhand command that can be pasted into this system's shell, whatever its words hold."""
    words = ["evenhand", *map(str, arguments)]
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
