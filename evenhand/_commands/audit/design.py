"""From a designer's study and a question, to the cells that must be played."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from reports.measure.folder import RunFolder
from reports.questions import OWN_TABLE, SKILL, Question, Subject
from sim.catalog import strategy_names
from sim.declared.stored import declared_in
from sim.errors import InputError
from sim.store.facts import facts_of
from sim.study import Cell, Plan, Study, load_study, plan_of
from sim.study.study import STUDY_VALUES
from sim.user_code import UserCode

QUICK_GAMES = 20_000  # at each table of the study as it stands; a question's `games` go with this
CLOSER_LOOK = 3  # times the survey's games
FEWEST_DEALS = 2


class Design:
    """The designer's study at each table of skill."""

    def __init__(self, study: Study, games: int) -> None:
        self.study, self.games, self.left_out = study, games, list[str]()
        self.own, self.facts = plan_of(study), facts_of(study.game)
        self.studies: dict[str, Study] = {}
        self.cells: dict[str, Cell] = {}
        for skill, settings in study.game.skills.items():
            for plan in self._playable(table := study.changed(settings), f"{skill} play"):
                self.studies[skill], self.cells[skill] = table, plan.cells[0]
        self.tables = dict(self.cells)
        same = [skill for skill, cell in self.cells.items() if cell.digest == self.cell.digest]
        self.main = same[0] if same else OWN_TABLE
        self.studies[self.main], self.cells[self.main] = study, self.cell

    @property
    def cell(self) -> Cell:
        return self.own.cells[0]

    def changed(self, changes: Mapping[str, Any]) -> "Design":
        return Design(self.study.changed(changes), self.games)

    def plain(self, skills: Sequence[str] | None = None) -> Plan:
        """The study as it stands, at each table or at some."""
        cells = [_tagged(self.cells[skill], skill) for skill in skills or self.cells]
        return self._joined("as it stands", cells, [self.games] * len(cells))

    def plan(
        self,
        question: Question,
        plain: RunFolder | None,
        focus: Sequence[str] = (),
        only_at: str | None = None,
    ) -> Plan | None:
        """What a question needs; None if it does not apply. With a focus, it is a closer look."""
        is_everywhere = question.skills is True and (bool(focus) or not question.closer)
        skills = list(self.cells) if is_everywhere else [self.main]
        if only_at in self.cells and question.skills is True:
            skills = [only_at]
        cells, games = [], []
        for skill in skills:
            settings = _settings(question, self._subject(skill, plain, focus))
            is_close = bool(focus and question.closer) and skill in (self.main, only_at)
            size = question.games * self.games * (CLOSER_LOOK if is_close else 1) // QUICK_GAMES
            for cell in self._cells(self.studies[skill], settings, question) if settings else ():
                if not isinstance(question.skills, str):
                    cell = _tagged(cell, skill)
                elif only_at not in (None, cell.keys[question.skills]):
                    continue
                cells.append(cell)
                games.append(size)
        return self._joined(question.key, cells, games) if cells else None

    def _subject(self, skill: str, plain: RunFolder | None, focus: Sequence[str]) -> Subject:
        game = self.study.game
        names = strategy_names(game, only_simple=True)
        if game.allows and "random" not in game.strategies:  # it could not pick from an empty list
            names = [name for name in names if name != "random"]
        tags = [cell.keys.get(SKILL, OWN_TABLE) for cell in plain.cells] if plain else []
        played = (plain, tags.index(skill)) if plain and skill in tags else None
        declared = declared_in(self.facts)
        return Subject(
            self.cells[skill], declared, list(game.players), self.tables, names, played, focus
        )

    def _cells(self, table: Study, settings: Mapping[str, Any], question: Question) -> list[Cell]:
        laid = table.changed({k: v for k, v in settings.items() if k not in ("sweep", "seed")})
        laid = replace(laid, settings=laid.settings | {"sweep": settings.get("sweep", {})})
        return [
            replace(plan.cells[0], keys=keys)
            for keys, variant in laid.variants()
            for plan in self._playable(variant, f'part of "{question.title}"')
        ]

    def _playable(self, study: Study, what: str) -> list[Plan]:
        try:
            return [plan_of(study)]
        except InputError as error:
            self.left_out.append(f"Left out, as it cannot be played: {what}. {error.problems[0]}")
            return []

    def _joined(self, name: str, cells: list[Cell], games: list[int]) -> Plan:
        whole = [
            cell.schedule.games_in(max(cell.schedule.deals_in(count), FEWEST_DEALS))
            for cell, count in zip(cells, games, strict=True)
        ]
        names = {entry.name for cell in cells for entry in cell.strategies}
        code = UserCode.gather(self.study.folder, [self.cell.game, *names])
        return Plan(name, self.study.game, code, cells, whole)


def _tagged(cell: Cell, skill: str) -> Cell:
    return cell if skill == OWN_TABLE else replace(cell, keys={SKILL: skill} | cell.keys)


def _settings(question: Question, subject: Subject) -> Mapping[str, Any] | None:
    if callable(question.study):
        return question.study(subject)
    bundled = load_study(str(question.study)).settings
    return {key: value for key, value in bundled.items() if key not in STUDY_VALUES}
