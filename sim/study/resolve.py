"""From a study to its cells, with every one of them checked."""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any

from sim.catalog import code_hash, find_strategy
from sim.engine.options import options_of, resolve
from sim.errors import InputError, suggest
from sim.game import Game
from sim.sheets import bundled_sheets, edit_sheet, load_sheet
from sim.sheets.cells import fold
from sim.sheets.spec import Row, Sheet
from sim.study.cell import ALL_DEALS, Cell, Entry, SheetData
from sim.study.conditions import (
    ASSIGN,
    DEALT,
    assignable,
    checked_assign,
    checked_names,
    loop_terms,
    own_terms,
)
from sim.study.keys import row_and_column, shown
from sim.study.learners import with_weights
from sim.study.line_up import tables_of
from sim.study.prepare import players_of, setup_of
from sim.study.study import Study, blamed_on
from sim.user_code import UserCode
from sim.warnings import gathered, warn

DEFAULT_SEED = 1
DEFAULT_DETAIL_DEALS = 20_000
SEATINGS = ("rotate", "fixed")


def whole_number(study: Study, key: str, default: int, low: int, high: int) -> int:
    value = study.settings.get(key, default)
    is_whole = type(value) is int or (type(value) is float and value.is_integer())
    if not is_whole or not low <= value <= high:
        allowed = f"{low:,}" if low == high else f"a whole number from {low:,} to {high:,}"
        given = f'"{value}"' if isinstance(value, str) else shown(value)
        raise InputError(f'{study.origin(key)}: "{key}" must be {allowed}, not {given}.')
    return int(value)


def resolve_cells(study: Study) -> tuple[list[Cell], UserCode]:
    """The study's cells, and the user's files that they need."""
    resolver = _Resolver(study)
    cells = []
    try:
        for keys, variant in study.variants():
            with gathered() as warnings:
                cell = resolver.cell(keys, variant)
            cells.append(dataclasses.replace(cell, warnings=warnings) if warnings else cell)
    finally:  # a doubt about a sheet may explain an error
        warn(*resolver.sheet_warnings)
    return cells, resolver.code


class _Resolver:
    """Reads each sheet and each of the user's files once, however many cells use it."""

    def __init__(self, study: Study) -> None:
        self.game = study.game
        self.code = UserCode.gather(study.folder, [study.settings["game"]])
        self._sheets: dict[str, tuple[Sheet, SheetData]] = {}
        self._hashes: dict[tuple[str, ...], str] = {}
        self._prepared: dict[str, tuple[dict[str, Any], list[str]]] = {}
        self._problems: list[str] = []

    @property
    def sheet_warnings(self) -> list[str]:
        return [text for _, data in self._sheets.values() for text in data.all_warnings]

    def _attempt(self, part: Callable[..., Any], *arguments: Any) -> Any:
        """Go on after a problem, so that the user hears of them all at once."""
        try:
            return part(*arguments)
        except InputError as error:
            self._problems += error.problems
            return None

    def cell(self, keys: dict[str, Any], study: Study) -> Cell:
        game, attempt = self.game, self._attempt
        allowed = min(game.players), max(game.players)
        players = attempt(
            whole_number, study, "players", game.default_players or allowed[1], *allowed
        )
        seed = attempt(whole_number, study, "seed", DEFAULT_SEED, 0, 2**63 - 1)
        seating, detail_deals = attempt(_seating, study), attempt(_detail_deals, study)
        rules = self._options(game.rules, study.settings.get("rules", {}), "rule", study, "rules")
        entries, sheets = attempt(self._entries, study), attempt(self._read_sheets, study)
        assign = attempt(_assign, study)
        if self._problems:
            raise InputError(*dict.fromkeys(self._problems))
        entries = _seated(study, entries, players) if seating == "fixed" else entries
        names = tuple(sorted({entry.name for entry in entries}))
        if names not in self._hashes:
            self._hashes[names] = code_hash(study.settings["game"], list(names), self.code)
        data = {name: pair[1] for name, pair in sheets.items()}
        edits = {name: _edits(*pair) for name, pair in sheets.items()}
        cell = Cell(
            game=study.settings["game"],
            players=players,
            seating=seating,
            seed=seed,
            detail_deals=detail_deals,
            rules=rules,
            strategies=entries,
            sheets=data,
            edits={name: rows for name, rows in edits.items() if rows},
            code=self._hashes[names],
            keys=keys,
            assign=assign,
        )
        # Preparing is most of the cost of a cell, and the seed plays no part in it.
        if (settings := dataclasses.replace(cell, seed=0).settings_digest) not in self._prepared:
            with gathered() as warnings:
                found = self._prepare(cell, study, {name: it[0] for name, it in sheets.items()})
            self._prepared[settings] = found, warnings
        found, warnings = self._prepared[settings]
        warn(*warnings)
        return dataclasses.replace(
            with_weights(cell, study), overrides=self._overrides(cell), **found
        )

    def _prepare(self, cell: Cell, study: Study, sheets: dict[str, Sheet]) -> dict[str, Any]:
        """Check that the cell can be played. Returns those of its fields that this tells."""
        with blamed_on(f"{study.source}, with {cell.title}" if cell.keys else study.source):
            setup = setup_of(self.game, cell, sheets)
            players_of(self.game, cell, setup, self.code)
        return {
            "assignable": assignable(self.game, setup.rules),
            "low_score_wins": bool(self.game.low_wins(setup.rules)),
        }

    def _options(
        self, kind: type, given: dict[str, Any], what: str, study: Study, *path: str
    ) -> dict[str, Any]:
        values = resolve(kind, {}, what)
        for name, value in given.items():
            try:
                values[name] = resolve(kind, {name: value}, what)[name]
            except InputError as error:
                origin = study.origins.get((path[0], "*", name)) or study.origin(*path, name)
                self._problems += [f"{origin}: {problem}" for problem in error.problems]
        return values

    def _entries(self, study: Study) -> list[Entry]:
        with blamed_on(study.origin("strategies")):
            tables = tables_of(study.settings.get("strategies", self.game.line_up))
            unread = [it["name"] for it in tables if not self.code.has(it["name"])]
            self.code.texts.update(UserCode.gather(study.folder, unread).texts)
        return [self._attempt(self._entry, study, table) for table in tables]

    def _entry(self, study: Study, table: dict[str, Any]) -> Entry:
        given, terms = dict(table), self.game.terms
        name, label = given.pop("name"), given.pop("label")
        with blamed_on(study.origin("strategies", label, "name")):
            params = find_strategy(self.game, name, self.code).params
        what, path = f'parameter of "{label}",', ("strategies", label)
        for_game = {key: given.pop(key) for key in options_of(terms) if key in given}
        for_loop = {}
        for key in loop_terms(self.game):
            if key in given and key not in options_of(params):
                with blamed_on(f'{study.origin(*path, key)}: {what} "{key}"'):
                    for_loop[key] = checked_names(given.pop(key))
        return Entry(
            label,
            name,
            self._options(params, given, what, study, *path),
            self._options(terms, for_game, what, study, *path)
            | {key: names for key, names in for_loop.items() if names},
        )

    def _read_sheets(self, study: Study) -> dict[str, tuple[Sheet, SheetData]]:
        """Each sheet as edited, and as it was before that."""
        components, known = study.settings.get("components", {}), self.game.sheets
        for name in components.keys() - {spec.name for spec in known}:
            mend = suggest(name, [spec.name for spec in known])
            raise InputError(f'{study.origin("components", name)}: unknown sheet "{name}". {mend}')
        sheets: dict[str, tuple[Sheet, SheetData]] = {}
        history = ""  # a sheet's columns may depend on those before it
        for spec in known:
            sources = sources_of(study, spec.name)
            history += repr(sources)
            if history not in self._sheets:
                earlier = {name: pair[0] for name, pair in sheets.items()}
                read = load_sheet(spec, sources, study.folder, earlier)
                rows = {read.name_of(row): row for row in read.rows}
                bundled = _bundled(self.game).get(spec.name) if spec.mark else None
                is_ours = "bundled" in sources or bool(bundled and _is_mostly(rows, bundled))
                data = SheetData(read.source, read.ignored, rows, is_ours, read.warnings)
                self._sheets[history] = read, data
            sheet, data = self._sheets[history]
            edits = study.settings.get(spec.name, {})
            history += repr(edits)
            for row, values in edits.items():
                if not isinstance(values, dict):
                    mend = f'Put values under [{spec.name}."ROW NAME"].'
                    raise InputError(f"{study.source}: {spec.name}.{row} names no column. {mend}")
                where = study.origin(spec.name, row, next(reversed(values), ""))
                by_row = _by_row(sheet, row, values)
                sheet = self._attempt(edit_sheet, sheet, by_row, where) or sheet
            sheets[spec.name] = sheet, data
        return sheets

    def _overrides(self, cell: Cell) -> dict[str, Any]:
        found = _not_default(self.game.rules, cell.rules, "rules")
        for label, entry in cell.entries.items():
            params = find_strategy(self.game, entry.name, self.code).params
            found |= _not_default(params, entry.params, f"strategies.{label}")
            terms = own_terms(self.game, entry.terms)
            found |= _not_default(self.game.terms, terms, f"strategies.{label}")
            found |= {
                f"strategies.{label}.{k}": v for k, v in entry.terms.items() if k not in terms
            }
        found |= {f"{ASSIGN}.{name}": setting for name, setting in cell.assign.items()}
        for spec in self.game.sheets:
            sheet = cell.sheets[spec.name]
            if sheet.source != "bundled":
                found[f"components.{spec.name}"] = sheet.source
            for name, row in cell.edits.get(spec.name, {}).items():
                before = sheet.rows.get(name, {})
                for column, value in (row or {spec.removed_by or "removed": 0}).items():
                    if value != before.get(column):
                        found[f"{spec.name}.{name}.{column}"] = value
        return found


@functools.cache
def _bundled(game: Game) -> dict[str, Sheet]:
    try:
        return bundled_sheets(game.sheets)
    except InputError:  # no matter, to a study that gives other files
        return {}


def _is_mostly(rows: dict[str, Row], bundled: Sheet) -> bool:
    """Whether half of the bundled rows are there unchanged, as in an edited copy from `init`."""
    kept = sum(
        all(own.get(column, value) == value for column, value in row.items())
        for row in bundled.rows
        if (own := rows.get(bundled.name_of(row)))
    )
    return 2 * kept >= len(bundled.rows)


def _by_row(sheet: Sheet, row: str, values: dict[str, Any]) -> dict[str, dict[str, Any]]:
    names = {fold(sheet.name_of(it)) for it in sheet.rows}
    found: dict[str, dict[str, Any]] = {} if values else {row: {}}
    for key, value in values.items():
        name, column = row_and_column(row, key, lambda it: fold(it) in names)
        found.setdefault(name, {})[column] = value
    return found


def _seated(study: Study, entries: list[Entry], players: int) -> list[Entry]:
    """With fixed seating."""
    seated = entries[:players]
    if left_out := dict.fromkeys(f'"{it.label}"' for it in entries if it not in seated):
        warn(
            f"{study.origin('strategies')}: seating is fixed, and there is no seat for "
            f"{', '.join(left_out)} at {players} players. Shorten the list, or set seating to "
            '"rotate", which draws on all of it.'
        )
    return seated


def _not_default(kind: type, values: dict[str, Any], prefix: str) -> dict[str, Any]:
    options = options_of(kind)
    return {f"{prefix}.{k}": value for k, value in values.items() if value != options[k].default}


def _edits(edited: Sheet, before: SheetData) -> dict[str, Any]:
    rows = {edited.name_of(row): row for row in edited.rows}
    return {k: rows.get(k) for k in {**before.rows, **rows} if rows.get(k) != before.rows.get(k)}


def sources_of(study: Study, sheet: str) -> list[str]:
    given = study.settings.get("components", {}).get(sheet, "bundled")
    sources = given if isinstance(given, list) else [given]
    if not sources or not all(isinstance(source, str) for source in sources):
        raise InputError(
            f"{study.origin('components', sheet)}: components.{sheet} must be a file's name, "
            f'such as "{sheet}.csv", a pandas or polars frame, or a list of them.'
        )
    return sources


def _assign(study: Study) -> dict[str, Any]:
    """Only what differs from dealing as usual."""
    if any(spec.name == ASSIGN for spec in study.game.sheets):
        return {}
    found = {}
    for name, value in study.settings.get(ASSIGN, {}).items():
        with blamed_on(study.origin(ASSIGN, name)):
            found[name] = checked_assign(study.game, name, value)
    return {name: setting for name, setting in found.items() if setting and setting != DEALT}


def _seating(study: Study) -> str:
    seating = study.settings.get("seating", SEATINGS[0])
    if seating not in SEATINGS:
        mend = suggest(seating, SEATINGS)
        raise InputError(f'{study.origin("seating")}: unknown seating "{seating}". {mend}')
    return seating


def _detail_deals(study: Study) -> int:
    if study.settings.get("detail_deals") == "all":
        return ALL_DEALS
    return whole_number(study, "detail_deals", DEFAULT_DETAIL_DEALS, 0, 10**9)
