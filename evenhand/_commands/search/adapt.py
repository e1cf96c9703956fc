"""Adapting a line-up: the sides take turns at tuning their choices, until none gains."""

import itertools
import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import polars as pl

from evenhand._commands.search.candidates import (
    CONFIRM,
    SCREEN,
    SECOND_LOOK,
    THIRD_LOOK,
    Candidate,
    Look,
    Search,
)
from evenhand._commands.search.parties import Party, Values, middle_of, moves_of, parties_of
from reports.measure.estimates import Quantity, Term, difference, measure
from reports.measure.folder import RunFolder
from reports.measure.intervals import Estimate
from reports.questions.line_ups import seated
from sim.runner.coordinator import Machines
from sim.store.manifest import MANIFEST, Manifest
from sim.study import Cell, Study
from sim.study.cell import Entry
from sim.study.keys import path_of
from sim.study.line_up import unused_label
from sim.study.prepare import players_of, setup_of

MOST_TURNS = 6  # for each party
FINALISTS = 3
WORTH_A_CHANGE = 0.01  # of win share
REFUSED = -math.inf  # the score of a move that the strategy does not allow


@dataclass(frozen=True)
class Adapted:
    settings: Values  # every choice, as `set=` takes it
    in_use: Values  # those that make a difference
    gains: dict[str, Estimate]  # by party: what its best reply to this line-up still wins
    is_settled: bool  # or else the turns ran out, as they do when replies go round in a circle


def adapt(
    study: Study, folder: Path, machines: Machines, keep: Collection[str] = ()
) -> Adapted | None:
    """The study's line-up, adapted to its rules, sheets and player count, from where it stands.

    The choices to `keep`, by dotted key, stay as the study has them: that is how the rest adapt to
    a player or a side that deviates. None if there is nothing else to choose. The study's `games`
    and `seed` decide the result, and `folder` lets the same call go on, or return at once.
    """
    search = Adapt(study, folder, machines, keep)
    return search.run() if search.parties else None


class Adapt(Search[Adapted]):
    command, keys = "adapt", ()

    def __init__(self, study: Study, out: Path, machines: Machines, keep: Collection[str]) -> None:
        super().__init__(study.changed({"seating": "rotate"}), None, None, machines)
        self.parties = parties_of(self.plan, keep)
        self.start = {it.key: it.value for party in self.parties for it in party.choices}
        self._idle: set[str] = set()  # choices that changed nothing when they were last tried
        self._setup = setup_of(self.plan.game, self.cell)
        self._lone = unused_label("challenger", self.cell.labels)
        typical = [self.trial_cell(self._seated(it, self.start, {})) for it in self.parties]
        self.name_folder(out, [*typical, self.cell], list(self.start))

    def work(self) -> dict[Look, int]:
        """Each party mostly needs two or three turns."""
        choices = [it for party in self.parties for it in party.choices]
        moves, turns = sum(len(moves_of(it, self.start)) for it in choices), 2 * len(self.parties)
        second = turns * (2 * FINALISTS)
        return {SCREEN: 2 * moves, SECOND_LOOK: second, THIRD_LOOK: 2 * turns, CONFIRM: turns}

    def find(self) -> Adapted:
        found = self._stored() or self._take_turns()
        values, replies = found["values"], zip(self.parties, found["replies"], strict=True)
        pairs = {
            str(party): (self._seated(party, values, {}), self._seated(party, values, reply))
            for party, reply in replies
        }
        run = self.confirm(pairs, found=found)
        gains = {
            str(party): self._gain(party, (run, 2 * at), (run, 2 * at + 1))
            for at, party in enumerate(self.parties)
        }
        in_use = {key: value for key, value in values.items() if key not in found["idle"]}
        return Adapted(values, in_use, gains, found["is_settled"])

    def _stored(self) -> dict[str, Any] | None:
        is_begun = (self.folder / MANIFEST).exists()
        return Manifest.read(self.folder).notes["found"] if is_begun else None

    def _take_turns(self) -> dict[str, Any]:
        values, content, tried = self.start, 0, []
        turns = itertools.islice(itertools.cycle(self.parties), MOST_TURNS * len(self.parties))
        for party in turns:
            reply, gain = self._best_reply(party, values)
            if gain is None:
                content += 1
                if content == len(self.parties):
                    break
                continue
            tried.append((gain, values))
            values, content = values | reply, 0
            if any(it.key in reply and not it.is_number for it in party.choices):
                self._idle.clear()  # another way of playing may use other numbers
        else:  # keep the line-up that was least open to a reply, once play had left its start
            values = min(tried[len(tried) // 2 :], key=lambda it: it[0])[1]
            self._idle.clear()
        replies = [self._best_reply(party, values)[0] for party in self.parties]
        found = {"values": values, "replies": replies, "idle": sorted(self._idle)}
        return found | {"is_settled": content == len(self.parties)}

    def _best_reply(self, party: Party, values: Values) -> tuple[Values, float | None]:
        """The best change that it finds, and its gain if that is shown to be worth having."""
        finalists = self._finalists(party, values)
        if not finalists:
            return {}, None
        edges = self._edges(party, values, finalists, SECOND_LOOK)
        best = finalists[edges.index(max(edges))]
        pair = [self._seated(party, values, move) for move in ({}, best)]
        gain = self._gain(party, *self.measure(pair, THIRD_LOOK))
        is_shown = gain.is_above(0) and (gain.value or 0) >= WORTH_A_CHANGE
        return best, gain.value if is_shown else None

    def _finalists(self, party: Party, values: Values) -> list[Values]:
        """The best single moves, and the best moves of several choices made together."""
        awake = [it for it in party.choices if it.key not in self._idle]
        moves = [move for choice in awake for move in moves_of(choice, values)]
        felt = {key for _, move in self._screened(party, values, moves) for key in move}
        self._idle |= {it.key for it in awake} - felt
        # Another way of playing may use the idle numbers, and be good only with other values.
        idle = {
            it.key: middle_of(it) for it in party.choices if it.is_number and it.key not in felt
        }
        ways = [it for it in awake if it.key in felt and not it.is_number]
        moves += [move | idle for it in ways for move in moves_of(it, values) if idle]
        ranked = self._screened(party, values, moves)
        together: list[Values] = [{}]
        for edge, move in ranked:
            if edge > 0 and not move.keys() & together[-1].keys():
                together.append(together[-1] | move)
        return [move for _, move in ranked[:FINALISTS]] + together[2 : 1 + FINALISTS]

    def _screened(
        self, party: Party, values: Values, moves: list[Values]
    ) -> list[tuple[float, Values]]:
        """The moves that make a difference, best first, each with what it gained."""
        edges = zip(self._edges(party, values, moves, SCREEN), moves, strict=True)
        return sorted((it for it in edges if it[0] not in (0, REFUSED)), key=lambda it: -it[0])

    def _edges(
        self, party: Party, values: Values, moves: Sequence[Values], look: Look
    ) -> list[float]:
        """What each move wins beyond staying put."""
        played = self.measure([self._seated(party, values, it) for it in ({}, *moves)], look)
        quantity = self._wins(party)
        usual, *wins = (
            measure(it[0], it[1], quantity)[None].value or 0.0 if it else REFUSED for it in played
        )
        return [it - usual for it in wins]

    def score(self, run: RunFolder, cell: int) -> tuple[RunFolder, int]:
        return run, cell

    def _wins(self, party: Party) -> Quantity:
        """A capped game counts as lost, or players would learn to stall those that go badly."""
        if party.is_side:
            return Quantity("sides", pl.col("win"), pl.col("side") == party.name)
        credit = pl.col("side_win" if self.plan.game.is_won_by_sides else "win")
        return Quantity("seats", credit, pl.col("strategy") == self._lone)

    def _gain(self, party: Party, *pair: tuple[RunFolder, int]) -> Estimate:
        before, after = (Term(run, cell, self._wins(party)) for run, cell in pair)
        return difference(before, after)[None]

    def _seated(self, party: Party, values: Values, move: Values) -> Candidate:
        entries = self.cell.strategies
        if party.is_side:
            return {"strategies": [_table(entry, values | move) for entry in entries]}
        seats = list(itertools.islice(itertools.cycle(entries), self.cell.players))
        seats = seats if len(seats) > len(entries) else entries
        tables = [_table(entry, values) for entry in seats]
        at = [entry.label for entry in seats].index(party.name)
        tables[at] = _table(seats[at], values | move) | {"label": self._lone}
        return {"strategies": tables}

    def trial_cell(self, candidate: Candidate) -> Cell:
        """Only the line-up differs, and reading the sheets again would take longer than playing."""
        like = {entry.name: entry for entry in self.cell.strategies}
        entries = [_entry(table, like[table["name"]]) for table in candidate["strategies"]]
        cell = replace(self.cell, strategies=entries)
        players_of(self.plan.game, cell, self._setup, self.plan.code)  # which may refuse it
        return cell


def _table(entry: Entry, values: Values) -> dict[str, Any]:
    paths = {path_of(key): value for key, value in values.items()}
    return seated(entry) | {path[2]: it for path, it in paths.items() if path[1] == entry.label}


def _entry(table: Mapping[str, Any], like: Entry) -> Entry:
    params = {name: table[name] for name in like.params}
    terms = {name: it for name, it in table.items() if name not in ("name", "label", *params)}
    return Entry(table["label"], table["name"], params, terms)
