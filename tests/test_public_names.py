"""`help()` explains every public name."""

import importlib
import inspect
import re
from typing import Annotated

import pytest

import evenhand
from sim.catalog import game_names
from sim.engine.marks import SEAT
from sim.engine.records import fields_of
from tests.docs import ROOT


def unexplained(module):
    for name in module.__all__:
        value = getattr(module, name)
        if not (inspect.isclass(value) or inspect.isroutine(value)):
            if f"`{name}" not in module.__doc__:  # a constant can have no docstring of its own
                yield name
        elif not value.__doc__ or value.__doc__.startswith(f"{name}("):  # as a dataclass makes up
            yield name
        elif inspect.isclass(value):
            for part, member in vars(value).items():
                is_code = inspect.isroutine(member) or isinstance(member, property)
                if (
                    is_code
                    and not part.startswith("_")
                    and not inspect.getdoc(getattr(value, part))
                ):
                    yield f"{name}.{part}"


@pytest.mark.parametrize("part", ["", ".kit", ".testing", *(f".games.{it}" for it in game_names())])
def test_each_has_a_docstring(part):
    assert list(unexplained(importlib.import_module(f"evenhand{part}"))) == []


def test_the_manual_lists_each():
    page = (ROOT / "docs/formats.md").read_text(encoding="utf-8")
    assert [name for name in evenhand.__all__ if f"`{name}`" not in page] == []


def test_the_one_name_for_a_seat_marks_a_views_field_too():
    class View(evenhand.Record):
        leader: Annotated[int, evenhand.SEAT]

    assert fields_of(View)["leader"].marks == ((SEAT,),)


@pytest.mark.parametrize("game", game_names())
def test_only_a_games_own_files_name_it(game):
    name = re.compile(rf"\b{game.replace('_', '[_ ]')}\b", re.IGNORECASE)
    packages = ("evenhand", "sim", "strategies", "reports")
    files = [it.relative_to(ROOT) for top in packages for it in (ROOT / top).rglob("*.py")]
    others = [it for it in files if game not in (*it.parts, it.stem)]
    assert [it for it in others if name.search((ROOT / it).read_text(encoding="utf-8"))] == []
