"""What effects did in one step of a traced game, in words."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from sim.engine.records import clone
from sim.game import FINISHED, Step
from sim.kit.effects import acts
from sim.nobel_run.actions import Kind, detail_of, kind_of
from sim.nobel_run.cards import RESOURCE_NAMES, cards_in
from sim.nobel_run.effects import apply_discounts, resolve_first, set_off
from sim.nobel_run.moves import act
from sim.nobel_run.phrases import Moment
from sim.nobel_run.rules import Rules
from sim.nobel_run.state import State
from sim.nobel_run.verbs import resolve


def effects_in(step: Step, rules: Rules, names: list[str]) -> Iterator[str]:
    """The step is played again, an effect at a time, to see what each one changed."""
    if not rules.has_effects:
        return
    state, teller = clone(step.before), _Teller(rules, names)
    if kind_of(step.action) == Kind.CHOOSE:
        yield teller.resolve_first(state, detail_of(step.action))
    else:
        apply_discounts(state, rules, step.action)
        act(state, rules, step.action)
        set_off(state, rules, step.action, step.before.turn.played.count)
    while state.lasting.waiting_count > step.after.lasting.waiting_count:
        yield teller.resolve_first(state, 1)
    if step.after.outcome == FINISHED:
        yield from teller.ending(step.after)


@dataclass
class _Teller:
    rules: Rules
    names: list[str]

    def resolve_first(self, state: State, option: int) -> str:
        before = clone(state)
        resolve_first(state, self.rules, option)
        return self.told(before.lasting.waiting[0].card, before, state)

    def ending(self, state: State) -> Iterator[str]:
        for seat, player in enumerate(state.players[: self.rules.players]):
            for card, face in enumerate(self.rules.cards):
                copies = player.owned[card] + player.cv[card] - state.lasting.placed[seat][card]
                effects = self.rules.effects[face.effects]
                if copies and acts(effects, Moment.END):
                    after = clone(state)
                    for _ in range(copies):
                        resolve(after, self.rules, seat, effects, Moment.END)
                    yield self.told(card, state, after)

    def told(self, card: int, before: State, after: State) -> str:
        face = self.rules.cards[card]
        by_seat = (
            (name, " and ".join(self.changes(before, after, seat)))
            for seat, name in enumerate(self.names[: self.rules.players])
        )
        results = "; ".join(f"{name} {changes}" for name, changes in by_seat if changes)
        said = f'{face.name} says "{self.rules.effects[face.effects].text}"'
        return f"{said}: {results}." if results else f"{said}."

    def changes(self, before: State, after: State, seat: int) -> Iterator[str]:
        old, new = (Counter(cards_in(state.secrets[seat].hand)) for state in (before, after))
        for verb, cards in (("draws", new - old), ("discards", old - new)):
            if cards:
                yield f"{verb} {', '.join(self.rules.cards[it].name for it in cards.elements())}"
        was, now = (_holdings(state, seat) for state in (before, after))
        for name, amount in now.items():
            if change := amount - was[name]:
                yield f"{'gains' if change > 0 else 'loses'} {abs(change)} {name}"


def _holdings(state: State, seat: int) -> dict[str, int]:
    funds = state.turn.pool if seat == state.turn.seat else state.lasting.grants[seat]
    return dict(zip(RESOURCE_NAMES, funds, strict=True), prestige=state.players[seat].prestige)
