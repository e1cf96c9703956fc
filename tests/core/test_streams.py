import itertools
from collections import Counter

import numba
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from sim.engine import Stream, below, derive, seed, shuffle
from sim.engine.bits import bit, count_bits, lowest_bit, without_lowest_bit
from sim.engine.compiler import compile_entry, record_type
from sim.engine.records import pack

# SplitMix64's published outputs for the seed 1234567.
PUBLISHED = [
    6457827717110365317,
    3203168211198807973,
    9817491932198370423,
    4593380528125082431,
    16408922859458223821,
]


def draw(stream, limit):
    return below(stream, limit)


def on_words(word, other):
    bits = count_bits(word), lowest_bit(word), without_lowest_bit(word), bit(other & 63)
    return (*bits, derive(word, other & 0xFFFF, other & 7))


@pytest.fixture(scope="module")
def compiled_on_words():
    return compile_entry(on_words, numba.types.UniTuple(numba.int64, 5)(numba.int64, numba.int64))


def test_the_published_vectors():
    stream = Stream(position=1234567)
    assert [below(stream, 2**64) for _ in PUBLISHED] == PUBLISHED


def test_the_published_vectors_compiled():
    compiled = compile_entry(draw, numba.int64(record_type(Stream), numba.int64))
    (stream,) = pack([Stream(position=1234567)], Stream)
    assert [compiled(stream, 2**62) for _ in PUBLISHED] == [word >> 2 for word in PUBLISHED]


@given(st.integers(-(2**63), 2**63 - 1), st.integers(0, 2**62))
def test_twins_agree(compiled_on_words, word, other):
    assert compiled_on_words(word, other) == on_words(word, other)


def test_shuffles_from_neighbouring_keys_are_uniform():
    seen, stream = Counter(), Stream()
    for deal, seat in itertools.product(range(1200), range(4)):
        items = [0, 1, 2, 3]
        seed(stream, derive(deal, 1, seat))
        shuffle(stream, items, 4)
        seen[tuple(items)] += 1
    assert len(seen) == 24
    assert chisquare(list(seen.values())).pvalue > 0.001
