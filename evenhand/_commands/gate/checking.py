"""Checking a study against a baseline: the fingerprint first, then as many games as it takes."""

import time
from dataclasses import replace
from pathlib import Path

from evenhand._commands.gate.games import GrowingRun, plan_for, played_afresh
from evenhand._commands.playing import DEFAULT_MAX_GAMES, Changes, PathLike, fresh_seed
from reports.gate import sizing
from reports.gate.advice import LARGER_BASELINE, advice_for
from reports.gate.baseline import Baseline
from reports.gate.decision import OPEN, OUTSIDE, TOLERANCE, Case, Condition, LookFigures, decide
from reports.gate.evidence import as_played, since
from reports.gate.fingerprint import fingerprints
from reports.gate.pairs import Pair, pair_cells
from reports.gate.verdict import CODE, SETTINGS, CellFacts, CheckResult, Row
from reports.gate.watch import watch_of
from reports.measure.comparison import VARIANT
from reports.measure.metrics import changes, metrics
from sim.errors import InputError, command_line
from sim.given import as_path
from sim.runner.coordinator import Machines
from sim.runner.forecast import Forecast, forecast
from sim.study import Plan, Study, plan_of
from sim.study.keys import set_flags


class Check:
    def __init__(self, study: Study, given: PathLike, machines: Machines) -> None:
        path = as_path(given)
        self.study, self.path, self.machines = study, path, machines
        baseline = Baseline.read(path)
        if baseline.game != study.game.name:
            raise InputError(
                f"{path} is a baseline of {baseline.game}, and {study.source} is a study of "
                f"{study.game.name}. Give this study's own baseline."
            )
        self.plan = plan_of(study)
        recorded = {name for cell in baseline.cells for name in cell.figures}
        self.watch = watch_of(study, self.plan, recorded)
        self.paired, self.one_sided = pair_cells(self.plan, self.watch, baseline)
        self.pairs = {at: it for at, it in self.paired.items() if not it.blind_spots}  # to judge
        self.matched: dict[int, int] = {}  # deals that play as they did; 0 once any does not
        self.fingerprint_games = 0

    def forecast(self) -> Forecast:
        """Of a check that uses its whole budget."""
        plan, places = self._full_plan()
        deals = [self._budget(self.pairs[number]) for number, _ in places]
        rungs = {
            number: it.rung(self._budget(it) if it.settings else 0)
            for number, it in self.pairs.items()
            if it.replay
        }
        plans = [self._fingerprint_plan(rungs), plan_for(plan, plan.cells, deals)]
        return forecast([it for it in plans if it.cells], self.machines)

    def outcome(self, out: PathLike | None, changed: Changes) -> CheckResult:
        """`changed` is what --set gave, for the command that accepts the change."""
        started = time.monotonic()
        self._take_fingerprints({at: it.rung() for at, it in self.pairs.items() if it.replay})
        self.cases = {
            number: Case(
                it.limits,
                it.recorded.figures,
                self._budget(it),
                matched=self.matched.get(number, 0),
                is_same=not it.settings,
                has_same_seed=it.today.seed == it.recorded.cell.seed,
            )
            for number, it in self.pairs.items()
        }
        plan, self.places = self._full_plan()
        self.run = GrowingRun(plan, out, self.machines, is_strict=True)
        rows = self._rows(decide(self.cases, self._look_at, has_failed=bool(self.one_sided)))
        cells = {
            number: CellFacts(
                it.today.title,
                it.settings,
                not self.matched[number] if number in self.matched else None,
                self.matched.get(number, 0),
                it.notes,
            )
            for number, it in self.paired.items()
        }
        blind_spots = {text: None for it in self.paired.values() for text in it.blind_spots}
        return CheckResult(
            self.plan.name,
            self.plan.cells,
            self.path,
            cells,
            rows,
            self.one_sided,
            games=self.run.games,
            fingerprint_games=self.fingerprint_games,
            folder=self.run.folder if self.run.games else None,
            accept=_accepting(self.study, self.path, changed),
            only_warns=self.watch.only_warns,
            passed_over=self.watch.passed_over,
            blind_spots=list(blind_spots),
            seconds=time.monotonic() - started,
        )

    def _budget(self, it: Pair) -> int:
        """In deals. It is fixed before the first look."""
        if self.watch.max_games:
            return max(it.today.schedule.deals_in(self.watch.max_games), 1)
        count = sizing.count_conditions(self.watch.limits)
        needed = sizing.deals_needed(it.recorded.figures, it.limits, count)
        most = it.today.schedule.deals_in(DEFAULT_MAX_GAMES)
        return sizing.usual_budget(it.recorded.deals, needed, most)

    def _fingerprint_plan(self, rungs: dict[int, int]) -> Plan:
        cells = [replay for number in rungs if (replay := self.pairs[number].replay)]
        plan = replace(self.plan, name=f"{self.plan.name}-fingerprint")
        return plan_for(plan, cells, list(rungs.values()))

    def _take_fingerprints(self, rungs: dict[int, int]) -> None:
        """Of so many deals of each of these cells."""
        if not rungs:
            return
        plan = self._fingerprint_plan(rungs)
        self.fingerprint_games += sum(plan.games)
        with played_afresh(plan, self.machines) as run:
            for at, (number, deals) in enumerate(rungs.items()):
                stored = self.pairs[number].recorded
                today = fingerprints(run, at, stored.figures, [deals])
                self.matched[number] = deals if today[deals] == stored.fingerprints[deals] else 0

    def _full_plan(self) -> tuple[Plan, dict[tuple[int, str], int]]:
        """With each cell's place in it, by the study's number for it and "today" or "baseline"."""
        cells = {(number, "today"): it.today for number, it in self.pairs.items()}
        for number, it in self.pairs.items():
            if it.settings and it.replay:
                cells[number, "baseline"] = it.replay
        fresh = [
            replace(cell, seed=self._fresh_seed(number), keys={VARIANT: side} | cell.keys)
            for (number, side), cell in cells.items()
        ]
        plan = replace(self.plan, name=f"{self.plan.name}-check", cells=fresh)
        return plan, {key: at for at, key in enumerate(cells)}

    def _fresh_seed(self, number: int) -> int:
        """Deals that the baseline never saw, so that the two errors are independent."""
        it = self.pairs[number]
        return fresh_seed(it.recorded.cell.seed, "check", it.today.seed)

    def _is_paired(self, number: int) -> bool:
        """Whether the baseline's settings on today's code can stand in for the stored figures."""
        return bool(self.pairs[number].settings and self.matched.get(number))

    def _look_at(self, wanted: dict[int, int], both_sides: bool = False) -> dict[int, LookFigures]:
        rungs = {at: self.pairs[at].rung(n) for at, n in wanted.items() if self._is_paired(at)}
        self._take_fingerprints({at: n for at, n in rungs.items() if n > self.matched[at]})
        replayed = {number for number in wanted if both_sides or self._is_paired(number)}
        deals = {self.places[number, "today"]: count for number, count in wanted.items()}
        deals |= {self.places[number, "baseline"]: wanted[number] for number in replayed}
        played, looks = self.run.reach(deals), {}
        for number, count in wanted.items():
            today = played[self.places[number, "today"]]
            looks[number] = LookFigures(metrics(*today, count))
            if number in replayed:
                old = played[self.places[number, "baseline"]]
                paired, matched = changes(old, today, count), self.matched[number]
                looks[number] = LookFigures(
                    looks[number].now, metrics(*old, count), paired, matched
                )
        return looks

    def _rows(self, found: list[Condition]) -> list[Row]:
        """Where both settings and code changed, replay the old settings to tell them apart."""
        mixed = [
            it
            for it in found
            if (it.kind, it.state) == (TOLERANCE, OUTSIDE)
            and (it.cell, "baseline") in self.places
            and not self._is_paired(it.cell)
        ]
        wanted = {it.cell: it.evidence.deals for it in mixed}
        looks = self._look_at(wanted, both_sides=True) if wanted else {}
        return [self._row(it, looks[it.cell] if it in mixed else None) for it in found]

    def _row(self, it: Condition, look: LookFigures | None) -> Row:
        pair, case = self.pairs[it.cell], self.cases[it.cell]
        row = Row(it, pair.today.title)
        if look:
            parts = {
                SETTINGS: as_played(look.paired[it.metric]),
                CODE: since(case.stored[it.metric], look.replayed[it.metric]),
            }
            return replace(row, parts={k: v.at(it.evidence.level) for k, v in parts.items()})
        if it.state != OPEN:
            return row
        remedy = advice_for(it, case)
        cell = pair.recorded.cell if remedy.kind == LARGER_BASELINE else pair.today
        return replace(row, remedy=remedy.kind, remedy_games=cell.schedule.games_in(remedy.deals))


def _accepting(study: Study, path: Path, changed: Changes) -> str:
    if study.source == "the study":  # a dict has no name that a shell could use
        return f"evenhand.baseline(study, {str(path)!r}{f', set={changed!r}' if changed else ''})"
    return command_line("baseline", study.source, "--out", path, *set_flags(changed))
