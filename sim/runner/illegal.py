"""An illegal action, and those that were legal, in the game's own words where it has any."""

from typing import Any

from sim.declared.decoding import Decoded, decode
from sim.engine.match import Match, Player
from sim.engine.offers import takings_of

MOST_ACTIONS_SHOWN = 12


def illegal_choice(match: Match, player: Player, action: Any) -> str:
    """What follows the strategy's name, once the loop has stopped at its choice."""
    state, view = match.plain_state(), match.game.view()
    match.game.observe(state, match.rules, state.seat, view)

    def decoded(action: Any) -> Decoded | None:
        return decode(match.game, match.rules, action, view) if isinstance(action, int) else None

    def shown(action: Any) -> str:
        return f"{action!r} ({words})" if (words := decoded(action)) else repr(action)

    legal = [int(each) for each in match.desk.legal.actions[: match.desk.legal.count]]
    listed = ", ".join(map(shown, legal[:MOST_ACTIONS_SHOWN]))
    listed += ", ..." if len(legal) > MOST_ACTIONS_SHOWN else "."
    others = f"The legal actions were {listed}"
    if not legal:
        others = "The game listed no actions, and did not allow this one."
    ban = _ban_on(match, player, decoded(action))
    return f"chose {shown(action)}, which is not legal. {ban}{others}"


def _ban_on(match: Match, player: Player, action: Decoded | None) -> str:
    for taking in takings_of(match.game):
        part = taking.action.parts[taking.part].name
        banned = player.conditions.banned.get(taking.sheet, ())
        if action and action.kind is taking.action and action.values[part] in banned:
            return (
                f"The study bans it from taking {action.words[part]}, so it must choose from its "
                "`legal` argument. "
            )
    return ""
