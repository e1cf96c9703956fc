"""A traced game, told in words."""

from collections import Counter
from collections.abc import Iterable, Iterator

from sim.game import CAPPED, PLAYING, Step
from sim.nobel_run.actions import Kind, card_of, detail_of, kind_of
from sim.nobel_run.cards import DECK_NAMES, NO_CARD, RESOURCE_NAMES, Special, cards_in
from sim.nobel_run.kinds import discount_on, rebate
from sim.nobel_run.narrate_effects import effects_in
from sim.nobel_run.packed import SPARED
from sim.nobel_run.payment import as_funds, find_payment, use_in
from sim.nobel_run.rules import DrawTwo, Rules
from sim.nobel_run.state import IN_HAND, NOBODY, Phase, State


def narrate(steps: list[Step], rules: Rules, names: list[str]) -> Iterator[str]:
    teller, told_turn = _Teller(rules, names), 0
    for step in steps:
        before = step.before
        if before.log.turns != told_turn:
            told_turn = before.log.turns
            yield from teller.turn_begins(before)
        yield f"    {teller.action(step)}"
        if step.after is not None:
            yield from (f"      {line}" for line in effects_in(step, rules, names))
            yield from teller.consequences(before, step.after)


def _amounts(amounts: Iterable[int]) -> str:
    named = zip(amounts, RESOURCE_NAMES, strict=True)
    return " and ".join(f"{amount} {name}" for amount, name in named if amount) or "nothing"


class _Teller:
    def __init__(self, rules: Rules, names: list[str]) -> None:
        self.rules, self.names = rules, names

    def listed(self, cards: Iterable[int]) -> str:
        counted = Counter(self.rules.cards[card].name for card in cards if card != NO_CARD)
        parts = [name if copies == 1 else f"{name} ×{copies}" for name, copies in counted.items()]
        return ", ".join(parts) or "nothing"

    def turn_begins(self, state: State) -> Iterator[str]:
        size = self.rules.display_size
        if state.seat == 0:
            yield f"Round {state.round}"
            for deck, top in enumerate(state.market.tops):
                shown = self.listed(state.market.display[deck * size : (deck + 1) * size])
                yield f"  The {DECK_NAMES[deck]} display: {shown}. Next: {self.listed([top])}."
        player, hand = state.players[state.seat], cards_in(state.secrets[state.seat].hand)
        blocks = [block.card for block in player.blocks[: player.block_count]]
        blocked = f", is blocked by {self.listed(blocks)}," if blocks else ""
        name, held = self.names[state.seat], self.listed(hand)
        yield f"  {name} has {player.prestige} prestige{blocked} and holds {held}."

    def action(self, step: Step) -> str:
        kind = Kind(kind_of(step.action))
        if kind in (Kind.BUY, Kind.BUY_TOP):
            return self.purchase(step)
        if kind in (Kind.ATTACK, Kind.BLOCK, Kind.SMEAR, Kind.BLIND_DISCARD):
            return self.hostility(step)
        card, detail = card_of(step.action), detail_of(step.action)
        face, hand = self.rules.cards[card], cards_in(step.view.hand)
        match kind:
            case Kind.PLAY:
                return f"Plays {face.name} for {face.gives[detail]} {RESOURCE_NAMES[detail]}."
            case Kind.USE:
                return f"Plays {face.name}."
            case Kind.CHOOSE:
                return f"Takes the {('first', 'second')[detail - 1]} option of {face.name}."
            case Kind.REMOVE:
                place = "hand" if detail == IN_HAND else "discard pile"
                return f"Removes {face.name} from the {place}, for good."
            case Kind.PASS if step.before.turn.phase == Phase.REMOVING:
                return "Removes no more cards."
            case Kind.PUBLISH:
                return f"Publishes {face.name}{self.reward(card) or ', which thins the deck'}."
            case Kind.DISCARD:
                return f"Discards {face.name}.{self.draws([card])}"
            case Kind.PAY_BLOCK:
                block = step.before.players[step.seat].blocks[detail]
                blocker = self.rules.cards[block.card]
                owed = block.owed - face.gives[blocker.attack]
                result = (
                    f"{owed} {RESOURCE_NAMES[blocker.attack]} to go" if owed > 0 else "it lifts"
                )
                return f"Discards {face.name} against {blocker.name}: {result}.{self.draws([card])}"
            case Kind.GIVE_UP:
                return f"{self.names[step.seat]} gives up {face.name}."
            case Kind.PASS:
                return f"{self.names[step.seat]} leaves the others alone."
            case Kind.KEEP_HAND:
                return f"Ends the turn, keeping {self.listed(hand)}."
        discarding = f", discarding {self.listed(hand)}" if hand else ""
        return f"Ends the turn{discarding}.{self.draws(hand)}"

    def purchase(self, step: Step) -> str:
        card, hand, pool = card_of(step.action), step.view.hand, step.before.turn.pool
        face, lasting = self.rules.cards[card], step.before.lasting
        funds = as_funds(pool) + rebate(lasting, self.rules, card)
        payment = find_payment(hand, self.rules, funds, card)
        off = [discount_on(lasting, self.rules, card, resource) for resource in range(len(pool))]
        cost = _amounts(face.cost) + (f", less {_amounts(off)}" if any(off) else "")
        played = [held for at, held in enumerate(cards_in(hand)) if use_in(payment, at) != SPARED]
        begins = f"Plays {self.listed(played)} and buys" if played else "Buys"
        is_top = kind_of(step.action) == Kind.BUY_TOP
        source = f" from the top of the {DECK_NAMES[face.deck]} deck" if is_top else ""
        reward = self.reward(card) if face.is_paper else ""
        return f"{begins} {face.name}{source} (cost: {cost}){reward}."

    def hostility(self, step: Step) -> str:
        kind, face = kind_of(step.action), self.rules.cards[card_of(step.action)]
        seat = detail_of(step.action)
        target, resource = self.names[seat], RESOURCE_NAMES[face.attack]
        if kind == Kind.BLOCK:
            effect = f"no buying with {resource} until {face.block_amount} {resource} is paid"
            return f"Blocks {target} with {face.name}: {effect}."
        if kind == Kind.SMEAR:
            smearer = self.names[step.seat]
            return f"{smearer} smears {target} with {face.name}, for -{face.smear} prestige."
        held = [Counter(cards_in(state.secrets[seat].hand)) for state in (step.before, step.after)]
        lost = self.listed((held[0] - held[1]).elements())
        if kind == Kind.BLIND_DISCARD:
            return f"Makes {target} discard at random: {lost}."
        result = "" if step.after.seat == seat else f", who loses {lost}"
        size = f"{face.attack_amount} {resource}"
        return f"Uses {face.name} for an attack of {size} on {target}{result}."

    def reward(self, card: int) -> str:
        face = self.rules.cards[card]
        gains = [f"{face.prestige} prestige"] * (face.prestige > 0)
        gains += [_amounts(face.publish)] * any(face.publish)
        return f", gaining {' and '.join(gains)}" if gains else ""

    def draws(self, discarded: list[int]) -> str:
        at_once = self.rules.draw_two == DrawTwo.AT_ONCE
        effect = "draws two cards" if at_once else "adds a card to the next hand"
        faces = (self.rules.cards[card] for card in discarded)
        return "".join(f" {it.name} {effect}." for it in faces if it.special == Special.DRAW_TWO)

    def consequences(self, before: State, after: State) -> Iterator[str]:
        rules = self.rules
        for card, (was, now) in enumerate(zip(before.added, after.added, strict=True)):
            if now < was and rules.cards[card].is_paper:
                yield f"    The rival takes {rules.cards[card].name}."
        if before.last_seat == NOBODY and after.last_seat != NOBODY:
            last = f", and {self.names[after.last_seat]} will have the last turn"
            yield f"    That reaches the goal of {rules.prestige_goal}{last * (rules.players > 1)}."
        if after.outcome != PLAYING and after.last_seat == NOBODY:
            verdict = "so the game is capped" if after.outcome == CAPPED else "so the game is lost"
            yield f"Nobody has reached {rules.prestige_goal} in {after.round} rounds, {verdict}."
