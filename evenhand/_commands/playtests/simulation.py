"""Playing the audit's tables of skill at each number of players in a log, to compare them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from evenhand._commands.audit.design import QUICK_GAMES, Design
from evenhand._commands.workspace import Workspace
from reports.measure.folder import RunFolder
from reports.playtests.comparison import Comparison, values_of
from reports.playtests.log import Log
from reports.playtests.measures import measures_for
from reports.playtests.outcome import Setting
from reports.playtests.results import settled
from reports.playtests.sample import Sample, logged, simulated, winning_in
from reports.questions import OWN_TABLE, SKILL
from sim.runner.coordinator import Machines
from sim.runner.progress import tell
from sim.study import Plan, plan_of
from sim.study.assumptions import assumptions_of
from sim.study.keys import flatten, path_of, shown

GAMES_FOR_A_SETTING = 2_000


def counts_for(log: Log, design: Design) -> list[int]:
    """The study's own number of players too, for its findings await a test."""
    return sorted({design.cell.players, *(len(game.players) for game in log.games)})


@dataclass
class Simulation:
    design: Design  # whose strong players have been made
    folder: Path
    machines: Machines

    def plan_at(self, players: int) -> Plan:
        study, games = self.design.study, min(self.design.games, QUICK_GAMES)
        is_own = players == self.design.cell.players
        variant = study if is_own else study.changed({"players": players})
        return Design(variant, games, self.design.strong).plain()

    def run_at(self, players: int) -> RunFolder:
        return self._play(f"players-{players}", self.plan_at(players))

    def _play(self, name: str, plan: Plan) -> RunFolder:
        cells = [replace(cell, detail_deals=0) for cell in plan.cells]
        return Workspace(self.folder, self.machines).play(replace(plan, cells=cells), f"{name}-")

    def compare(self, log: Log) -> tuple[Log, Comparison, dict[int, RunFolder]]:
        """The log without its impossible games, what it is like, and the runs by their players."""
        runs = {players: self.run_at(players) for players in counts_for(log, self.design)}
        samples: dict[str, dict[int, Sample]] = {}
        for players, run in runs.items():
            for number, cell in enumerate(run.cells):
                table = samples.setdefault(cell.keys.get(SKILL, OWN_TABLE), {})
                table[players] = simulated(run, number)
        cell, game = self.design.cell, self.design.study.game
        every = [sample for table in samples.values() for sample in table.values()]
        winning = winning_in(runs[max(runs)], every, bool(cell.low_score_wins))
        log = settled(log, winning)
        dealt = {it.name: cell.assignable[it.name] for it in game.assignments if it.to == "seat"}
        measures = measures_for(winning, max(runs), game.round_name, dealt)
        whole = {name: it for name, it in samples.items() if len(it) == len(runs)}
        tables = {name: values_of(it, measures) for name, it in whole.items()}
        return log, Comparison(measures, values_of(logged(log.games), measures), tables), runs

    def settings(self, found: Comparison, held_at: str) -> Iterator[Setting]:
        """The tables, if they are presets of a model; then each of its rules' assumptions."""
        design = self.design
        assumed = assumptions_of(plan_of(design.studies[held_at]).cells[0], design.own.code)
        assumed = [it for it in assumed if it.mark == "model" and path_of(it.key)[0] == "rules"]
        for name in found.skills if assumed else ():
            for key, value in list(flatten(design.study.game.skills.get(name, {})))[:1]:
                misfits = [it for it in found.compared if it.key in found.misfits_by_table[name]]
                yield Setting(key, value, f"the preset for {name} play", misfits)
        for it in assumed:
            for value in (value for value in it.plausible if value != it.value):
                words = f"{path_of(it.key)[-1].replace('_', ' ')} at {shown(value)}"
                tell(f"Trying {words}")
                samples = {n: self._sample(held_at, n, {it.key: value}) for n in found.real}
                keys = found.misfits(values_of(samples, found.measures))
                yield Setting(it.key, value, words, [m for m in found.compared if m.key in keys])

    def _sample(self, table: str, players: int, changes: dict[str, object]) -> Sample:
        """Its players do not adapt again."""
        games = min(self.design.games, GAMES_FOR_A_SETTING)
        held = self.design.strong.held()
        design = self.design.one_table(table, changes | {"players": players}, games, held)
        return simulated(self._play("setting", design.plain()), 0)
