"""From a zone to what one seat sees of it, and back to a zone that would look the same."""

from sim.engine import Legal, Stream, below, clear, copy, kernel, seed
from sim.engine.kernel import native
from sim.kit.moves import put
from sim.kit.zones import KINDS, MOST_COPIES, NO_CARD, Holding, Sight, Zone, card_at


@native
def new_sight() -> Sight:
    """A record to work in, which lasts as long as the kernel that asks for it."""
    return Sight()


@native
def new_legal() -> Legal:
    return Legal()


@kernel
def lay_out(zone: Zone, is_pile: bool, table: int, seers: int, pool: int, key: int) -> None:
    zone.is_pile, zone.table, zone.seers, zone.pool = is_pile, table, seers, pool
    zone.key = key
    seed(zone.stream, key)


@kernel
def tally(box: list[int], zone: Holding) -> None:
    for card in range(KINDS):
        box[card] += zone.copies[card]


@kernel
def check_box(box: list[int]) -> None:
    for card in range(KINDS):
        if box[card] > MOST_COPIES:
            raise ValueError("a game may have at most 127 copies of a card, in all its zones")


@kernel
def look(zone: Zone, sight: Sight) -> None:
    """All of a zone."""
    sight.count, sight.is_pile = zone.count, zone.is_pile
    copy(sight.copies, zone.copies)
    if zone.is_pile:
        clear(sight.cards)
        for place in range(zone.count):
            sight.cards[place] = zone.cards[place]
        sight.top = zone.cards[zone.count - 1] if zone.count else NO_CARD


@kernel
def glimpse(zone: Zone, seat: int, sight: Sight, unseen: Sight) -> None:
    """What a seat knows of a zone. The rest joins the unseen cards of the zone's pool."""
    if zone.seers >> seat & 1:
        look(zone, sight)
        return
    sight.count, sight.is_pile = zone.count, zone.is_pile
    clear(sight.copies)
    if zone.is_pile:
        clear(sight.cards)
    unseen.count += zone.count
    for card in range(KINDS):
        unseen.copies[card] += zone.copies[card]
    for place in range(zone.count if zone.is_pile else zone.notes):
        if zone.knowers[place] >> seat & 1:
            card = zone.cards[place]
            sight.copies[card] += 1
            unseen.copies[card] -= 1
            unseen.count -= 1
            if zone.is_pile:
                sight.cards[place] = card
    sight.top = sight.cards[zone.count - 1] if zone.is_pile and zone.count else NO_CARD


@kernel
def empty(unseen: Sight) -> None:
    unseen.count = 0
    clear(unseen.copies)


@kernel
def take_any(unseen: Sight, rng: Stream) -> int:
    card = card_at(unseen, below(rng, unseen.count))
    unseen.copies[card] -= 1
    unseen.count -= 1
    return card


@kernel(inline=False)
def restore(sight: Sight, seat: int, zone: Zone, unseen: Sight, rng: Stream) -> None:
    """Fill an empty zone with what the seat knows of it, and the rest at random from its pool."""
    if zone.is_pile:
        for place in range(sight.count):
            if sight.cards[place] == NO_CARD:
                put(zone, take_any(unseen, rng), 0)
            else:
                put(zone, sight.cards[place], 1 << seat)
    elif zone.seers >> seat & 1:
        zone.count = sight.count
        copy(zone.copies, sight.copies)
    else:
        for card in range(1, KINDS):
            for _ in range(sight.copies[card]):
                put(zone, card, 1 << seat)
        while zone.count < sight.count:
            put(zone, take_any(unseen, rng), 0)
