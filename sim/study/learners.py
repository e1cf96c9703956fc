"""Finding the weights for each `learned` in a line-up: the study's file, or the game's own."""

from dataclasses import replace

from sim.catalog import learns
from sim.errors import InputError
from sim.game import Game
from sim.given import as_path
from sim.learning.variant import Variant
from sim.learning.weights import fitting_bundled, read_weights, weights_in
from sim.study.cell import Cell
from sim.study.study import Study, blamed_on
from sim.warnings import warn

MOST_NAMED = 5


def with_weights(cell: Cell, study: Study) -> Cell:
    """The cell with the weights that its study names, and then with the game's own."""
    weights, unknown = {}, {}
    for label, file in _files(cell, study.game).items():
        if file:
            variant = Variant.of(study.game, cell)
            with blamed_on(study.origin("strategies", label, "weights")):
                weights[label] = read_weights(study.folder / as_path(file), variant)
            if rows := _unknown_rows(file, weights_in(weights[label]).variant, variant):
                unknown[label] = rows
    return _with_bundled(replace(cell, weights=weights, unknown_rows=unknown), study.game)


def with_weights_of(cell: Cell, other: Cell, game: Game) -> Cell:
    """For a cell that was stored without its weights: the other's, from files of the same names."""
    read = {file: other.weights[label] for label, file in _files(other, game).items() if file}
    files = {label: file for label, file in _files(cell, game).items() if file}
    if gone := {*files.values()} - read.keys():
        raise InputError(f"the study no longer names {min(gone)}.")
    return _with_bundled(replace(cell, weights={k: read[it] for k, it in files.items()}), game)


def as_sole_learner(cell: Cell, label: str) -> Cell:
    """The cell in which this label is to be taught, whatever weights it was given."""
    weights = {other: data for other, data in cell.weights.items() if other != label}
    return replace(cell, weights=weights, learners=[label])


def naming_no_weights(cell: Cell, game: Game) -> list[str]:
    """The labels of `learned` for which the study names no file, though bundled ones may fit."""
    return [label for label, file in _files(cell, game).items() if not file]


def _files(cell: Cell, game: Game) -> dict[str, str]:
    """The file that each label of `learned` names, which may be none."""
    entries = [entry for entry in cell.entries.values() if learns(game, entry.name)]
    return {entry.label: entry.params["weights"] for entry in entries}


def _with_bundled(cell: Cell, game: Game) -> Cell:
    """If none fit, those who lack weights become `learners`, to be taught before they play."""
    labels = [label for label in _files(cell, game) if label not in cell.weights]
    if labels and (own := fitting_bundled(game, Variant.of(game, cell))):
        return replace(cell, weights=cell.weights | dict.fromkeys(labels, own))
    return replace(cell, learners=labels)


def _unknown_rows(file: str, trained_on: Variant, variant: Variant) -> list[str]:
    """The rows that frozen weights never met, with a warning of what they cannot know."""
    mend = f"Adapt them with `evenhand train STUDY --from {file} --out FILE`."
    if trained_on.players != variant.players:
        counts = f"{trained_on.players} players, and will play poorly with {variant.players}"
        warn(f"The weights {file} were trained with {counts}. {mend}")
    rows = sorted(variant.rows_unknown_to(trained_on))
    if rows:
        names = ", ".join(name for _, name in rows[:MOST_NAMED]) + " and more" * (
            len(rows) > MOST_NAMED
        )
        warn(
            f"The weights {file} were trained without {names}, and cannot use what "
            f"they never met. {mend}"
        )
    return [f"{sheet}.{name}" for sheet, name in rows]
