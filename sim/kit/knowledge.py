"""What seats have seen of a zone that is hidden from them.

A seat may be left knowing less than it could work out, but never more: what it knows after a
move must not depend on anything that it did not see.
"""

from sim.engine import kernel
from sim.game import MOST_PLAYERS
from sim.kit.zones import KINDS, MOST_CARDS, MOST_IN_ORDER, NO_CARD, Zone, holds


@kernel(inline=False)
def note_copy(zone: Zone, card: int, seats: int) -> None:
    """These seats know of one more copy of a card, in a zone that is no pile."""
    for note in range(zone.notes if seats else 0):
        if zone.cards[note] == card:
            zone.knowers[note], seats = zone.knowers[note] | seats, seats & zone.knowers[note]
    if seats:
        if zone.notes == MOST_IN_ORDER:
            raise IndexError("seats can keep track of at most 256 cards in a hidden zone")
        zone.cards[zone.notes], zone.knowers[zone.notes] = card, seats
        zone.notes += 1


@kernel
def forget_copy(zone: Zone, card: int, seats: int) -> None:
    """These seats know of one copy fewer, if they knew of any."""
    for note in range(zone.notes):
        if zone.cards[note] == card:
            knowers = zone.knowers[note]
            zone.knowers[note], seats = knowers & ~seats, seats & ~knowers


@kernel
def is_first_note(zone: Zone, note: int) -> bool:
    for earlier in range(note):
        if zone.cards[earlier] == zone.cards[note]:
            return False
    return True


@kernel(inline=False)
def note_departure(zone: Zone, card: int, witnesses: int) -> None:
    """A card leaves a zone that is no pile. To those who did not see which, it may be any."""
    forget_copy(zone, card, witnesses)
    for note in range(zone.notes):
        if is_first_note(zone, note):
            forget_copy(zone, zone.cards[note], ~witnesses)
    kept = 0
    for note in range(zone.notes):
        if zone.knowers[note]:
            zone.cards[kept], zone.knowers[kept] = zone.cards[note], zone.knowers[note]
            kept += 1
    zone.notes = kept


@kernel
def forget_order(pile: Zone) -> None:
    for place in range(pile.count):
        pile.knowers[place] = 0


@kernel(inline=False)
def show_to(zone: Zone, seats: int, depth: int) -> None:
    if zone.is_pile:
        for place in range(max(zone.count - depth, 0), zone.count):
            zone.knowers[place] |= seats
        return
    if depth < zone.count:
        raise ValueError("only a pile has top cards to look at: show the whole zone, or draw")
    for note in range(zone.notes):
        zone.knowers[note] &= ~seats
    note_departure(zone, NO_CARD, -1)  # to drop the notes that nobody has any longer
    for card in range(1, KINDS):
        for _ in range(zone.copies[card]):
            note_copy(zone, card, seats)


@kernel
def peek(zone: Zone, seat: int, depth: int = MOST_CARDS) -> None:
    """Show one seat a whole zone, or the top `depth` cards of a pile. It remembers them."""
    if not 0 <= seat < MOST_PLAYERS:
        raise IndexError("there is no such seat to peek")
    show_to(zone, 1 << seat, depth)


@kernel
def reveal(zone: Zone, depth: int = MOST_CARDS) -> None:
    """Show everyone a whole zone, or the top `depth` cards of a pile."""
    show_to(zone, zone.table, depth)


@kernel
def reveal_card(zone: Zone, card: int) -> None:
    """Show everyone one card of a hand, which keeps it."""
    if zone.is_pile or not holds(zone, card):
        raise ValueError("the card to reveal must be in the zone, and the zone must be no pile")
    forget_copy(zone, card, zone.table)
    note_copy(zone, card, zone.table)
