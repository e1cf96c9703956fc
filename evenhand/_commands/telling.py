"""A traced game, in words."""

from collections.abc import Iterator
from typing import Any

from sim.declared.decoding import decode
from sim.engine.match import Match
from sim.game import Step
from sim.runner.rows import Tables


def _seat_names(labels: list[str]) -> list[str]:
    return [f"Seat {seat} ({label})" for seat, label in enumerate(labels, 1)]


def _texts(column: Any) -> list[str]:
    numbers, names = column
    return [names[number] for number in numbers]


def cast(match: Match, tables: Tables) -> list[str]:
    """Who had which side and assignment. A game that narrates itself says so in its own way."""
    game, seats = match.game, tables["seats"]
    dealt = [each for each in game.assignments if not each.each_round]
    own = ["side"] if game.is_won_by_sides and game.sides and game.sides.of else []
    own += [each.name for each in dealt if each.to == "seat"]
    shared = [each.name for each in dealt if each.to == "table"]

    def line(holder: str, seat: int, columns: list[str]) -> str:
        return f"{holder}: {', '.join(f'{name} {_texts(seats[name])[seat]}' for name in columns)}."

    lines = [line("The table", 0, shared)] if shared else []
    names = _seat_names(_texts(seats["strategy"])) if own else []
    lines += [line(name, seat, own) for seat, name in enumerate(names)]
    return [*lines, ""] if lines and game.narrate is None else []


def narrated(match: Match, labels: list[str], until: int | None = None) -> list[str]:
    """The traced game so far, or so many steps of it, in the game's own words."""
    steps = [step for step in match.steps[:until] if step.after is not None]
    names = _seat_names(labels)
    if steps and match.game.narrate:
        return list(match.game.narrate(steps, match.rules, names))
    return list(_moves(match, steps, names))


def _moves(match: Match, steps: list[Step], names: list[str]) -> Iterator[str]:
    for step in steps:
        action = decode(match.game, match.rules, step.action, step.view)
        deed = f"{action}." if action else f"chooses {step.action}. It saw {step.view}"
        round_name = match.game.round_name.capitalize()
        yield f"{round_name} {step.before.round}: {names[step.seat]} {deed}"


def result(match: Match, tables: Tables) -> list[str]:
    seats, (rounds,) = tables["seats"], tables["games"]["rounds"]
    names = _seat_names(_texts(seats["strategy"]))
    scores = ", ".join(f"{name} {score}" for name, score in zip(names, seats["score"], strict=True))
    heading = f"Scores after {match.game.round_name} {rounds}: {scores}."
    if _texts(tables["games"]["outcome"]) == ["capped"]:
        return [heading, "The game was capped, and nobody wins."]
    if match.game.sides and match.game.is_won_by_sides:
        if match.game.sides.is_cooperative:
            return [heading, "The table wins." if seats["win"].any() else "The table loses."]
        names = [f'Side "{side}"' for side in _texts(seats["side"])]
    winners = list({name: None for name, win in zip(names, seats["win"], strict=True) if win})
    if len(winners) > 1:
        return [heading, f"{' and '.join(winners)} share the win."]
    return [heading, f"{winners[0]} wins." if winners else "Nobody wins."]
