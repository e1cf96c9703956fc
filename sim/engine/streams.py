"""Random streams: SplitMix64 (Steele, Lea and Flood, 2014), keyed by hashing.

Give each purpose its own stream, `seed(stream, derive(deal, PURPOSE, seat))`, so that drawing one
more number from one of them changes no other.
"""

import hashlib
from typing import Any

from sim.engine.kernel import kernel, native
from sim.engine.records import Record, UInt64

GAMMA = 0x9E3779B97F4A7C15
FIRST_MULTIPLIER = 0xBF58476D1CE4E5B9
SECOND_MULTIPLIER = 0x94D049BB133111EB
WORD = 2**64 - 1
FLOAT_STEPS = 2**53


class Stream(Record):
    """A sequence of random numbers."""

    position: UInt64


def _scramble(word: int) -> int:
    word = (word ^ (word >> 30)) * FIRST_MULTIPLIER & WORD
    word = (word ^ (word >> 27)) * SECOND_MULTIPLIER & WORD
    return word ^ (word >> 31)


@native
def below(stream: Stream, limit: int) -> int:
    """A whole number from 0 to `limit` - 1, each as likely."""
    stream.position = position = (stream.position + GAMMA) & WORD
    return _scramble(position) * limit >> 64


@native
def mix(key: int, value: int) -> int:
    """Hash a number into a key, giving another key from 0 to 2**63 - 1."""
    return _scramble((key + GAMMA * (value + 1)) & WORD) >> 1


@kernel
def derive(key: int, purpose: int, first: int = 0, second: int = 0) -> int:
    """The key of one purpose, such as a seat's third shuffle."""
    return mix(mix(mix(key, purpose), first), second)


@kernel
def seed(stream: Stream, key: int) -> None:
    """Start a stream afresh from a key."""
    stream.position = key


@kernel
def uniform(stream: Stream) -> float:
    """A number from 0 up to, but not including, 1."""
    return below(stream, FLOAT_STEPS) / FLOAT_STEPS


@kernel
def fresh_key(stream: Stream) -> int:
    """A key for new streams, drawn from this one."""
    return below(stream, 2**62)


@native
def swap(items: list[Any], one: int, other: int) -> None:
    """Exchange two items, which may be records or lists."""
    items[one], items[other] = items[other], items[one]


@kernel
def shuffle(stream: Stream, items: list[Any], count: int) -> None:
    """Shuffle the first `count` items in place."""
    if count > max(len(items), 1):
        raise IndexError("`shuffle` was asked for more items than the list has")
    for last in range(count - 1, 0, -1):
        swap(items, last, below(stream, last + 1))


def name_key(name: str) -> int:
    """A key for a component's name, the same in every process."""
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8).digest()) >> 1
