"""The six levels: which challenges there are, and where their cards come from."""

from dataclasses import dataclass
from typing import Any

from sim.errors import InputError
from sim.sheets.spec import Sheet
from sim.xalapa.decks import clashes
from sim.xalapa.puzzle import COUNT, FACES
from sim.xalapa.sheets import read_oracles


@dataclass(frozen=True)
class Source:
    """The cards that are shuffled together into one deck."""

    name: str
    faces: tuple[int, ...]


@dataclass(frozen=True)
class Place:
    """A challenge after the pattern. Its top is drawn too, unless a count lies there all game."""

    source: Source
    count: int | None = None  # as a face


def places_of(rules: Any, sheet: Sheet) -> list[Place]:
    """Challenges 2 and up, from left to right."""
    cards = read_oracles(sheet)

    def features(*decks: str) -> Source:
        faces = [face for deck in decks for face in cards[deck] if face < COUNT]
        return Source(f"{' and '.join(decks)} feature", tuple(faces))

    def printed(source: Source) -> list[Place]:
        return [Place(source, COUNT + count) for count in rules.printed_counts]

    def count_cards(deck: str) -> list[Place]:
        counts = [face for face in cards[deck] if face >= COUNT]
        if len(counts) != 2:
            raise InputError(
                f"{sheet.place()}: level {rules.level} lays out the {deck} deck's two count cards, "
                f"but it has {len(counts)}. Give it two, or choose another level."
            )
        return [Place(features(deck), count) for count in counts]

    def pairs(source: Source) -> list[Place]:
        return [Place(source), Place(source)]

    easy, mixed = features("easy"), features("easy", "hard")
    normal = Source("normal", tuple(cards["normal"]))
    everything = Source("oracle", tuple(face for faces in cards.values() for face in faces))
    match rules.level:
        case 0:
            places = printed(easy) + count_cards("easy")
        case 1:
            places = printed(easy) + pairs(easy)
        case 2:
            places = printed(easy) + pairs(easy) + pairs(normal)
        case 3:
            last = pairs(features("hard")) if rules.all_hard else count_cards("hard")
            places = printed(easy) + pairs(easy) + last
        case 4:
            places = printed(mixed) + pairs(mixed) + pairs(normal)
        case _:
            first = pairs(everything) if rules.cover_counts else printed(everything)
            places = first + pairs(everything) + pairs(everything)
    for source in sources_of(places):
        if lack := _shortage(source, [place for place in places if place.source == source]):
            raise InputError(f"{sheet.place()}: too few cards for level {rules.level}. {lack}")
    return places


def sources_of(places: list[Place]) -> list[Source]:
    return list(dict.fromkeys(place.source for place in places))


def _shortage(source: Source, places: list[Place]) -> str:
    """Why some shuffle of this deck could leave a place unfilled, or "" if none can."""
    draws = [1 if place.count else 2 for place in places]
    if len(source.faces) < sum(draws):
        return f"A day takes {sum(draws)} {source.name} cards, and there are {len(source.faces)}."
    for index, place in enumerate(places):
        for top in [place.count] if place.count else sorted(set(source.faces)):
            partners = [face for face in source.faces if not clashes(face, top)]
            # If the partners all clash with each other, an earlier challenge took one at most.
            are_alike = all(clashes(face, partners[0]) for face in partners)
            if len(partners) <= (index if are_alike else sum(draws[:index])):
                return (
                    f'A challenge with "{FACES[top]}" on top could find no {source.name} card '
                    "left to go with it. Add cards with other features."
                )
    return ""
