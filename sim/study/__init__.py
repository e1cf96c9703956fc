"""Studies: from what the user wrote, through dotted changes, to checked cells."""

from sim.study.cell import Cell
from sim.study.load import StudyLike, load_study
from sim.study.plan import Plan, plan_of
from sim.study.study import Study

__all__ = ["Cell", "Plan", "Study", "StudyLike", "load_study", "plan_of"]
