"""A training: batches of games on every thread, a step of learning after each, and its state."""

import contextlib
import functools
import math
import threading
from dataclasses import asdict

import numpy as np

from sim.catalog import find_game
from sim.engine.records import dtype_of
from sim.engine.streams import derive, name_key
from sim.errors import RunError
from sim.interrupts import on_threads
from sim.learning import WIDTH
from sim.learning.drills import drills_of
from sim.learning.lessons import Lesson
from sim.learning.practice import Practice
from sim.learning.pupil import Pupil
from sim.learning.regime import AVERAGED_FROM, CRITIC, OLD_NOVELTY, TRUST, Budget, Regime
from sim.learning.variant import Variant
from sim.learning.vocabulary import Vocabulary
from sim.learning.weights import FORMAT, UnreadableError, Weights, packed, unpacked, weights_in
from sim.study.cell import Cell, digest_of, digest_of_bytes
from sim.study.prepare import setup_of
from sim.user_code import UserCode

MOST_THREADS = 16  # a batch is too small to share among more


class Training:
    """Teaches the cell's `learners`, who share one network. Its other players stay as they are.

    `start` is weights to begin from. `saved` is what `state` gave, and is used if it is of this
    very training.
    """

    def __init__(
        self,
        cell: Cell,
        code: UserCode,
        budget: Budget,
        start: bytes | None,
        threads: int,
        saved: bytes = b"",
    ) -> None:
        self.cell, self.game = cell, find_game(cell.game, code)
        self.key = key_of(cell, budget, start)
        self.variant, self.start = Variant.of(self.game, cell), weights_in(start) if start else None
        self.regime = Regime(budget, adapts=bool(start))
        self._seed = derive(cell.seed, name_key("training"))  # so that its deals are no run's
        threads = min(threads, MOST_THREADS) if self.game.is_compiled else 1
        self.setup = setup_of(self.game, cell)
        self._drills = drills_of(self.game, cell, self.setup, self._seed)
        known = self._resumed(saved) or self._beginning()
        self.pupil = Pupil(self.game, self.setup, *known, threads)
        self._practices = [Practice(code, self.pupil, it) for it in self.pupil.tallies]
        self._lesson = np.zeros(1, dtype_of(Lesson))[0]
        self._lesson["trust"], self._lesson["critic"] = TRUST, CRITIC

    def _beginning(self) -> tuple[Vocabulary, list[str], np.ndarray]:
        if not self.start:
            return Vocabulary(), [], np.zeros((0, WIDTH), np.int16)
        return self.start.vocabulary.copy(), self.start.names, self.start.vectors

    def _resumed(self, saved: bytes) -> tuple[Vocabulary, list[str], np.ndarray] | None:
        with contextlib.suppress(UnreadableError):
            facts, memory = unpacked(saved)
            if facts.get("key") == self.key:
                self.regime = Regime(**facts["regime"] | {"budget": self.regime.budget})
                return Vocabulary.from_json(facts["vocabulary"]), facts["names"], memory
        return None

    def state(self) -> bytes:
        """All that it needs to go on exactly as it would have."""
        layout, regime = self.pupil.layout, asdict(self.regime) | {"budget": None}
        known = {"vocabulary": vars(layout.vocabulary), "names": list(layout.names)}
        return packed({"key": self.key, "regime": regime, **known}, self.pupil.all_numbers)

    def weights(self) -> Weights:
        layout, games = (
            self.pupil.layout,
            self.regime.games + (self.start.games if self.start else 0),
        )
        known = layout.vocabulary.copy(), list(layout.names), self.pupil.whole_vectors
        return Weights(self.variant, games, self.cell.seed, *known)

    def stretch(self) -> None:
        """Train for a while, and then make room for whatever was met that is new."""
        regime = self.regime
        self._mark_new_actions()
        results, decisions = self._play(regime.batches())
        if not len(results):
            return
        scores = results["score"][:, : self.cell.players].astype(float)
        learners = sum(it.label in self.cell.learners for it in self.cell.strategies)
        seats = self.cell.players * learners / len(self.cell.strategies)
        regime.game_moves, regime.game_decisions = results["moves"].mean(), decisions / len(results)
        regime.seat_decisions = regime.game_decisions / seats
        regime.score_size = max(math.sqrt((scores**2).mean()), 1)
        actions, paths = zip(*(it.take_unknown() for it in self._practices), strict=True)
        self.pupil.take_in(set().union(*actions), set().union(*paths))
        if regime.is_surveying and not self.start:
            self.pupil.scatter(self._seed)
        regime.stretches += 1

    def _mark_new_actions(self) -> None:
        """Those that its weights never met, and those with a row that has been edited since."""
        layout, novelty = self.pupil.layout, self._lesson["novelty"]
        met = set(self.start.vocabulary.actions) if self.start else set()
        edited = self.variant.rows_unlike(self.start.variant) if self.start else set()
        names = {name for _, name in edited}
        novelty[:] = 0
        for name, rows in layout.rows_by_action.items():
            is_old = name in met and (isinstance(name, int) or names.isdisjoint(name))
            novelty[rows] = OLD_NOVELTY if is_old else 1

    def _play(self, batches: list[int]) -> tuple[np.ndarray, int]:
        """Each thread plays its share of a batch, and the last to finish takes the step."""
        self._shares: list[np.ndarray | None] = [None] * len(self._practices)
        self._results: list[np.ndarray] = []
        self._decisions = 0
        all_played = threading.Barrier(len(self._practices), self._learn)

        def work(thread: int) -> None:
            for games in batches:
                if self.regime.done < 1:
                    self._shares[thread] = self._play_share(thread, games)
                    all_played.wait()

        self._set_lesson()
        try:
            on_threads(functools.partial(work, thread) for thread in range(len(self._practices)))
        finally:  # on its own thread, for one that was abandoned in mid-step holds the barrier
            threading.Thread(target=all_played.abort, daemon=True).start()
        return np.concatenate(self._results or [np.empty(0)]), self._decisions

    @property
    def _drill(self) -> int:
        """The drills take turns. The first stands in for any that has failed."""
        number = self.regime.steps % len(self._drills)
        return 0 if number in self.regime.failed_drills else number

    def _play_share(self, thread: int, games: int) -> np.ndarray | None:
        """None if the game failed in a drill that the study never asked for."""
        regime, drill, threads = self.regime, self._drills[self._drill], len(self._practices)
        own = range(*(regime.games + games * at // threads for at in (thread, thread + 1)))
        try:
            return self._practices[thread].play(drill, own, self._seed, regime, self._lesson)
        except RunError:
            if drill is self._drills[0]:
                raise
            return None

    def _learn(self) -> None:
        regime, shares = self.regime, [it for it in self._shares if it is not None]
        if len(shares) < len(self._shares):
            regime.failed_drills.append(self._drill)
            self.pupil.forget_tallies()
            for practice in self._practices:
                practice.take_unknown()
            return
        decisions = sum(practice.decisions for practice in self._practices)
        self.pupil.step(regime, decisions)
        self._results += shares
        self._decisions += decisions
        regime.games += sum(map(len, shares))
        regime.moves += sum(int(it["moves"].sum()) for it in shares)
        regime.steps += 1
        if regime.done > AVERAGED_FROM:
            regime.averaged_steps += 1
            self.pupil.average(regime.averaged_steps)
        self._set_lesson()

    def _set_lesson(self) -> None:
        self._lesson["entropy"], self._lesson["urge"] = self.regime.entropy, self.regime.urge


def key_of(cell: Cell, budget: Budget, start: bytes | None) -> str:
    """Equal for two trainings that give the same weights."""
    return digest_of(
        [FORMAT, cell.digest, budget.games, budget.moves, digest_of_bytes(start or b"")]
    )
