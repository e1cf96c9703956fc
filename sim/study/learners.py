"""Finding the weights for each `learned` in a line-up: the study's file, or the game's own."""

from dataclasses import replace

from sim.catalog import learns
from sim.given import as_path
from sim.learning.variant import Variant
from sim.learning.weights import nearest_bundled, read_weights, weights_in
from sim.study.cell import Cell
from sim.study.study import Study, blamed_on
from sim.warnings import warn

MOST_NAMED = 5


def with_weights(cell: Cell, study: Study) -> Cell:
    """Those for whom there are none become the cell's `learners`, to be taught before they play."""
    labels = [label for label, entry in cell.entries.items() if learns(study.game, entry.name)]
    if not labels:
        return cell
    variant, weights, unknown = Variant.of(study.game, cell), {}, {}
    for label in labels:
        if file := cell.entries[label].params["weights"]:
            with blamed_on(study.origin("strategies", label, "weights")):
                weights[label] = read_weights(study.folder / as_path(file), variant)
            if rows := _unknown_rows(file, weights_in(weights[label]).variant, variant):
                unknown[label] = rows
        elif (own := nearest_bundled(study.game, variant)) and variant.plays_as(
            weights_in(own).variant
        ):
            weights[label] = own
    learners = [label for label in labels if label not in weights]
    return replace(cell, weights=weights, learners=learners, unknown_rows=unknown)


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
