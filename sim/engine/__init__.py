"""What a game or a strategy is written with."""

from sim.engine.actions import Legal, listed, offer
from sim.engine.kernel import kernel
from sim.engine.options import configure, option
from sim.engine.records import Float32, Int8, Int16, Int32, Record, clear, copy
from sim.engine.streams import Stream, below, derive, fresh_key, name_key, seed, shuffle, uniform

__all__ = [
    "Float32",
    "Int8",
    "Int16",
    "Int32",
    "Legal",
    "Record",
    "Stream",
    "below",
    "clear",
    "configure",
    "copy",
    "derive",
    "fresh_key",
    "kernel",
    "listed",
    "name_key",
    "offer",
    "option",
    "seed",
    "shuffle",
    "uniform",
]
