"""An audit of an earlier format, shown from its stored findings, for its questions have changed."""

import json
from pathlib import Path

from reports.audit.brief import Pictures, brief_of
from reports.audit.folder import FINDINGS, REPORT, AuditRecord
from reports.audit.folds import finding_folds, question_folds
from reports.measure.folder import RunFolder
from reports.page import Page, Section, render, write
from reports.page.stored import stored_plots
from sim.errors import InputError

NOTICE = (
    "This audit was made by an earlier method, and is shown as it was then. That method "
    "measured cards otherwise. Audit the study again for today's findings."
)
FIRST_REPORT = "report-as-first-made.html"


def has_findings(folder: Path) -> bool:
    return (folder / FINDINGS).is_file()


def write_earlier_report(folder: Path, record: AuditRecord) -> Path:
    """The page that it had is kept beside the new one, for its tables are stored nowhere else."""
    facts = {"Study": record.name}
    title = RunFolder(folder / record.plain).facts["title"]
    plots = stored_plots(folder / "plots")
    try:
        data = json.loads((folder / FINDINGS).read_text(encoding="utf-8-sig"))
        sections = [*finding_folds(data, Pictures()), *question_folds(data, {})]
        sections += [Section("Plots", exhibits=plots, group="What it rests on")] if plots else []
        warnings, brief = [NOTICE, *data["warnings"]], brief_of(data, Pictures())
        text = render(
            Page("Balance audit", title, "", facts, warnings, data["caveats"], sections, brief)
        )
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(
            f"{folder / FINDINGS} is damaged ({type(error).__name__}: {error}). "
            "Restore it, or remove it to have the findings worked out again."
        ) from None
    if (folder / REPORT).is_file() and not (folder / FIRST_REPORT).exists():
        first = (folder / REPORT).read_text(encoding="utf-8", errors="replace")
        if NOTICE[:40] not in first:
            write(folder / FIRST_REPORT, first)
    return write(folder / REPORT, text)
