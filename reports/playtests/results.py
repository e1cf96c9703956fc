"""Settling who won each logged game, by what the simulation shows of how this game is won."""

from dataclasses import dataclass, replace

from reports.playtests.log import SIDE, Log, LoggedGame, Skipped
from reports.playtests.log.records import UnusableError


@dataclass(frozen=True)
class Winning:
    """What held in every simulated game."""

    sign: int = 1  # or -1, if low scores are better
    best_score_wins: bool = True
    breaks_ties: bool = False
    always_has_winner: bool = True
    is_individual: bool = True
    is_cooperative: bool = False
    least_to_win: float = float("-inf")  # the worst best score, times the sign
    sides: tuple[str, ...] = ()
    sides_last_a_round: bool = False


def settled(log: Log, winning: Winning) -> Log:
    """With each winner that the scores imply, and without games that cannot have ended so."""
    games, skipped = [], list(log.skipped)
    for game in log.games:
        try:
            games.append(_settled(game, winning))
        except UnusableError as reason:
            skipped.append(Skipped(game.where, str(reason)))
    skipped.sort(key=lambda it: int(it.where.split()[1]))
    return replace(log, games=games, skipped=skipped)


def _settled(game: LoggedGame, winning: Winning) -> LoggedGame:
    side = game.winning_side or _winning_side(game, winning)
    if side and winning.sides_last_a_round:  # it is one round, whose points are not a game's
        players = [replace(it, score=None, won=None) for it in game.players]
        return LoggedGame(game.where, players, None, side)
    wins = _wins(game, winning)
    if None in wins and not side and game.rounds is None and not _scores(game, winning):
        raise UnusableError("it has no result, so it seems not to have been finished")
    players = [replace(it, won=won) for it, won in zip(game.players, wins, strict=True)]
    return replace(game, players=players, winning_side=side)


def _winning_side(game: LoggedGame, winning: Winning) -> str | None:
    """Of two sides, one has won if the other has lost."""
    won = {it.dealt.get(SIDE) for it in game.players if it.won} - {None}
    lost = {it.dealt.get(SIDE) for it in game.players if it.won is False} - {None}
    if not won and len(winning.sides) == 2 and any(it.won for it in game.players):
        won |= {*winning.sides} - lost
    return won.pop() if len(won) == 1 else None


def _scores(game: LoggedGame, winning: Winning) -> list[float]:
    """Higher is better. There are none unless everyone has one."""
    scores = [winning.sign * it.score for it in game.players if it.score is not None]
    return scores if len(scores) == len(game.players) else []


def _wins(game: LoggedGame, winning: Winning) -> list[bool | None]:
    wins, scores = [it.won for it in game.players], _scores(game, winning)
    unknown: list[bool | None] = [None] * len(wins)
    if winning.is_cooperative:
        return [True] * len(wins) if True in wins else wins
    leaders: list[bool | None] = [score == max(scores) for score in scores]
    is_by_score = bool(scores) and winning.best_score_wins
    if True in wins:
        if is_by_score and any(won and not leads for won, leads in zip(wins, leaders, strict=True)):
            raise UnusableError("its winner does not have the best score, which is impossible")
        return wins
    if not winning.always_has_winner:
        return wins
    if not is_by_score:
        return unknown
    if False in wins and max(scores) < winning.least_to_win:
        raise UnusableError("it has no winner and no winning score, so it seems unfinished")
    return unknown if winning.breaks_ties and leaders.count(True) > 1 else leaders
