"""Does a quick audit, against the unchanged game, put a planted fault among its top three?"""

from pathlib import Path

import pytest

from evenhand._commands.audit.auditor import prepare
from reports.audit.data import as_json
from sim.runner.coordinator import Machines
from tests.audit.faults import FAULTS

SUBTLE = 3  # times its threshold, at most

pytestmark = pytest.mark.slow


def size_of(fault, folder):
    """In thresholds, with strong play, by a long run on other deals. None for a shortfall,
    which can never be more than twice its threshold."""
    auditor = prepare(fault.game, None, "normal", fault.question, None, 99, fault.planted(), folder)
    auditor.make_tables(Machines(), None)
    results, _ = auditor.examine(Machines(), [fault.key.partition(".")[2]])
    judgement = next(it.finding.judgement for it in results.items if it.finding.key == fault.key)
    return None if judgement.threshold.side == "short" else 1 + judgement.excess()


def place_of(fault, folder):
    """Among the firm findings that are new or worse, from 1. It must lead its group."""
    auditor = prepare(fault.game, fault.game, "quick", None, None, None, fault.planted(), folder)
    auditor.other.folder = Path("unchanged", Path(fault.game).stem)  # played once, for all faults
    findings = as_json(auditor.examine_both(Machines()))["findings"]
    new = [it["key"] for it in findings if it["change"] in ("new", "worse")]
    return new.index(fault.key) + 1 if fault.key in new else None


def test_nine_in_ten_are_among_the_top_three(here):
    sizes, places = [], []
    for number, fault in enumerate(FAULTS):
        sizes.append(size_of(fault, here / f"long{number}"))
        places.append(place_of(fault, here / f"audit{number}"))
        print(
            f"{fault.game}, {fault.name}: {sizes[-1] or 0:.1f} thresholds, place {places[-1]}",
            flush=True,
        )
    assert all(size is None or size > 1 for size in sizes), "a planted fault is no fault"
    assert sum(size is not None and size <= SUBTLE for size in sizes) >= len(FAULTS) / 2
    assert sum(place in (1, 2, 3) for place in places) >= 0.9 * len(FAULTS)
