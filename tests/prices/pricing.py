"""Audits of Bazaar's prices, and of sheets that are edits of it."""

import csv
import random
from pathlib import Path

from tests.audit.examining import examined

BAZAAR = str(Path(__file__).with_name("bazaar.py"))
# The farmer buys the most points that it can, so no learner would do much better.
STUDY = {"game": BAZAAR, "strategies": ["farmer"]}
with Path(BAZAAR).with_suffix(".csv").open(encoding="utf-8") as file:
    ROWS = {row["name"]: row for row in csv.DictReader(file)}
FAIR = {name: int(row["cost"]) for name, row in ROWS.items()}


def audited(games, seed=1, changes=None, study=STUDY, **more):
    return examined(study, games, seed=seed, only="cards", **more, **changes or {})


def rows_of(found):
    return {row["name"]: row for row in found["components"]}


def flagged(found):
    verdicts = {name: row["verdict"] for name, row in rows_of(found).items()}
    return {name: it for name, it in verdicts.items() if it in ("strong", "weak")}


def with_rows(folder, *rows):
    """The study, with rows added to its sheet or put in place of those of the same names."""
    every = ROWS | {row["name"]: row for row in rows}
    path = Path(folder) / "cards.csv"
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, [*ROWS["Hat"]])
        writer.writeheader()
        writer.writerows(every.values())
    return STUDY | {"components": {"cards": str(path)}}


def spoiled(seed, count=3):
    """Prices that are out by 2 or 3, either way, of cards that have peers on both sides."""
    chance = random.Random(seed)
    names = chance.sample([name for name, price in FAIR.items() if 4 <= price <= 7], count)
    return {name: FAIR[name] + chance.choice([-3, -2, 2, 3]) for name in names}


def priced(prices):
    return {f"cards.{name}.cost": price for name, price in prices.items()}
