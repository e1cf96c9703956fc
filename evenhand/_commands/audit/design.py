"""From a designer's study and a question, to the cells that must be played."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from evenhand._commands.audit.strong import StrongPlay
from evenhand._commands.workspace import side_by_side
from reports.any_game.components.likeness import dominated_pairs
from reports.any_game.components.stock import stock
from reports.audit.standing import is_aimless
from reports.measure.folder import RunFolder
from reports.questions import OWN_TABLE, SKILL, Finding, Question, Subject
from sim.catalog import strategy_names
from sim.declared.stored import declared_in
from sim.errors import InputError
from sim.store.facts import facts_of
from sim.study import Cell, Plan, Study, load_study, plan_of
from sim.study.keys import flatten, path_of
from sim.study.prepare import setup_of
from sim.study.study import STUDY_VALUES
from sim.warnings import unheard

QUICK_GAMES = 20_000  # at each table of the study as it stands; a question's `games` go with this
CLOSER_LOOK = 3  # times the survey's games


class Design:
    """The designer's study at each table of skill. Without `strong`, as the game declares them."""

    def __init__(self, study: Study, games: int, strong: StrongPlay | None = None) -> None:
        self.study, self.games, self.left_out = study, games, list[str]()
        self.own, self.facts = plan_of(study), facts_of(study.game)
        self.strong = strong or StrongPlay(study)
        self.studies: dict[str, Study] = {}
        self.cells: dict[str, Cell] = {}
        for skill, settings in self.strong.skills.items():
            for plan in self._playable(table := study.changed(settings), f"{skill} play"):
                self.studies[skill], self.cells[skill] = table, plan.cells[0]
        self.tables = dict(self.cells)
        same = [skill for skill, cell in self.cells.items() if cell.digest == self.cell.digest]
        if self.strong.changes_bots and self.strong.skill in same:  # it will be theirs no longer
            same.remove(self.strong.skill)
        self.own_table = same[0] if same else OWN_TABLE
        self.studies[self.own_table], self.cells[self.own_table] = study, self.cell
        self.strongest = self.strong.skill if self.strong.skill in self.cells else None
        self.is_chosen = _is_chosen(study, self.cell)
        self.main = self.own_table if self.is_chosen or not self.strongest else self.strongest
        like_the_log = study.settings.get("playtests", {}).get("table")
        if isinstance(like_the_log, str) and like_the_log in self.cells:
            self.main, self.is_chosen = like_the_log, True

    @property
    def cell(self) -> Cell:
        return self.own.cells[0]

    @cached_property
    def dominated(self) -> set[tuple[str, str]]:
        """The components of which one is plainly better than another: the better, and the worse."""
        return dominated_pairs(list(stock(declared_in(self.facts), self.cell).values()))

    def changed(self, changes: Mapping[str, Any]) -> "Design":
        return Design(self.study.changed(changes), self.games, self.strong)

    def one_table(
        self, skill: str, changes: Mapping[str, Any], games: int, strong: StrongPlay
    ) -> "Design":
        """With changes that are laid over the table's own settings, and so may be to its bots."""
        design, study = copy.copy(self), self.studies[skill].changed(changes)
        design.studies, design.cells = {skill: study}, {skill: plan_of(study).cells[0]}
        design.main, design.games, design.strong, design.left_out = skill, games, strong, []
        return design

    def study_at(self, skill: str) -> Study:
        study = self.studies[skill]
        return self.strong.table(study) if skill == self.strong.skill else study

    def cell_at(self, skill: str) -> Cell:
        """As it is played, where `cells` has each table as the game declares it."""
        study = self.study_at(skill)
        cell = self.cells[skill] if study is self.studies[skill] else plan_of(study).cells[0]
        return self.strong.seated(cell)

    def plain(self, skills: Sequence[str] | None = None) -> Plan:
        """The study as it stands, at each table or at some."""
        cells = [_tagged(self.cell_at(skill), skill) for skill in skills or self.cells]
        return side_by_side(self.study, cells, [self.games] * len(cells), "as it stands")

    def plan(
        self,
        question: Question,
        plain: RunFolder | None,
        focus: Sequence[str] = (),
        only_at: str | None = None,
        surveyed: Sequence[Finding] = (),
    ) -> Plan | None:
        """What a question needs; None if it does not apply. With a focus, it is a closer look."""
        is_everywhere = question.skills is True and (bool(focus) or not question.closer)
        skills = list(self.cells) if is_everywhere else [self.main]
        if only_at in self.cells and question.skills is True:
            skills = [only_at]
        if question.needs_strong_play and self.strong.skill in self.cells:
            skills = [self.strong.skill]
        cells, games = [], []
        for skill in skills:
            settings = self._settings(question, skill, plain, focus, surveyed)
            if isinstance(settings, list):
                made = [_tagged(it, skill) for it in settings if self._accepts(it, question)]
                cells += made
                games += [self._games_of(question) // len(made) for _ in made]
                continue
            is_close = bool(focus and question.closer) and skill in (self.main, only_at)
            size = question.games * self.games * (CLOSER_LOOK if is_close else 1) // QUICK_GAMES
            for cell in self._cells(skill, settings, question, only_at) if settings else ():
                cells.append(cell)
                games.append(size)
        return side_by_side(self.study, cells, games, question.key) if cells else None

    def _settings(
        self,
        question: Question,
        skill: str,
        plain: RunFolder | None,
        focus: Sequence[str],
        surveyed: Sequence[Finding],
    ) -> Mapping[str, Any] | list[Cell] | None:
        if callable(question.study):
            subject = replace(
                self._subject(skill, plain, focus),
                surveyed=surveyed,
                sheets={spec.name: spec for spec in self.study.game.sheets},
                games=self._games_of(question),
            )
            return question.study(subject)
        bundled = load_study(str(question.study)).settings
        return {key: value for key, value in bundled.items() if key not in STUDY_VALUES}

    def _subject(self, skill: str, plain: RunFolder | None, focus: Sequence[str]) -> Subject:
        game = self.study.game
        names = strategy_names(game, only_simple=True)
        if game.allows and "random" not in game.strategies:  # it could not pick from an empty list
            names = [name for name in names if name != "random"]
        tags = [cell.keys.get(SKILL, OWN_TABLE) for cell in plain.cells] if plain else []
        played = (plain, tags.index(skill)) if plain and skill in tags else None
        declared = declared_in(self.facts)
        tables = self.tables | {it: self.cell_at(it) for it in self.tables if it in self.cells}
        return Subject(
            self.cell_at(skill), declared, list(game.players), tables, names, played, focus
        )

    def _cells(
        self, skill: str, settings: Mapping[str, Any], question: Question, only_at: str | None
    ) -> Iterator[Cell]:
        swept = question.skills if isinstance(question.skills, str) else None
        table = self.studies[skill] if swept else self.study_at(skill)
        laid = table.changed({k: v for k, v in settings.items() if k not in ("sweep", "seed")})
        laid = replace(laid, settings=laid.settings | {"sweep": settings.get("sweep", {})})
        for keys, variant in laid.variants():
            at = keys[swept] if swept else skill
            if swept and only_at not in (None, at):
                continue
            for plan in self._playable(variant, f'part of "{question.title}"'):
                if at == self.strong.skill and _seats_its_own(settings):
                    self.strong.as_written += [question.title] * bool(question.skills)
                elif at == self.strong.skill:
                    made = self.strong.table(variant)
                    plan = plan if made is variant else plan_of(made)
                cell = replace(self.strong.seated(plan.cells[0]), keys=keys)
                yield cell if swept else _tagged(cell, skill)

    def _games_of(self, question: Question) -> int:
        seats = self.cell.players if question.counts_seats else 1
        return question.games * self.games // QUICK_GAMES // seats

    def _accepts(self, cell: Cell, question: Question) -> bool:
        """Whether the game can play a cell that a question made."""
        try:
            with unheard():
                setup_of(self.study.game, cell)
        except (InputError, ArithmeticError) as error:
            what = f'part of "{question.title}". {str(error).splitlines()[0]}'
            self.left_out.append(f"Left out, as it cannot be played: {what}")
            return False
        return True

    def _playable(self, study: Study, what: str) -> list[Plan]:
        try:
            return [plan_of(study)]
        except InputError as error:
            self.left_out.append(f"Left out, as it cannot be played: {what}. {error.problems[0]}")
            return []


def _is_chosen(study: Study, cell: Cell) -> bool:
    """Whether the designer says who plays. The game's default does not count, even written out."""
    if is_aimless(cell):
        return False
    of_skill = {key for table in study.game.skills.values() for key, _ in flatten(table)}
    if any(key in cell.overrides for key in of_skill if path_of(key)[0] == "rules"):
        return True
    try:
        with unheard():
            usual = plan_of(study.changed({"strategies": list(study.game.line_up)})).cells[0]
    except InputError:
        return True
    own, default = (
        {repr((entry.name, entry.params, entry.terms)) for entry in it.strategies}
        for it in (cell, usual)
    )
    return own != default


def _tagged(cell: Cell, skill: str) -> Cell:
    return cell if skill == OWN_TABLE else replace(cell, keys={SKILL: skill} | cell.keys)


def _seats_its_own(settings: Mapping[str, Any]) -> bool:
    """Whether a question's study says anything of who plays, in any of its cells."""
    sweep = dict(flatten(settings.get("sweep", {})))
    tables = [settings, sweep, *sweep.get("cases", ())]
    return any(path_of(key)[0] == "strategies" for table in tables for key, _ in flatten(table))
