"""What is said to be left, where the tables disagree. The limit is 2 points either side of 50%."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from evenhand._commands.rebalance import left
from reports.audit.results import Item
from reports.audit.standing import Standing
from tests.audit.test_against import finding


def left_with(monkeypatch, strong, middling):
    found = replace(
        finding(strong=strong, middling=middling), fault="Seat 1 loses", fact="It is 44%."
    )
    item = Item(SimpleNamespace(key="seats"), found, False, Standing("conditional"))
    record = SimpleNamespace(main_skill="strong", trusted=["strong"], accept=[])
    results = SimpleNamespace(items=[item], problems=[], record=record)
    draft = SimpleNamespace(changes={"rules.head_start": 1}, excuses={})
    monkeypatch.setattr(left, "suspects_in", lambda _: [])
    return left.left_by(SimpleNamespace(draft=draft, audits=[], before=results, after=results))


@pytest.mark.parametrize(
    ("strong", "fault"),
    [(0.475, "Seat 1 loses"), (0.525, "Seat 1 loses, or the reverse with strong play")],
)
def test_a_near_fault_of_strong_play_is_not_hidden_by_a_sure_one_of_weaker(
    monkeypatch, strong, fault
):
    (near,) = left_with(monkeypatch, strong, 0.44)
    assert (near["fault"], near["firm"]) == (fault, False)
    assert near["fact"].startswith(f"With strong play the figure is {strong:.1%}")


def test_what_strong_play_does_not_show_is_not_left(monkeypatch):
    assert left_with(monkeypatch, 0.5, 0.44) == []
