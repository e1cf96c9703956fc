"""Sets kept as the 64 bits of an integer, which may be negative when the top bit is set."""

from sim.engine.kernel import native
from sim.engine.streams import WORD


@native
def bit(index: int) -> int:
    """The set that holds only this index, from 0 to 63."""
    return 1 << index if index < 63 else -(1 << 63)


@native
def count_bits(bits: int) -> int:
    """How many members a set has."""
    return (bits & WORD).bit_count()


@native
def lowest_bit(bits: int) -> int:
    """The index of the lowest bit that is set, or 64 if none is."""
    return (bits & -bits).bit_length() - 1 if bits else 64


@native
def without_lowest_bit(bits: int) -> int:
    return bits & (bits - 1) if bits & (WORD >> 1) else 0
