"""What a designer would try in Nobel Run, against the findings that any game may have."""

from reports.questions import Finding, Remedy
from reports.words.phrases import listed
from sim.nobel_run.cards import MOST_DISPLAYED
from sim.study.cell import Cell

LATER_SEATS = (2, 3, 4)
SEAT_LEVERS = [f"seat_{seat}_{what}" for seat in LATER_SEATS for what in ("cards", "prestige")]
# What seats 2, 3 and 4 get, the mildest first.
HEAD_STARTS = [
    ("cards", (0, 1, 1)),
    ("prestige", (0, 1, 1)),
    ("cards", (1, 1, 1)),
    ("prestige", (1, 1, 2)),
    ("prestige", (1, 2, 2)),
]
GIFTS = {"cards": "extra cards in their first hands", "prestige": "prestige to start with"}


def remedies(finding: Finding, cell: Cell) -> list[Remedy]:
    return {"seats": _for_seats, "slow": _for_stalls}.get(finding.group, lambda cell: [])(cell)


def _for_seats(cell: Cell) -> list[Remedy]:
    if any(cell.rules[lever] for lever in SEAT_LEVERS):
        return [Remedy("taking away the head starts", {f"rules.{it}": 0 for it in SEAT_LEVERS})]
    return [
        Remedy(
            f"giving later seats {GIFTS[what]} ({listed([f'{n} for seat {s}' for s, n in gifts])})",
            {f"rules.seat_{seat}_{what}": amount for seat, amount in gifts},
        )
        for what, amounts in HEAD_STARTS
        for gifts in [[pair for pair in zip(LATER_SEATS, amounts, strict=True) if pair[1]]]
    ]


def _for_stalls(cell: Cell) -> list[Remedy]:
    size, goal = cell.rules["display_size"], cell.rules["prestige_goal"]
    wider = [
        Remedy(f"widening the displays from {size} to {it} cards", {"rules.display_size": it})
        for it in (size + 1, size + 3)
        if it <= MOST_DISPLAYED
    ]
    nearer = [
        Remedy(f"lowering the goal from {goal} to {it} prestige", {"rules.prestige_goal": it})
        for it in sorted({goal * 9 // 10, goal * 3 // 4} - {0}, reverse=True)
    ]
    return [*wider, *nearer]
