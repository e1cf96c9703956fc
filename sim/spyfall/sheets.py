"""The locations with their roles, and how well each topic of talk fits each location."""

import numpy as np

from configs import FOLDER
from sim.errors import InputError, suggest
from sim.sheets.spec import Column, Row, Sheet, SheetSpec

MOST_LOCATIONS = 100
MOST_TOPICS = 250
BEST_FIT = 3
SUITS = 2  # a topic suits a location if it fits at least this well
KINDRED = 16  # how many other topics one can be mistaken for
ROLE_COLUMNS = tuple(f"role_{number}" for number in range(1, 8))

LOCATIONS = SheetSpec(
    name="locations",
    doc="The locations and their roles. Ski Lodge, Zoo and all the roles are stand-ins.",
    bundled=FOLDER / "spyfall" / "locations.csv",
    columns=(
        Column(
            "name",
            "The location. The topics sheet needs a column of this name.",
            "text",
            aliases=("location", "locations", "location name", "place"),
        ),
        *(Column(name, "A role, for replays.", "text", optional=True) for name in ROLE_COLUMNS),
        Column("copies", "0 takes the location out of the box.", default=1, high=1),
    ),
    most_rows=MOST_LOCATIONS,
    removed_by="copies",
    mark="second-hand",
    cannot_express="Roles are only flavour: they do not change what anyone says.",
    alternatives={
        "without Ski Lodge and Zoo": {"locations.Ski Lodge.copies": 0, "locations.Zoo.copies": 0}
    },
)

TOPICS = SheetSpec(
    name="topics",
    doc="How well each topic of talk fits each location, model-labelled from what it is like.",
    bundled=FOLDER / "spyfall" / "topics.csv",
    columns=(Column("topic", "What a question or an answer is about.", "text"),),
    key=("topic",),
    numbering=lambda rules: rules.topics,
    most_rows=MOST_TOPICS,
    other_columns=Column(
        "location",
        "The fit at this location: 0 not at all, 1 at a stretch, 2 well, 3 perfectly.",
        high=BEST_FIT,
    ),
    other_names=lambda sheets: [row["name"] for row in sheets["locations"].rows],
    needs_values=True,
    mark="stand-in",
    cannot_express="Wording, tone and jokes, and how an answer bears on its question.",
)


def roles_of(location: Row, agents: int) -> list[str]:
    """At least one for each agent. They change nothing, so any that are lacking are made up."""
    roles = list(dict.fromkeys(location[column] for column in ROLE_COLUMNS if location[column]))
    return roles + [f"Agent {number + 1}" for number in range(len(roles), agents)]


def check_sheets(locations: Sheet, topics: Sheet) -> None:
    problems = [
        f"{sheet.place()}: there are {len(sheet.rows)} {sheet.spec.name}. "
        f"Give from {least} to {sheet.spec.most_rows}."
        for sheet, least in ((locations, 2), (topics, 1))
        if not least <= len(sheet.rows) <= sheet.spec.most_rows
    ]
    if problems:
        raise InputError(*problems)
    for location in locations.rows:
        name = location["name"]
        if not any(topic.get(name, 0) for topic in topics.rows):
            near = suggest(name, topics.spare)
            problems.append(
                f'{locations.place(location)}: no topic fits the location "{name}". '
                + (f"{near} If not, give" if near.startswith("Did") else "Give")
                + f' it a column headed "{name}" in {topics.place()}, with fits from 0 to '
                f"{BEST_FIT}, not all 0, or remove it."
            )
    if problems:
        raise InputError(*problems)


def fits_of(locations: Sheet, topics: Sheet) -> np.ndarray:
    """A row for each topic and a column for each location."""
    names = [location["name"] for location in locations.rows]
    return np.array([[topic.get(name, 0) for name in names] for topic in topics.rows])


def kindred_of(fits: np.ndarray) -> np.ndarray:
    """For each topic, the others whose fits are most like its own. A short sheet repeats them."""
    sizes = (fits**2).sum(axis=1)
    distances = (sizes[:, None] + sizes - 2 * fits @ fits.T).astype(float)
    np.fill_diagonal(distances, np.inf)
    nearest = np.argsort(distances, axis=1, kind="stable")
    return nearest[:, np.arange(KINDRED) % max(len(fits) - 1, 1)]
