"""Games that declare their parts, against the same games with the declarations taken away."""

from dataclasses import replace
from pathlib import Path

from sim.declared import Sides
from sim.engine.compiled_match import CompiledMatch
from sim.runner.rows import tables_of
from sim.study import load_study, plan_of
from sim.study.prepare import prepare
from tests.benchmarks.measure import judge, rates, show

GUILDS = str(Path(__file__).parent.parent / "declared" / "guilds.py")
NOTHING = {"sides": None, "assignments": (), "actions": (), "components": (), "levers": ()}
GAMES = {"nobel_run": 10_000, "spyfall": 1_000, "xalapa": 2_000, GUILDS: 100_000}


def odd_or_even(state, rules, seat):
    return seat % 2


def dealing_by_hand(game):
    """Guilds cannot do without factions, so its bare form takes them from the deal's number."""
    start, give = game.start, game.assignments[0].give

    def deal_and_start(state, rules, deal):
        for seat in range(rules.players):
            give(state, rules, seat, (deal + seat) % 6)
        start(state, rules, deal)

    return replace(game, start=deal_and_start)


def contender(game, rules, players, fixtures):
    match = CompiledMatch(game, rules, players)

    def play():
        tables_of(match, fixtures, 0, match.play(fixtures, 1))
        return len(fixtures)

    play()
    return play


def main():
    for name, games in GAMES.items():
        plan = plan_of(load_study({"game": name}))
        declared, rules, players = prepare(plan.cells[0], plan.code)
        bare = replace(dealing_by_hand(declared) if name == GUILDS else declared, **NOTHING)
        if name == GUILDS:
            declared = replace(declared, sides=Sides(["odd", "even"], odd_or_even))
        for detail_deals in (0, games) if declared.components else (0,):
            fixtures = plan.cells[0].schedule.fixtures(0, games, detail_deals)
            both = [contender(game, rules, players, fixtures) for game in (bare, declared)]
            without, within = rates(*both, repeats=9)
            title = declared.name + (", in its detailed deals" if detail_deals else "")
            show(f"{title}, bare", without, "games a second")
            judge(f"{title}: time declared / bare", without / within, at_most=1.1)
