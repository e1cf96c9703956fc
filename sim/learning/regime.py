"""How long training lasts, and how its settings fall as it goes."""

import math
from dataclasses import dataclass, field

STEP_SIZE = 0.003
PACES = 0.8, 2.0, 3.0  # its multiples for the vectors of outputs, of units and of inputs
WARM_UP = 64  # steps, while the optimiser learns the gradients' trends
DECAY = 0.06  # of the vectors, for each unit of a step's size
ENTROPY = 0.03  # over the root of a seat's decisions in a game, as its advantages are
NOISE = 0.3  # the random decisions of a seat in a game
MOST_NOISE = 0.3
URGE, URGE_POWER = 0.006, 3
OLD_NOVELTY = 0.2  # the urge to try what it has met before, beside what is new
LEAD = 2.0
SHAPING = 0.6  # what a usual final score is worth, beside a win
TRUST = 0.8
CRITIC = 2.5
ADAPTING = 0.5  # weights that have learned once begin this far from the end

AVERAGED_FROM = 0.8
STRETCHES = 50
BATCH = 1.5  # its decisions, over the root of those in the whole training
FEWEST_STEPS = 1500  # unless batches would be too small
FEWEST_IN_A_BATCH = 8
SURVEY_GAMES = 16
SURVEY_MOVES = 4_000
SPARE_MOVES, LONGEST_GAME = 100, 3  # times the mean: a longer one is cut, and lost by all


@dataclass(frozen=True)
class Budget:
    """Training ends at so many games or so many moves, whichever comes first."""

    games: int
    moves: float = math.inf

    def share(self, part: float) -> "Budget":
        return Budget(max(int(self.games * part), 1), self.moves * part)


COMPILED_BUDGET = Budget(1_500_000, 72_000_000)
PLAIN_BUDGET = Budget(100_000, 1_500_000)
SHARE_TO_ADAPT = 1 / 6


def usual_budget(is_compiled: bool, adapts: bool) -> Budget:
    return (COMPILED_BUDGET if is_compiled else PLAIN_BUDGET).share(SHARE_TO_ADAPT if adapts else 1)


@dataclass
class Regime:
    """Where a training stands. All that it does next follows from this, and never from a clock."""

    budget: Budget
    adapts: bool
    games: int = 0
    moves: int = 0
    steps: int = 0
    averaged_steps: int = 0
    stretches: int = 0
    failed_drills: list[int] = field(default_factory=list)  # in which the game raised an error
    # Means over the last stretch.
    game_moves: float = 0
    game_decisions: float = 0
    seat_decisions: float = 0
    score_size: float = 1

    @property
    def done(self) -> float:
        return min(max(self.games / self.budget.games, self.moves / self.budget.moves), 1)

    @property
    def is_surveying(self) -> bool:
        """The first stretch only finds out what the game's views and actions hold."""
        return not self.stretches

    @property
    def expected_games(self) -> int:
        by_moves = self.games + (self.budget.moves - self.moves) / max(self.game_moves, 1)
        return int(max(min(self.budget.games, by_moves), self.games))

    @property
    def most_moves(self) -> int:
        usual = int(LONGEST_GAME * self.game_moves) + SPARE_MOVES
        return min(usual, SURVEY_MOVES * LONGEST_GAME) if self.stretches else SURVEY_MOVES

    def batches(self) -> list[int]:
        """The games in each batch of the next stretch. Stretches begin short, and double."""
        games, left = self.expected_games, self.budget.games - self.games
        if self.is_surveying:
            return [min(SURVEY_GAMES, left)]
        size = int(
            min(BATCH * math.sqrt(games / max(self.game_decisions, 1)), games / FEWEST_STEPS)
        )
        size = max(size, FEWEST_IN_A_BATCH)
        count = max(min(2**self.stretches, games // STRETCHES // size), 1)
        return [min(size, left - first) for first in range(0, min(size * count, left), size)]

    @property
    def _heat(self) -> float:
        return (1 - self.done) * (ADAPTING if self.adapts else 1)

    @property
    def step_size(self) -> float:
        return STEP_SIZE * self._heat * min(self.steps / WARM_UP, 1)

    @property
    def decay(self) -> float:
        return DECAY * self.step_size

    @property
    def lead(self) -> float:
        """Where few decisions settle a game, the players answer each other so quickly that
        momentum would spiral away from a mixed equilibrium. Running ahead spirals in."""
        return LEAD / max(self.seat_decisions, 1)

    @property
    def entropy(self) -> float:
        return ENTROPY * self._heat / math.sqrt(max(self.seat_decisions, 1))

    @property
    def noise(self) -> float:
        return min(NOISE / max(self.seat_decisions, 1), MOST_NOISE) * self._heat

    @property
    def urge(self) -> float:
        """It fades early, so that what had to be tried at first can later be declined."""
        return URGE * (1 - self.done) ** URGE_POWER

    @property
    def shaping(self) -> float:
        return SHAPING * self._heat**2
