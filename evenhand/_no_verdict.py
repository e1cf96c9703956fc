"""The JUnit and Markdown files of a check that gave no verdict, in place of an earlier one's.

This imports nothing heavy, for the failure may be that something could not be imported.
"""

import re
from contextlib import suppress
from pathlib import Path

from reports.words.junit import JunitCase, document
from reports.words.markdown import block
from sim.given import PathLike, as_path

UNFINISHED = "The check was stopped before it gave a verdict."
_OURS = re.compile(rb"\s*\Z|### |<\?xml[^>]*>\s*<testsuites")


def withdraw_verdict(junit: PathLike | None, markdown: PathLike | None) -> None:
    """Before a check, so that even one that is killed leaves no earlier "Pass"."""
    with suppress(OSError):
        stale = [it if it and as_path(it).is_file() else None for it in (junit, markdown)]
        report_error(UNFINISHED, *stale)


def report_error(message: str, junit: PathLike | None, markdown: PathLike | None) -> None:
    as_junit = document("check", [JunitCase("check", "error", message.partition("\n")[0])], message)
    as_markdown = f"### The balance check could not run.\n\n{block(message)}\n"
    for given, text in ((junit, as_junit), (markdown, as_markdown)):
        with suppress(OSError):  # the first error is the one to tell
            if given and _is_for_reports(path := as_path(given)):
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(text.encode(errors="backslashreplace"))


def _is_for_reports(path: Path) -> bool:
    """The name may itself be the mistake, as in `check --junit study.toml`."""
    if path.suffix.lower() in (".xml", ".md") or not path.is_file():
        return True
    return bool(_OURS.match(path.read_bytes()))
