"""An audit for the terminal, and as Markdown."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from reports.audit.against import NEW, WORSE
from reports.words.columns import wrapped
from reports.words.markdown import code, escaped
from reports.words.phrases import counted

SCREEN = 24  # lines of a terminal
MOST_IN_A_TERMINAL = 3
MOST_ALSO = 3
ESSENTIAL, SPARE = 0, 9  # the ends of the ranks of what a terminal shows
INDENT = "   "

Data = dict[str, Any]  # see data.py


def listed_under(data: Data, name: str) -> list[Data]:
    """An audit of format 1 lacks the later lists."""
    return data.get(name, [])


def problems_in(data: Data) -> list[Data]:
    return [
        it for name in ("findings", "conditional", "accepted") for it in listed_under(data, name)
    ]


def edits(data: Data) -> list[str]:
    """How the game differs from the one that it is compared with."""
    against = data["against"]
    return (against.get("in_words") or against["changes"] or ["Nothing."]) if against else []


def heading(finding: Data) -> str:
    return finding["fault"] + (f" ({finding['change']})" if finding["change"] else "")


def remarks(finding: Data) -> Iterator[str]:
    yield f"{finding['fact']} {finding['where']}"
    if finding["before"]:
        yield f"Before, it was {finding['before']}."
    if also := list(dict.fromkeys(it["fault"] for it in finding["also"])):
        more = f"; and {len(also) - MOST_ALSO} more" if len(also) > MOST_ALSO else ""
        yield f"Of the same kind: {'; '.join(also[:MOST_ALSO])}{more}."
    if tried := finding["suggestion"]:
        yield f"Try: {tried['text']}" if tried["changes"] else tried["text"]
        if tried["changes"]:
            yield f"Other effects: {' '.join(tried['side_effects']) or 'none were seen.'}"


def gravest_effect(tried: Data) -> str:
    """A change is never offered without word of what else it does."""
    first, *others = tried["side_effects"] or ["No side effect was seen."]
    return (
        f"{first} There {'are' if others[1:] else 'is'} {counted(len(others), 'more side effect')}."
        if others
        else first
    )


def changes(data: Data) -> dict[str, list[str]]:
    """What --against has to say beside the findings, by heading."""
    told = {finding["key"] for finding in data["findings"]}
    return {
        "Mended": [f"{it['was']}. {it['text']}" for it in data["mended"]],
        "Not shown to be mended": [f"{it['was']}. {it['text']}" for it in data["unsettled"]],
        "How the changed parts do": [
            it["text"] + (f" Before, it was {it['before']}." if it["before"] else "")
            for it in data["edited"]
            if it["key"] not in told
        ],
    }


def tally(data: Data, status: str) -> list[str]:
    """Each question that has checks of this status, with their number."""
    numbers = Counter(it["question"] for it in data[status])
    titles = {it["question"]: it["title"] for it in data["answers"]}
    return [f"{title} ({numbers[key]})" for key, title in titles.items() if numbers[key]]


def as_text(data: Data) -> str:
    """One screen: the verdict, every warning, and as much of the rest as fits, the top first."""
    first = ["", *wrapped(data["verdict"])]
    first += [line for text in data["warnings"] for line in wrapped(f"Warning: {text}")]
    top = _top(data)
    more = sum(it not in top for it in data["findings"])
    found = [f"The report has {counted(more, 'more problem')}."] if more else []
    last = wrapped(" ".join([*found, "Brackets hold 95% intervals.", *data["caveats"]]))
    last += [f"Results: {data['folder']}", f"Report: {data['report']}"]
    paragraphs, room = list(_paragraphs(data)), SCREEN - len(first) - len(last)
    kept = set()
    for at, (rank, lines) in sorted(enumerate(paragraphs), key=lambda it: it[1][0]):
        if rank == ESSENTIAL or len(lines) <= room:
            kept.add(at)
            room -= len(lines)
    body = [line for at in sorted(kept) for line in paragraphs[at][1]]
    return "\n".join([*first, *body, *last])


def is_new(finding: Data) -> bool:
    return finding["change"] in (NEW, WORSE)


def _top(data: Data) -> list[Data]:
    """What an edit may have broken matters more than what was surely broken before."""
    every = [*data["findings"], *data["conditional"]]
    return sorted(every, key=lambda it: not is_new(it))[:MOST_IN_A_TERMINAL]


def _paragraphs(data: Data) -> Iterator[tuple[int, list[str]]]:
    """In their order, each with a rank. Those of higher rank are the first to be left out."""
    for name, texts in {"Changed": edits(data), **changes(data)}.items():
        if texts:
            more = f" And {len(texts) - 1} more." if texts[1:] else ""
            rank = ESSENTIAL if name in ("Changed", "Mended") else MOST_IN_A_TERMINAL + 2
            yield rank, wrapped(f"{name}: {texts[0].rstrip('.')}.{more}")
    for place, finding in enumerate(_top(data), 1):
        condition, tried = finding.get("condition"), finding["suggestion"]
        number = finding["rank"]
        title = f"{'Conditional:' if condition else f'{number}.'} {heading(finding)}"
        yield SPARE - 1, [""]
        yield ESSENTIAL, wrapped(title)
        yield 1, wrapped(finding["fact"], INDENT)
        yield (1 if condition else SPARE), wrapped(condition or finding["where"], INDENT)
        if tried:
            advice = f"Try: {tried['text']} {gravest_effect(tried)}"
            yield 1 + place, wrapped(advice if tried["changes"] else tried["text"], INDENT)
    yield SPARE - 1, [""]


def as_markdown(data: Data, title: str) -> str:
    parts = [f"# Audit of {escaped(title)}", f"**{escaped(data['verdict'])}**"]
    parts += [f"> Warning: {escaped(text)}" for text in data["warnings"]]
    for finding in data["findings"]:
        parts.append(f"## {finding['rank']}. {escaped(heading(finding))}")
        parts += map(escaped, [*remarks(finding), finding["certainty"]])
        parts += [f"See it: {code(finding['replay'])}"] if finding["replay"] else []
        parts.append(f"Reproduce it: {code(finding['reproduce'])}")
    lists = {
        "What changed": edits(data),
        **changes(data),
        "Conditional": [
            f"{it['text']} {it['condition']}" for it in listed_under(data, "conditional")
        ],
        "Accepted": [it["text"] for it in listed_under(data, "accepted")],
        "Notes": [it["text"] for it in listed_under(data, "notes")],
        "Could not be decided": [it["text"] for it in data["undecided"]],
        "Checked, and fine": tally(data, "fine"),
        "What this rests on": ["Brackets hold 95% intervals.", *data["caveats"]],
    }
    for name, items in lists.items():
        parts += [f"## {name}", "\n".join(f"- {escaped(it)}" for it in items)] if items else []
    return "\n\n".join(parts) + "\n"
