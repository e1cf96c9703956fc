"""The sheet of cards: its columns, what makes one unplayable, and its rows as cards."""

from collections.abc import Iterator

from configs import FOLDER
from sim.engine import kernel
from sim.errors import InputError
from sim.kit.effects import Effects, acts
from sim.kit.vocabulary import HINTS
from sim.nobel_run.cards import (
    ADVANCED,
    BASIC,
    DATA,
    DECK_NAMES,
    KINDS,
    MOST_BLOCKS,
    MOST_CARDS,
    MOST_COPIES,
    MOST_DISCOUNTS,
    MOST_VALUE,
    MOST_WITH_EFFECTS,
    RESOURCE_NAMES,
    START,
    Card,
    Special,
)
from sim.nobel_run.packed import pack_card
from sim.nobel_run.phrases import LEGEND, Moment, Verb, read_phrases
from sim.sheets.spec import Column, Row, Sheet, SheetSpec


def _value(name: str, doc: str) -> Column:
    return Column(name, doc, high=MOST_VALUE)


def _for_each_resource(name: str, doc: str) -> list[Column]:
    return [_value(name.format(resource), doc.format(resource)) for resource in RESOURCE_NAMES]


CARDS = SheetSpec(
    name="cards",
    doc="One row for each kind of card.",
    bundled=FOLDER / "nobel_run" / "cards.csv",
    columns=(
        Column("name", "The card's name, unlike any other.", "text", required=True),
        Column(
            "deck",
            "The market deck that it is in, or start if it is never for sale.",
            "text",
            required=True,
            choices=("start", "basic", "advanced"),
        ),
        Column("copies", "Copies in the box; 0 removes it.", required=True, high=MOST_COPIES),
        Column("starting", "How many of those copies each player starts with.", high=MOST_COPIES),
        Column("paper", "Yes if it goes straight to its buyer's CV.", "bool"),
        *_for_each_resource("cost_{}", "The {} that it costs. All its costs must be paid."),
        *_for_each_resource("{}", "The {} that it gives when played, in place of anything else."),
        _value("prestige", "The prestige that it gives on one's own CV."),
        *_for_each_resource("publish_{}", "The {} that it gives, once, when published."),
        Column("attack", "The resource that it attacks or blocks.", "text", choices=RESOURCE_NAMES),
        _value("attack_amount", "How much of that resource an attacked player discards."),
        _value("block_amount", "How much of that resource lifts its block."),
        _value("smear", "The prestige that it takes away on an opponent's CV."),
        Column(
            "special",
            "What happens when its owner discards it.",
            "text",
            choices=("draw_two", "blind_discard"),
        ),
        Column("plays_as", LEGEND, "text", optional=True),
    ),
    most_rows=KINDS - 1,
    removed_by="copies",
    numbering=lambda rules: [face.name for face in rules.cards[: rules.kinds]],
    mark="second-hand",
    cannot_express=(
        "A fourth resource, a third market deck, a card that gives two resources in one play, "
        "and effects that last beyond the turn or answer another player's move."
    ),
    hints=HINTS,
)


def read_cards(sheet: Sheet, players: int, display_size: int) -> list[Card]:
    """The sheet's cards, the weakest first, whatever the order of its rows."""
    rows = [row for row in sheet.rows if row["copies"]]
    if problems := [problem for row in rows for problem in _row_problems(sheet, row, players)]:
        raise InputError(*problems)
    cards = [_card_of(row) for row in rows]
    if problems := list(_box_problems(cards, players, display_size)):
        raise InputError(*(f"{sheet.place()}: {problem}" for problem in problems))
    return sorted(cards, key=lambda card: (_usefulness(card), card.name))


def read_all_effects(sheet: Sheet, cards: list[Card]) -> list[Effects]:
    """The effects of the cards that have any, after a blank. Each card is told its place."""
    rows, names = {row["name"]: row for row in sheet.rows}, ["", *(card.name for card in cards)]
    found, problems = [Effects()], list[str]()
    for card in (card for card in cards if card.effects):
        row = rows[card.name]
        place = sheet.place(row, "plays_as")
        try:
            effects = read_phrases(row["plays_as"], names, place)
        except InputError as error:
            problems += error.problems
            continue
        problems += [f"{place}: {problem}" for problem in _idle_effects(card, effects)]
        card.effects = len(found) if effects.count else 0
        found += [effects] if effects.count else []
    if problems := problems or [f"{sheet.place()}: {it}" for it in _effects_problems(found)]:
        raise InputError(*problems)
    return found


def _idle_effects(card: Card, effects: Effects) -> Iterator[str]:
    if card.is_paper and acts(effects, Moment.PLAYED):
        yield 'a paper is never played. Begin with "when bought:" or "at the end:".'
    if card.deck == START and acts(effects, Moment.BOUGHT):
        yield 'a starting card is never bought. Begin with "when played:" or "when published:".'


def _effects_problems(found: list[Effects]) -> Iterator[str]:
    if len(found) - 1 > MOST_WITH_EFFECTS:
        yield f"{len(found) - 1} cards with effects are too many. Use at most {MOST_WITH_EFFECTS}."
    each = [effect for effects in found for effect in effects.each[: effects.count]]
    discounts = {tuple(effect.slots) for effect in each if effect.verb == Verb.DISCOUNT}
    if len(discounts) > MOST_DISCOUNTS:
        yield f"{len(discounts)} different discounts are too many. Use at most {MOST_DISCOUNTS}."


@kernel
def for_sale(card: Card, players: int) -> int:
    """How many copies are shuffled into the card's market deck."""
    return 0 if card.deck == START else card.copies - card.starting * players


@kernel
def in_game(card: Card, players: int) -> int:
    return card.starting * players + for_sale(card, players)


def _usefulness(card: Card) -> tuple[int, ...]:
    has_other_use = card.is_hostile or card.special != Special.NONE or any(card.publish)
    has_other_use |= card.effects > 0
    return card.strength + card.prestige + has_other_use, sum(card.gives), card.gives[DATA]


def _card_of(row: Row) -> Card:
    card = Card(
        name=row["name"],
        deck=DECK_NAMES.index(row["deck"]),
        copies=row["copies"],
        starting=row["starting"],
        is_paper=row["paper"],
        cost=[row[f"cost_{resource}"] for resource in RESOURCE_NAMES],
        gives=[row[resource] for resource in RESOURCE_NAMES],
        prestige=row["prestige"],
        publish=[row[f"publish_{resource}"] for resource in RESOURCE_NAMES],
        attack=RESOURCE_NAMES.index(row["attack"] or "money"),
        attack_amount=row["attack_amount"],
        block_amount=row["block_amount"],
        smear=row["smear"],
        special=int(Special[row["special"].upper() or "NONE"]),
        effects=int(bool(row.get("plays_as"))),  # a run from before the column has none
    )
    card.strength = max(card.gives)
    card.is_hostile = bool(card.attack_amount or card.block_amount or card.smear)
    card.needs = sum(1 << resource for resource, amount in enumerate(card.cost) if amount)
    pack_card(card)
    return card


def _row_problems(sheet: Sheet, row: Row, players: int) -> Iterator[str]:
    if (needed := row["starting"] * players) > row["copies"]:
        yield (
            f"{sheet.place(row, 'copies')}: too few cards. To give {row['starting']} to each of "
            f"{players} takes {needed}, and there are {row['copies']}. Add copies, or lower "
            '"starting".'
        )
    if (row["attack_amount"] or row["block_amount"]) and not row["attack"]:
        yield (
            f"{sheet.place(row, 'attack')}: the card attacks or blocks, but not any resource. "
            "Write money, effort or data."
        )


def _box_problems(cards: list[Card], players: int, display_size: int) -> Iterator[str]:
    if len(cards) >= KINDS:
        yield f"{len(cards)} kinds of card are too many. Use at most {KINDS - 1}."
    if (total := sum(in_game(card, players) for card in cards)) > MOST_CARDS:
        yield f"{total:,} cards in one game are too many. Use at most {MOST_CARDS}."
    blocks = sum(in_game(card, players) for card in cards if card.block_amount)
    if blocks > MOST_BLOCKS:
        yield f"{blocks} cards with a block_amount are too many. Use at most {MOST_BLOCKS}."
    if not any(card.starting and not card.is_paper for card in cards):
        yield 'too few cards: players start with none to play. Fill in the column "starting".'
    basic, advanced = (
        sum(for_sale(card, players) for card in cards if card.deck == deck)
        for deck in (BASIC, ADVANCED)
    )
    if max(basic, advanced) < display_size:
        yield (
            f"too few cards for sale to fill a display of {display_size}: {basic} basic and "
            f"{advanced} advanced. Add copies, or lower rules.display_size."
        )
