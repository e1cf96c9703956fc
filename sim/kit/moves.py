"""What is done with cards at a table. Each move also carries what seats know of them."""

from sim.engine import below, clear, kernel
from sim.engine import shuffle as shuffle_list
from sim.kit.knowledge import forget_order, note_copy, note_departure, show_to
from sim.kit.zones import (
    KINDS,
    MOST_CARDS,
    MOST_COPIES,
    MOST_IN_ORDER,
    NO_CARD,
    Zone,
    card_at,
    holds,
    spell_out,
)


@kernel
def make_room(zone: Zone, cards: int) -> None:
    if not zone.table:
        raise ValueError("this zone has been wiped by `clear`: empty a zone with move_all instead")
    if zone.count + cards > (MOST_IN_ORDER if zone.is_pile else MOST_CARDS):
        raise IndexError("a zone is full: a pile holds 256 cards, and any other zone 2,000")


@kernel
def put(zone: Zone, card: int, knowers: int) -> None:
    make_room(zone, 1)
    if zone.is_pile:
        zone.cards[zone.count], zone.knowers[zone.count] = card, knowers
    elif knowers & ~zone.seers:
        note_copy(zone, card, knowers & ~zone.seers)
    zone.copies[card] += 1
    zone.count += 1


@kernel
def check_pools(source: Zone, target: Zone) -> None:
    """Everyone can count what a pool holds, which would give away a card that left it unseen."""
    if source.pool != target.pool and source.seers | target.seers != source.table:
        raise ValueError(
            "a card cannot leave its pool unless everyone sees it: give both zones one pool, or "
            "move it by way of a zone that everyone sees"
        )


@kernel
def add(zone: Zone, card: int, copies: int = 1) -> None:
    """Bring copies of a card out of the box, in `start`. Everyone knows what is brought out."""
    if not NO_CARD < card < KINDS or not 0 <= copies <= MOST_COPIES - zone.copies[card]:
        raise ValueError("only a row of the sheet can be added, and at most 127 copies of it")
    if zone.is_pile or zone.seers != zone.table:
        for _ in range(copies):
            put(zone, card, zone.table)
    else:
        make_room(zone, copies)
        zone.copies[card] += copies
        zone.count += copies


@kernel(inline=False)
def move_at(pile: Zone, target: Zone, index: int) -> int:
    """Move the card at a place in a pile, and return it. Everyone sees which place."""
    if not pile.is_pile:
        raise ValueError("only a pile's cards have places: use move or draw")
    card_at(pile, index)  # which refuses a place that is not there
    return _move_from(pile, target, index if index >= 0 else index + pile.count)


@kernel
def _move_from(pile: Zone, target: Zone, place: int) -> int:
    card, knowers = pile.cards[place], pile.knowers[place] | pile.seers
    check_pools(pile, target)
    pile.copies[card] -= 1
    pile.count -= 1
    for above in range(place, pile.count):
        pile.cards[above], pile.knowers[above] = pile.cards[above + 1], pile.knowers[above + 1]
    put(target, card, knowers)
    return card


@kernel(inline=False)
def _search_out(pile: Zone, target: Zone, card: int) -> None:
    place = pile.count - 1
    while pile.cards[place] != card:
        place -= 1
    forget_order(pile)
    _move_from(pile, target, place)


@kernel
def move(source: Zone, target: Zone, card: int) -> None:
    """Move one copy of a card: from a pile, the topmost. Those who see either zone see which."""
    if not holds(source, card):
        raise ValueError("the card to move is not in that zone")
    if source.is_pile:
        _search_out(source, target, card)
        return
    check_pools(source, target)
    if source.notes:
        note_departure(source, card, source.seers | target.seers)
    source.copies[card] -= 1
    source.count -= 1
    put(target, card, source.seers)


@kernel(inline=False)
def move_all(source: Zone, target: Zone) -> None:
    """Move every card. A pile keeps its order, and any other zone lands in `rules.cards` order."""
    if not source.count or source.key == target.key:
        return
    check_pools(source, target)
    make_room(target, source.count)
    if target.is_pile:
        _stack(source, target)
    else:
        _carry_notes(source, target)
    for card in range(KINDS):
        target.copies[card] += source.copies[card]
    target.count += source.count
    clear(source.copies)
    source.count = source.notes = 0


@kernel
def _stack(source: Zone, pile: Zone) -> None:
    if not source.is_pile:
        spell_out(source, source.cards)
        forget_order(source)
    for place in range(source.count):
        pile.cards[pile.count + place] = source.cards[place]
        pile.knowers[pile.count + place] = source.knowers[place] | source.seers


@kernel
def _carry_notes(source: Zone, target: Zone) -> None:
    if source.seers & ~target.seers:
        show_to(source, source.seers, MOST_CARDS)
    for note in range(source.count if source.is_pile else source.notes):
        note_copy(target, source.cards[note], source.knowers[note] & ~target.seers)


@kernel(inline=False)
def shuffle(pile: Zone) -> None:
    """Shuffle a pile, with a random stream of its own."""
    if pile.is_pile:
        shuffle_list(pile.stream, pile.cards, pile.count)
        forget_order(pile)


@kernel
def _draw_one(source: Zone, target: Zone) -> int:
    if source.is_pile:
        return _move_from(source, target, source.count - 1)
    card = card_at(source, below(source.stream, source.count))
    move(source, target, card)
    return card


@kernel(inline=False)
def draw(source: Zone, target: Zone, count: int = 1, refill: Zone | None = None) -> int:
    """Move cards from the top of a pile, or at random from any other zone, and return the last.

    When the source runs out, `refill` is shuffled into it. When there is none left to draw, the
    draw stops short, and returns NO_CARD.
    """
    card = NO_CARD
    for _ in range(count):
        if refill is not None:  # noqa: SIM102 (alone, so that compiling can drop the branch)
            if not source.count:
                move_all(refill, source)
                shuffle(source)
        if not source.count:
            return NO_CARD
        card = _draw_one(source, target)
    return card


@kernel
def deal(source: Zone, target: Zone, count: int = 1, refill: Zone | None = None) -> None:
    """Like `draw`, but it is an error to run short."""
    if count > 0 and draw(source, target, count, refill) == NO_CARD:
        raise ValueError("there are too few cards to deal: add copies to the sheet, or deal fewer")


@kernel(inline=False)
def _exchange(one: Zone, other: Zone) -> None:
    if one.is_pile != other.is_pile:
        raise ValueError("a pile can change places only with another pile")
    check_pools(one, other)
    for card in range(KINDS):
        one.copies[card], other.copies[card] = other.copies[card], one.copies[card]
    for place in range(max(one.count, other.count) if one.is_pile else max(one.notes, other.notes)):
        one.cards[place], other.cards[place] = other.cards[place], one.cards[place]
        one.knowers[place], other.knowers[place] = other.knowers[place], one.knowers[place]
    one.count, other.count = other.count, one.count
    one.notes, other.notes = other.notes, one.notes


@kernel
def swap(one: Zone, other: Zone) -> None:
    """Two zones trade their cards. Their owners remember what they gave away."""
    show_to(one, one.seers, MOST_CARDS)
    show_to(other, other.seers, MOST_CARDS)
    _exchange(one, other)


@kernel
def pass_on(hands: list[Zone], players: int, to_left: bool = True) -> None:
    """Each seat's zone goes to the next seat, or to the one before. Each remembers its own."""
    if players > len(hands):
        raise IndexError("there are fewer zones to pass on than players")
    for seat in range(players):
        show_to(hands[seat], hands[seat].seers, MOST_CARDS)
    for step in range(1, players):
        _exchange(hands[0], hands[step if to_left else players - step])
