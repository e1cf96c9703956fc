"""What the column `plays_as` may say. verbs.py says what each phrase does."""

from dataclasses import replace
from enum import IntEnum

from sim.kit.effects import Effect, Effects
from sim.kit.reading import read_effects
from sim.kit.vocabulary import Vocabulary
from sim.nobel_run.cards import RESOURCE_NAMES


class Moment(IntEnum):
    PLAYED = 0
    PUBLISHED = 1  # or for a paper, bought
    BOUGHT = 2
    END = 3  # of the game


class Verb(IntEnum):
    DRAW = 0
    GAIN = 1
    LOSE = 2
    GAIN_PRESTIGE = 3
    LOSE_PRESTIGE = 4
    DISCARD = 5
    REMOVE = 6
    DISCOUNT = 7


class Counted(IntEnum):
    PLAYED = 0
    PUBLISHED = 1
    OWNED = 2


class Group(IntEnum):
    """The first kinds of card. Each later kind is one row of the sheet: card `kind - GROUPS`."""

    MONEY_CARD = 0  # which gives that resource when played
    EFFORT_CARD = 1
    DATA_CARD = 2
    BASIC_CARD = 3
    ADVANCED_CARD = 4
    STARTING_CARD = 5
    PAPER = 6
    CARD = 7


GROUPS = len(Group)
MOMENTS = (
    "when played",
    "when published",
    "when bought",
    "at the end | at [the] game end | at [the] game's end | at [the] end of [the] game",
)
VERBS = {
    Verb.DRAW: "draw {n} [cards] | draw a card | +{n} cards",
    Verb.GAIN: "gain {n} {resource} | +{n} {resource}",
    Verb.LOSE: "lose {n} {resource} | -{n} {resource}",
    Verb.GAIN_PRESTIGE: "[gain] {n} prestige | +{n} prestige",
    Verb.LOSE_PRESTIGE: "lose {n} prestige | -{n} prestige",
    Verb.DISCARD: "discard {n} [cards] [at random]",
    Verb.REMOVE: "remove {n} [of your] [own] [cards] [for good] | trash {n} [cards]",
    Verb.DISCOUNT: "each {kind} costs {n} less {resource} [this turn]"
    " | {kind} cost {n} less {resource} [this turn] | {kind} cost {n} {resource} less [this turn]",
}
QUANTITIES = {
    Counted.PLAYED: "{kind} you played [this turn] | {kind} [you have] played [this turn]",
    Counted.PUBLISHED: "{kind} you published | {kind} [you have] published | {kind} on your cv",
    Counted.OWNED: "{kind} [you own]",
}


def _refuses(effect: Effect) -> str:
    if effect.moment == Moment.END and effect.verb not in (Verb.GAIN_PRESTIGE, Verb.LOSE_PRESTIGE):
        return 'only prestige counts at the end. Write, say, "at the end: gain 1 prestige".'
    if effect.moment == Moment.END and effect.quantity == Counted.PLAYED:
        return 'no card is in play at the end. Count the cards that "you own" or "you published".'
    if effect.is_for_others and effect.verb in (Verb.REMOVE, Verb.DISCOUNT):
        return 'only the card\'s own player can do that. Remove "each other player".'
    return ""


VOCABULARY = Vocabulary(
    MOMENTS,
    [*VERBS.values()],
    [*QUANTITIES.values()],
    words={
        "resource": RESOURCE_NAMES,
        "kind": [group.name.lower().replace("_", " ") for group in Group],
    },
    choices=(Moment.PLAYED, Moment.PUBLISHED, Moment.BOUGHT),
    refuses=_refuses,
)
LEGEND = (
    f"{VOCABULARY.legend()} A card's name is a KIND too. For example: "
    '"when played: gain 2 money or 1 data", "when played: papers cost 1 less effort", '
    '"when published: each other player loses 1 prestige", '
    '"at the end: gain 1 prestige for each 2 papers".'
)


def read_phrases(text: str, names: list[str], place: str) -> Effects:
    """`names` has each card's name at its index."""
    words = {**VOCABULARY.words, "kind": [*VOCABULARY.words["kind"], *names]}
    return read_effects(text, replace(VOCABULARY, words=words), names, place)


def is_harmful(effect: Effect) -> bool:
    return effect.is_for_others and effect.verb in (Verb.LOSE, Verb.LOSE_PRESTIGE, Verb.DISCARD)
