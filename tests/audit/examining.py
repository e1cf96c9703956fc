"""An audit's findings, without the time that its report takes."""

import tempfile
from pathlib import Path

from evenhand._commands.audit.auditor import prepare
from reports.audit.data import as_json
from sim.runner.coordinator import Machines

DICE_RACE = str(Path(__file__).with_name("dice_race.py"))


def examined(study, games, *, seed=None, only=None, **changes):
    with tempfile.TemporaryDirectory() as folder:
        auditor = prepare(study, None, "quick", only, games, seed, changes, folder)
        results = auditor.examine_both(Machines(jobs=1))
        auditor.finish()
        return as_json(results)


def every(found):
    """By key, whatever the status."""
    lesser = [it for finding in found["findings"] for it in finding["also"]]
    return {
        it["key"]: it for it in [*found["findings"], *lesser, *found["undecided"], *found["fine"]]
    }


def problems(found):
    return [it["key"] for finding in found["findings"] for it in (finding, *finding["also"])]


def covers(finding, truth):
    """Three times the margin, so that no seed is special."""
    return abs(finding["estimate"] - truth) <= 1.5 * (finding["high"] - finding["low"])
