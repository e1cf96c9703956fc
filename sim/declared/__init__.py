"""What a game may say about its parts: sides, assignments, actions, components and questions."""

from sim.declared.actions import Action, Part
from sim.declared.assignments import Assignment
from sim.declared.components import Components, Lever
from sim.declared.questions import OwnQuestion
from sim.declared.sides import Sides
from sim.engine.marks import SEAT

__all__ = ["SEAT", "Action", "Assignment", "Components", "Lever", "OwnQuestion", "Part", "Sides"]
