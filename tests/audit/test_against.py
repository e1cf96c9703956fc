"""Marks are given by comparing like with like."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from evenhand._commands.audit.marks import Control, discount_training
from reports.audit.against import snapshot, trend_of
from reports.audit.folder import Against
from reports.audit.results import Item
from reports.audit.standing import Standing
from reports.measure.intervals import Estimate
from reports.questions.findings import Finding, Threshold, judge

SEAT = Threshold("seat", 0.02, "")


def finding(**tables):
    """Each table's share, where 50% is fair, with a margin of about a point. The first is main."""
    estimates = {
        ("", skill): Estimate(share, 10_000, 10_000, error=0.005, effective_deals=10_000)
        for skill, share in tables.items()
    }
    return Finding("seat", judge(estimates, SEAT, SEAT.default, 0.5, 1)[""], "", "")


@pytest.mark.parametrize(
    ("before", "now", "kind", "quoted"),
    [
        ({"own": 0.50}, {"own": 0.56}, "new", "50"),
        ({"own": 0.44}, {"own": 0.56}, "new", "44"),
        ({"own": 0.54}, {"own": 0.60}, "worse", "54"),
        ({"own": 0.525}, {"own": 0.60}, "worse", "52.5"),  # undecided, but past the limit
        ({"own": 0.55}, {"own": 0.555}, "already there", "55"),
        ({"own": 0.56}, {"own": 0.50}, "mended", "56"),
        ({"own": 0.56}, {"own": 0.525}, "unsettled", "56"),
        ({"own": 0.50}, {"own": 0.505}, "", "50"),
        ({"own": 0.50, "strong": 0.60}, {"own": 0.56, "strong": 0.60}, "worse", "50"),
        ({"own": 0.50, "strong": 0.535}, {"own": 0.50, "strong": 0.528}, "unsettled", "53.5"),
        ({"own": 0.50, "strong": 0.60}, {"own": 0.50}, "unsettled", "60"),
        ({"own": 0.56, "strong": 0.60}, {"own": 0.50, "strong": 0.60}, "already there", "60"),
    ],
)
def test_marks(before, now, kind, quoted):
    change = trend_of(finding(**now), snapshot([finding(**before)])["seat"])
    assert (change.kind, change.before[: len(quoted)]) == (kind, quoted)


def test_a_problem_that_is_only_not_shown_to_be_new_says_so():
    def doubt(before):
        change = trend_of(finding(own=0.532), snapshot([finding(own=before)])["seat"])
        assert change.kind == "already there"
        return change.doubt

    assert "no clear problem" in doubt(0.519) and not doubt(0.535)


def test_a_note_is_not_mended_unless_its_row_was_edited():
    penalty = replace(finding(own=0.6), about=["Curse"], is_note_unless_edited=True)
    kinds = [
        trend_of(finding(own=0.5), snapshot([penalty], it)["seat"]).kind for it in ([], ["Curse"])
    ]
    assert kinds == ["", "mended"]


def test_weaker_players_do_not_unsettle_what_only_the_main_ones_decide():
    def unsold(**tables):
        found = finding(**tables)
        threshold = replace(SEAT, at_any_skill=False)
        return replace(found, judgement=replace(found.judgement, threshold=threshold))

    before = snapshot([unsold(strong=0.6, weak=0.6)])["seat"]
    assert trend_of(unsold(strong=0.5, weak=0.6), before).kind == "mended"


def controlled(before, now, control, edited=()):
    """The mark, if the later variant's learners find `control` in the earlier one."""
    was, then, it = (replace(finding(strong=it), about=["Hat"]) for it in (before, control, now))
    against = Against("", [], edited, snapshot([was]))
    trend = trend_of(it, against.findings["seat"])
    item = Item(SimpleNamespace(closer=0), it, True, Standing(), trend)
    players, probe = (
        SimpleNamespace(learns_at=["strong"]),
        SimpleNamespace(ask=lambda *_: {"seat": then}),
    )
    earlier = SimpleNamespace(study=None, games=0)
    discount_training(
        SimpleNamespace(items=[item]), against, Control(earlier, players, probe, edited)
    )
    return trend_of(it, against.findings["seat"]).kind


@pytest.mark.parametrize(
    ("before", "now", "control", "edited", "kind"),
    [
        (0.5, 0.6, 0.5, [], "new"),
        (0.5, 0.6, 0.6, [], "already there"),
        (0.5, 0.6, 0.6, ["Hat"], "new"),  # they have learned the Hat as it now is
        (0.6, 0.5, 0.6, [], "mended"),
        (0.6, 0.5, 0.5, [], "unsettled"),
        (0.6, 0.5, 0.5, ["Hat"], "mended"),
    ],
)
def test_the_luck_of_training_is_no_change_to_the_game(before, now, control, edited, kind):
    assert controlled(before, now, control, edited) == kind


def test_an_edited_row_leads_the_larger_faults_that_it_may_cause():
    def item(share, is_edited):
        it = finding(own=share)
        return Item(None, it, True, Standing(), trend_of(it, None), is_edited=is_edited)

    assert item(0.55, is_edited=True).rank < item(0.7, is_edited=False).rank
