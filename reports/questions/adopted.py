"""A way of playing that pays against fixed bots is a fault only if adapted players take it up."""

from typing import Any

from reports.questions.evidence import Evidence
from reports.questions.findings import Condition

UNADAPTED = "Its rivals here are bots that do not adapt to it."


def is_adopted(evidence: Evidence, option: str, value: Any) -> bool | None:
    """Whether players who have adapted to each other chose this. None if nobody adapted."""
    chosen = _choices(evidence, option)
    return value in chosen.values() if chosen else None


def unless_adopted(evidence: Evidence, option: str, value: Any) -> Condition | None:
    if not (chosen := _choices(evidence, option)):
        return Condition(["strategies"], UNADAPTED)
    if value in chosen.values():
        return None
    words = f"{UNADAPTED} Players who have adapted to each other choose not to play so."
    return Condition([f"strategies.{label}.{option}" for label in chosen], words)


def _choices(evidence: Evidence, option: str) -> dict[str, Any]:
    table = None if evidence.adapted is None else evidence.tables.get(evidence.adapted)
    entries = table.entries.values() if table else ()
    return {it.label: it.params[option] for it in entries if option in it.params}
