"""Does a quick audit, against the unchanged game, put a planted fault among its top three?"""

from pathlib import Path

import pytest

from evenhand._commands.audit.auditor import prepare
from evenhand._commands.audit.refuting import flips_of
from reports.audit.standing import CONDITIONAL
from sim.runner.coordinator import Machines
from tests.audit.faults import FAULTS, FAULTS_OF_BOTS

SUBTLE = 3  # times its threshold, at most

pytestmark = pytest.mark.slow


def size_of(fault, folder, machines):
    """In thresholds, with strong play, by a long run on other deals. None for a shortfall,
    which can never be more than twice its threshold."""
    auditor = prepare(fault.game, None, "normal", fault.question, None, 99, fault.planted(), folder)
    auditor.make_tables(machines, None)
    results, _ = auditor.examine(machines, [fault.key.partition(".")[2]])
    judgement = next(it.finding.judgement for it in results.items if it.finding.key == fault.key)
    return None if judgement.threshold.side == "short" else 1 + judgement.excess()


def audited(fault, folder, machines):
    """Only what is new or worse is tried under other assumptions, for nothing else is counted."""
    auditor = prepare(fault.game, fault.game, "quick", None, None, None, fault.planted(), folder)
    auditor.other.folder = Path("unchanged", Path(fault.game).stem)  # played once, for all faults
    auditor.make_tables(machines, None)
    results = auditor.compare_with(auditor.other, machines)
    new = [it for it in results.items if it.is_new]
    results.record.flips = flips_of(new, auditor.design, auditor.probe(results, machines))
    return results


def place_of(fault, results):
    """Among the firm findings that are new or worse, from 1. It must lead its group."""
    new = [it.finding.key for it in results.problems if it.is_new]
    return new.index(fault.key) + 1 if fault.key in new else None


def test_each_is_a_fault_and_half_are_subtle(here):
    sizes = {it.name: size_of(it, here / str(n), Machines()) for n, it in enumerate(FAULTS)}
    print(sizes)
    assert all(size is None or size > 1 for size in sizes.values())
    assert sum(size is not None and size <= SUBTLE for size in sizes.values()) >= len(FAULTS) / 2


def test_nine_in_ten_are_among_the_top_three(here):
    places = {
        it.name: place_of(it, audited(it, here / str(n), Machines())) for n, it in enumerate(FAULTS)
    }
    print(places)
    assert sum(place in (1, 2, 3) for place in places.values()) >= 0.9 * len(FAULTS)


@pytest.mark.parametrize("fault", FAULTS_OF_BOTS, ids=lambda it: it.name)
def test_a_fault_that_only_bots_have_is_reported_as_conditional(here, fault):
    results = audited(fault, here / "audit", Machines())
    assert fault.key in [it.finding.key for it in results.listed(CONDITIONAL) if it.is_new]
