"""Marks are given by comparing like with like."""

import pytest

from reports.audit.against import snapshot, trend_of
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
