"""The network as it plays, in whole numbers, so that it gives the same games on any machine.

Each number in the view picks a row of one table. The first layer is the sum of those rows, with
what is below zero cut off. Between two decisions few numbers change, so only their rows are
exchanged in the sum. Each unit of that layer then adds so much of its own row to make the hidden
layer, which is cut off likewise. An action's logit is its row times the hidden layer.
"""

from collections.abc import Sequence
from typing import Annotated

import numpy as np

from sim.engine import Int8, Int16, Int32, Record, Stream, below, copy, kernel
from sim.engine.actions import MOST_ACTIONS
from sim.engine.bits import lowest_bit, without_lowest_bit
from sim.game import MOST_PLAYERS
from sim.learning.lanes import (
    LINE_BYTES,
    WIDTH,
    add,
    catch_up,
    dot,
    exchange,
    fetch,
    keep_where_positive,
    mix,
)

MOST_READINGS = 3800
MOST_LINES = 256  # of the view, that hold readings
MOST_VIEW_BYTES = 1 << 16
MOST_WATCHERS = MOST_READINGS * 17  # the bytes of a number and of its list's count, and one more
MOST_ROWS = 1 << 16
ACTION_BITS = 14
MOST_KNOWN_ACTIONS = 1 << ACTION_BITS - 1  # so that the hash table stays half empty

WORD_BYTES, BYTE_BITS, WORD_BITS = 8, 8, 64
BLANK, VALUE_ROW = 0, 1  # a row of zeros, and the row that gives the chance of winning
FIRST_UNIT_ROW = 2  # and then one for each unit of the first layer
ONE_BITS = 10
ONE = 1 << ONE_BITS  # in the row of an action
HIDDEN_BITS = 8
HIDDEN_ONE = 1 << HIDDEN_BITS  # in the hidden layer and its rows, whose sum must not overflow
CONSTANT = 0  # a unit of each layer, so that an action can be liked whatever the view
RISE_BITS = 3  # a rise is in eighths
EXACT_LEVELS, TOP_LEVEL = 128, 192
LEVELS_IN_A_UNIT = 16  # of a fraction in the view

GAP_BITS = 6  # logits are compared in 64ths
WIDEST_GAP = 14 << GAP_BITS
# exp(-gap), by a recurrence of whole numbers: 64520 / 65536 is exp(-1 / 64).
ODDS = np.array([(64520**gap << 20) >> 16 * gap for gap in range(WIDEST_GAP + 1)], np.int32)
# Once it is trained, the rare choices that were left for trying things out are made rarer still.
# A mix of up to five to one stays as it was learned.
WIDEST_MIX, STEEPER = 103, 4
GOLDEN = np.uint64(0x9E3779B97F4A7C15)

Unsigned = Annotated[int, "u2"]  # which spares compiled code a test at each look-up
Line = Annotated[list[int], LINE_BYTES // WORD_BYTES]
Vector = Annotated[list[Int16], WIDTH]
WHOLE_NUMBER, FLOAT32, FLOAT64 = 0, 1, 2


class Place(Record):
    """Where a number lies in the view."""

    word: Unsigned
    bits_above: Int8
    bits_unused: Int8  # 0 for a number that fills the word
    is_unsigned: bool
    form: Int8


class Reading(Record):
    """A number in the view, and the rows that it picks from."""

    place: Place
    count: Place  # of the items in use, if it is an item of such a list
    position: Int16  # in that list, from 1; otherwise 0
    input: Unsigned
    low: Int16  # the levels that have a row
    high: Int16
    row_of_zero: Int32


class KnownAction(Record):
    action: int
    rows: Annotated[list[Unsigned], MOST_PLAYERS]  # for each seat; BLANK in an empty entry
    offer_row: Unsigned  # what its being on offer adds to the sum
    price_row: Unsigned  # of what it buys: what a rise in that price adds to its row


class Network(Record):
    rows: Annotated[list[Vector], MOST_ROWS]
    actions: Annotated[list[KnownAction], 1 << ACTION_BITS]
    readings: Annotated[list[Annotated[list[Reading], MOST_READINGS]], MOST_PLAYERS]
    players: int
    knows_seat: bool
    seat: Place
    view_bytes: int
    # The lines of the view that hold readings, and for each of their bytes, the readings that hang
    # on it. Those that count even when they are zero hang on one more byte, after the last.
    line_count: int
    lines: Annotated[list[Unsigned], MOST_LINES]
    watched: Annotated[list[int], MOST_LINES]  # a bit for each byte
    first_watcher: Annotated[list[Unsigned], MOST_LINES * LINE_BYTES + 2]
    watchers: Annotated[list[Unsigned], MOST_WATCHERS]


class Mind(Record):
    """What one seat has read so far in a game."""

    total: Vector
    has_begun: bool
    seat: int
    lines: Annotated[list[Line], MOST_LINES]
    rows: Annotated[list[Unsigned], MOST_READINGS]


class Change(Record):
    """A reading that picks another row than at the seat's last decision."""

    old_row: Unsigned
    new_row: Unsigned
    input: Unsigned
    level: Int16


class Option(Record):
    action: int
    row: Unsigned  # BLANK for an action that it does not know
    offer_row: Unsigned
    price_row: Unsigned
    rise: Int8
    logit: Int32
    odds: Int32


class Thought(Record):
    """All that went into one decision."""

    total: Vector
    first_layer: Vector
    hidden: Vector
    words: Annotated[list[int], MOST_VIEW_BYTES // WORD_BYTES]  # of the view
    rises: Annotated[list[Int8], MOST_ROWS]  # by price row, since the price was first met
    change_count: int
    changes: Annotated[list[Change], MOST_WATCHERS + 1]
    total_odds: int
    options: Annotated[list[Option], MOST_ACTIONS]


@kernel
def number_at(thought: Thought, place: Place) -> int:
    word = thought.words[place.word] << place.bits_above
    number = word >> place.bits_unused
    if place.is_unsigned:
        number = int(np.int64(np.uint64(word) >> np.uint64(place.bits_unused)))
    return number if place.form == WHOLE_NUMBER else fraction_in(number, place.form)


@kernel(inline=False)
def fraction_in(bits: int, form: int) -> int:
    single, double = np.int32(bits).view(np.float32), np.int64(bits).view(np.float64)
    fraction = float(single) if form == FLOAT32 else float(double)
    return round(fraction * LEVELS_IN_A_UNIT) if abs(fraction) < 2**40 else 0


@kernel
def level_of(number: int) -> int:
    """The number itself if it is small. Beyond that, each level is an eighth more."""
    size, level = abs(number), EXACT_LEVELS
    if 0 <= size <= EXACT_LEVELS:
        return number
    while size > EXACT_LEVELS and level < TOP_LEVEL:
        size, level = size - (size >> 3), level + 1
    return level if number > 0 else -level


@kernel
def read_byte(network: Network, mind: Mind, byte: int, thought: Thought) -> None:
    """Note which of the readings that hang on one byte have changed."""
    count = thought.change_count
    for watcher in range(network.first_watcher[byte], network.first_watcher[byte + 1]):
        index = network.watchers[watcher]
        reading, change = network.readings[mind.seat][index], thought.changes[count]
        level = level_of(number_at(thought, reading.place))
        known_level = min(max(level, reading.low), reading.high)
        row = reading.row_of_zero + known_level
        if reading.position and reading.position > number_at(thought, reading.count):
            row, level = BLANK, known_level
        change.old_row, change.new_row = mind.rows[index], row
        change.input, change.level = reading.input, level
        count += (row != mind.rows[index]) | (level != known_level)
        mind.rows[index] = row
    thought.change_count = count


@kernel
def read_view(network: Network, mind: Mind, view: int, thought: Thought) -> None:
    """`view` is an address."""
    fetch(thought.words, view, network.view_bytes)
    thought.change_count = 0
    if not mind.has_begun:
        mind.has_begun = True
        mind.seat = number_at(thought, network.seat) % network.players if network.knows_seat else 0
        read_byte(network, mind, network.line_count * LINE_BYTES, thought)
    for index in range(network.line_count):
        line = thought.words[network.lines[index] * len(mind.lines[index]) :]
        changed = catch_up(mind.lines[index], line) & network.watched[index]
        while changed:
            read_byte(network, mind, index * LINE_BYTES + lowest_bit(changed), thought)
            changed = without_lowest_bit(changed)
    copy(thought.total, mind.total)
    for index in range(thought.change_count):
        change = thought.changes[index]
        exchange(thought.total, network.rows[change.old_row], network.rows[change.new_row])
    copy(mind.total, thought.total)


@kernel
def entry_of(network: Network, action: int) -> int:
    """Where an action is in the hash table, or else where it would go."""
    entry = int(np.int64(np.uint64(action) * GOLDEN >> np.uint64(WORD_BITS - ACTION_BITS)))
    while network.actions[entry].action != action and network.actions[entry].rows[0] != BLANK:
        entry = (entry + 1) % len(network.actions)
    return entry


@kernel
def read_actions(network: Network, mind: Mind, legal: Sequence[int], thought: Thought) -> None:
    """What it may do says much about how it stands, so that completes the sum."""
    for index in range(len(legal)):
        option, known = thought.options[index], network.actions[entry_of(network, legal[index])]
        option.action, option.row = legal[index], known.rows[mind.seat]
        option.price_row, option.rise = known.price_row, thought.rises[known.price_row]
        option.offer_row = known.offer_row
        add(thought.total, network.rows[known.offer_row])


@kernel
def cut_off(layer: Vector, total: Vector) -> None:
    keep_where_positive(layer, total, total)
    layer[CONSTANT] = HIDDEN_ONE


@kernel
def think(network: Network, thought: Thought) -> None:
    cut_off(thought.first_layer, thought.total)
    mix(thought.hidden, thought.first_layer, network.rows[FIRST_UNIT_ROW:], ONE_BITS)
    thought.hidden[CONSTANT] = HIDDEN_ONE


@kernel
def weigh(network: Network, count: int, thought: Thought, steeper: int) -> None:
    """Give each action its odds. One that it does not know has none, unless it knows none."""
    lowest = best = -(1 << 30)
    for index in range(count):
        option = thought.options[index]
        logit = dot(thought.hidden, network.rows[option.row])
        if option.rise:
            logit += option.rise * dot(thought.hidden, network.rows[option.price_row]) >> RISE_BITS
        option.logit = lowest if option.row == BLANK else logit >> ONE_BITS + HIDDEN_BITS - GAP_BITS
        best = max(best, option.logit)
    total = 0
    for index in range(count):
        option = thought.options[index]
        gap = best - option.logit
        option.odds = ODDS[min(gap + steeper * max(gap - WIDEST_MIX, 0), WIDEST_GAP)]
        total += option.odds
    thought.total_odds = total


@kernel
def draw_lots(thought: Thought, rng: Stream) -> int:
    """The index of an option, each as likely as its odds."""
    lot, index = below(rng, thought.total_odds), 0
    while lot >= thought.options[index].odds:
        lot -= thought.options[index].odds
        index += 1
    return index
