"""Does a quick audit, against the unchanged game, put a planted fault among its top three?"""

from pathlib import Path

import pytest

from evenhand._commands.audit.auditor import prepare
from evenhand._commands.audit.design import QUICK_GAMES, Design
from evenhand._commands.playing import open_study, play
from reports.any_game import all_questions
from reports.audit.data import as_json
from reports.questions import Evidence
from sim.runner.coordinator import Machines
from tests.audit.faults import FAULTS

LONG_RUN = 5 * QUICK_GAMES
SUBTLE = 3  # times its threshold, at most

pytestmark = pytest.mark.slow


def size_of(fault, folder):
    """In thresholds, at the game's own table, by a long run on other deals. None for a shortfall,
    which can never be more than twice its threshold."""
    design = Design(open_study(fault.game, fault.planted(), seed=99), LONG_RUN)
    question = next(
        it for it in all_questions(design.facts, design.cell) if it.key == fault.question
    )
    focus = [fault.key.partition(".")[2]] if question.closer else []
    plan = design.plain([design.main])
    if question.study:
        plan = design.plan(question, None, focus, only_at=design.main)
    answer = question.answer(Evidence(question, play(plan, folder, Machines())))
    judgement = next(it.judgement for it in answer.findings if it.key == fault.key)
    return None if judgement.threshold.side == "short" else 1 + judgement.excess()


def place_of(fault, folder):
    """Among the new and worse findings, from 1. It must lead its group, and not hide in one."""
    auditor = prepare(fault.game, fault.game, "quick", None, None, None, fault.planted(), folder)
    auditor.other.folder = Path(fault.game)  # the same games each time, so they are played once
    findings = as_json(auditor.carry_out(Machines(), "svg"))["findings"]
    new = [it["key"] for it in findings if it["change"] in ("new", "worse")]
    return new.index(fault.key) + 1 if fault.key in new else None


def test_nine_in_ten_are_among_the_top_three(here, monkeypatch):
    monkeypatch.setattr("evenhand._commands.audit.auditor.MOST_SUGGESTIONS", 0)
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
