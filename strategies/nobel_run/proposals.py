"""The priority lists that `exploit` tries."""

from typing import Any

from sim.nobel_run.cards import Card
from sim.nobel_run.rules import Rules
from sim.nobel_run.sheet import for_sale

FAVOURITES = 3
LONGEST_OPENING = 10  # rounds


def propose_plan(trial: Any, rules: Rules) -> list[str]:
    """A few favourite cards, ahead of either a plain plan or the all-rounder's judgement."""
    stock = {
        face.name: face for face in rules.cards[1 : rules.kinds] if for_sale(face, rules.players)
    }
    liking = {name: trial.suggest_float(f"liking for {name}", 0, 1) for name in sorted(stock)}
    favourites = [stock[name] for name in sorted(liking, key=liking.__getitem__)[::-1][:FAVOURITES]]
    is_plain = trial.suggest_categorical("is plain", [False, True])
    return [
        *(f"buy {face.name}" for face in favourites),
        *dict.fromkeys(use for face in favourites for use in _uses(face)),
        *(_plain_plan(trial, rules) if is_plain else ["play as all_rounder"]),
    ]


def _plain_plan(trial: Any, rules: Rules) -> list[str]:
    thin_until = trial.suggest_int("thin until round", 0, LONGEST_OPENING)
    sprint = trial.suggest_int("publish from prestige", 0, rules.prestige_goal)
    return [
        *[f"publish the weakest card until round {thin_until}"] * (thin_until > 0),
        "buy the best paper",
        f"publish if my prestige is at least {sprint}",
        "buy the dearest card",
    ]


def _uses(face: Card) -> list[str]:
    """What a favourite is for, if that is more than playing it."""
    if face.is_paper:
        return []
    worths = {
        f"publish {face.name}": sum(face.publish) / 2 + face.prestige / 2,
        "smear the leader": face.smear,
        "block the leader": face.block_amount / 2,
        "attack the leader": face.attack_amount,
    }
    best = max(worths, key=worths.__getitem__)
    return [best] if worths[best] > face.strength else []
