"""Searching among settings: looks of growing size at candidates, and then a confirmation.

The search's folder is its confirming run. Candidates are played into a workspace beside it, which
lets an interrupted search go on, and is removed at the end.
"""

import math
import shutil
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Generic, TypeVar

from markupsafe import Markup

from evenhand._commands.playing import PathLike, play
from evenhand._commands.search.parameters import are_numbers
from evenhand._commands.workspace import Workspace
from reports.figures import Grid
from reports.measure import context
from reports.measure.comparison import FIRST, SECOND, VARIANT
from reports.measure.folder import RunFolder
from reports.notebook import Displayed
from reports.page import Page, Section
from reports.run_report import summary
from reports.run_report.run import Run
from reports.words.columns import wrapped
from sim.engine.streams import derive
from sim.errors import OTHER_FOLDER, InputError, suggest
from sim.given import as_path, as_setting
from sim.runner.coordinator import Machines, resumable
from sim.runner.forecast import Forecast, forecast
from sim.runner.progress import LONG_SECONDS, SECONDS_BETWEEN_LINES, duration, tell
from sim.runner.reuse import beside, folder_to_continue
from sim.store.manifest import MANIFEST, Manifest
from sim.store.writer import default_folder, stored_manifest
from sim.study import Cell, Plan, Study, plan_of
from sim.study.cell import digest_of
from sim.study.keys import as_toml, distinct_values, flatten, shown
from sim.study.study import blamed_on

DEFAULT_TRIALS, MOST_TRIALS = 96, 10_000
BATCH = 8  # candidates played at once; fixed, so that the workers change nothing

Candidate = dict[str, Any]  # changes to the study, by dotted key
Found = TypeVar("Found")


@dataclass(frozen=True)
class Look:
    """A stage of a search. Each has deals of its own, so luck in one does not carry to the next."""

    number: int
    share: float  # of the study's games, for each candidate


SCREEN, SECOND_LOOK, THIRD_LOOK = Look(1, 0.05), Look(2, 0.2), Look(3, 1.0)
CONFIRM = Look(4, 1.0)


@dataclass(frozen=True)
class SearchResult(Displayed):
    """What `exploit` or `tune` found. Printing it tells the whole story.

    Attributes:
        run: The confirmation, which is a comparison on fresh deals.
        is_confirmed: Whether the confirmation bore the search out.
        settings: What was confirmed or refuted, as `set=` takes it.
    """

    run: Run
    is_confirmed: bool
    settings: dict[str, Any]
    _text: str = field(repr=False)
    _details: dict[str, Any] = field(repr=False)

    def __str__(self) -> str:
        return self._text

    def _page(self) -> Page:
        """The story as it prints, and then the comparison that confirms or refutes it."""
        page, settings = self.run._page(), [(key, shown(it)) for key, it in self.settings.items()]
        title = "Confirmed on fresh deals" if self.is_confirmed else "Not confirmed on fresh deals"
        grids = [Grid("What was found", ["Setting", "Value"], settings)] if settings else []
        story = Section(title, exhibits=[*grids, Markup("<pre>{}</pre>").format(self._text)])
        return replace(page, kind="Search", sections=[story, *page.sections])

    def __fspath__(self) -> str:
        return str(self.run.path)

    def as_json(self) -> dict[str, Any]:
        """What the command prints with --json."""
        found = {"confirmed": self.is_confirmed, "settings": self.settings, **self._details}
        return summary.as_json(RunFolder(self.run.path)) | found


class Search(Generic[Found]):
    """Subclasses set `command` and `keys`, and call `name_folder` once their input is checked."""

    command: str
    keys: tuple[str, ...]  # of the study's table, besides `trials` and `vary`

    def __init__(
        self, study: Study, vary: Mapping[str, Any] | None, trials: int | None, machines: Machines
    ) -> None:
        self.study, self.plan = study, plan_of(study, self.command)
        if any(cell.keys for cell in self.plan.cells):
            raise InputError(
                f"{study.source} has a [sweep], and {self.command} works on one set of conditions. "
                "Remove it, or fix each swept key with --set."
            )
        self.cell, self.machines = self.plan.cells[0], replace(machines, more_to_come=True)
        self.where = f"{study.source}, [{self.command}]"
        self.section = dict(flatten(study.settings.get(self.command, {})))
        known = ("trials", "vary", *self.keys)
        for root in sorted({key.partition(".")[0] for key in self.section} - {*known}):
            raise InputError(f'{self.where}: unknown key "{root}". {suggest(root, known)}')
        self.trials = self._trials(as_setting(trials))
        self.ranges = self._ranges(vary or {})
        self._scores: dict[tuple[Look, str], Any] = {}
        self._played: list[Path] = []

    def _trials(self, flag: int | None) -> int:
        trials = self.section.get("trials", DEFAULT_TRIALS) if flag is None else flag
        if type(trials) is not int or not 1 <= trials <= MOST_TRIALS:
            raise InputError(
                f'{self.where if flag is None else "--trials"}: "trials" must be a whole number '
                f"from 1 to {MOST_TRIALS:,}, not {as_toml(trials)}."
            )
        return trials

    def _ranges(self, vary: Mapping[str, Any]) -> dict[str, list[Any]]:
        if "vary" in self.section:
            raise InputError(f'{self.where}: "vary" must be a table, headed [{self.command}.vary].')
        written = {k[len("vary.") :]: v for k, v in self.section.items() if k.startswith("vary.")}
        ranges = {}
        for key, given in (written | dict(vary)).items():
            with blamed_on(f"--vary {key}" if key in vary else f"{self.where} vary.{key}"):
                ranges[key] = distinct_values(given, is_search=True)
        return ranges

    def changed(self, candidate: Candidate) -> Study:
        return self.study.changed(candidate)

    def score(self, run: RunFolder, cell: int) -> Any:
        raise NotImplementedError

    def work(self) -> dict[Look, int]:
        """The most cells that each look is likely to play."""
        raise NotImplementedError

    def find(self) -> Found:
        raise NotImplementedError

    def cell_of(self, candidate: Candidate) -> Cell:
        plan = plan_of(self.changed(candidate))
        self.plan.code.texts.update(plan.code.texts)
        return plan.cells[0]

    def trial_cell(self, candidate: Candidate) -> Cell:
        """For a cell that nobody will read, and that a search may know how to make quickly."""
        return self.cell_of(candidate)

    def name_folder(self, out: PathLike | None, cells: Sequence[Cell], *facts: Any) -> None:
        """`cells` and `facts` are all else that decides the search. The first cell is typical."""
        self._typical = cells[0]
        identities = [cell.identity for cell in cells]
        self._digest = digest_of(
            [self.command, identities, self.plan.games, self.trials, shown([self.ranges, *facts])]
        )
        named = replace(self.plan, cells=[replace(self.cell, keys={"search": self._digest})])
        self.folder = default_folder(named) if out is None else as_path(out)
        # Refuse now what would otherwise be refused only when the search was over.
        if not (self.folder / MANIFEST).exists():
            stored_manifest(self.folder, self.plan)
        elif Manifest.read(self.folder).notes.get("search") != self._digest:
            raise InputError(f"{self.folder} holds another run. {OTHER_FOLDER}")
        self._may_move = out is None

    def _leave_stale_folders(self) -> None:
        code, machines = self.plan.code, self.machines
        self.folder = folder_to_continue(
            self.folder, [(".", code)], machines, may_move=self._may_move
        )
        trials = beside(self.folder, "trials")
        trials = folder_to_continue(trials, [("*", code)], machines, may_move=True)
        self._workspace = Workspace(trials, machines)

    def _deals(self, look: Look) -> int:
        return max(self._typical.schedule.deals_in(int(self.plan.games[0] * look.share)), 1)

    def _plan_for(self, cells: Sequence[Cell], look: Look) -> Plan:
        seed = derive(self.cell.seed, look.number) % 2**53  # so that any reader of JSON keeps it
        details = self.cell.detail_deals if look == CONFIRM else 0
        cells = [replace(cell, seed=seed, detail_deals=details) for cell in cells]
        return replace(self.plan, cells=cells, kind="run").with_deals(self._deals(look))

    def forecast(self) -> Forecast:
        names = {CONFIRM: "the confirmation"}
        plans = []
        for look, count in self.work().items():
            plan = self._plan_for([self._typical], look)
            name = names.get(look, f"up to {count:,} candidates at look {look.number}")
            plans.append(replace(plan, name=name, games=[count * plan.games[0]]))
        return forecast(plans, self.machines)

    def run(self) -> Found:
        self._leave_stale_folders()
        self._started = self._last_line = time.monotonic()
        self._work_done, self._has_warned = 0.0, False
        with resumable(self._workspace.folder):
            result = self.find()
        for folder in self._played:
            shutil.rmtree(folder, ignore_errors=True)
        with suppress(OSError):
            self._workspace.folder.rmdir()
        return result

    def measure(self, candidates: Sequence[Candidate], look: Look) -> list[Any]:
        """Each one's score on the look's deals; None for one that the game refuses."""
        cells = {}
        for candidate in candidates:
            if (look, name := shown(candidate)) not in self._scores:
                self._scores[look, name] = None
                with suppress(InputError):
                    cells[name] = replace(self.trial_cell(candidate), keys={"candidate": name})
        if cells:
            plan = self._plan_for(list(cells.values()), look)
            started = time.monotonic()
            run = self._workspace.play(plan)
            self._played.append(run.path)
            self._scores |= {(look, name): self.score(run, at) for at, name in enumerate(cells)}
            self._advance(len(cells) * look.share, time.monotonic() - started)
        return [self._scores[look, shown(candidate)] for candidate in candidates]

    @property
    def tried(self) -> int:
        return len({name for (_, name), score in self._scores.items() if score is not None})

    def _advance(self, work: float, seconds: float) -> None:
        """Say early that this will be long. The first batch may have had to compile."""
        is_first, self._work_done = not self._work_done, self._work_done + work
        total = sum(count * look.share for look, count in self.work().items())
        left = max(total - self._work_done, 0) * seconds / work
        if left >= LONG_SECONDS and not (is_first or self._has_warned):
            self._has_warned = True
            tell(f"This may take {duration(left)}. Ctrl-C stops it and keeps what is done.")
        if time.monotonic() - self._last_line > SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            tell(f"{self.command}: {self.tried:,} candidates tried")

    def optimise(
        self, propose: Callable[[Any], Candidate], loss: Callable[[Candidate, Any], float]
    ) -> list[Candidate]:
        """Screen the candidates that `propose` makes of Optuna's trials. Returns the playable."""
        import optuna

        verbosity = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        try:
            sampler = optuna.samplers.TPESampler(
                seed=derive(self.cell.seed, 0) % 2**32,
                n_startup_trials=max(self.trials // 4, 1),
                # Optuna's defaults for these differ between its versions.
                multivariate=True,
                constant_liar=True,
            )
            searcher, found = optuna.create_study(sampler=sampler), {}
            for first in range(0, self.trials, BATCH):
                trials = [searcher.ask() for _ in range(min(BATCH, self.trials - first))]
                candidates = list(map(propose, trials))
                scores = self.measure(candidates, SCREEN)
                for trial, candidate, score in zip(trials, candidates, scores, strict=True):
                    searcher.tell(trial, math.inf if score is None else loss(candidate, score))
                    if score is not None:
                        found[shown(candidate)] = candidate
        finally:
            optuna.logging.set_verbosity(verbosity)
        return list(found.values())

    def confirm(self, pairs: Mapping[str, tuple[Candidate, Candidate]], **notes: Any) -> RunFolder:
        """Compare each pair on deals that no candidate has seen. Pair n is cells 2n and 2n + 1."""
        cells = [
            replace(self.cell_of(candidate), keys={VARIANT: variant} | keys)
            for name, pair in pairs.items()
            for keys in [{"searched": name} if len(pairs) > 1 else {}]
            for variant, candidate in zip((FIRST, SECOND), pair, strict=True)
        ]
        notes |= self.plan.notes | {"search": self._digest}
        plan = replace(self._plan_for(cells, CONFIRM), kind="compare", notes=notes)
        return play(plan, self.folder, self.machines)

    def heading(self) -> list[str]:
        players = f"{self.cell.players} player{'s' * (self.cell.players > 1)}"
        return [
            f"{self.plan.game.title or self.plan.game.name}, {players}, seed {self.cell.seed}",
            f"Line-up: {context.line_up(self.cell)}",
            f"Overrides: {context.shared_overrides([self.cell])}",
            *(f"Warning: {it}" for it in context.warnings(RunFolder(self.folder))),
        ]


def to_check(values: list[Any]) -> list[Any]:
    """The values of a range that show whether it can be played."""
    return [min(values), max(values)] if are_numbers(values) else values


def small_print(run: RunFolder) -> list[str]:
    games = run.cells[0].schedule.games_in(run.deals(0))
    fresh = f"Every figure is from {games:,} games on {run.deals(0):,} fresh deals."
    return wrapped(" ".join([fresh, "Brackets hold 95% intervals.", *context.caveats(run)]))
