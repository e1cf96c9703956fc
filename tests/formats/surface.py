"""All that a program can name: our functions and classes, with their arguments and members."""

import importlib
import inspect
import sys

MODULES = ["evenhand", "evenhand.testing"]
MODULES += [f"evenhand.games.{game}" for game in ("pig", "nobel_run", "spyfall", "xalapa")]


def names():
    """For each public name, its arguments in order and its public attributes."""
    return {
        f"{module}.{name}": _shape(getattr(sys.modules[module], name))
        for module in MODULES
        for name in importlib.import_module(module).__all__
    }


def _shape(thing):
    if isinstance(thing, int):
        return {"value": int(thing)}
    if not callable(thing):
        return {}
    members = (
        {*vars(thing), *vars(thing).get("__annotations__", ())} if isinstance(thing, type) else ()
    )
    try:
        parameters = list(inspect.signature(thing).parameters.values())
    except ValueError:
        parameters = []
    return {
        "in_order": [it.name for it in parameters if it.kind <= it.POSITIONAL_OR_KEYWORD],
        "arguments": [it.name for it in parameters],
        "required": [it.name for it in parameters if it.default is it.empty],
        "members": sorted(name for name in members if not name.startswith("_")),
    }
