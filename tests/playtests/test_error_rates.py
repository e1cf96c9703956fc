"""How often the comparison errs, on logs that are drawn from games it has never seen."""

from collections import Counter
from dataclasses import replace
from math import comb

import numpy as np
import pytest

from evenhand._commands.audit.design import Design
from evenhand._commands.audit.tables import strong_play_for
from evenhand._commands.playing import open_study
from evenhand._commands.playtests.simulation import Simulation
from reports.playtests.chance import luck_of
from reports.playtests.claims import SUPPORTED, games_to_settle, verdict_on
from reports.playtests.comparison import Comparison, values_of
from reports.playtests.measures import measures_for
from reports.playtests.sample import simulated, winning_in
from sim.runner.coordinator import Machines

LOGS = 200
SKILLS = ("weak", "middling", "strong")


def test_the_tail_is_the_binomial_one():
    real, pool = np.array([1.0] * 10 + [0.0] * 2), np.tile([0.0, 1.0], 500_000)
    exact = sum(comb(12, wins) for wins in (10, 11, 12)) / 2**12
    assert luck_of([(real, pool)]).chance_above == pytest.approx(exact, rel=1e-3)


def test_a_result_that_was_never_simulated_is_rare_but_possible():
    luck = luck_of([(np.array([1.0] + [0.0] * 11), np.zeros(988))])
    assert luck.chance_above == pytest.approx(1 - 0.999**12)


@pytest.mark.parametrize(("claimed", "fair"), [(0.35, 0.25), (0.1, 0.25), (0.8, 0.5)])
def test_the_games_asked_for_settle_a_finding_four_times_in_five(claimed, fair):
    games, rng = games_to_settle(claimed, fair, 0.05), np.random.default_rng(1)
    for truth, low, high in ((claimed, 0.76, 0.9), (fair, 0, 0.065)):
        wins = rng.binomial(games, truth, 2000)
        supported = [verdict_on(it, games, claimed, fair, 0.05) == SUPPORTED for it in wins]
        assert low <= np.mean(supported) <= high


def with_head_start(sample, rng, seat=1):
    """The last seat changes places with the winner in just enough games to gain 20 in 100."""
    loses = sample.won[:, seat] == 0
    moved = np.flatnonzero(loses & (rng.random(len(sample)) < 0.2 / loses.mean()))
    winner, scores, won = sample.won[moved].argmax(axis=1), sample.scores.copy(), sample.won.copy()
    for values in (scores, won):
        values[moved, seat], values[moved, winner] = values[moved, winner], values[moved, seat]
    return replace(sample, scores=scores, won=won)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "training"), [(2, 1.0), (4, 0.0)])
def test_error_rates(tmp_path, players, training):
    """With no training, the strong table is Pig's own bot."""
    study, machines = open_study({"game": "pig", "players": players}), Machines(1, None)
    strong = strong_play_for(study, 20_000, training)
    strong.begin(tmp_path, machines)
    runs = [
        Simulation(Design(it, 20_000, strong), tmp_path, machines).run_at(players)
        for it in (study, study.changed({"seed": 77}))
    ]
    ours, theirs = (
        {cell.keys.get("skill", ""): simulated(run, at) for at, cell in enumerate(run.cells)}
        for run in runs
    )
    measures = measures_for(winning_in(runs[0], list(ours.values()), False), players, "round", {})
    tables = {name: values_of({players: it}, measures) for name, it in ours.items()}
    blank, rng = Comparison(measures, {}, tables), np.random.default_rng(1)

    def logs(sample, games):
        values = values_of({players: sample}, measures)[players]
        drawn = (rng.choice(values, games) for _ in range(LOGS))
        return [replace(blank, real={players: it}) for it in drawn]

    rates = {}
    for skill in SKILLS:
        for games in (12, 30, 120):
            found = logs(theirs[skill], games)
            rates["surprised", skill, games] = np.mean([bool(it.surprises) for it in found])
            named = Counter(it.closest for it in found)
            rates["named", skill, games] = named[skill] / LOGS
            rates["misnamed", skill, games] = 1 - (named[skill] + named[None]) / LOGS
        found = logs(with_head_start(theirs[skill], rng, players - 1), 120)
        keys = [[it.measure.key for it in log.surprises] for log in found]
        rates["noticed", skill, 120] = np.mean([f"seat.{players}" in it for it in keys])
    print(*(f"{players} players, {key}: {it:.3f}" for key, it in sorted(rates.items())), sep="\n")
    assert max(it for key, it in rates.items() if key[0] in ("surprised", "misnamed")) <= 0.05
    assert min(it for key, it in rates.items() if key[0] == "noticed") >= 0.9
    assert min(rates["named", skill, 30] for skill in ("weak", "strong")) >= 0.9
