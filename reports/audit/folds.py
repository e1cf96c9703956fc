"""What is folded below an audit's first screen."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from reports.audit.brief import Pictures, anchor_of, badges_of
from reports.audit.text import Data, listed_under
from reports.figures import Badge, Exhibit, Grid
from reports.page import Section
from reports.words.phrases import counted, opening

MOST_IN_VIEW = 5
UNDECIDED_MEANS = (
    "Each range reaches both sides of its limit, or may be luck among so many checks. An audit "
    "with more effort settles those that are not right at their limit."
)
FINE_MEANS = "Each whole range lies within its limit."
# A question wears the first of these of which it has any.
VERDICTS = {
    "findings": Badge("problem", "problem"),
    "conditional": Badge("conditional", "undecided"),
    "accepted": Badge("accepted"),
    "undecided": Badge("undecided"),
    "notes": Badge("note"),
    "fine": Badge("fine", "fine"),
}


def finding_folds(data: Data, pictures: Pictures) -> list[Section]:
    def folds(name: str) -> list[Section]:
        return [_finding(it, pictures) for it in listed_under(data, name)]

    firm = [replace(it, title=f"{at}. {it.title}") for at, it in enumerate(folds("findings"), 1)]
    in_view = MOST_IN_VIEW if firm[MOST_IN_VIEW + 1 :] else len(firm)
    bundles = [
        ("other problem", "These rank below the ones above.", firm[in_view:]),
        ("conditional finding", "Each hangs on an assumption or on a bot.", folds("conditional")),
        ("accepted finding", "The study says that these are meant.", folds("accepted")),
    ]
    sections = firm[:in_view] + [
        Section(counted(len(parts), noun), gist=gist, parts=parts)
        for noun, gist, parts in bundles
        if parts
    ]
    if notes := [it["text"] for it in listed_under(data, "notes")]:
        gist = "Worth knowing, but no fault of the game."
        sections.append(Section(counted(len(notes), "note"), gist=gist, lists={"Notes": notes}))
    return [replace(it, group="The findings in full") for it in sections]


def _finding(finding: Data, pictures: Pictures) -> Section:
    key, tried = finding["key"], finding["suggestion"] or {}
    before = finding["before"] and f"Before, it was {finding['before']}."
    sure = f"{finding['certainty']} {finding['where']}"
    commands = {
        "Audit the game with this change:": tried.get("command"),
        "Replay its example game:": finding["replay"],
        "Measure it again:": finding["reproduce"],
    }
    return Section(
        finding["fault"],
        [it for it in (finding["fact"], before, finding.get("condition"), sure) if it],
        [pictures.gauges[key]] if key in pictures.gauges else [],
        lists={
            "What to change": [tried["text"]] if tried else [],
            "Its other effects": tried.get("side_effects", []),
            "Every change that was tried": tried["tried"] if tried and tried["tried"][1:] else [],
            "More of the same kind": [it["text"] for it in finding["also"]],
        },
        commands={label: line for label, line in commands.items() if line},
        replay=pictures.replays.get(key),
        anchor=anchor_of(finding),
        badges=badges_of(finding),
        gist=finding.get("condition") or finding["fact"],
    )


def question_folds(data: Data, exhibits: Mapping[str, Sequence[Exhibit]]) -> list[Section]:
    """`exhibits` are by question. A table that sorts is lifted out, to stand before them all."""
    tables = [it for own in exhibits.values() for it in own if isinstance(it, Grid) and it.sortable]
    return [
        *map(_table, tables),
        *(
            _question(
                data, it, [own for own in exhibits.get(it["question"], ()) if own not in tables]
            )
            for it in data["answers"]
        ),
    ]


def _table(grid: Grid) -> Section:
    verdicts = Counter(it.text for row in grid.rows for it in row if isinstance(it, Badge))
    counts = [f"{verdict}: {count}" for verdict, count in verdicts.items()]
    return Section(
        grid.title,
        exhibits=[replace(grid, title="", folded=False)],
        group="Tables to sort and filter",
        gist=opening("; ".join(counts)),
    )


def _question(data: Data, answer: Data, exhibits: Sequence[Exhibit]) -> Section:
    def texts(name: str) -> list[str]:
        return [
            it["text"] for it in listed_under(data, name) if it["question"] == answer["question"]
        ]

    checks = [
        Section(f"{title} ({len(texts(name))})", gist=meaning, lists={meaning: texts(name)})
        for name, title, meaning in (
            ("undecided", "Could not be decided", UNDECIDED_MEANS),
            ("fine", "Checked, and fine", FINE_MEANS),
        )
        if texts(name)
    ]
    return Section(
        answer["title"],
        answer["sentences"],
        exhibits,
        parts=checks,
        group="Every question that was asked",
        badges=[badge for name, badge in VERDICTS.items() if texts(name)][:1],
        gist="".join(answer["sentences"][:1]),
    )
