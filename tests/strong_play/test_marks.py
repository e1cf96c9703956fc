import pytest

from sim.catalog import game_names, strategy_names
from sim.engine import Record, option
from sim.engine.options import plausible
from sim.errors import InputError
from sim.study import load_study, plan_of
from sim.study.assumptions import alternatives_to, assumptions_of, choices_of


def played(game, changes=None):
    plan = plan_of(load_study(game).changed(changes or {}))
    return plan.cells[0], plan.code


@pytest.mark.parametrize("game", game_names())
def test_every_alternative_can_be_played_and_differs(game):
    cell, code = played(game)
    for alternative in alternatives_to(cell, code):
        assert played(game, alternative.changes)[0].digest != cell.digest


@pytest.mark.parametrize("game", game_names())
def test_every_bots_choices_can_be_set_to_each_plausible_value(game):
    names = strategy_names(load_study(game).game, only_simple=True)
    choices = choices_of(*played(game, {"strategies": names}))
    assert choices
    for end in (0, -1):
        played(game, {"strategies": names} | {it.key: it.plausible[end] for it in choices})


def test_human_limits_are_assumptions_and_never_choices():
    cell = played("xalapa")
    assumed, chosen = ({it.key for it in of(*cell)} for of in (assumptions_of, choices_of))
    assert {"strategies.human.slip", "strategies.human.speed", "rules.timer_seconds"} <= assumed
    assert "strategies.human.call" in chosen and not assumed & chosen


def test_an_assumption_left_to_a_preset_has_the_value_that_is_played():
    found = {it.key: it for it in assumptions_of(*played("spyfall", {"rules.table": "sharp"}))}
    assert (found["rules.noise"].value, found["rules.noise"].plausible) == (0.1, [0.1, 0.3])


def test_a_designers_own_sheet_has_no_alternative(here):
    (here / "own.csv").write_text(
        "deck,face,copies\neasy,1,1\neasy,2,1\n"
        + "".join(f"easy,{face},3\n" for face in ("yellow", "red", "blue", "gecko"))
    )
    keys = [
        {it.key for it in alternatives_to(*played("xalapa", changes))}
        for changes in ({}, {"components.oracles": str(here / "own.csv")})
    ]
    assert keys[0] - keys[1] == {"components.oracles"}


@pytest.mark.parametrize(
    ("marks", "says"),
    [
        ({"tuned": True}, "lowest and the highest"),
        ({"assumed": (1, 2, 3)}, "lowest and the highest"),
        ({"tuned": (1, 50), "high": 9}, "50 is out of range"),
        ({"tuned": (1, 2), "assumed": (1, 2)}, "both"),
    ],
)
def test_a_faulty_mark_names_its_field(marks, says):
    class Nerve(Record):
        limit: int = option(3, **marks)

    with pytest.raises(InputError, match=f"Nerve.limit: .*{says}"):
        plausible(Nerve, "limit")
