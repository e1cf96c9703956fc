"""Playing the findings' example games again, and keeping them for the report, round by round."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from evenhand._commands.audit.moments import Moment, moment_of, scores_in
from evenhand._commands.replay import PlayedAgain, play_again
from evenhand._commands.telling import cast, narrated, result
from reports.audit.examples import store_replays
from reports.audit.results import Results
from reports.audit.standing import CONDITIONAL, FIRM
from reports.measure.folder import RunFolder
from reports.page import Replay, Stage
from reports.questions import Example, skill_name
from reports.words.phrases import opening
from sim.runner.failure import GAME_FAULTS
from sim.user_code import UserCode
from sim.warnings import warn

MOST_EXAMPLES = 8
MOST_MARKED = 6  # lines
MOST_BYTES = 120_000  # of one game, so that the page stays small
MARKUP = 35  # bytes that the page adds to a line


def keep_examples(results: Results, code: UserCode) -> None:
    findings = [item.finding for kind in (FIRM, CONDITIONAL) for item in results.listed(kind)]
    examples = [(it, it.example) for it in findings if it.example][:MOST_EXAMPLES]
    replays = {}
    for finding, example in examples:
        try:
            replays[finding.key] = replay_of(example, finding.about, finding.judgement.skill, code)
        except GAME_FAULTS as error:  # the findings stand without it
            cause = f"{type(error).__name__}: {str(error).strip().rpartition(chr(10))[2]}"
            warn(f'The example game for "{finding.fault}" could not be told ({cause}).')
    store_replays(results.folder, replays)


def replay_of(example: Example, about: Sequence[str], skill: str, code: UserCode) -> Replay:
    again = play_again(RunFolder(example.folder), example.game, example.cell, code)
    match, tables = again.match, again.tables
    winners = [seat for seat, win in enumerate(tables["seats"]["win"]) if win]
    stages = list(_stages(again, moment_of(match, example, about, winners), example.seat))
    ending = result(match, tables)
    note = (
        f"It is from {skill_name(skill)}, and typical of the games that show "
        f"this, in its length and its winning margin. {ending[-1]}"
    )
    return Replay(note, [*shortened(stages), Stage("The result", ending)])


def _stages(again: PlayedAgain, moment: Moment, seat: int) -> Iterator[Stage]:
    """A game tells itself in lines, and a round begins with a line that names it."""
    match, name = again.match, opening(again.match.game.round_name)
    lines = narrated(match, again.labels)
    marked = _marked(again, lines, moment.step, seat)
    starts: dict[int, int] = {}
    for at, line in enumerate(lines):
        if named := re.match(rf"{re.escape(name)} (\d+)\b", line, re.IGNORECASE):
            starts.setdefault(int(named[1]), at)
    ends = {step.before.round: step.after for step in match.steps}
    chosen = match.steps[moment.step].before.round
    edges = [*starts.values(), len(lines)]
    before = [*cast(match, again.tables), *lines[: edges[0]]]
    if not starts:
        shift = len(before) - len(lines)
        yield Stage("The game", before, "", moment.why, [at + shift for at in marked])
    elif any(before):
        yield Stage("The start", before)
    for number, start, end in zip(starts, edges, edges[1:], strict=False):
        scores = scores_in(match, ends[number]) if number in ends else []
        said = ", ".join(f"seat {seat} has {it}" for seat, it in enumerate(scores, 1))
        start += lines[start] == f"{name} {number}"
        stage = Stage(f"{name} {number}", lines[start:end], said and f"Scores: {said}.")
        own = [at - start for at in marked if start <= at < end]
        yield replace(stage, moment=moment.why, marked=own) if number == chosen else stage


def _marked(again: PlayedAgain, lines: list[str], step: int, seat: int) -> list[int]:
    """The lines that a step adds. Where all move at once they are many, so only the seat's own."""
    start, end = (_lines_told(again, lines, step + more) for more in (0, 1))
    added = [at for at in range(start, end) if lines[at].strip()]
    own = [at for at in added if lines[at].startswith(f"Seat {seat} ")]
    return (own or added[:1]) if added[MOST_MARKED:] else added


def _lines_told(again: PlayedAgain, lines: list[str], steps: int) -> int:
    """How many lines of the whole story so many steps account for."""
    told = narrated(again.match, again.labels, steps)
    pairs = enumerate(zip(told, lines, strict=False))
    return next((at for at, (early, whole) in pairs if early != whole), len(told))


def shortened(stages: list[Stage]) -> list[Stage]:
    """A very long game keeps the stages that are nearest to its moment."""
    centre = next((at for at, stage in enumerate(stages) if stage.moment), 0)
    kept, size = set[int](), 0
    for at in sorted(range(len(stages)), key=lambda at: abs(at - centre)):
        size += _size(stages[at].lines)
        if size > MOST_BYTES and kept:
            break
        kept.add(at)
    shown = [_trimmed(stages[at]) for at in sorted(kept)]
    if len(kept) < len(stages):
        told = f"This game is long, so only {shown[0].title} to {shown[-1].title} are shown."
        shown.append(Stage("What is left out", [told]))
    return shown


def _size(lines: Sequence[str]) -> int:
    return sum(len(html.escape(line).encode(errors="replace")) + MARKUP for line in lines)


def _trimmed(stage: Stage) -> Stage:
    """Of one that is too long by itself, the part around the mark."""
    if (size := _size(stage.lines)) <= MOST_BYTES:
        return stage
    count = len(stage.lines) * MOST_BYTES // size
    first = max(min(stage.marked, default=0) - count // 2, 0)
    lines = ["Only a part of this is shown.", *stage.lines[first : first + count]]
    return replace(stage, lines=lines, marked=[at - first + 1 for at in stage.marked])
