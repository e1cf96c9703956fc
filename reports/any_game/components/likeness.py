"""What the sheet alone says of two components: that they are twins, or that one is the better."""

from collections.abc import Iterable, Mapping, Sequence

from reports.any_game.components.stock import Component

Twins = Sequence[Component]


def twins_among(components: Iterable[Component]) -> list[Twins]:
    """Each component with all those that have the same values."""
    found: dict[object, list[Component]] = {}
    for component in components:
        values = (*component.costs.items(), *component.values.items())
        likeness = values if component.gives else component.name
        found.setdefault((component.kind.sheet, likeness), []).append(component)
    return list(found.values())


def gives_as_much(one: Component, other: Component) -> bool:
    """Whatever the two cost."""
    if one.kind.sheet != other.kind.sheet or not one.gives:
        return False

    def is_no_worse(column: str) -> bool:
        own, others = one.values[column], other.values[column]
        if column in one.kind.better:
            return own >= others
        return own <= others if column in one.kind.worse else own == others

    return all(map(is_no_worse, one.values))


def dominates(one: Component, other: Component) -> bool:
    return (
        gives_as_much(one, other)
        and all(cost <= other.costs[column] for column, cost in one.costs.items())
        and (one.costs, one.values) != (other.costs, other.values)
    )


def dominated_pairs(components: Sequence[Component]) -> set[tuple[str, str]]:
    """The names of the better and the worse."""
    return {
        (one.name, other.name)
        for one in components
        for other in components
        if dominates(one, other)
    }


def without_new_pairs(
    components: Sequence[Component],
    moves: Mapping[str, float],
    steps: Mapping[str, int],
    known: set[tuple[str, str]] | None = None,
) -> dict[str, float]:
    """Moves of prices by name, cut back until none leaves a component newly dominated."""
    known, moves = dominated_pairs(components) | (known or set()), dict(moves)
    while True:
        moved = [it.at(moves[it.name]) if it.name in moves else it for it in components]
        if not (new := dominated_pairs(moved) - known):
            return {name: move for name, move in moves.items() if move}
        better, worse = min(new)
        # The better got cheaper, or the worse got dearer.
        name = better if -moves.get(better, 0) >= moves.get(worse, 0) else worse
        name = name if moves.get(name) else ({better, worse} - {name}).pop()
        cut = min(steps[name], abs(moves[name]))
        moves[name] += -cut if moves[name] > 0 else cut
