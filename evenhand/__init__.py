"""Monte Carlo balance analysis for tabletop games.

This is the only public import, with `evenhand.kit`, `evenhand.games.GAME` and `evenhand.testing`.
Each name is loaded when it is first used, because users' bots import this in every worker.

A game ends by setting `state.outcome` to `FINISHED`, or to `CAPPED` if it was stopped with no
winner. `SEAT`, `BY_SEAT`, `CHOICE` and `UNREAD` mark what a view's numbers mean, as in
`Annotated[int, SEAT]`. `SEAT` also declares a `Part` of an action that names a seat.
"""

import importlib
from typing import TYPE_CHECKING, Any

from evenhand._clashes import refuse_clashes
from evenhand._version import __version__ as __version__

if TYPE_CHECKING:
    from evenhand._commands.audit import Audit as Audit
    from evenhand._commands.audit import audit as audit
    from evenhand._commands.conform import conform as conform
    from evenhand._commands.experiments import compare as compare
    from evenhand._commands.experiments import run as run
    from evenhand._commands.experiments import sweep as sweep
    from evenhand._commands.experiments import tournament as tournament
    from evenhand._commands.gate import Verdict as Verdict
    from evenhand._commands.gate import baseline as baseline
    from evenhand._commands.gate import check as check
    from evenhand._commands.init import init as init
    from evenhand._commands.listing import describe as describe
    from evenhand._commands.new import new as new
    from evenhand._commands.playtests import Playtests as Playtests
    from evenhand._commands.playtests import playtests as playtests
    from evenhand._commands.rebalance import Rebalanced as Rebalanced
    from evenhand._commands.rebalance import rebalance as rebalance
    from evenhand._commands.replay import replay as replay
    from evenhand._commands.report import report as report
    from evenhand._commands.search.candidates import SearchResult as SearchResult
    from evenhand._commands.search.exploit import exploit as exploit
    from evenhand._commands.search.tune import tune as tune
    from evenhand._commands.train import Trained as Trained
    from evenhand._commands.train import train as train
    from reports.run_report.run import Run as Run
    from reports.run_report.run import open_run as open_run
    from sim.declared import Action as Action
    from sim.declared import Assignment as Assignment
    from sim.declared import Components as Components
    from sim.declared import Lever as Lever
    from sim.declared import OwnQuestion as OwnQuestion
    from sim.declared import Part as Part
    from sim.declared import Sides as Sides
    from sim.declared.decoding import decode as decode
    from sim.declared.rows import row_names as row_names
    from sim.engine.actions import Legal as Legal
    from sim.engine.actions import action_of as action_of
    from sim.engine.actions import kind_of as kind_of
    from sim.engine.actions import offer as offer
    from sim.engine.actions import part_of as part_of
    from sim.engine.kernel import kernel as kernel
    from sim.engine.marks import BY_SEAT as BY_SEAT
    from sim.engine.marks import CHOICE as CHOICE
    from sim.engine.marks import SEAT as SEAT
    from sim.engine.marks import UNREAD as UNREAD
    from sim.engine.marks import ByRow as ByRow
    from sim.engine.marks import RowOf as RowOf
    from sim.engine.options import option as option
    from sim.engine.records import Record as Record
    from sim.engine.records import clear as clear
    from sim.engine.records import copy as copy
    from sim.engine.streams import Stream as Stream
    from sim.engine.streams import below as below
    from sim.engine.streams import derive as derive
    from sim.engine.streams import fresh_key as fresh_key
    from sim.engine.streams import seed as seed
    from sim.engine.streams import shuffle as shuffle
    from sim.engine.streams import uniform as uniform
    from sim.errors import InputError as InputError
    from sim.errors import RunError as RunError
    from sim.game import CAPPED as CAPPED
    from sim.game import FINISHED as FINISHED
    from sim.game import BaseRules as BaseRules
    from sim.game import BaseState as BaseState
    from sim.game import Game as Game
    from sim.game import Metric as Metric
    from sim.game import Setup as Setup
    from sim.game import Step as Step
    from sim.game import Table as Table
    from sim.sheets.spec import Column as Column
    from sim.sheets.spec import SheetSpec as SheetSpec

_NAMES = {
    "evenhand._commands.audit": ["Audit", "audit"],
    "evenhand._commands.conform": ["conform"],
    "evenhand._commands.experiments": ["compare", "run", "sweep", "tournament"],
    "evenhand._commands.search.exploit": ["exploit"],
    "evenhand._commands.gate": ["Verdict", "baseline", "check"],
    "evenhand._commands.init": ["init"],
    "evenhand._commands.listing": ["describe"],
    "evenhand._commands.new": ["new"],
    "evenhand._commands.playtests": ["Playtests", "playtests"],
    "evenhand._commands.replay": ["replay"],
    "evenhand._commands.report": ["report"],
    "evenhand._commands.search.candidates": ["SearchResult"],
    "evenhand._commands.search.tune": ["tune"],
    "evenhand._commands.rebalance": ["Rebalanced", "rebalance"],
    "evenhand._commands.train": ["Trained", "train"],
    "reports.run_report.run": ["Run", "open_run"],
    "sim.declared": [
        "Action",
        "Assignment",
        "Components",
        "Lever",
        "OwnQuestion",
        "Part",
        "Sides",
    ],
    "sim.declared.decoding": ["decode"],
    "sim.declared.rows": ["row_names"],
    "sim.engine.actions": ["Legal", "action_of", "kind_of", "offer", "part_of"],
    "sim.engine.kernel": ["kernel"],
    "sim.engine.marks": ["BY_SEAT", "CHOICE", "SEAT", "UNREAD", "ByRow", "RowOf"],
    "sim.engine.options": ["option"],
    "sim.engine.records": ["Record", "clear", "copy"],
    "sim.engine.streams": ["Stream", "below", "derive", "fresh_key", "seed", "shuffle", "uniform"],
    "sim.errors": ["InputError", "RunError"],
    "sim.game": [
        "CAPPED",
        "FINISHED",
        "BaseRules",
        "BaseState",
        "Game",
        "Metric",
        "Setup",
        "Step",
        "Table",
    ],
    "sim.sheets.spec": ["Column", "SheetSpec"],
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'evenhand' has no attribute '{name}'")
    refuse_clashes()
    globals()[name] = getattr(importlib.import_module(_HOMES[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
