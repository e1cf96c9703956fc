"""conform: the suite that every game must pass."""

from evenhand._commands.playing import Changes, open_study
from sim.conformance import CHECKS, BreachError, traces
from sim.contradictions import DECLARATION_CHECKS
from sim.errors import InputError, RunError
from sim.study import StudyLike, plan_of
from sim.user_code import users_line


def conform(
    study: StudyLike, *, games: int = 5, seed: int | None = None, set: Changes | None = None
) -> dict[str, str]:
    """Test a game's contract on some games of each cell, or else of each player count.

    Returns "passed" or "not checked" for each check. A breach raises RunError.
    """
    if games < 1:
        raise InputError(f"--games must be at least 1, not {games}.")
    opened = open_study(study, set, seed=seed)
    if not {"players", "sweep"} & opened.settings.keys():
        opened = opened.varied({"players": opened.game.players}, "")
    plan, done = plan_of(opened), dict.fromkeys((*CHECKS, *DECLARATION_CHECKS), False)
    for cell in plan.cells:
        for trace in traces(cell, plan.code, games):
            for check in done:
                try:
                    done[check] |= check(trace)
                except Exception as error:
                    line = users_line(error)
                    if not line and not isinstance(error, BreachError):
                        raise
                    cause = f"{type(error).__name__}: {error}\n  {line}" if line else error
                    failed = f'with {cell.players} players, the check "{check.__doc__}" failed'
                    raise RunError(f"{failed}:\n{cause}") from error
    return {str(it.__doc__): "passed" if ran else "not checked" for it, ran in done.items()}
