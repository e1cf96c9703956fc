"""A game's declarations as a run keeps them: all but the functions."""

from dataclasses import asdict, dataclass
from typing import Any

from sim.declared.actions import Part
from sim.declared.components import Components, Lever
from sim.declared.questions import OwnQuestion
from sim.engine.marks import Plain
from sim.game import Game
from sim.given import as_setting


@dataclass(frozen=True)
class StoredSides:
    names: list[str]
    target: float | None
    each_round: bool

    @property
    def is_cooperative(self) -> bool:
        return len(self.names) == 1


@dataclass(frozen=True)
class StoredAssignment:
    name: str
    sheet: str
    to: str  # "seat" or "table"
    each_round: bool
    can_be_set: bool  # a study may fix or balance it


@dataclass(frozen=True)
class Declared:
    sides: StoredSides | None
    assignments: list[StoredAssignment]
    components: list[Components]
    levers: list[Lever]
    questions: list[OwnQuestion]
    has_wins: bool  # it has a rule of its own for who wins, or the run is too old to say


def declared_in(facts: dict[str, Any]) -> Declared:
    """What a run's game declared. A run from before there were declarations has none."""
    return Declared(
        StoredSides(**facts["sides"]) if facts.get("sides") else None,
        [StoredAssignment(**stored) for stored in facts.get("assignments", ())],
        [Components(**stored) for stored in facts.get("components", ())],
        [Lever(**stored) for stored in facts.get("levers", ())],
        [OwnQuestion(**stored) for stored in facts.get("questions", ())],
        facts.get("has_wins", True),
    )


def declared_facts(game: Game) -> dict[str, Any]:
    sides = game.sides
    assignments = [
        StoredAssignment(each.name, each.sheet, each.to, each.each_round, each.give is not None)
        for each in game.assignments
    ]
    return {
        "sides": sides and asdict(StoredSides(list(sides.names), sides.target, sides.each_round)),
        "assignments": list(map(asdict, assignments)),
        "actions": [
            {
                "name": action.name,
                "number": int(action.number),
                "says": action.says,
                "phases": list(map(int, action.phases)),
                "parts": list(map(_part_facts, action.parts, action.steps)),
            }
            for action in game.actions
        ],
        "components": list(map(asdict, game.components)),
        "levers": list(map(asdict, game.levers)),
        "questions": list(map(_question_facts, game.questions)),
        "family": game.family,
        "has_wins": game.wins is not None,
    }


def _question_facts(question: OwnQuestion) -> dict[str, Any]:
    vary = {key: list(values) for key, values in question.vary.items()}
    return as_setting(vars(question) | {"vary": vary})


def _part_facts(part: Part, step: int) -> dict[str, Any]:
    facts = {"name": part.name, "step": int(step)}
    if isinstance(part.of, Plain):
        return {**facts, "type": "seat"}
    if isinstance(part.of, str):
        return {**facts, "type": "row", "sheet": part.of}
    if isinstance(part.of, range):
        return {**facts, "type": "number", "low": part.of[0], "high": part.of[-1]}
    return {**facts, "type": "word", "words": list(part.of)}
