"""Letting a study's log choose the table with which its audit leads."""

from dataclasses import replace
from pathlib import Path

from evenhand._commands.audit.design import Design
from evenhand._commands.playtests.request import log_for, settings_of
from evenhand._commands.playtests.simulation import Simulation
from reports.playtests import words
from reports.playtests.measures import PACE
from reports.questions import OWN_TABLE
from reports.words.phrases import counted
from sim.errors import InputError, suggest
from sim.runner.coordinator import Machines
from sim.study import Study
from sim.warnings import warn

NO_PART = "so it had no say in which table leads"


def identity_of_log(design: Design) -> list[str]:
    """What tells audits apart, if there is a log. Reading it now refuses a bad one at once."""
    own = settings_of(design.study)
    if "table" in own or "log" not in own:
        return [own["table"]] if "table" in own else []
    log = log_for(design.study, design.cell)
    warn(*log.warnings)
    return [repr(log.games)]


def led_alike(other: Study, first: Design) -> Study:
    """Two variants are compared at one table, for the log is of one of them at most."""
    table = {"table": first.main} if settings_of(first.study).get("table") else {}
    return replace(other, settings=other.settings | {"playtests": table})


def led_by_log(design: Design, folder: Path, machines: Machines) -> tuple[Design, list[str]]:
    """The design with the table most like the logged players in the lead, and what to say of it."""
    own = settings_of(design.study)
    if (table := own.get("table")) and table not in design.tables:
        mend = suggest(table, design.tables)
        raise InputError(f'{design.study.source}, [playtests]: unknown table "{table}". {mend}')
    if table or "log" not in own:
        return design, []
    log, found = log_for(design.study, design.cell), None
    if log.games:
        log, found, _ = Simulation(design, folder, machines).compare(log)
    if not (found and log.games):
        return design, [f"{log.source} has no games that can be used, {NO_PART}."]
    if odd := [it.measure.name for it in found.surprises if it.measure.family == PACE]:
        return design, [f"No table accounts for {odd[0]} in {log.source}, {NO_PART}."]
    if not found.closest:
        return design, [f"{words.skill(found)[0].removesuffix('.')}, {NO_PART}."]
    nearest = found.unbeaten([found.closest, OWN_TABLE])[0]
    study = design.study.changed({"playtests.table": nearest})
    like = "the study's own line-up" if nearest == OWN_TABLE else f"{nearest} play"
    said = (
        f"This audit leads with {like}, which is most like the players in your "
        f"{counted(len(log.games), 'logged game')}."
    )
    return Design(study, design.games, design.strong), [said]
