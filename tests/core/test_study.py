import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim.errors import InputError
from sim.study import load_study, plan_of
from sim.study.cell import cells_from_json, cells_to_json, differences
from sim.study.keys import parse_value, parse_values, path_of


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("10..30:5", [10, 15, 20, 25, 30]),
        ("2..4,8", [2, 3, 4, 8]),
        ("0.1..0.3:0.1", [0.1, 0.2, 0.3]),
        ("a, b", ["a", "b"]),
        ('[a,b],["c"],true', [["a", "b"], ["c"], True]),
        ('"a,b",../x.csv', ["a,b", "../x.csv"]),
    ],
)
def test_values_to_vary(text, values):
    assert parse_values(text) == values


@pytest.mark.parametrize("word", ["Dr. Wu", "2024-01-01", "1#Tab", "book.xlsx#Tab"])
def test_a_bare_word_stays_a_word(word):
    assert parse_value(word) == word


@pytest.mark.parametrize("key", ["cards.Dr. Wu.cost_money", 'cards."Dr. Wu".cost_money'])
def test_a_rows_name_may_hold_dots(key):
    assert path_of(key) == ("cards", "Dr. Wu", "cost_money")


def cells_of(here, text):
    (here / "study.toml").write_text(text)
    return plan_of(load_study("study.toml")).cells


def test_cases_are_crossed_with_the_grid(here):
    cells = cells_of(
        here,
        """game = "pig"
        [sweep]
        rules.goal = "50..60:10"
        [[sweep.cases]]
        name = "bold"
        strategies = [{ name = "hold", label = "me" }]
        "strategies.me.at" = 30
        [[sweep.cases]]
        name = "crowd"
        players = 5
        """,
    )
    assert [tuple(cell.keys.values()) for cell in cells] == [
        ("bold", 50),
        ("bold", 60),
        ("crowd", 50),
        ("crowd", 60),
    ]
    assert cells[1].overrides == {"rules.goal": 60, "strategies.me.at": 30}
    assert [cell.players for cell in cells] == [2, 2, 5, 5]


def test_setting_a_swept_key_fixes_it():
    study = load_study({"game": "pig", "sweep": {"players": [2, 3], "rules.goal": [10, 20]}})
    assert [cell.players for cell in plan_of(study.changed({"players": 4})).cells] == [4, 4]


def test_edited_cells_are_stored_whole_and_say_how_they_differ():
    study = load_study("nobel_run")
    edits = {"cards.Postdoc.cost_money": 4, "cards.Care.copies": 0}
    cells = [plan_of(it).cells[0] for it in (study, study.changed(edits))]
    first, second = cells_from_json(json.loads(json.dumps(cells_to_json(cells))))
    assert [first, second] == cells
    assert differences(first, second) == [
        "cards.Postdoc.cost_money went from 6 to 4",
        "cards.Care was removed",
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run pgi", 'Did you mean "pig"?'),
        ("run pig --set player=3", '--set player: unknown key "player". Did you mean "players"?'),
        ("run pig --set goal=3", 'write "rules.goal"'),
        ("run pig --set rules.gaol=3", 'unknown rule "gaol". Did you mean "goal"?'),
        ("run pig --set rules.goal=ten", '"ten" is not a number'),
        ("run pig --set rules.goal=1e30", "Use 1 to 1,000"),
        ("run pig --set players=9", "from 2 to 6, not 9"),
        ("run pig --set players", "KEY=VALUE"),
        ("run pig --set strategies=hodl", 'Did you mean "hold"?'),
        ("run pig --set strategies.hold.att=3", 'Did you mean "at"?'),
        ("run pig --set strategies.hodl.at=3", 'no strategy has the label "hodl"'),
        ("run pig --set strategies=[hold,{name='hold',at=3}]", "two different strategies"),
        ("run pig --games 0", "--games"),
        ("run pig --jobs 0", "--jobs"),
        ("run pig --precision 2", "below 0.5"),
        ("run pig --scheduler nowhere", "not an address"),
        ("sweep pig", "--vary"),
        ("sweep pig --vary players=2..7", "--vary players"),
        ("sweep pig --vary games=1,2", "cannot vary"),
        ("sweep pig --vary rules.goal=1..1000 --vary seed=1..101", "101,000 cells"),
        ("sweep pig --vary seed=1..99999999999", "99,999,999,999 values"),
        ("compare pig", "--change"),
        ("compare pig nobel_run", "different games"),
        ("tournament pig --set strategies=hold", "two strategies"),
        ("replay . 0", "not a run folder"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(cli, here, arguments, message):
    done = cli(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert list(here.iterdir()) == []


def test_all_problems_come_at_once(here):
    with pytest.raises(InputError) as refused:
        cells_of(here, 'game = "pig"\nplayers = 1\nstrategies = ["x"]\n[rules]\ngaol = 1')
    assert [problem[:11] for problem in refused.value.problems] == ["study.toml:"] * 3


WORDS = ["players", "seed", "games", "seating", "strategies", "rules", "sweep", "cases", "name"]
WORDS += ["label", "hold", "at", "goal", "components", "detail_deals", "rules.goal", "", "a.py"]
ANYTHING = st.recursive(
    st.sampled_from(WORDS) | st.integers(-2, 5) | st.floats() | st.booleans() | st.dates(),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=3)
    ),
    max_leaves=6,
)


@given(st.dictionaries(st.sampled_from(WORDS), ANYTHING, max_size=2))
def test_any_study_is_resolved_or_refused(settings):
    try:
        cells = plan_of(load_study({"game": "pig", **settings})).cells
    except InputError as error:
        assert str(error)
    else:
        assert cells_from_json(json.loads(json.dumps(cells_to_json(cells)))) == cells
