"""Example games: which is chosen, and which moment of it is marked."""

import json

import polars as pl
import pytest

import evenhand
from evenhand._commands.audit.examples import MOST_BYTES, replay_of, shortened
from reports.audit.examples import EXAMPLES, stored_replays
from reports.measure.folder import RunFolder
from reports.page import Stage
from reports.questions import Example
from reports.questions.examples import showing, typical
from reports.words.settings import changes_in_words
from sim.user_code import UserCode
from sim.warnings import gathered
from tests.declared.making import guilds


@pytest.fixture
def run(here):
    study = {"game": guilds(here), "games": 60, "strategies": ["random"]}
    return RunFolder(evenhand.run(study, jobs=1).path)


def marked(run, example, about=()):
    code = UserCode.gather(run.path, [run.cells[0].game])
    stages = replay_of(example, about, "", code).stages
    (at,) = [at for at, stage in enumerate(stages) if stage.moment]
    return stages, at, [stages[at].lines[line] for line in stages[at].marked]


def test_the_example_shows_it_and_is_of_a_middling_margin(run):
    won = (pl.col("seat") == 2) & (pl.col("win") == 1)
    example = typical(run, 0, showing(run, 0, "seats", won, ""))
    seats = pl.read_parquet(run.path / "seats")
    scores = {game: rows.sort("seat")["score"] for (game,), rows in seats.group_by("game")}
    margins = {game: two - one for game, (one, two) in scores.items() if two > one}
    middle = sorted(margins.values())[len(margins) // 2]
    assert example.seat == 2 and abs(margins[example.game] - middle) <= 1

    stages, at, lines = marked(run, example)
    standings = [
        [int(it.split()[-1]) for it in each.scores[:-1].split(",")] for each in stages[at:-1]
    ]
    assert all(two > one for one, two in standings) and standings[-1] == [*scores[example.game]]
    assert stages[at].moment.startswith("Seat 2 takes the lead") and len(lines) == 1


def test_a_cards_moment_is_where_that_seat_first_takes_it(run):
    rows = pl.read_parquet(run.path / "offers").filter(pl.col("first_round") > 1, name="Inn")
    game, seat, when = rows.sort("game", "seat").select("game", "seat", "first_round").row(0)
    stages, at, lines = marked(run, Example(run.path, 0, game, seat), ["Inn"])
    assert stages[at].title == f"Round {when}"
    assert lines == [f"Round {when}: Seat {seat} (random) buys Inn."]


def test_a_very_long_game_keeps_what_is_near_its_moment():
    lines = ["x" * 100] * 50
    stages = [Stage(f"Round {at}", lines, moment="Here." * (at == 500)) for at in range(1000)]
    kept = shortened(stages)
    assert stages[500] in kept and kept[-1].title == "What is left out"
    (part,) = shortened([Stage("The game", [*lines * 999, "mine"], "", "Here.", [49_950])])
    assert [part.lines[at] for at in part.marked] == ["mine"]
    for each in (kept, [part]):
        assert sum(len(line) for stage in each for line in stage.lines) < MOST_BYTES


def test_damaged_examples_are_left_out_with_a_warning(here):
    (here / EXAMPLES).write_text(json.dumps({"seat.1": {"stages": 3}}))
    with gathered() as heard:
        assert stored_replays(here) == {}
    assert "shows no example games" in heard[0]


def test_changes_are_told_without_dotted_keys(here):
    study = {"game": guilds(here), "games": 2}
    edits = {"cards.Inn.cost": 6, "rules.die": 4}
    first, second = (RunFolder(evenhand.run(study, set=it).path).cells[0] for it in ({}, edits))
    assert changes_in_words(first, second) == [
        'The rule "die" went from 3 to 4.',
        "The cost of Inn went from 5 to 6.",
    ]
