"""From a card game's own few functions to a whole `Game`."""

import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

from sim.declared import SEAT, Action, Part
from sim.declared.decoding import decode
from sim.declared.mistakes import takes_arguments
from sim.engine import Legal, kernel
from sim.engine.records import fields_of
from sim.errors import InputError
from sim.game import Game, Setup, Step
from sim.kit.cards import Card, CardRules, CardSheet, warn_of_missing
from sim.kit.derive import Derived
from sim.kit.interpreter import vocabulary_of
from sim.kit.narrate import narrate
from sim.kit.turns import CardState
from sim.kit.zones import SHEET

MOST_MOVES = 2_000  # players who can afford nothing would otherwise pass for a hundred thousand
POINTS = r"\.players\[\w+\]\.points"  # the path of a score, unless the game has `score`

S = TypeVar("S", bound=CardState)
R = TypeVar("R", bound=CardRules)


def card_game(
    name: str,
    *,
    players: range,
    rules: type[R],
    state: type[S],
    start: Callable[[S, R], None],
    legal: Callable[[S, R, Legal], None],
    apply: Callable[[S, R, int], None],
    actions: Mapping[int, str],
    score: Callable[[S, R, int], int] | None = None,
    tie_break: Callable[[S, R, int], int] | None = None,
    takes: int | Sequence[int] = (),
    parts: Mapping[str, Any] | None = None,
    effects: Callable[..., None] | None = None,
    strategies: Sequence[Callable[..., int]] = (),
    sheet: str | Path = "cards.csv",
    **more: Any,
) -> Game:
    """A `Game` whose view, `observe`, `imagine`, checks, declarations and replay are derived.

    Args:
        start: `start(state, rules)` adds the cards to their zones, and deals. Every zone and
            stream is already seeded from the deal.
        actions: How each kind of action reads, such as `{BUY: "buys {card}"}`. Its slots are the
            parts that `action_of` packs, in order.
        score: A seat's standing. Without it, that is `state.players[seat].points`.
        tie_break: Of the seats with the best score, those for which this is highest win.
        takes: The kinds of action by which a player gets the card that they name. With it come
            figures for each card, bans and fair prices.
        parts: What a slot of an action holds, as for `Part`, unless it is `{card}`, `{seat}`,
            `{other_card}` or `{other_seat}`.
        effects: What `interpreter` returned, if the cards have effects.
        strategies: The game's own, weakest first. By default they all play, and the last
            finishes the games that `search` imagines.
        sheet: The cards' file, from the folder of the file that defines the card.
        more: Anything else that `Game` takes, such as `default_players`, `sides` or `wins`.
    """
    if not (issubclass(state, CardState) and issubclass(rules, CardRules)):
        raise InputError("a card game's state is a kit.CardState, and its rules a kit.CardRules.")
    cards = CardSheet(_card_kind(rules), players, vocabulary_of(effects) if effects else None)
    home = sys.modules[cards.kind.__module__]
    derived, declared = Derived(state, max(players)), list(_actions(actions, parts or {}))
    _refuse_misfits(derived, start, score)
    imagine, score = derived.imagine(legal), score or _points
    taking = [takes] if isinstance(takes, int) else takes
    named = {strategy.__name__: strategy for strategy in strategies}

    def tell(steps: list[Step], rules: R, names: list[str]) -> Iterator[str]:
        def say(step: Step) -> str:
            return str(decode(game, rules, step.action) or f"chooses {step.action}")

        return narrate(
            steps, rules, names, leaves=derived.leaves, say=say, round_name=game.round_name
        )

    usual: dict[str, Any] = {
        "doc": (home.__doc__ or "").partition("\n\n")[0],
        "narrate": tell,
        "most_moves": MOST_MOVES,
        "wins": tie_break and _wins_with(score, tie_break, more.get("low_score_wins", False)),
        "line_up": list(named) or ["random"],
        "playout": next(reversed(named), "random"),
    }
    components = [cards.components([it.name for it in declared if it.number in taking])]
    spec = cards.spec(Path(getattr(home, "__file__", "")).parent / sheet)
    game: Game = Game(
        name=name,
        players=players,
        rules=_with_cards(rules, cards),
        state=state,
        view=derived.view,
        start=derived.start(start),
        legal=legal,
        apply=apply,
        observe=derived.observe,
        score=score,
        imagine=imagine,
        reshuffle=derived.reshuffle(imagine),
        check=derived.check(more.pop("check", None)),
        sheets=(spec, *more.pop("sheets", ())),
        actions=declared,
        components=[*(components if taking else ()), *more.pop("components", ())],
        strategies=named,
        **usual | more,
    )
    return game


def _refuse_misfits(derived: Derived, start: Callable[..., None], score: Any) -> None:
    """These would fail only in play, and inside the kit, with no line of the game to blame."""
    if not takes_arguments(start, 2):
        raise InputError("`start` must be a function of (state, rules). The kit seeds the deal.")
    if not score and not any(re.fullmatch(POINTS, leaf.path) for leaf in derived.leaves):
        raise InputError(
            "give the game `score`, a function of (state, rules, seat), or else keep each seat's "
            "score in state.players[seat].points."
        )


@kernel
def _points(state: Any, rules: Any, seat: int) -> int:
    return state.players[seat].points


def _card_kind(rules: type) -> type[Card]:
    field = fields_of(rules).get("cards")
    if field is None or not field.shape or not issubclass(field.element, Card):
        raise InputError(
            f"{rules.__name__} needs the field `cards: kit.Cards[Card]`, where Card is your own "
            "subclass of kit.Card."
        )
    return field.element


def _with_cards(rules: Any, cards: CardSheet) -> Any:
    def prepare(self: Any, setup: Setup) -> None:
        cards.fill(self, setup.sheets[SHEET])
        rules.prepare(self, setup)
        warn_of_missing(self, setup.sheets[SHEET])

    return type(rules.__name__, (rules,), {"prepare": prepare, "__module__": rules.__module__})


def _actions(phrases: Mapping[int, str], parts: Mapping[str, Any]) -> Iterator[Action]:
    """Each is named by its first word, and by its number too if another has that word."""
    kinds = {"card": SHEET, "other_card": SHEET, "seat": SEAT, "other_seat": SEAT, **parts}
    verbs = {number: (re.findall(r"\w+", says) or ["acts"])[0] for number, says in phrases.items()}
    for number, says in phrases.items():
        slots = re.findall(r"\{(\w+)\}", says)
        for slot in set(slots) - set(kinds):
            raise InputError(
                f'"{says}": say what {{{slot}}} is, as in parts={{"{slot}": range(10)}}, or '
                f'parts={{"{slot}": "cards"}} for a card.'
            )
        is_shared = list(verbs.values()).count(verbs[number]) > 1
        name = f"{verbs[number]}_{number}" if is_shared else verbs[number]
        yield Action(name, int(number), says, [Part(slot, kinds[slot]) for slot in slots])


def _wins_with(score: Callable[..., int], tie_break: Callable[..., int], is_low: Any) -> Any:
    if callable(is_low):
        raise InputError("with a `tie_break`, `low_score_wins` must be True or False.")
    sign = -1 if is_low else 1

    @kernel
    def wins(state: Any, rules: Any, seat: int) -> bool:
        for other in range(rules.players):
            lead = sign * (score(state, rules, seat) - score(state, rules, other))
            if lead < 0:
                return False
            if lead == 0 and tie_break(state, rules, other) > tie_break(state, rules, seat):
                return False
        return True

    return wins
