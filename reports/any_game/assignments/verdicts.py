"""The table of all that may be dealt, with a verdict for each."""

from collections.abc import Mapping, Sequence

from reports.figures import Badge, Grid
from reports.questions import FINE, PROBLEM, Judgement, skill_name


def judged_grid(
    title: str,
    header: Sequence[str],
    rows: Mapping[str, Sequence[object]],
    judgements: Mapping[str, Judgement],
    skill: str,
    words: tuple[str, str],
) -> Grid:
    """`words` are for one that is too high, and for one that is too low."""
    body = [[name, _verdict(judgements.get(name), skill, words), *it] for name, it in rows.items()]
    note = f"The verdict is for {skill_name(skill)}."
    return Grid(title, [header[0], "Verdict", *header[1:]], body, note, folded=True, sortable=True)


def _verdict(judgement: Judgement | None, skill: str, words: tuple[str, str]) -> Badge:
    if judgement is None or skill not in judgement.statuses:
        return Badge("not judged")
    if judgement.statuses[skill] == PROBLEM:
        return Badge(words[0] if judgement.is_high_at(skill) else words[1], "problem")
    if judgement.statuses[skill] == FINE:
        return Badge("fair", "fine")
    return Badge("undecided", "undecided")
