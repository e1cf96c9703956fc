"""Xalapa's rule options, and what follows from them and from the sheets."""

from enum import IntEnum
from typing import Annotated

from sim.engine import Int8, Record, name_key, option
from sim.errors import InputError, suggest
from sim.game import BaseRules, Setup
from sim.sheets.spec import Sheet
from sim.xalapa.decks import NOTHING, Pile, push
from sim.xalapa.levels import places_of, sources_of
from sim.xalapa.puzzle import (
    HIGHEST_COUNT,
    HIGHEST_PENALTY,
    MOST_CHALLENGES,
    MOST_STONES,
    Board,
    Pattern,
)
from sim.xalapa.sheets import MOST_CARDS, MOST_SIDES, Side, read_patterns, read_sides

SEATS = 6
MOST_TILES = 10
LONGEST_SECONDS = 1800
STONES, PENALTY = 8, 3
DECKS = 3  # the patterns, and at most two of oracle cards
PATTERN_DECK = 0
LOWEST_ATLACOYA_LEVEL = 2


class Variant(IntEnum):
    BASIC = 0
    ATLACOYA = 1


class Bidding(IntEnum):
    SEEN = 0
    BLIND = 1


class Slot(Record):
    """Where a challenge comes from."""

    deck: Int8
    count: Int8  # the face that lies on top all game, or NOTHING
    penalty: int


class BoardEntry(Record):
    """A board, as a run of `Rules.sides`."""

    key: int
    first_side: int
    sides: int


class Rules(BaseRules):
    """The rule options, which `evenhand list xalapa` describes, and what the sheets say."""

    variant: int = option("basic", "The basic scoring, or Atlacoya's bids.", choices=Variant)
    level: int = option(None, "The level: 0 unless set, or 2 in Atlacoya.", low=0, high=5)
    days: int = option(7, "The days in a game.", low=1, high=100)
    stones: int = option(STONES, "Each player's stones.", low=1, high=MOST_STONES)
    stone_penalty: int = option(1, "The penalty for each stone used.", low=0, high=HIGHEST_PENALTY)
    penalties: list[int] = option(
        [PENALTY] * MOST_CHALLENGES,
        "The penalty for failing each challenge, from the left, or one value for all.",
        low=0,
        high=HIGHEST_PENALTY,
        mark="second-hand",
        assumed=(2, 4),
    )
    pattern_stones: int = option(3, "The side of the pattern cards.", low=1, high=MOST_STONES)
    mirror: bool = option(False, "A pattern's mirror image counts.", mark="ruling", assumed=True)
    printed_counts: Annotated[list[int], 2] = option(
        [2, 3],
        "The counts on the main board.",
        low=0,
        high=HIGHEST_COUNT,
        mark="stand-in",
        assumed=([1, 2], [2, 2]),
    )
    all_hard: bool = option(False, "At level 3, challenges 6 and 7 are two hard cards each.")
    cover_counts: bool = option(False, "At level 5, cards cover the printed counts.")

    timer_seconds: int = option(
        30,
        "How long the sand runs.",
        low=0,
        high=LONGEST_SECONDS,
        mark="stand-in",
        assumed=(15, 60),
    )
    day_seconds: int = option(
        120,
        "The longest a day lasts, called or not.",
        low=1,
        high=LONGEST_SECONDS,
        mark="model",
        assumed=(60, 240),
    )
    solo_margin: int = option(
        7,
        "One player wins if this near the best possible total.",
        low=0,
        mark="stand-in",
        assumed=(3, 14),
    )

    start_points: int = option(15, "Atlacoya: each player's first score.", low=0, high=1000)
    mistake_tiles: int = option(3, "Atlacoya: each player's mistake tiles.", low=0, high=MOST_TILES)
    number_tiles: list[int] = option(
        [2, 3, 4, 5, 6, 7], "Atlacoya: the bids.", low=1, high=MOST_CHALLENGES, mark="second-hand"
    )
    bid_plus: list[int] = option(
        [1, 2, 3, 4, 5, 6],
        "Atlacoya: what each bid wins.",
        low=0,
        high=100,
        mark="stand-in",
        assumed=([1, 2, 4, 6, 9, 12],),
    )
    bid_minus: list[int] = option(
        [1, 2, 3, 4, 5, 6],
        "Atlacoya: what each bid loses.",
        low=0,
        high=100,
        mark="stand-in",
        assumed=([3],),
    )
    bid: int = option(
        "seen",
        "Atlacoya: whether bidders see the challenges.",
        choices=Bidding,
        mark="ruling",
        assumed=True,
    )
    look_seconds: int = option(
        15,
        "Atlacoya: the look before bidding.",
        low=0,
        high=LONGEST_SECONDS,
        mark="model",
        assumed=(5, 30),
    )

    challenge_count: int
    slots: Annotated[list[Slot], MOST_CHALLENGES]
    decks: Annotated[list[Pile], DECKS]
    patterns: Annotated[list[Pattern], MOST_CARDS]
    pattern_names: list[str]
    board_count: int
    boards: Annotated[list[BoardEntry], MOST_SIDES]
    board_names: list[str]
    sides: Annotated[list[Board], MOST_SIDES]
    side_numbers: Annotated[list[Int8], MOST_SIDES]
    # These three are indexed by the bid.
    may_bid: Annotated[list[bool], MOST_CHALLENGES + 1]
    plus: Annotated[list[int], MOST_CHALLENGES + 1]
    minus: Annotated[list[int], MOST_CHALLENGES + 1]

    def prepare(self, setup: Setup) -> None:
        self._check_options()
        sides = read_sides(setup.sheets["boards"])
        self._set_boards(sides, setup.sheets["boards"])
        self._set_patterns(sides, setup.sheets["patterns"])
        self._set_slots(setup.sheets["oracles"])
        self._set_bids()

    def _check_options(self) -> None:
        lowest = LOWEST_ATLACOYA_LEVEL if self.variant == Variant.ATLACOYA else 0
        self.level = lowest if self.level is None else self.level
        if self.level < lowest:
            raise InputError(
                f'rule "level": Atlacoya needs 7 challenges, and level {self.level} has 5. '
                f"Use level {lowest} or higher."
            )
        if self.pattern_stones > self.stones:
            raise InputError(
                f'rule "stones": {self.stones} cannot form a pattern of {self.pattern_stones}. '
                "Give more stones, or lower pattern_stones."
            )

    def _set_boards(self, sides: list[Side], sheet: Sheet) -> None:
        names = [side.name for side in sides]
        self.board_names = list(dict.fromkeys(names))
        self.board_count = len(self.board_names)
        if self.board_count < self.players:
            raise InputError(
                f"{sheet.place()}: {self.players} players need a board each, and it has "
                f"{self.board_count}. Add boards, or set players = {self.board_count}."
            )
        for index, name in enumerate(self.board_names):
            first, count = names.index(name), names.count(name)
            self.boards[index] = BoardEntry(key=name_key(name), first_side=first, sides=count)
        for index, side in enumerate(sides):
            self.sides[index], self.side_numbers[index] = side.board, side.number

    def _set_patterns(self, sides: list[Side], sheet: Sheet) -> None:
        patterns = read_patterns(sheet, self.pattern_stones, self.mirror, sides)
        self.pattern_names = list(patterns)
        for card, pattern in enumerate(patterns.values()):
            self.patterns[card] = pattern
            push(self.decks[PATTERN_DECK], card)

    def _set_slots(self, sheet: Sheet) -> None:
        places = places_of(self, sheet)
        decks = {source: deck for deck, source in enumerate(sources_of(places), start=1)}
        for source, deck in decks.items():
            for face in source.faces:
                push(self.decks[deck], face)
        self.challenge_count = 1 + len(places)
        for slot, place in zip(self.slots[1:], places, strict=False):
            slot.deck, slot.count = decks[place.source], place.count or NOTHING
        # A list for all seven positions also serves the levels that have five.
        is_full = len(self.penalties) == MOST_CHALLENGES
        count = MOST_CHALLENGES if is_full else self.challenge_count
        penalties = _one_each("penalties", self.penalties, count, "challenge")
        for slot, points in zip(self.slots, penalties, strict=False):
            slot.penalty = points

    def _set_bids(self) -> None:
        bids = self.number_tiles
        if not bids or len(set(bids)) < len(bids):
            raise InputError('rule "number_tiles": give at least one number, and none twice.')
        pluses = _one_each("bid_plus", self.bid_plus, len(bids), "number tile")
        minuses = _one_each("bid_minus", self.bid_minus, len(bids), "number tile")
        for bid, plus, minus in zip(bids, pluses, minuses, strict=True):
            self.may_bid[bid], self.plus[bid], self.minus[bid] = True, plus, minus


def _one_each(rule: str, values: list[int], count: int, thing: str) -> list[int]:
    if len(values) == 1:
        return values * count
    if len(values) != count:
        raise InputError(
            f'rule "{rule}": it has {len(values)} values. '
            f"Give one for each {thing}, of which there are {count}, or one for all."
        )
    return values


class Terms(Record):
    """What a study may settle for any strategy, and the game itself enforces."""

    speed: float = option(
        1.0, "Steps of thought a second.", low=0.01, high=100, mark="model", assumed=(0.25, 4)
    )
    board: str = option("", "The board that it plays on; one at random if empty.")
    side: int = option(0, "The side of that board; one at random if 0.", low=0, high=2)

    board_index: int  # or NOTHING
    side_index: int  # into Rules.sides, or NOTHING

    def prepare(self, setup: Setup) -> None:
        rules = setup.rules
        self.board_index = self.side_index = NOTHING
        if not self.board:
            if self.side:
                raise InputError('"side" needs a "board" too. Name the board, or leave side out.')
            return
        if self.board not in rules.board_names:
            raise InputError(
                f'unknown board "{self.board}". {suggest(self.board, rules.board_names)}'
            )
        self.board_index = rules.board_names.index(self.board)
        entry = rules.boards[self.board_index]
        for index in range(entry.first_side, entry.first_side + entry.sides):
            if rules.side_numbers[index] == self.side:
                self.side_index = index
        if self.side and self.side_index == NOTHING:
            raise InputError(f'board "{self.board}" has no side {self.side}. Leave "side" out.')
