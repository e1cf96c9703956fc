"""A puzzle as an OR-Tools CP-SAT model. Its geometry is written apart from the game's."""

from ortools.sat.python import cp_model

from sim.xalapa.puzzle import FACES
from tests.xalapa.rule_book import SPOILS, cells, turns_of

# The fastest of eight tried: five times the default settings at level 0, and 1.5 at level 5.
SETTINGS = {
    "num_workers": 1,
    "cp_model_presolve": False,
    "cp_model_probing_level": 0,
    "symmetry_level": 0,
    "linearization_level": 2,
}


def model_of(puzzle, run=None):
    """The least penalty; or, given `run`, whether so many challenges from the left can be met."""
    model = cp_model.CpModel()
    stone = {cell: model.new_bool_var("") for cell in cells(puzzle.board.squares)}
    tallies = {}

    def tally(face):
        name = FACES[face]
        if name.isdigit():
            return int(name)
        if name not in SPOILS:
            return sum(stone[cell] for cell in cells(puzzle.board.having[face]))
        if name not in tallies:
            tallies[name] = sum(_has_hard_feature(model, stone, name, cell) for cell in stone)
        return tallies[name]

    placed = sum(stone.values())
    model.add(placed <= puzzle.stones)
    total = puzzle.stone_penalty * placed
    for challenge in puzzle.challenges[: puzzle.count if run is None else run]:
        met = model.new_bool_var("")
        if FACES[challenge.top] == "pattern":
            _require_pattern(model, stone, cells(puzzle.pattern.shapes[0]), met)
        else:
            model.add(tally(challenge.top) == tally(challenge.bottom)).only_enforce_if(met)
        total += challenge.penalty * (1 - met)
        if run is not None:
            model.add(met == 1)
    if run is None:
        model.minimize(total)
    return model


def _has_hard_feature(model, stone, name, cell):
    x, y = cell
    rivals = [stone[u, v] for u, v in stone if (u, v) != cell and SPOILS[name](u - x, v - y)]
    has = model.new_bool_var("")
    model.add_bool_and([stone[cell], *(~rival for rival in rivals)]).only_enforce_if(has)
    model.add_bool_or([has, ~stone[cell], *rivals])
    return has


def _require_pattern(model, stone, shape, met):
    """One lie is chosen, so a square's stone covers all the lies through it: a tight relaxation."""
    lies = {
        frozenset((x + u, y + v) for u, v in turn) for turn in turns_of(shape) for x, y in stone
    }
    chosen = {
        lie: model.new_bool_var("") for lie in sorted(lies, key=sorted) if lie <= stone.keys()
    }
    model.add_exactly_one([~met, *chosen.values()])
    for cell, there in stone.items():
        model.add(sum(is_chosen for lie, is_chosen in chosen.items() if cell in lie) <= there)
    model.add(sum(stone.values()) >= len(shape) * met)


def solve(model):
    """The proven optimum, or None if the model cannot be met."""
    solver = cp_model.CpSolver()
    for name, value in SETTINGS.items():
        setattr(solver.parameters, name, value)
    status = solver.solve(model)
    assert status in (cp_model.OPTIMAL, cp_model.INFEASIBLE)
    return round(solver.objective_value) if status == cp_model.OPTIMAL else None
