"""A designer's sheets and options are refused clearly, or else play."""

from random import Random

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from sim.engine import configure
from sim.engine.options import options_of
from sim.engine.records import fields_of, pack
from sim.errors import InputError
from sim.game import FINISHED, Setup
from sim.sheets import load_sheet
from sim.spyfall import GAME
from sim.spyfall.sheets import LOCATIONS, MOST_LOCATIONS, MOST_TOPICS, TOPICS
from strategies.any_game import random
from strategies.spyfall import STRATEGIES
from strategies.spyfall.parts import Parts
from tests.spyfall.table import Round, rounds_of, sheets_of
from tests.tables import fixtures, match_of


def test_roles_that_are_lacking_are_made_up():
    sheets = sheets_of([[3, 1]], roles=4)
    assert len(Round(players=3, sheets=sheets).rules.roles[0]) == 4
    assert Round(players=7, sheets=sheets).rules.roles[0][4:] == ["Agent 5", "Agent 6"]


def test_a_list_of_locations_is_enough_and_a_near_name_is_pointed_out(tmp_path):
    (tmp_path / "mine.csv").write_text("Location\nBank\nZoo\n")
    sheets = read(tmp_path, ["mine.csv"])
    assert Round(sheets=sheets, rounds=2).rules.locations == ["Bank", "Zoo"]
    assert [sheet.warnings for sheet in sheets.values()] == [[], []]
    (tmp_path / "mine.csv").write_text("Location\nBank\nSpa\nCircus\n")
    with pytest.raises(InputError, match=r'row 4 \(Circus\): .* Did you mean "Circus Tent"'):
        Round(sheets=read(tmp_path, ["mine.csv"]))


def test_a_location_with_no_fits():
    with pytest.raises(InputError, match=r'no topic fits the location "Place 1".* topics\.csv'):
        Round(sheets=sheets_of([[3, 0], [1, 0]]))


def test_too_few_locations_to_last_without_repeats():
    with pytest.raises(InputError, match="2 locations cannot last 5 rounds"):
        Round(sheets=sheets_of([[3, 1]]), repeat_locations=False)


def read(folder, locations, topics=("bundled",)):
    sheets = {"locations": load_sheet(LOCATIONS, locations, folder, {})}
    return {**sheets, "topics": load_sheet(TOPICS, list(topics), folder, sheets)}


def test_an_expansion_adds_one_location_and_removes_another(tmp_path):
    (tmp_path / "more.csv").write_text("name,role_1,role_2,copies\nMine,Miner,Canary,\nBank,,,0\n")
    (tmp_path / "fits.csv").write_text("topic,Mine\nnoise,3\ndanger,2\n")
    with pytest.raises(InputError, match='no topic fits the location "Mine"'):
        Round(players=3, sheets=read(tmp_path, ["bundled", "more.csv"]))
    sheets = read(tmp_path, ["bundled", "more.csv"], ["bundled", "fits.csv"])
    rules = Round(players=3, sheets=sheets).rules
    assert (rules.location_count, rules.locations[-1]) == (30, "Mine")
    assert "Bank" not in rules.locations
    noise = rules.fit[rules.topics.index("noise")]
    assert (noise[29], noise[rules.locations.index("Circus Tent")]) == (3, 3)


def test_removing_a_location_leaves_the_other_deals_alone(tmp_path):
    (tmp_path / "less.csv").write_text("name,copies\nAirplane,0\n")
    before = rounds_of("mute", 200)["location"]
    after = rounds_of("mute", 200, sheets=read(tmp_path, ["bundled", "less.csv"]))["location"]
    assert (after + 1 == before)[before != 0].all()


def test_the_longest_game_on_the_largest_sheets_is_the_same_compiled():
    fits = [
        [(t * t + 3 * t * p + p) % 4 for p in range(MOST_LOCATIONS)] for t in range(MOST_TOPICS)
    ]
    table = [(STRATEGIES["never"], {"spy_guess": "never", "telling": 1})] * 3
    options = {"sheets": sheets_of(fits), "minutes": 60, "exchange_seconds": 4, "rounds": 1}
    compiled, plain = (
        match_of(GAME, table, plain=plain, **options).play(fixtures(1), 1)
        for plain in (False, True)
    )
    assert compiled.rows[0].tolist() == plain.rows[0].tolist()
    assert plain.rows[0]["exchanges"][0] > 800


def values_of(kind, **short):
    """Any of a record's options, at their limits and a little past them."""
    values = {}
    for name, option in options_of(kind).items():
        element = fields_of(kind)[name].element
        if option.choices or element is bool:
            values[name] = st.sampled_from(option.words or [False, True])
        else:
            within = st.floats if element is float else st.integers
            values[name] = st.sampled_from([option.low, option.high]) | within(
                option.low, option.high
            )
    return st.fixed_dictionaries(
        short, optional={k: v for k, v in values.items() if k not in short}
    )


@st.composite
def any_sheets(draw):
    places = draw(st.sampled_from([2, 3, 5, 9, MOST_LOCATIONS, 4, 1, MOST_LOCATIONS + 1]))
    topics = draw(st.sampled_from([20, 1, 2, 5, 8, MOST_TOPICS, MOST_TOPICS + 1]))
    luck = Random(draw(st.integers(0, 1000)))
    fits = draw(st.sampled_from([(0, 1, 2, 3), (1,), (3,), (0, 3), (1, 2)]))
    rows = [[luck.choice(fits) for _ in range(places)] for _ in range(topics)]
    return sheets_of(rows, roles=draw(st.sampled_from([7, 7, 7, 7, 4, 0])))


@settings(
    max_examples=150,
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
@given(
    any_sheets(),
    st.integers(3, 8),
    values_of(GAME.rules, rounds=st.integers(1, 3), minutes=st.integers(1, 3)),
    values_of(Parts),
    st.booleans(),
)
def test_any_sheet_and_options_are_refused_or_play_in_bounds(sheets, players, rules, parts, wild):
    """Plain Python checks every index, and agrees with compiled code only if nothing overflows."""
    try:
        pack([configure(GAME.rules, Setup(players, sheets), **rules)], GAME.rules)
    except InputError as error:
        assert ".csv" in str(error)
        return
    table = [(STRATEGIES["bayesian"], parts)] * (players - wild) + [random] * wild
    plain = match_of(GAME, table, sheets=sheets, plain=True, **rules)
    played = plain.play(fixtures(1), 1)
    GAME.check(plain.state, plain.rules)
    compiled = match_of(GAME, table, sheets=sheets, **rules).play(fixtures(1), 1)
    assert compiled.results["outcome"] == FINISHED
    assert compiled.rows[0].tolist() == played.rows[0].tolist()
