"""Marks on a state's fields, which say who sees them."""

from dataclasses import dataclass
from enum import Enum

from sim.engine.marks import Secrecy


class Seen(Secrecy, Enum):
    """Who sees a field. Everyone sees how many cards a zone holds."""

    EVERYONE = "everyone"
    OWNER = "the seat whose it is"
    OTHERS = "every seat but the one whose it is"
    NOBODY = "nobody"


EVERYONE, OWNER, OTHERS, NOBODY = Seen


@dataclass(frozen=True)
class Pool(Secrecy):
    """Hidden zones whose cards could be mistaken for one another.

    Everyone knows what a pool holds in all, but not where each card is. Zones without this mark
    share one pool. With `by_seat`, each seat has a pool of its own.
    """

    name: str
    by_seat: bool = False


SHARED = Pool("")
OWN_CARDS = Pool("own", by_seat=True)
