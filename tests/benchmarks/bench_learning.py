"""Learned play: how strong it gets, in how long, and how quickly it plays."""

import os
import sys
import tempfile
import time
from pathlib import Path

import polars as pl

import evenhand
from sim.runner.chunk import new_match
from sim.study import load_study, plan_of
from tests.benchmarks.commands import ROOT, cost_of, unpack_release
from tests.benchmarks.measure import judge, rates, scaled, show

GAMES = 20_000
TIC_TAC_TOE = str(ROOT / "tests/strong_play/tic_tac_toe.py")
HIDE_AND_SEEK = str(ROOT / "tests/learning/hide_and_seek.py")
DECK_BUILDER = str(ROOT / "tests/learning/bare_deck_builder.py")

# A cheap card whose block of effort takes 14 to lift. The hand-written bots never buy it.
FREEZE = {"name": "Freeze", "deck": "basic", "copies": 3, "cost_money": 3, "money": 1, "effort": 1}
FREEZE |= {"attack": "effort", "attack_amount": 1, "block_amount": 14}


def learned(weights=""):
    return {"name": "learned", "weights": os.fspath(weights)}


def seats(game, strategies, games=GAMES, **settings):
    with tempfile.TemporaryDirectory() as out:
        study = {"game": game, "strategies": strategies}
        return evenhand.run(study, games=games, seed=99, set=settings, out=out).table("seats")


def percent_won(game, own, rival, players=2, games=GAMES, **settings):
    """A capped game counts as lost."""
    rows = seats(game, [own, *[rival] * (players - 1)], games, players=players, **settings)
    return 100 * rows.filter(strategy="learned")["win"].mean()


def timed_training(*arguments, **flags):
    started = time.perf_counter()
    return evenhand.train(*arguments, **flags), time.perf_counter() - started


def released_audit_seconds():
    with tempfile.TemporaryDirectory() as folder:
        if not unpack_release(Path(folder)):
            return None
        audit = [sys.executable, "-m", "evenhand", "audit", "nobel_run"]
        env = os.environ | {"PYTHONPATH": folder}
        cost_of([*audit, "--games", 100], env=env)
        return cost_of([*audit, "--effort", "quick"], env=env).seconds


def nobel_run(folder):
    evenhand.train("nobel_run", folder / "warm", games=100)
    audit, seconds = released_audit_seconds(), {}
    for players, from_nothing, bundled in ((2, 75, 85), (4, 42, 55)):
        out, size = folder / str(players), {"players": players}
        _, seconds[players] = timed_training("nobel_run", out, set=size)
        won = percent_won("nobel_run", learned(out), "all_rounder", players)
        judge(f"from nothing, at {players} players, % won", won, at_least=from_nothing)
        if audit:
            judge("  its time / the first release's audit", seconds[players] / audit, at_most=3)
        won = percent_won("nobel_run", learned(), "all_rounder", players)
        judge(f"bundled, at {players} players, % won", won, at_least=bundled)

    pl.DataFrame([FREEZE]).write_csv(sheet := folder / "freeze.csv")
    edited = {"components.cards": ["bundled", str(sheet)]}
    adapted, short = timed_training(
        "nobel_run", folder / "adapted", start=folder / "2", set=edited | {"players": 2}
    )
    won = percent_won("nobel_run", learned(adapted), "all_rounder", **edited)
    judge("adapted to a new card, % won", won, at_least=65)
    judge("  its time / that from nothing", short / seconds[2], at_most=0.2)
    habit = next(it for it in adapted.habits if it.name == "Freeze")
    show("  it buys the card when it can", 100 * habit.taken_share, "%")

    frozen = {"players": 2, "strategies": ["learned"]}
    challenger = evenhand.train("nobel_run", folder / "challenger", challenge=True, set=frozen)
    judge("a fresh challenger, % won", 100 * challenger.win_share.value, at_most=58)


def speed(folder):
    def playing(strategy):
        plan = plan_of(load_study({"game": "nobel_run", "players": 2, "strategies": [strategy]}))
        match, schedule = new_match(plan.cells[0], plan.code), plan.cells[0].schedule
        return lambda: len(match.play(schedule.fixtures(0, GAMES, 0), 1).results)

    ours, by_hand = rates(playing("learned"), playing("all_rounder"))
    judge("games a second / all_rounder's", ours / by_hand, at_least=1 / 3)
    flags = {"games": scaled(400_000), "set": {"players": 2}}
    one, two = (timed_training("nobel_run", folder / "cores", jobs=n, **flags)[1] for n in (1, 2))
    judge("training on two cores / on one", one / two, at_least=1.7)


def small_games(folder):
    won = evenhand.train(DECK_BUILDER, folder / "deck_builder").win_share.value
    judge("a deck-builder that declares nothing, against money, % won", 100 * won, at_least=200 / 3)

    pig = evenhand.train("pig", folder / "pig")
    won = percent_won("pig", learned(pig), {"name": "hold", "at": 20}, games=400_000)
    judge("Pig against hold at 20, % won", won, at_least=53)

    own = learned(evenhand.train(TIC_TAC_TOE, folder / "tic_tac_toe"))
    wins = seats(TIC_TAC_TOE, [own, "perfect"]).filter(strategy="learned")["win"]
    judge("tic-tac-toe against perfect play, % lost", 100 * (wins == 0).mean(), at_most=1)

    own, gains = learned(evenhand.train(HIDE_AND_SEEK, folder / "hide_and_seek")), []
    for place in (0, 1):
        rows = seats(HIDE_AND_SEEK, [own, {"name": "always", "place": place}], 400_000)
        won = rows.filter(strategy="always").group_by("seat").agg(pl.col("win").mean())
        gains += [share - (2 / 3 if seat == 1 else 1 / 3) for seat, share in won.rows()]
    judge("a guessing game's best response, points gained", 100 * max(gains), at_most=3)


def main():
    with tempfile.TemporaryDirectory() as folder:
        for part in (small_games, speed, nobel_run):
            part(Path(folder))
