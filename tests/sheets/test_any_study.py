"""Any sheet and any rules are either refused in words, or play without leaving an array.

Games are played as plain Python here, where an index past the end raises.
"""

from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sim.catalog import find_game, game_names
from sim.engine.match import PlainMatch
from sim.engine.options import options_of
from sim.errors import InputError
from sim.sheets import bundled_sheets
from sim.sheets.layout import Layout
from sim.sheets.write import as_csv
from sim.study import load_study, plan_of
from sim.study.prepare import prepare
from tests.tables import fixtures


def numbers(low, high):
    return st.sampled_from([low, high, low + 1]) | st.integers(low, high)


def cells(column, rows):
    if column.kind == "int":
        return numbers(column.low, column.high)
    if column.kind == "bool":
        return st.booleans()
    return st.sampled_from(column.choices or [*(row[column.name] for row in rows), "new", "h8"])


@st.composite
def changed_sheets(draw, sheet):
    """A bundled sheet, perhaps cut short, with some cells changed and perhaps a whole column."""
    kept = draw(st.just(len(sheet.rows)) | st.integers(1, len(sheet.rows)))
    rows = [dict(row) for row in sheet.rows[:kept]]
    columns = st.sampled_from(list(Layout.of(sheet).columns.values()))
    for column in draw(st.lists(columns, max_size=3)):
        value = draw(cells(column, rows))
        everywhere = column.name not in sheet.spec.key and draw(st.booleans())
        for row in rows if everywhere else [draw(st.sampled_from(rows))]:
            row[column.name] = value
    return replace(sheet, rows=rows)


def values(option):
    if option.choices:
        return st.sampled_from(option.words)
    if isinstance(option.default, bool):
        return st.booleans()
    if option.low is None or option.high is None:
        return st.sampled_from([-1, 0, 1, 10**9, "A"])
    is_whole = isinstance(option.low, int) and not isinstance(option.default, float)
    return numbers(option.low, option.high) if is_whole else st.floats(option.low, option.high)


def any_study(data, game, sheets, folder):
    options = options_of(game.rules)
    names = data.draw(st.lists(st.sampled_from(list(options)), max_size=3))
    study = {
        "game": game.name,
        "players": data.draw(st.sampled_from(game.players)),
        "rules": {name: data.draw(values(options[name])) for name in names},
    }
    if sheets:
        name = data.draw(st.sampled_from(list(sheets)))
        (folder / "sheet.csv").write_bytes(as_csv(data.draw(changed_sheets(sheets[name]))))
        study["components"] = {name: str(folder / "sheet.csv")}
    return study


@pytest.mark.parametrize("name", game_names())
@pytest.mark.parametrize(
    ("examples", "moves"), [(20, 40), pytest.param(300, 1000, marks=pytest.mark.slow)]
)
def test_any_study_is_refused_or_plays(tmp_path, name, examples, moves):
    game = find_game(name)
    sheets = bundled_sheets(game.sheets)
    played = []

    @settings(
        derandomize=True,
        deadline=None,
        database=None,
        max_examples=examples,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.data())
    def refused_or_plays(data):
        try:
            plan = plan_of(load_study(any_study(data, game, sheets, tmp_path)))
        except InputError:
            return
        _, rules, players = prepare(plan.cells[0], plan.code)
        deals = fixtures(1)
        deals["line_up"] %= len(players)
        match = PlainMatch(replace(game, most_moves=moves), rules, players)
        played.append(match.play(deals, seed=1))

    refused_or_plays()
    assert len(played) >= examples // 4, "refusing nearly everything would prove nothing"
