"""A log that was exported from the app BG Stats."""

import json
from pathlib import Path
from typing import Any

from reports.playtests.log import headings as h
from reports.playtests.log.entry import Entry, Person
from reports.playtests.log.records import SIDE, Expected, Log, Reading, Skipped, UnusableError
from sim.errors import InputError
from sim.sheets.text import MEGABYTE, decode, read_bytes, unicode_form

SUFFIXES = (".json", ".bgsplay")
MOST_BYTES = 100 * MEGABYTE
_OF_A_PLAYER = {"score": h.SCORE, "winner": h.WINNER, "seatOrder": h.SEAT, "startPlayer": h.STARTER}
_OF_A_PLAY = {"rounds": h.ROUNDS, "comments": h.NOTES}


def read_export(path: Path, name: str, expected: Expected) -> Log:
    data = read_bytes(path, name, MOST_BYTES)
    games, skipped, doubts = [], [], dict[str, list[str]]()
    try:
        export = json.loads(decode(data, name, unicode_form(data) or "cp1252", ""))
        titles = {game["id"]: game["name"] for game in export["games"]}
        for number, play in enumerate(export["plays"], 1):
            entry = _entry(
                f"play {number}", play, titles.get(play["gameRefId"], "unnamed"), expected
            )
            try:
                game = entry.game(expected, doubts)
                if play.get("ignored"):
                    raise UnusableError("it is marked to be ignored in statistics")
                games.append(game)
            except UnusableError as reason:
                skipped.append(Skipped(entry.where, str(reason)))
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name}, line {error.lineno}: this is not JSON, or it is cut short. Export it again."
        ) from None
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError):
        raise InputError(
            f'{name} is not an export of BG Stats, which lists "games" and "plays". '
            "Export it again, or give the log as a sheet."
        ) from None
    fields = _OF_A_PLAYER | _OF_A_PLAY | ({"role": role} if (role := _role(expected)) else {})
    columns = [Reading("", field, read_as) for field, read_as in fields.items()]
    warnings = [f"{name}, {places[0]}: {doubt}" for doubt, places in doubts.items()]
    return Log(name, "an export of BG Stats", columns, games, skipped, warnings)


def _role(expected: Expected) -> str:
    """What the app's one field for a role holds in this game."""
    return min(expected.dealt, key=lambda name: name == SIDE, default="")


def _entry(where: str, play: dict[str, Any], title: str, expected: Expected) -> Entry:
    """The app writes 0 for a number that was not given."""
    shared = {role: [play.get(field) or ""] for field, role in _OF_A_PLAY.items()}
    shared |= {h.TITLE: [title], h.FINISHED: [not play.get("incomplete")]}
    people = [_person(scored, _role(expected)) for scored in play.get("playerScores") or ()]
    if not people:
        shared[h.COUNT] = [0]
    return Entry(where, shared, people)


def _person(scored: dict[str, Any], role: str) -> Person:
    person = {it: scored[field] for field, it in _OF_A_PLAYER.items() if scored.get(field)}
    person |= {h.SCORE: 0} if scored.get("score") == 0 else {}
    return {h.WINNER: False, role: scored.get("role") or ""} | person
