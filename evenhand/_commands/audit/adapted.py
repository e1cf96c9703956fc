"""A strongest table whose bots tune their options afresh for each variant that the audit plays."""

from contextlib import suppress
from pathlib import Path

from evenhand._commands.audit.strong import STRONG, StrongPlay
from evenhand._commands.search.adapt import Adapted, adapt
from reports.words.phrases import listed
from reports.words.settings import setting_name
from sim.errors import InputError
from sim.runner.coordinator import Machines
from sim.runner.progress import tell
from sim.study import Cell, Study, plan_of
from sim.study.cell import differences
from sim.study.keys import as_toml

SHARE_OF_GAMES = 0.2  # of those at each table, for a search's last look
FEWEST_GAMES = 1_000  # in that look; fewer could not tell a better choice from a worse
WORTH_TELLING = 0.01  # of the wins, left to gain


class AdaptedPlay(StrongPlay):
    def __init__(self, study: Study, games: int) -> None:
        super().__init__(study)
        self._study, self._games = study, int(games * SHARE_OF_GAMES)
        self.changes_bots = self._games >= FEWEST_GAMES
        self.skills = self.skills or ({STRONG: {}} if self.changes_bots else {})
        self._found: dict[str, Adapted | None] = {}  # by variant
        self._first: tuple[Cell, Adapted] | None = None
        self._by_players: dict[int, Adapted] = {}  # the first that was found at each count

    @property
    def is_strong(self) -> bool:
        return bool(self._first)

    def begin(self, folder: Path, machines: Machines, first: StrongPlay | None = None) -> None:
        super().begin(folder, machines)
        if self.changes_bots and self.skill:
            with suppress(InputError):  # the audit says that the table cannot be played
                self.table(self._study.changed(self.skills[self.skill]))
        if not self._first:
            self.skills, self.changes_bots = self._study.game.skills, False

    def table(self, variant: Study) -> Study:
        if self._place and self.changes_bots:
            return self._adapted(variant, *self._place)
        return variant

    def _adapted(self, variant: Study, folder: Path, machines: Machines) -> Study:
        """The first is the designer's own variant. The others start from what was found for it."""
        start = variant.changed({"games": self._games, "seed": self._seed, "detail_deals": 0})
        if self._first:
            start = start.changed(self._first[1].settings)
        cell = plan_of(start).cells[0]
        if self._is_held and cell.players in self._by_players:
            return variant.changed(self._by_players[cell.players].settings)
        if cell.digest not in self._found:
            change = differences(self._first[0], cell) if self._first else []
            tell(f"Adapting {self.skill} play{': ' * bool(change)}{listed(change[:3])}")
            found = self._found[cell.digest] = adapt(start, folder / cell.digest[:8], machines)
            if found:
                self._by_players.setdefault(cell.players, found)
            if found and not self._first:
                self._first = plan_of(start.changed(found.settings)).cells[0], found
                self._found[self._first[0].digest] = found
        found = self._found[cell.digest]
        return variant.changed(found.settings) if found else variant

    def words(self, line_up: str) -> str:
        """The table's line-up, for a reader."""
        if not self._first:
            return line_up
        cell, found = self._first
        changed = [key for key in found.in_use if key in cell.overrides]
        settings = "; ".join(
            f"{setting_name(key)} is {as_toml(found.in_use[key])}" for key in changed
        )
        gains = listed([f"{gain} for {party}" for party, gain in found.gains.items()])
        adapted = f"{line_up}, adapted to this game" + f" ({settings})" * bool(settings)
        return f"{adapted}. The best further change that was found moves the wins by {gains}"

    def notes(self) -> list[str]:
        play = f"{(self.skill or STRONG).capitalize()} play"
        if self._games < FEWEST_GAMES:
            needed = round(FEWEST_GAMES / SHARE_OF_GAMES)
            return [f"{play} did not adapt: that needs --games {needed} or more."]
        if not self._first:
            return [f"{play} did not adapt: none of its bots' options is marked as tuned."]
        found = [it for it in self._found.values() if it]
        gains = [gain for it in found for gain in it.gains.values() if gain.is_above(WORTH_TELLING)]
        notes = []
        if not all(it.is_settled for it in found):
            where = "in a variant that was tried" if self._first[1].is_settled else "in this game"
            notes.append(f"{play} never settled {where}, so no one way of playing may be best.")
        if gains:
            most = max(gains, key=lambda gain: gain.value or 0)
            notes.append(f"{play} could still gain up to {most} of the wins by changing again.")
        return notes
