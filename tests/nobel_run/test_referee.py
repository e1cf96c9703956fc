"""The compiled engine against the plain Python rules, and against itself run as plain Python."""

import itertools
import random
from collections import Counter

import pytest

from sim.engine import Stream, below, kernel
from sim.engine.options import options_of
from sim.nobel_run import GAME
from sim.nobel_run.actions import Kind, kind_of
from sim.nobel_run.rules import card_names
from strategies.nobel_run import STRATEGIES
from tests.nobel_run.plain_policy import Policy, count_decks, note
from tests.nobel_run.referee import Referee
from tests.nobel_run.seating import BUNDLED, match, row, sheet_of
from tests.tables import fixtures, trace

RULINGS = {name: it.words for name, it in options_of(GAME.rules).items() if it.choices}
# Only cards with written effects lead to these. The referee knows none: see test_effects.py.
OF_EFFECTS = {Kind.USE, Kind.CHOOSE, Kind.REMOVE}
# Cheap, hostile and many-sided cards in small decks, so that rare events are common.
CROWDED = sheet_of(
    row("Odd job", "start", 12, starting=3, money=1, effort=2, data=1),
    row("Muse", "start", 4, starting=1, effort=1, special="draw_two"),
    row("Gossip", "basic", 7, starting=1, cost_money=1, data=2, special="blind_discard"),
    row("Spite", "basic", 9, starting=1, attack="effort", attack_amount=3, block_amount=3, smear=1),
    row("Audit", "basic", 4, cost_data=1, money=2, attack="money", attack_amount=1, block_amount=2),
    row("Grant", "advanced", 4, cost_effort=2, prestige=2, publish_money=2, publish_data=1),
    row("Note", "basic", 8, starting=1, paper=True, cost_effort=2, cost_data=1, prestige=1),
    row("Book", "advanced", 6, paper=True, cost_money=1, cost_effort=2, cost_data=2, prestige=3),
    row("Prize", "advanced", 2, paper=True, cost_money=2, prestige=2, publish_effort=2),
)


@kernel
def restless(legal, rng: Stream):
    """Any legal action, but purchases more often."""
    action = legal[below(rng, len(legal))]
    for other in legal:
        if kind_of(other) in (Kind.BUY, Kind.BUY_TOP) and below(rng, 3) == 0:
            action = other
    return action


def refereed(seats, sheet, deal, options, terms):
    seated = match(
        [(seat, {}, own) for seat, own in zip(seats, terms, strict=True)], sheet, **options
    )
    steps = trace(seated, deal)
    for step in steps:
        GAME.check(step.after, seated.rules)
    assert len(list(Referee(seated, sheet.rows, options, terms).follow())) == len(steps)
    names = [f"Seat {seat + 1}" for seat in range(len(seats))]
    assert len(list(GAME.narrate(steps, seated.rules, names))) > len(steps)
    return steps


def test_the_plain_rules_agree_under_every_ruling_and_with_every_kind_of_action():
    seen, chance = Counter(), random.Random(1)
    for deal, words in enumerate([*itertools.product(*RULINGS.values())] * 2):
        players = (2, 3, 4, 1, 2)[deal % 5]
        options = dict(zip(RULINGS, words, strict=True)) | {
            "prestige_goal": chance.randint(3, 9),
            "hand_size": chance.randint(2, 6),
            "display_size": chance.randint(1, 4),
            "max_rounds": chance.randint(3, 5),
            "solo_rounds": chance.randint(3, 5),
            f"seat_{chance.randint(2, 4)}_cards": chance.randint(0, 2),
            f"seat_{chance.randint(2, 4)}_prestige": chance.randint(0, 3),
        }
        terms = [{"give": ["Grant", "Note"]}, {"forbid": ["Spite", "Book"]}, {}, {}][:players]
        steps = refereed([restless] * players, CROWDED, deal, options, terms)
        seen.update(Kind(kind_of(step.action)) for step in steps)
        seen[f"outcome {steps[-1].after.outcome}"] += 1
    assert min(seen[kind] for kind in [*{*Kind} - OF_EFFECTS, "outcome 1", "outcome 2"]) >= 10
    assert not OF_EFFECTS & seen.keys()


@pytest.mark.parametrize("players", GAME.players)
def test_the_plain_rules_agree_on_the_bundled_sheet(players):
    seats = ["attacker", "random", restless, "priority"][:players]
    refereed(seats, BUNDLED, players, {"max_rounds": 15}, [{}] * players)


@pytest.mark.parametrize("deal", range(3))
def test_the_benchmarks_baseline_makes_the_same_choices(deal):
    seated = match(GAME.line_up)
    trace(seated, deal)
    referee = Referee(seated, BUNDLED.rows, {}, [])
    names, table = card_names(seated.rules), referee.table
    policies = [Policy(player.params, names, referee.cards) for player in seated.players]
    count_decks(table)
    for move in referee.follow():
        assert policies[table.asked.seat].choose(table) == move
        note(table, move)


@pytest.mark.parametrize("sheet", [BUNDLED, CROWDED], ids=["bundled", "crowded"])
@pytest.mark.parametrize("seats", [list(STRATEGIES)[:4], list(STRATEGIES)[4:]])
def test_compiled_and_plain_play_alike(seats, sheet):
    compiled, plain = (
        match(seats, sheet, plain=plain, max_rounds=20).play(fixtures(3), 7)
        for plain in (False, True)
    )
    assert (compiled.results == plain.results).all()
    assert [rows.tolist() for rows in compiled.rows] == [rows.tolist() for rows in plain.rows]
