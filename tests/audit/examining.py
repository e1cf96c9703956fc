"""An audit's findings, without the time that its report takes."""

import tempfile
from pathlib import Path

from evenhand._commands.audit.auditor import prepare
from evenhand._commands.audit.strong import StrongPlay
from reports.audit.data import as_json
from sim.runner.coordinator import Machines

DICE_RACE = str(Path(__file__).with_name("dice_race.py"))


class AsWritten(StrongPlay):
    """Takes the game's own bots for strong, so that a test of a question trains nobody."""

    is_strong = True

    def __init__(self, study):
        super().__init__(study)
        self.skills = self.skills or {"strong": {}}


def examined(study, games, *, seed=None, only=None, strong=AsWritten, **changes):
    """With no `strong`, the strong players are made as in any audit."""
    with tempfile.TemporaryDirectory() as folder:
        auditor = prepare(study, None, "quick", only, games, seed, changes, folder)
        if strong:
            auditor.design.strong = strong(auditor.design.study)
        results = auditor.examine_both(Machines(jobs=1))
        auditor.finish()
        return as_json(results)


def every(found):
    """By key, whatever the status."""
    leaders = [*found["findings"], *found["conditional"], *found["accepted"]]
    lesser = [it for finding in leaders for it in finding["also"]]
    rest = [*found["notes"], *found["undecided"], *found["fine"]]
    return {it["key"]: it for it in [*leaders, *lesser, *rest]}


def problems(found, standing="findings"):
    return [it["key"] for finding in found[standing] for it in (finding, *finding["also"])]


def covers(finding, truth):
    """Three times the margin, so that no seed is special."""
    return abs(finding["estimate"] - truth) <= 1.5 * (finding["high"] - finding["low"])
