"""The usual headings of a log, and what each means."""

import re
from dataclasses import dataclass

from reports.playtests.log.records import SIDE, Expected
from sim.game import MOST_PLAYERS
from sim.sheets.cells import fold
from sim.sheets.spelling import words_of

GAME, DATE, TITLE, COUNT, PLAYER, SEAT = "game", "date", "title", "players", "player", "seat"
SCORE, WINNER, PLACE, ROUNDS, STARTER = "score", "winner", "place", "rounds", "first player"
FINISHED, VERSION, NOTES, IGNORE = "finished", "version", "notes", "ignore"

_USUAL = {
    GAME: "game, game no, game number, game id, game nr, play, play id, play no, play number, id, "
    "no, nr, number, match, match id, session, test, playtest, playtest no",
    DATE: "date, when, day, played, played on, play date, timestamp",
    TITLE: "title, game title, game name, board game",
    COUNT: "players, p, no players, no of players, number of players, num players, n players, "
    "player count, count, table size",
    PLAYER: "player, name, player name, who, tester, playtester, person",
    SEAT: "seat, seat no, seat number, seat order, turn order, order, play order, player order, "
    "turn position, start position, starting position, position, player no, player number",
    SCORE: "score, scores, final score, total score, end score, points, final points, total, "
    "total points, pts, vp, vps, victory points, final vp, total vp",
    WINNER: "winner, winners, win, wins, won, w, w l, win loss, result, outcome, victory, won by, "
    "who won, winning seat, winner seat, winning player, winning side, winning team, is winner",
    PLACE: "place, rank, placing, placement, finish, final place, finishing position",
    ROUNDS: "rounds, round, rounds played, number of rounds, no of rounds, num rounds, n rounds, "
    "total rounds, last round, final round, turns, length rounds, length in rounds",
    STARTER: "first player, start player, starting player, starter, first, started, went first",
    FINISHED: "finished, complete, completed, status",
    VERSION: "version, draft, build, rules version",
    NOTES: "notes, note, comments, comment, remarks",
    IGNORE: "minutes, mins, time, duration, length, location, venue, group, new player",
}
_LIKE_A_FACTION = ("faction", "role", "character", "race", "class", "hero")
_NUMBERED = re.compile(r"(.*?) ?(?:\b(?:seat|player|p) ?)?([1-8])(?:st|nd|rd|th)?\b ?(.*)")


@dataclass(frozen=True)
class Meaning:
    role: str  # one of the above, or the name of something that is dealt
    seat: int = 0  # whose it is, where a row holds a whole game

    def __str__(self) -> str:
        return f"seat {self.seat} {self.role}" if self.seat else self.role


class Vocabulary:
    def __init__(self, expected: Expected) -> None:
        self.of_a_seat = [SCORE, PLAYER, WINNER, PLACE, *expected.dealt]
        self.roles = [*_USUAL, *expected.dealt]
        self._known = {it: role for role, usual in _USUAL.items() for it in usual.split(", ")}
        self._known[f"{expected.round_name}s"] = ROUNDS
        if expected.sides:
            self._known |= dict.fromkeys(("team", "role"), SIDE)
        if factions := [name for name in expected.dealt if name != SIDE]:
            free = (it for it in _LIKE_A_FACTION if it not in self._known)
            self._known |= dict.fromkeys(free, factions[0])
        if expected.sides_last_a_round:
            self._known[expected.round_name] = GAME
        self._known |= {_plain(name): name for name in expected.dealt}

    @property
    def headings(self) -> list[str]:
        forms = ("seat {} score", "player {} score", "p{} score", "score {}", "player {}", "p{}")
        seats = range(1, MOST_PLAYERS + 1)
        return [*self._known, "game #", "#p", *(it.format(n) for it in forms for n in seats)]

    def meaning(self, heading: str) -> Meaning | None:
        """Only if every word of the heading is ours, so that it is safe to show."""
        words = _plain(heading)
        if fold(heading) == "#":
            return Meaning(GAME)
        if "#" in heading and words == PLAYER:
            return Meaning(SEAT)
        if role := self._known.get(words) or self._known.get(_plain(_spaced(heading))):
            return Meaning(role)
        if not (found := _NUMBERED.fullmatch(words)):
            return None
        rest = [it for it in f"{found[1]} {found[3]}".split() if it not in (SEAT, PLAYER, "s")]
        role = self._known.get(" ".join(rest) or PLAYER)
        return Meaning(role, int(found[2])) if role in self.of_a_seat and role else None


def _plain(heading: str) -> str:
    return " ".join(words_of(heading))


def _spaced(heading: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", heading)
