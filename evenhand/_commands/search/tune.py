"""tune: search for the smallest change to a study's settings that meets its targets."""

import itertools
import math
from collections.abc import Iterator, Mapping
from typing import Any

from evenhand._commands.playing import Changes, PathLike, open_study
from evenhand._commands.search.candidates import (
    BATCH,
    CONFIRM,
    SCREEN,
    SECOND_LOOK,
    THIRD_LOOK,
    Candidate,
    Look,
    Search,
    SearchResult,
    small_print,
    to_check,
)
from evenhand._commands.search.parameters import are_numbers, suggest_from
from evenhand._commands.search.targets import Standing, Target, targets_of
from reports.measure import context
from reports.measure.folder import RunFolder
from reports.measure.intervals import family_level
from reports.measure.limits import read_limits
from reports.measure.metrics import as_row, metrics
from reports.run_report.run import Run
from reports.words.columns import aligned, wrapped
from sim.errors import InputError, command_line
from sim.runner.coordinator import Machines
from sim.store.facts import facts_of
from sim.study import Cell, Study, StudyLike
from sim.study.keys import path_of, set_flags, shown
from sim.study.study import STUDY_TABLES, STUDY_VALUES
from sim.warnings import warn

SHORTLISTS = {SECOND_LOOK: 20, THIRD_LOOK: 6}
EXAMPLE = '[tune.metrics."win_share.seat.*"] and under it tolerance = 0.01'


def tune(
    study: StudyLike,
    vary: Mapping[str, Any] | None = None,
    *,
    trials: int | None = None,
    games: int | None = None,
    seed: int | None = None,
    set: Changes | None = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> SearchResult:
    """Find the smallest change that meets the study's [tune.metrics], and confirm it.

    `vary` adds to [tune.vary] the values that each dotted key may take. The result's `settings`
    are the change, or the nearest miss if it is not `is_confirmed`.
    """
    opened = open_study(study, set, games=games, seed=seed)
    return Tune(opened, vary, trials, out, Machines(jobs, scheduler)).run()


class Tune(Search[SearchResult]):
    """A candidate holds only the settings that it changes, so the empty one is the study itself."""

    command, keys = "tune", ("metrics",)

    def __init__(
        self,
        study: Study,
        vary: Mapping[str, Any] | None,
        trials: int | None,
        out: PathLike | None,
        machines: Machines,
    ) -> None:
        super().__init__(study, vary, trials, machines)
        self._flagged, self._facts = {*(vary or ())}, facts_of(self.plan.game)
        written = {
            k: v for k, v in study.settings.get("tune", {}).items() if k.startswith("metrics")
        }
        self.limits = read_limits(written, self.where)
        if not self.limits:
            raise InputError(f"{study.source} has no targets. Add one, such as {EXAMPLE}")
        if not self.ranges:
            raise InputError(
                f"{study.source} does not say what may change. List it under [tune.vary], "
                "or give --vary KEY=VALUES, such as --vary players=2..4"
            )
        for key in self.ranges:
            if path_of(key)[0] in (*STUDY_VALUES, *STUDY_TABLES, "seed", "detail_deals"):
                raise InputError(f'{self.where}: "{key}" is not part of the game; it cannot vary.')
        ends = [{key: it} for key, values in self.ranges.items() for it in to_check(values)]
        cells = [self.cell, *map(self.cell_of, ends)]
        targets = [self._targets(cell) for cell in cells]
        # A candidate is ruled out by any of its targets, at any look.
        self._level = family_level(max(map(len, targets)) * (1 + len(SHORTLISTS)))
        settings = self.cell.settings()
        self.before = {key: settings.get(".".join(path_of(key))) for key in self.ranges}
        # The first is the value as it stands, or None for a setting that has no one value.
        self.choices: dict[str, list[Any]] = {
            key: [self.before[key], *(it for it in values if it != self.before[key])]
            for key, values in self.ranges.items()
        }
        self.combinations = math.prod(map(len, self.choices.values()))
        self._latest: dict[str, tuple[Candidate, Standing]] = {}
        self.name_folder(out, cells, repr(self.limits))

    def changed(self, candidate: Candidate) -> Study:
        """A file that --vary names is sought from the working folder, and any other is not."""
        flagged = {key: it for key, it in candidate.items() if key in self._flagged}
        written = {key: it for key, it in candidate.items() if key not in self._flagged}
        return self.study.changed(written).changed(flagged, "--vary")

    def _targets(self, cell: Cell) -> dict[str, Target]:
        return targets_of(self.limits, self._facts, cell, self.where)

    def score(self, run: RunFolder, cell: int) -> Standing:
        return Standing(self._targets(run.cells[cell]), metrics(run, cell))

    def work(self) -> dict[Look, int]:
        most = {SCREEN: self.trials + self.trials // 2, **SHORTLISTS}
        return {look: min(count, self.combinations) for look, count in most.items()} | {CONFIRM: 2}

    def size(self, candidate: Candidate) -> float:
        """The sum of each setting's move as a share of its range, or of 1 if it is no number."""
        total = 0.0
        for key, value in candidate.items():
            values = self.choices[key]
            is_number = are_numbers(values)
            total += abs(value - values[0]) / (max(values) - min(values)) if is_number else 1
        return round(total, 9)

    def _candidate(self, values: Mapping[str, Any]) -> Candidate:
        return {key: values[key] for key, it in self.before.items() if values.get(key, it) != it}

    def _look_at(self, candidates: list[Candidate], look: Look) -> None:
        for candidate, standing in zip(candidates, self.measure(candidates, look), strict=True):
            if standing is not None:
                self._latest[shown(candidate)] = candidate, standing

    def _standing(self, candidate: Candidate) -> Standing:
        return self._latest[shown(candidate)][1]

    def _room(self, candidate: Candidate) -> float:
        return self._standing(candidate).room

    def _not_ruled_out(self) -> list[Candidate]:
        return [it for it, standing in self._latest.values() if not standing.misses(self._level)]

    def _in_the_running(self) -> list[Candidate]:
        """Smallest first: those that are not ruled out, nor larger than one shown to meet."""
        seen = self._latest.values()
        limit = min((self.size(it) for it, standing in seen if standing.meets), default=math.inf)
        running = sorted(self._not_ruled_out(), key=lambda it: (self.size(it), -self._room(it)))
        return [it for it in running if self.size(it) <= limit]

    def _meeting(self) -> list[Candidate]:
        return [it for it in self._in_the_running() if self._standing(it).meets]

    def _screen_all(self) -> None:
        grid = itertools.product(*self.choices.values())
        candidates = [self._candidate(dict(zip(self.choices, it, strict=True))) for it in grid]
        for first in range(0, len(candidates), BATCH):
            self._look_at(candidates[first : first + BATCH], SCREEN)

    def _screen_some(self) -> None:
        """Optuna finds the region that meets, and then we try the best ones' neighbours."""

        def propose(trial: Any) -> Candidate:
            return self._candidate({k: suggest_from(trial, k, v) for k, v in self.choices.items()})

        def loss(candidate: Candidate, standing: Standing) -> float:
            largest = len(self.choices)
            return self.size(candidate) if standing.room >= 0 else largest + 1 - standing.room

        self._look_at([{}], SCREEN)
        if self._meeting():
            return
        self._look_at(self.optimise(propose, loss), SCREEN)
        visited: list[Candidate] = []
        while self.tried < self.work()[SCREEN]:
            ranked = [it for it, _ in sorted(self._latest.values(), key=lambda it: loss(*it))]
            running, meeting = self._in_the_running(), self._meeting()
            leads = [*meeting[:1], *(it for it in ranked if it in running or not meeting)]
            if (lead := next((it for it in leads if it not in visited), None)) is None:
                return
            visited.append(lead)
            self._look_at(list(self._neighbours(lead)), SCREEN)

    def _neighbours(self, candidate: Candidate) -> Iterator[Candidate]:
        """With one setting put back all the way, half of it or a step, or taken a step further."""
        for key, values in self.choices.items():
            steps = [values[0]]
            if are_numbers(values):
                ordered = sorted(values)
                home, at = ordered.index(values[0]), ordered.index(candidate.get(key, values[0]))
                steps += [ordered[(home + at) // 2], *ordered[max(at - 1, 0) : at + 2]]
            for near in (self._candidate(candidate | {key: step}) for step in steps):
                if self.size(near) < self.size(candidate) or not self._standing(candidate).meets:
                    yield near

    def find(self) -> SearchResult:
        is_exhaustive = self.combinations <= self.work()[SCREEN]
        self._screen_all() if is_exhaustive else self._screen_some()
        for look, places in SHORTLISTS.items():
            running = self._in_the_running()  # half the places for the smallest, half for the best
            rest = sorted(running[places // 2 :], key=self._room, reverse=True)
            self._look_at(running[: places // 2] + rest[: places // 2], look)
        running = self._in_the_running()
        nearest = max(running or [it for it, _ in self._latest.values()], key=self._room)
        chosen = next(iter(self._meeting()), nearest)

        run = self.confirm({"": ({}, chosen)})
        before, after = self.score(run, 0), self.score(run, 1)
        is_missed = after.misses(family_level(len(after.targets)))
        verdict = "met" if after.meets else "missed" if is_missed else "undecided"
        # What was not ruled out and would be a better answer than the one given.
        doubts = [it for it in self._not_ruled_out() if it != chosen]
        if after.meets:
            doubts = [it for it in doubts if self.size(it) < self.size(chosen)]
        lines = [
            *self.heading(),
            f"Tried {self.tried:,} of {self.combinations:,} combinations.",
            "",
            *wrapped(self._verdict(verdict, chosen, len(doubts), is_exhaustive)),
            *self._tables(chosen, before, after),
            "",
            *small_print(run),
        ]
        details = {
            "verdict": verdict,
            "candidates": self.tried,
            "combinations": self.combinations,
            "too_close_to_call": doubts,
            "targets": list(_as_json(after)),
        }
        return SearchResult(Run(run.path), after.meets, chosen, "\n".join(lines), details)

    def _verdict(self, verdict: str, chosen: Candidate, doubts: int, is_exhaustive: bool) -> str:
        if verdict == "met" and not chosen:
            return "No change is needed: the study meets its targets as it stands."
        are = f"{doubts:,} {'smaller' if verdict == 'met' else 'other'} "
        are += "combination is" if doubts == 1 else "combinations are"
        close = f" {are} too close to call; more --games may settle it." if doubts else ""
        found = "" if is_exhaustive and not doubts else " found"
        if verdict == "met":
            return f"The smallest change{found} that meets the targets, confirmed:{close}"
        if verdict == "undecided":
            return (
                "No change is confirmed to meet the targets. The nearest is too close to call; "
                "more --games may settle it."
            )
        if found:
            more = "" if is_exhaustive else " More --trials may find one."
            return f"No change that meets the targets was found.{close}{more} The nearest misses."
        return "No change within these ranges meets the targets. The nearest misses."

    def _tables(self, chosen: Candidate, before: Standing, after: Standing) -> Iterator[str]:
        moves = [
            (key, "as it is" if self.before[key] is None else shown(self.before[key]), shown(value))
            for key, value in chosen.items()
        ]
        yield from ["", *aligned([("setting", "from", "to"), *moves])] if moves else []
        rows = [
            (name, str(target), str(before.estimates.get(name, "")), str(it), _word(target, it))
            for name, target in after.targets.items()
            for it in [after.estimates[name]]
        ]
        yield from ["", *aligned([("metric", "target", "as it stands", "changed", ""), *rows])]
        if warning := context.capped_warning(after.estimates["capped_share"]):
            warn(warning)
            yield f"Warning: {warning}"
        if chosen and after.meets:
            flags = set_flags(chosen)
            yield f"\nTo play it, add: {command_line(*flags).removeprefix('evenhand ')}"


def _word(target: Target, estimate: Any) -> str:
    return "met" if target.holds(estimate) else "missed" if target.is_missed(estimate) else "close"


def _as_json(standing: Standing) -> Iterator[dict[str, Any]]:
    for name, target in standing.targets.items():
        low, high = (None if math.isinf(end) else end for end in (target.low, target.high))
        estimate = standing.estimates[name]
        yield as_row(1, name, estimate) | {"min": low, "max": high, "is": _word(target, estimate)}
