"""What a reader must know beside a run's numbers. The terminal and the report both show it."""

from collections.abc import Sequence

from reports.measure.folder import RunFolder
from reports.measure.intervals import Estimate
from reports.words.settings import rule_names
from sim.study.cell import Cell, warnings_of
from sim.study.keys import shown

LARGE_CAPPED_SHARE = 0.01
MOST_LINE_UPS = 6
_MARKS = {
    "stand-in": "Stand-ins, made by us in place of the real components",
    "second-hand": "Second-hand, not checked against a box",
    "model": "Assumptions about how people play",
}


def size(run: RunFolder) -> str:
    """Such as "Chess, 2 players: 1,000 games from 500 deals, seed 1"."""
    cells, games = run.cells, sum(map(run.stored_games, range(len(run.cells))))
    spread = f"in {len(cells):,} cells" if len(cells) > 1 else f"from {run.deals(0):,} deals"
    *fewer, most = map(str, sorted({cell.players for cell in cells}))
    players = f"{', '.join(fewer)} or {most}" if fewer else most
    seed = f", seed {cells[0].seed}" if len({cell.seed for cell in cells}) == 1 else ""
    noun = "player" if players == "1" else "players"
    return f"{run.facts['title']}, {players} {noun}: {games:,} games {spread}{seed}"


def line_ups(run: RunFolder) -> list[str]:
    found = list(dict.fromkeys(map(line_up, run.cells)))
    more = len(found) - MOST_LINE_UPS
    return found[:MOST_LINE_UPS] + [f"and {more:,} more"] * (more > 0)


def settings(run: RunFolder) -> dict[str, str]:
    found, notes = {"Overrides": shared_overrides(run.cells)}, run.manifest.notes
    if precision := notes.get("precision"):
        cap = f"in at most {notes['max_games']:,} games a cell"
        found["Precision"] = f"win shares to within {precision:g}, {cap}"
    return found


def is_for_a_question(run: RunFolder) -> bool:
    return run.manifest.kind == "run" and "question" in run.manifest.notes


def line_up(cell: Cell) -> str:
    names = [
        entry.label if entry.name.endswith(entry.label) else f"{entry.label} ({entry.name})"
        for entry in cell.strategies
    ]
    seats = "rotated through the seats" if cell.seating == "rotate" else "in fixed seats"
    return f"{', '.join(names)}, {seats}"


def shared_overrides(cells: list[Cell]) -> str:
    """The settings that are not at their defaults, and are the same in every cell."""
    common = [
        f"{key} = {shown(value)}"
        for key, value in cells[0].overrides.items()
        if all(cell.overrides.get(key) == value for cell in cells)
    ]
    return "; ".join(common) or "none"


def warnings(run: RunFolder) -> list[str]:
    """Anything that makes the numbers mean less than they seem to."""
    found = []
    if run.missing_games:
        planned = sum(run.manifest.games)
        found.append(
            f"This run is unfinished: it has {planned - run.missing_games:,} of {planned:,} games. "
            "Run its command again to finish it."
        )
    found += [*warnings_of(run.cells), *run.manifest.notes.get("warnings", [])]
    counts = {cell.players for cell in run.cells if "players" not in cell.keys}
    if run.manifest.kind == "compare" and len(counts) > 1:
        found.append("The variants seat different numbers of players, so a fair share moves too.")
    if cells := run.manifest.notes.get("imprecise_cells"):
        found.append(f"The precision was not reached within the cap in {cells} of the cells.")
    return list(dict.fromkeys(found))


def capped_warning(capped: Estimate) -> str:
    if (capped.value or 0) < LARGE_CAPPED_SHARE:
        return ""
    return f"{capped} of games never ended, and were capped. Win shares leave them out."


def capped_warnings(by_cell: Sequence[Estimate]) -> list[str]:
    """Of the cell with the most capped games."""
    warning = capped_warning(max(by_cell, key=lambda it: it.value or 0))
    where = f"In the worst of {len(by_cell):,} cells, " if len(by_cell) > 1 else ""
    return [where + warning] if warning else []


def caveats(run: RunFolder) -> list[str]:
    """What the results rest on that is not the published game."""
    sheets, rules = ({mark: list[str]() for mark in _MARKS} for _ in range(2))
    for name, sheet in run.facts["sheets"].items():
        if any(cell.sheets[name].is_ours for cell in run.cells):
            sheets.get(sheet["mark"], []).append(f"the {name} sheet")
    for name, rule in run.facts["rules"].items():
        is_ours = any(cell.rules.get(name) == rule["default"] for cell in run.cells)
        # Second-hand rules are mostly of choices that are not in force.
        if rule["mark"] == "model" or (rule["mark"] == "stand-in" and is_ours):
            rules.get(rule["mark"], []).append(name)
    named = {mark: [*sheets[mark], *rule_names(rules[mark])] for mark in _MARKS}
    return [f"{_MARKS[mark]}: {', '.join(names)}." for mark, names in named.items() if names]


def table_notes(run: RunFolder) -> list[str]:
    """Which stored rows the estimates leave out, and which rows were not stored."""
    notes, cells = [], range(len(run.cells))
    if any(not part.is_whole for cell in cells for part in run.parts[cell]):
        notes.append("The games of a last, incomplete deal are stored but left out of estimates.")
    details = [name for name, table in run.facts["tables"].items() if table["detail"]]
    limits = [
        run.cells[at].detail_deals for at in cells if run.deals(at) > run.cells[at].detail_deals
    ]
    if details and limits:
        kept = f"only the first {min(limits):,}" if min(limits) else "none of the"
        where = "a cell" if limits == limits[:1] * len(cells) else "some cells"
        notes.append(
            f"The detail tables ({', '.join(details)}) hold {kept} deals of {where}; "
            'detail_deals = "all" keeps them all.'
        )
    return notes
