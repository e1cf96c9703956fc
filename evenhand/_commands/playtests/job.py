"""Carrying out `playtests`: reading the log, playing, comparing, and writing the folder."""

import csv
import io
import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evenhand._commands.audit import request as audit_request
from evenhand._commands.audit.design import Design
from evenhand._commands.audit.tables import strong_play_for
from evenhand._commands.playing import Changes, PathLike, open_study
from evenhand._commands.playtests.request import log_for, refuse_if_empty
from evenhand._commands.playtests.simulation import Simulation, counts_for
from reports.any_game import all_questions
from reports.measure import context
from reports.page import render, write
from reports.playtests.claims import claims_of, problems_in
from reports.playtests.log import Log
from reports.playtests.outcome import REPORT, RESULT, Outcome
from reports.playtests.page import page_of
from sim.errors import OTHER_FOLDER, InputError
from sim.given import as_path, as_setting
from sim.runner.coordinator import Machines, resumable
from sim.runner.forecast import Forecast, forecast
from sim.runner.reuse import folder_to_continue
from sim.sheets.cells import FORMULA_STARTS
from sim.store.writer import RUNS, folder_name, is_vacant, locked
from sim.study import StudyLike
from sim.study.cell import digest_of
from sim.warnings import warn

GAMES = "games.csv"
ENOUGH_GAMES = 2_000
CLAIMED = ".playtests"  # written first, so that an interrupted folder is known for ours


@dataclass
class Job:
    design: Design
    log: Log
    limits: dict[str, float]
    out: Path | None

    @classmethod
    def of(
        cls,
        study: StudyLike,
        log: Any,
        columns: Mapping[str, str] | None,
        title: str | None,
        games: int | None,
        seed: int | None,
        set: Changes | None,
        out: PathLike | None,
    ) -> "Job":
        opened, _ = audit_request.auditable(open_study(study, set, seed=seed))
        size, _ = audit_request.games_for(opened, "quick", as_setting(games))
        design = Design(opened, size, strong_play_for(opened, size, None if games else 1.0))
        read = log_for(opened, design.cell, log, columns, title)
        warn(*read.warnings)
        refuse_if_empty(read)
        limits = audit_request.limits_of(opened, all_questions(design.facts, design.cell))
        return cls(design, read, limits, None if out is None else as_path(out))

    def forecast(self, machines: Machines) -> Forecast:
        simulation = Simulation(self.design, Path(), machines)
        return forecast(
            [simulation.plan_at(count) for count in counts_for(self.log, self.design)], machines
        )

    def carry_out(self, machines: Machines) -> Outcome:
        folder = self._folder(machines)
        with resumable(folder), locked(folder):
            write(folder / CLAIMED, "")
            strong = self.design.strong
            strong.begin(folder, machines)
            design = Design(self.design.study, self.design.games, strong)
            outcome = self._outcome(Simulation(design, folder, machines))
            write(folder / GAMES, _as_csv(outcome.log))
            write(folder / RESULT, json.dumps(outcome.as_json(), ensure_ascii=False, indent=1))
            write(folder / REPORT, render(page_of(outcome)))
        return outcome

    def _folder(self, machines: Machines) -> Path:
        """It is named for the study and the log, so a longer log needs no new games."""
        design = self.design
        identity = digest_of([design.cell.digest, design.games, self.log.source])[:8]
        folder = self.out or RUNS / f"{folder_name(design.study.name)}-playtests-{identity}"
        if not (is_vacant(folder) or (folder / CLAIMED).is_file()):
            cause = f"{folder} is not an empty folder, and was not made by this command."
            raise InputError(f"{cause} {OTHER_FOLDER}")
        runs = [(pattern, design.plain().code) for pattern in ("*", "strong/*")]
        return folder_to_continue(folder, runs, machines, may_move=self.out is None)

    def _outcome(self, simulation: Simulation) -> Outcome:
        design, own = simulation.design, self.design.cell.players
        log, found, runs = simulation.compare(self.log)
        refuse_if_empty(log)
        table = found.closest or design.own_table
        problems = {n: list(problems_in(run, self.limits, table)) for n, run in runs.items()}
        line_ups = {name: context.line_up(cell) for name, cell in design.cells.items()}
        if design.strongest:
            line_ups[design.strongest] = design.strong.words(line_ups[design.strongest])
        doubts = [text for run in runs.values() for text in context.warnings(run)]
        if design.games < ENOUGH_GAMES:
            doubts.append(
                f"Each table played only {design.games:,} simulated games, so problems and "
                "differences of skill may be missed. --games sets another number."
            )
        return Outcome(
            design.facts["title"],
            design.study.source,
            simulation.folder,
            log,
            found,
            claims_of(problems, found),
            list(simulation.settings(found, table)),
            table,
            line_ups,
            list(dict.fromkeys([*log.warnings, *doubts, *design.left_out])),
            [*context.caveats(runs[own]), *design.strong.notes()],
        )


def _as_csv(log: Log) -> str:
    """The games as they were understood, which is itself a log, and has nobody's name."""
    kinds = sorted({kind for game in log.games for it in game.players for kind in it.dealt})
    text = io.StringIO()
    sheet = csv.writer(text, lineterminator="\n")
    sheet.writerow(["game", "seat", "score", "won", "rounds", "winning side", *kinds])
    for number, game in enumerate(log.games, 1):
        for it in game.players:
            score, rounds = (None if n is None else f"{n:.15g}" for n in (it.score, game.rounds))
            names = [game.winning_side or "", *(it.dealt.get(kind, "") for kind in kinds)]
            inert = ["'" * name.startswith(FORMULA_STARTS) + name for name in names]
            sheet.writerow([number, it.seat, score, it.won, rounds, *inert])
    return text.getvalue()
