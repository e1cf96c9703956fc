"""The three sheets, and how their rows become boards, patterns and cards."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import combinations

from configs import FOLDER
from sim.errors import InputError
from sim.sheets.spec import Column, Row, Sheet, SheetSpec
from sim.xalapa.puzzle import CARD_FACES, FACES, Board, Feature, Pattern, has_pattern
from sim.xalapa.squares import GRID, rectangle, set_of, square_named, square_names

MOST_SIDES = 64  # of all boards together
MOST_CARDS = 120  # of patterns, and of oracles
LINES = (Feature.YELLOW, Feature.RED, Feature.BLUE)
SYMBOLS = (Feature.GECKO, Feature.ROOSTER, Feature.CACTUS)
DECK_NAMES = ("easy", "normal", "hard")

BOARDS = SheetSpec(
    name="boards",
    doc="The players' boards, with a row for each square of each side.",
    bundled=FOLDER / "xalapa" / "boards.csv",
    columns=(
        Column("board", "The board's name.", "text", required=True),
        Column("side", "Which side of it, 1 or 2.", default=1, low=1, high=2),
        Column("square", "From a1 to at most h8. The letter is the column.", "text", required=True),
        Column("dark", "The square is dark, not light.", "bool"),
        *(Column(FACES[it], f"A {FACES[it]} line crosses the square.", "bool") for it in LINES),
        *(Column(FACES[it], f"The square shows a {FACES[it]}.", "bool") for it in SYMBOLS),
    ),
    key=("board", "side", "square"),
    numbering=lambda rules: rules.board_names,
    most_rows=MOST_SIDES * GRID * GRID,
    mark="stand-in",
    cannot_express="A board that is not a rectangle, or further colours or symbols.",
)
PATTERNS = SheetSpec(
    name="patterns",
    doc="The pattern cards, with a row for each side.",
    bundled=FOLDER / "xalapa" / "patterns.csv",
    columns=(
        Column("card", "The card's name.", "text", required=True),
        Column("squares", 'Where its stones lie, such as "a1 b1 b2".', "text", required=True),
    ),
    key=("card", "squares"),
    mark="stand-in",
    cannot_express="A square that must stay empty.",
)
ORACLES = SheetSpec(
    name="oracles",
    doc="The oracle cards, from which the challenges after the pattern are made.",
    bundled=FOLDER / "xalapa" / "oracles.csv",
    columns=(
        Column("deck", "The card's deck.", "text", required=True, choices=DECK_NAMES),
        Column("face", "A count, or a feature.", "text", required=True, choices=CARD_FACES),
        Column("copies", "How many there are.", default=1, high=MOST_CARDS),
    ),
    key=("deck", "face"),
    removed_by="copies",
    mark="stand-in",
    cannot_express="A feature other than the fifteen of the rules.",
    alternatives={
        "with one card of each colour": {f"oracles.easy {FACES[line]}.copies": 1 for line in LINES}
    },
)


@dataclass(frozen=True)
class Side:
    name: str  # of its board
    number: int
    board: Board

    def __str__(self) -> str:
        return f"board {self.name}, side {self.number}"


def read_sides(sheet: Sheet) -> list[Side]:
    """Every side of every board, in the order of their names."""
    grouped: dict[tuple[str, int], dict[int, Row]] = defaultdict(dict)
    problems = []
    for row in sheet.rows:
        rows = grouped[row["board"], row["side"]]
        try:
            if rows.setdefault(square_named(row["square"]), row) is not row:
                raise ValueError("this side has that square twice. Remove one of the rows.")
        except ValueError as error:
            problems.append(f"{sheet.place(row, 'square')}: {error}")
    sides = [Side(*key, _board(rows)) for key, rows in sorted(grouped.items()) if rows]
    for side in sides:
        if missing := side.board.squares & ~set_of(grouped[side.name, side.number]):
            problems.append(
                f"{sheet.place()}: {side} has no row for {', '.join(square_names(missing))}. "
                "Give every square a row, even a blank square."
            )
    if not 0 < len(grouped) <= MOST_SIDES:
        problems.append(f"{sheet.place()}: it has {len(grouped)} sides. Give 1 to {MOST_SIDES}.")
    if problems:
        raise InputError(*problems)
    return sides


def _board(rows: dict[int, Row]) -> Board:
    board = Board(squares=rectangle(max(at % GRID for at in rows) + 1, max(rows) // GRID + 1))
    having = board.having
    for feature in (*LINES, *SYMBOLS, Feature.DARK):
        having[feature] = set_of(at for at, row in rows.items() if row[FACES[feature]])
    having[Feature.LIGHT] = board.squares & ~having[Feature.DARK]
    for two_of, kinds in ((Feature.TWO_LINES, LINES), (Feature.TWO_SYMBOLS, SYMBOLS)):
        for one, other in combinations(kinds, 2):
            having[two_of] |= having[one] & having[other]
    return board


def split_squares(text: str) -> list[str]:
    return text.replace(",", " ").replace(";", " ").split()


def pattern_of(names: list[str], mirror: bool) -> Pattern:
    """The pattern of these squares. A ValueError says what is wrong with them."""
    squares = [square_named(name) for name in names]
    if not squares or len(set(squares)) < len(squares):
        raise ValueError("name one square for each stone, and none twice.")
    points = [divmod(square, GRID) for square in squares]
    corners = {}
    for image in (points, [(y, -x) for y, x in points])[: 1 + mirror]:
        for _ in range(4):
            image = [(x, -y) for y, x in image]
            bottom, left = min(y for y, _ in image), min(x for _, x in image)
            height, width = max(y for y, _ in image) - bottom, max(x for _, x in image) - left
            shape = set_of((y - bottom) * GRID + x - left for y, x in image)
            corners[shape] = rectangle(GRID - width, GRID - height)
    pattern = Pattern(turns=len(corners))
    for turn, shape in enumerate(sorted(corners)):
        pattern.shapes[turn], pattern.corners[turn] = shape, corners[shape]
    return pattern


def check_fit(pattern: Pattern, sides: list[Side]) -> None:
    for side in sides:
        if not has_pattern(pattern, side.board.squares):
            raise ValueError(f"the pattern cannot fit on {side}. Make it smaller.")


def read_patterns(sheet: Sheet, stones: int, mirror: bool, sides: list[Side]) -> dict[str, Pattern]:
    """Each card's side with so many stones, in the order of their names."""
    patterns, problems = {}, []
    for row in sheet.rows:
        names = split_squares(row["squares"])
        try:
            pattern = pattern_of(names, mirror)
            if len(names) == stones:
                check_fit(pattern, sides)
                if row["card"] in patterns:
                    raise ValueError(
                        f"the card already has a {stones}-stone side. Rename this one."
                    )
                patterns[row["card"]] = pattern
        except ValueError as error:
            problems.append(f"{sheet.place(row, 'squares')}: {error}")
    cards = sorted({row["card"] for row in sheet.rows})
    problems = problems or [
        f"{sheet.place()}: card {card} has no {stones}-stone side. "
        "Add a row for it, or change the rule pattern_stones."
        for card in cards
        if card not in patterns
    ]
    if not 0 < len(cards) <= MOST_CARDS:
        problems.append(f"{sheet.place()}: it has {len(cards)} cards. Give 1 to {MOST_CARDS}.")
    if problems:
        raise InputError(*problems)
    return {card: patterns[card] for card in cards}


def read_oracles(sheet: Sheet) -> dict[str, list[int]]:
    """The faces of each deck's cards, sorted so that the order of the rows changes no deal."""
    decks: dict[str, list[int]] = {name: [] for name in DECK_NAMES}
    for row in sheet.rows:
        decks[row["deck"]] += [FACES.index(row["face"])] * row["copies"]
    if (cards := sum(map(len, decks.values()))) > MOST_CARDS:
        raise InputError(f"{sheet.place()}: it has {cards} cards. Give at most {MOST_CARDS}.")
    return {name: sorted(faces) for name, faces in decks.items()}
