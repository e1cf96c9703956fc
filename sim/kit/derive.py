"""What follows from the marks on a state: setting up, `observe`, `imagine` and the checks."""

from collections.abc import Callable, Iterator
from typing import Any

from sim.engine import Stream, below, clear, copy, derive, fresh_key, name_key, seed
from sim.kit import secrets
from sim.kit.layout import OWNER_INDEX, SEERS, Leaf, leaves_of, pools_of, unseen_field, view_of
from sim.kit.marks import Pool
from sim.kit.source import define, indented
from sim.kit.turns import CardState
from sim.kit.zones import KINDS, Pile

CHOICES = f".choices[{OWNER_INDEX}]"
TABLE = "table = (1 << rules.players) - 1"
EACH_OWNER = f"for {OWNER_INDEX} in range(rules.players):"
NAMES = {"secrets": secrets} | {
    function.__name__: function for function in (below, clear, copy, derive, fresh_key, seed)
}


def _each(leaf: Leaf, *lines: str, but_owner: bool = False) -> list[str]:
    """The lines, inside a loop for each list on the way to the leaf."""
    body = list(lines)
    for index, size in reversed(leaf.loops):
        if index != OWNER_INDEX:
            body = [f"for {index} in range({size}):", *indented(body)]
        elif not but_owner:
            body = [EACH_OWNER, *indented(body)]
    return body


def _unseen(pool: Pool) -> str:
    return f"view.{unseen_field(pool)}" + (f"[{OWNER_INDEX}]" if pool.by_seat else "")


def _for_pool(pool: Pool, lines: list[str]) -> list[str]:
    return [EACH_OWNER, *indented(lines)] if pool.by_seat else lines


def _sees(leaf: Leaf) -> str:
    return f"{SEERS[leaf.seen]} >> seat & 1" if leaf.seen else "True"


class Derived:
    """The functions that a `Game` needs, for one kind of state."""

    def __init__(self, state: type[CardState], most_players: int) -> None:
        self.state, self.leaves = state, leaves_of(state, most_players)
        self.view = view_of(state, self.leaves, most_players)
        self.pools = pools_of(self.leaves)
        self.zones = [leaf for leaf in self.leaves if leaf.is_zone]
        self.numbers = [leaf for leaf in self.leaves if leaf.is_number and leaf.path != CHOICES]
        self.lay_out = define("lay_out(state, rules, deal)", self._laying_out(), **NAMES)
        self.tally = define("tally(state, rules, box)", self._tallying(), **NAMES)
        self.observe = define("observe(state, rules, seat, view)", self._observing(), **NAMES)

    def start(self, own_start: Callable[..., None]) -> Callable[..., None]:
        body = [
            "lay_out(state, rules, deal)",
            "own_start(state, rules)",
            "tally(state, rules, state.box)",
            "secrets.check_box(state.box)",
        ]
        names = {"lay_out": self.lay_out, "tally": self.tally, "own_start": own_start}
        return define("start(state, rules, deal)", body, **NAMES, **names)

    def imagine(self, list_legal: Callable[..., None]) -> Callable[..., None]:
        names = {"lay_out": self.lay_out, "tally": self.tally, "list_legal": list_legal}
        return define("imagine(view, rules, rng, state)", self._imagining(), **NAMES, **names)

    def reshuffle(self, imagine: Callable[..., None]) -> Callable[..., None]:
        def reshuffle(state: Any, rules: Any, seat: int, rng: Stream) -> None:
            view = self.view()
            self.observe(state, rules, seat, view)
            clear(state)
            imagine(view, rules, rng, state)

        return reshuffle

    def check(self, own_check: Callable[..., None] | None) -> Callable[..., None]:
        def check(state: Any, rules: Any) -> None:
            found = [0] * KINDS
            self.tally(state, rules, found)
            for face, now, at_first in zip(rules.cards, found, state.box, strict=True):
                assert now == at_first, (
                    f"the game began with {at_first} of {face.name} and now has {now}. After "
                    "`start`, only move cards: keep spare and removed ones in zones of their own"
                )
            if own_check:
                own_check(state, rules)

        return check

    def _laying_out(self) -> Iterator[str]:
        yield TABLE
        for leaf in self.leaves:
            key = str(name_key(leaf.path))
            for index, _ in leaf.loops:
                key = f"derive({key}, {index})"
            key = f"derive(deal, {key})"
            if leaf.kind is Stream:
                yield from _each(leaf, f"seed(state{leaf.path}, {key})")
            elif leaf.seen and leaf.is_zone:
                pool = f"{self.pools.index(leaf.pool) if leaf.is_hidden else -1} * 8"
                pool += f" + {OWNER_INDEX}" if leaf.pool.by_seat else ""
                facts = f"{issubclass(leaf.kind, Pile)}, table, {SEERS[leaf.seen]}, {pool}, {key}"
                yield from _each(leaf, f"secrets.lay_out(state{leaf.path}, {facts})")

    def _tallying(self) -> Iterator[str]:
        for leaf in self.zones:
            yield from _each(leaf, f"secrets.tally(box, state{leaf.path})")

    def _observing(self) -> Iterator[str]:
        yield from (TABLE, "view.viewer = seat")
        yield EACH_OWNER
        yield f"    view{CHOICES} = state{CHOICES} if {OWNER_INDEX} == seat else 0"
        for leaf in self.numbers:
            hiding = f" if {_sees(leaf)} else {leaf.kind()}" if leaf.is_hidden else ""
            yield from _each(leaf, f"view{leaf.path} = state{leaf.path}{hiding}")
        for pool in self.pools:
            yield from _for_pool(pool, [f"secrets.empty({_unseen(pool)})"])
        for leaf in self.zones:
            zone, sight = f"state{leaf.path}", f"view{leaf.path}"
            glimpse = f"secrets.glimpse({zone}, seat, {sight}, {_unseen(leaf.pool)})"
            yield from _each(leaf, glimpse if leaf.is_hidden else f"secrets.look({zone}, {sight})")

    def _imagining(self) -> Iterator[str]:
        yield from (TABLE, "seat, unseen = view.viewer, secrets.new_sight()")
        yield "lay_out(state, rules, fresh_key(rng))"
        for leaf in self.numbers:
            value = f"view{leaf.path}"
            if leaf.is_hidden and (span := leaf.values):
                guess = f"{span.start} + {span.step} * below(rng, {len(span)})"
                value += f" if {_sees(leaf)} else {leaf.kind.__name__}({guess})"
            yield from _each(leaf, f"state{leaf.path} = {value}")
        yield from self._restoring([leaf for leaf in self.zones if not leaf.is_hidden])
        for pool in self.pools:
            zones = [leaf for leaf in self.zones if leaf.is_hidden and leaf.pool == pool]
            lines = [f"copy(unseen, {_unseen(pool)})", *self._restoring(zones, pool.by_seat)]
            yield from _for_pool(pool, lines)
        yield "tally(state, rules, state.box)"
        yield from _GUESSING_CHOICES

    def _restoring(self, zones: list[Leaf], of_one_owner: bool = False) -> Iterator[str]:
        for leaf in zones:
            line = f"secrets.restore(view{leaf.path}, seat, state{leaf.path}, unseen, rng)"
            yield from _each(leaf, line, but_owner=of_one_owner)


# What others have chosen in secret is any action that was open to them.
_GUESSING_CHOICES = """\
state.choices[seat], legal = view.choices[seat], secrets.new_legal()
for other in range(rules.players):
    if state.has_chosen[other] and other != seat:
        state.seat, legal.count = other, 0
        list_legal(state, rules, legal)
        state.choices[other] = legal.actions[below(rng, legal.count)] if legal.count else 0
state.seat = view.seat""".splitlines()
