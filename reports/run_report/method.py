"""The last section of every report: what the results rest on. It needs only run.json."""

from collections.abc import Sequence

from reports.figures import Grid
from reports.measure import context
from reports.measure.folder import RunFolder
from reports.page import Section
from sim.study.cell import Cell
from sim.study.keys import shown

STORED = "What was stored"
MOST_VALUES = 8
_HEADINGS = {
    "stand-in": "Stand-ins, made in place of the real components",
    "second-hand": "Second-hand, not checked against a box",
    "model": "Assumptions about how people play",
    "ruling": "Rulings, where the rule book is silent",
}
_HOW_TO_READ = [
    "Every figure comes from games played by bots, so it is about those bots. People may play "
    "otherwise.",
    "A range in brackets, or a bar or band in a plot, is a 95% interval: luck in the sample leaves "
    "the true figure outside it about one time in twenty. A claim in words allows for how many "
    "figures were looked at, so it may need more than one bar that misses the line.",
    "A deal is one run of chance events, played again with the strategies in other seats. "
    "Intervals count deals, not games. Win share is for each seat held, in finished games, and a "
    "tie splits the win.",
]


def method(*runs: RunFolder) -> Section:
    """Of one run, or of the several runs of one game that an audit played."""
    cells = [cell for run in runs for cell in run.cells]
    marked: dict[str, list[str]] = {heading: [] for heading in _HEADINGS.values()}
    for mark, text in [*_sheet_notes(runs[0], cells), *runs[0].facts["notes"]]:
        marked.setdefault(_HEADINGS.get(mark, mark.capitalize()), []).append(_quoted(text))
    stored = dict.fromkeys(note for run in runs for note in context.table_notes(run))
    grids = [_rules(runs[0], cells), _strategies(cells), _record(runs, cells)]
    return Section(
        "Method",
        _HOW_TO_READ,
        [grid for grid in grids if grid.rows],
        lists=marked | {STORED: list(stored)},
    )


def _sheet_notes(run: RunFolder, cells: Sequence[Cell]) -> list[tuple[str, str]]:
    return [
        (sheet["mark"], f"The bundled {name} sheet, or a copy of it. {sheet['doc']}")
        for name, sheet in run.facts["sheets"].items()
        if sheet["mark"] in _HEADINGS and any(it.sheets[name].is_ours for it in cells)
    ]


def _rules(run: RunFolder, cells: Sequence[Cell]) -> Grid:
    rows = [
        (
            name,
            _values([cell.rules.get(name) for cell in cells]),
            rule["mark"],
            _quoted(rule["doc"]),
        )
        for name, rule in run.facts["rules"].items()
    ]
    header = ["Rule", "Played with", "Source", "Meaning"]
    return Grid("Every rule option, and where it comes from", header, rows, folded=True)


def _strategies(cells: Sequence[Cell]) -> Grid:
    settings: dict[tuple[str, str], dict[str, list[object]]] = {}
    for entry in (entry for cell in cells for entry in cell.entries.values()):
        own = settings.setdefault((entry.label, entry.name), {})
        for key, value in (entry.params | entry.terms).items():
            own.setdefault(key, []).append(value)
    rows = [
        (*names, "; ".join(f"{key} = {_values(it)}" for key, it in own.items()) or "none")
        for names, own in settings.items()
    ]
    return Grid("Every strategy's settings", ["Label", "Strategy", "Settings"], rows, folded=True)


def _record(runs: Sequence[RunFolder], cells: Sequence[Cell]) -> Grid:
    facts = runs[0].facts
    rows = [
        ("Seed", _values([cell.seed for cell in cells])),
        ("Game", f"{facts['name']}, version {facts['version']}"),
        *(
            (f"The {name} sheet", _values([cell.sheets[name].source for cell in cells]))
            for name in facts["sheets"]
        ),
        ("Versions", ", ".join(f"{k} {it}" for k, it in runs[0].manifest.versions.items())),
        ("Hash of the code", _values([cell.code for cell in cells])),
    ]
    return Grid("What it takes to play the same games again", ["What", "Value"], rows)


def _quoted(doc: str) -> str:
    """A game's author may put names in backticks, which a page does not read."""
    return doc.replace("`", '"')


def _values(values: Sequence[object]) -> str:
    distinct = list(dict.fromkeys(map(shown, values)))
    more = len(distinct) - MOST_VALUES
    return ", ".join(distinct[:MOST_VALUES]) + (f" and {more:,} more" if more > 0 else "")
