"""A study's `strategies`: a list of names, or of tables with a name, a label and parameters."""

from collections.abc import Mapping
from typing import Any

from sim.engine.conditions import MOST_STRATEGIES
from sim.errors import InputError, suggest
from sim.user_code import file_in

LONGEST_LABEL = 100


def tables_of(strategies: Any) -> list[dict[str, Any]]:
    """Each strategy as a table that has both a name and a label."""
    if isinstance(strategies, str):
        strategies = [name.strip() for name in strategies.split(",")]
    items = [strategies] if isinstance(strategies, Mapping) else strategies
    if not isinstance(items, list | tuple) or not 1 <= len(items) <= MOST_STRATEGIES:
        raise InputError(f'"strategies" must list 1 to {MOST_STRATEGIES}, such as ["random"].')
    tables = [_table_of(item) for item in items]
    by_label = {table["label"]: table for table in tables}
    for table in tables:
        if table != by_label[table["label"]]:
            raise InputError(
                f'two different strategies have the label "{table["label"]}". '
                f'Give one another, as in {{ name = "{table["name"]}", label = "other" }}.'
            )
    return tables


def _table_of(item: Any) -> dict[str, Any]:
    table = dict(item) if isinstance(item, Mapping) else {"name": item}
    name = table.get("name")
    if not isinstance(name, str):
        raise InputError('each of "strategies" is a name, or a table such as { name = "random" }.')
    file = file_in(name)
    label = str(table.get("label", name[len(file) + 1 :] or file[:-3] if file else name))
    if not label.strip() or len(label) > LONGEST_LABEL or not label.isprintable():
        raise InputError(f"a label must be one line of 1 to {LONGEST_LABEL} characters.")
    return {**table, "label": label}


def with_parameter(strategies: Any, label: str, name: str, value: Any) -> list[dict[str, Any]]:
    """The line-up with one parameter of a label set, or of every label if that is "*"."""
    tables = tables_of(strategies)
    labels = [table["label"] for table in tables]
    if label not in (*labels, "*"):
        raise InputError(f'no strategy has the label "{label}". {suggest(label, labels)}')
    return [{**it, name: value} if label in (it["label"], "*") else it for it in tables]


def unused_label(label: str, taken: list[str]) -> str:
    return unused_label(f"new {label}", taken) if label in taken else label
