"""report."""

import os
from pathlib import Path
from typing import Literal

from reports.audit.data import warnings_of
from reports.audit.earlier import NOTICE, has_findings, write_earlier_report
from reports.audit.folder import FORMAT, AuditRecord, is_audit
from reports.audit.page import write_report
from reports.audit.results import Results
from reports.measure.folder import RunFolder
from reports.page import render, save_figures, write
from reports.run_report.whole import page_of
from sim.given import as_path
from sim.warnings import warn


def report(run: str | os.PathLike[str], *, plots: Literal["png", "svg"] | None = None) -> Path:
    """Write RUN/report.html from the folder alone, and return its path.

    With `plots`, each plot is also saved as a file of that kind, in RUN/plots/.
    """
    folder = as_path(run)
    if is_audit(folder):
        record = AuditRecord.read(folder)
        if record.format < FORMAT and has_findings(folder):
            warn(NOTICE)
            return write_earlier_report(folder, record)
        results = Results.read(folder, record)
        warn(*warnings_of(results))
        return write_report(results, plots)
    page = page_of(RunFolder(folder))
    warn(*page.warnings)
    if plots is not None:
        save_figures(page.figures, folder / "plots", plots)
    return write(folder / "report.html", render(page))
