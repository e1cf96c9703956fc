"""The locations with their roles, and how well each topic of talk fits each location."""

import numpy as np

from configs import FOLDER
from sim.errors import InputError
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
        Column("name", "The location. The topics sheet needs a column of this name.", "text"),
        *(Column(name, "A role: one is needed for each agent.", "text") for name in ROLE_COLUMNS),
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
    mark="stand-in",
    cannot_express="Wording, tone and jokes, and how an answer bears on its question.",
)


def roles_of(location: Row) -> list[str]:
    return list(dict.fromkeys(location[column] for column in ROLE_COLUMNS if location[column]))


def check_sheets(locations: Sheet, topics: Sheet, players: int) -> None:
    problems = [
        f"{sheet.place()}: there are {len(sheet.rows)} {sheet.spec.name}. "
        f"Give from {least} to {sheet.spec.most_rows}."
        for sheet, least in ((locations, 2), (topics, 1))
        if not least <= len(sheet.rows) <= sheet.spec.most_rows
    ]
    if problems:
        raise InputError(*problems)
    for location in locations.rows:
        name, roles = location["name"], len(roles_of(location))
        if roles < players - 1:
            problems.append(
                f"{locations.place(location)}: {players} players need {players - 1} different "
                f"roles, and it has {roles}. Add roles, or seat fewer players."
            )
        if not any(topic.get(name, 0) for topic in topics.rows):
            problems.append(
                f'{topics.place()}: no topic fits the location "{name}". Give it a column '
                f'headed "{name}" with fits from 0 to {BEST_FIT}, not all 0, or remove it from '
                f"{locations.place()}."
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
