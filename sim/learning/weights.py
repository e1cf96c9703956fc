"""A weights file: named vectors of whole numbers, and what they were trained on. It holds no code.

It is a safetensors file, with one array and one piece of JSON.
"""

import functools
import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from sim.errors import InputError
from sim.game import Game
from sim.learning import WIDTH
from sim.learning.variant import Variant
from sim.learning.vocabulary import Vocabulary

FORMAT = 2  # 1 had no vectors for the units, and plays the same with zeros for them
KEY = "evenhand"
OPENING = f'{{"__metadata__":{{"{KEY}"'.encode()
LENGTH_BYTES = 8  # of the header, with which a safetensors file begins


class UnreadableError(Exception):
    """Why some bytes are not weights, as the end of a sentence about the file."""


@dataclass(frozen=True, eq=False)
class Weights:
    variant: Variant
    games: int  # in all the training that led to them
    seed: int
    vocabulary: Vocabulary
    names: list[str]
    vectors: np.ndarray

    def to_bytes(self) -> bytes:
        facts = {**vars(self), "variant": vars(self.variant), "vocabulary": vars(self.vocabulary)}
        return packed(facts, facts.pop("vectors"))


@functools.lru_cache(maxsize=8)
def weights_in(data: bytes) -> Weights:
    facts, vectors = unpacked(data)
    try:
        variant, vocabulary = facts.pop("variant"), facts.pop("vocabulary")
        known = Variant(**variant), facts["games"], facts["seed"], Vocabulary.from_json(vocabulary)
        weights = Weights(*known, facts["names"], vectors)
    except (KeyError, TypeError, ValueError):
        raise UnreadableError("holds an unfinished training, and not its result") from None
    if vectors.shape != (len(weights.names), WIDTH) or vectors.dtype != np.int16:
        raise UnreadableError("is damaged")
    return weights


def read_weights(path: Path, variant: Variant) -> bytes:
    """The bytes of a file, once they are known to be weights for this game."""
    mend = "Make it with `evenhand train STUDY --out FILE`."
    try:
        data = path.read_bytes()
        trained_on = weights_in(data).variant
    except OSError as error:
        raise InputError(f"cannot read the weights {path}: {error.strerror}. {mend}") from None
    except UnreadableError as error:
        raise InputError(f"{path} {error}. {mend}") from None
    if not trained_on.is_of_same_game(variant):
        other = f'weights for the game "{trained_on.game}", not "{variant.game}"'
        raise InputError(f"{path} holds {other}. {mend}")
    return data


def nearest_bundled(game: Game, variant: Variant) -> bytes | None:
    """The game's own weights that have the least to learn anew, if it has any."""

    def distance(data: bytes) -> tuple[int, bool, int]:
        known = weights_in(data).variant
        rows = len(variant.rows_unlike(known)) + len(known.rows_unlike(variant))
        return abs(known.players - variant.players), known.rules != variant.rules, rows

    return min(
        (read_weights(Path(path), variant) for path in game.weights), key=distance, default=None
    )


def fitting_bundled(game: Game, variant: Variant) -> bytes | None:
    """The game's own weights for these very rules, sheets and player count, if it has any."""
    nearest = nearest_bundled(game, variant)
    return nearest if nearest and variant.plays_as(weights_in(nearest).variant) else None


def packed(facts: dict[str, Any], array: np.ndarray) -> bytes:
    header = {"format": FORMAT, "checksum": _checksum(facts, array), "facts": facts}
    text = json.dumps(header, separators=(",", ":"), ensure_ascii=False)
    return safetensors.numpy.save({"vectors": np.ascontiguousarray(array)}, {KEY: text})


def unpacked(data: bytes) -> tuple[dict[str, Any], np.ndarray]:
    if not _is_ours(data):
        raise UnreadableError("is not a weights file of evenhand's")
    try:
        end = LENGTH_BYTES + int.from_bytes(data[:LENGTH_BYTES], "little")
        header = json.loads(json.loads(data[LENGTH_BYTES:end])["__metadata__"][KEY])
        if header["format"] > FORMAT:
            raise UnreadableError(
                f"has format {header['format']}, from a later evenhand; this one reads {FORMAT}"
            )
        facts, array = header["facts"], safetensors.numpy.load(data)["vectors"]
        if header["checksum"] == _checksum(facts, array):
            return facts, array
    except (ValueError, KeyError, TypeError, safetensors.SafetensorError):
        pass
    raise UnreadableError("is damaged or cut short")


def is_weights_file(path: Path) -> bool:
    """Sound or not."""
    with path.open("rb") as file:
        return _is_ours(file.read(len(OPENING) + LENGTH_BYTES))


def _is_ours(data: bytes) -> bool:
    return data.startswith(OPENING, LENGTH_BYTES)


def _checksum(facts: dict[str, Any], array: np.ndarray) -> str:
    return hashlib.sha256(json.dumps(facts).encode() + array.tobytes()).hexdigest()[:16]
