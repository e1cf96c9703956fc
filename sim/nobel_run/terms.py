"""What a study may forbid to, or give to, one labelled strategy."""

from sim.engine import Record, copy, kernel, option
from sim.engine.bits import bit
from sim.errors import InputError
from sim.game import Setup
from sim.nobel_run.cards import MOST_BLOCKS, MOST_GIFTS, Card, Pile, Special, push
from sim.nobel_run.phrases import is_harmful
from sim.nobel_run.rules import Rules, find_card
from sim.nobel_run.sheet import in_game
from sim.nobel_run.state import WORD_BITS, CardSet, Player, State


class Terms(Record):
    forbid: list[str] = option([], "Cards that it may not buy.")
    forbid_attacks: bool = option(
        False, "It may buy no card that attacks, blocks, smears or makes others lose."
    )
    give: list[str] = option(
        [], "Extra copies that it starts with: papers on its CV, and other cards in its deck."
    )

    forbidden: CardSet
    gifts: Pile

    def prepare(self, setup: Setup) -> None:
        rules = setup.rules
        forbidden = _cards_named(rules, self.forbid, "forbid")
        if self.forbid_attacks:
            forbidden += [card for card, face in enumerate(rules.cards) if _harms(rules, face)]
        for card in forbidden:
            self.forbidden[card // WORD_BITS] |= bit(card % WORD_BITS)
        gifts = _cards_named(rules, self.give, "give")
        _check_room(rules, gifts)
        for card in gifts:
            push(self.gifts, card)


def _harms(rules: Rules, face: Card) -> bool:
    by_effect = any(map(is_harmful, rules.effects[face.effects].each))
    return face.is_hostile or face.special == Special.BLIND_DISCARD or by_effect


def _cards_named(rules: Rules, names: list[str], term: str) -> list[int]:
    try:
        return [find_card(rules, name) for name in names]
    except InputError as error:
        raise InputError(f"{term}: {error}") from None


def _check_room(rules: Rules, gifts: list[int]) -> None:
    if len(gifts) > MOST_GIFTS:
        raise InputError(f"give: {len(gifts)} cards are too many. Give at most {MOST_GIFTS}.")
    blocks = sum(in_game(face, rules.players) for face in rules.cards if face.block_amount)
    blocks += rules.players * sum(rules.cards[card].block_amount > 0 for card in gifts)
    if blocks > MOST_BLOCKS:
        raise InputError(
            f"give: this could put {blocks} cards with a block_amount in one game. "
            f"Give fewer, for there is room for {MOST_BLOCKS}."
        )


@kernel
def sit(state: State, rules: Rules, seat: int, terms: Terms) -> None:
    """Gifts wait in the seat's deck until the game is set up."""
    copy(state.players[seat].forbidden, terms.forbidden)
    copy(state.secrets[seat].deck, terms.gifts)


@kernel
def is_forbidden(player: Player | Terms, card: int) -> bool:
    return player.forbidden[card // WORD_BITS] >> card % WORD_BITS & 1 == 1
