"""An audit for the terminal, and as Markdown."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from reports.words.columns import wrapped
from reports.words.markdown import code, escaped
from reports.words.phrases import counted

SCREEN = 24  # lines of a terminal
MOST_IN_A_TERMINAL = 3
MOST_ALSO = 3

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


def changes(data: Data) -> dict[str, list[str]]:
    """What --against has to say beside the findings, by heading."""
    told = {finding["key"] for finding in data["findings"]}
    return {
        "Mended": [f"{it['was']}. {it['text']}" for it in data["mended"]],
        "Not shown to be mended": [f"{it['was']}. {it['text']}" for it in data["unsettled"]],
        "Added or changed": [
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
    more = len(data["findings"][MOST_IN_A_TERMINAL:])
    found = [f"The report has {counted(more, 'more problem')}."] if more else []
    last = wrapped(" ".join([*found, "Brackets hold 95% intervals.", *data["caveats"]]))
    last += [f"Results: {data['folder']}", f"Report: {data['report']}"]
    blocks = _blocks(data)
    for fullness in range(sum(map(len, blocks)), len(blocks) - 1, -1):
        lines = [*first, *_cut(blocks, fullness), "", *last]
        if len(lines) <= SCREEN:
            break
    return "\n".join(lines)


def _blocks(data: Data) -> list[list[list[str]]]:
    """Each is paragraphs of lines, the one that it can least spare first."""
    blocks = []
    for name, texts in {"Changed": edits(data), **changes(data)}.items():
        more = f" And {len(texts) - 1} more." if texts[1:] else ""
        blocks += [[wrapped(f"{name}: {texts[0].rstrip('.')}.{more}")]] if texts else []
    top = data["findings"][:MOST_IN_A_TERMINAL]
    for finding in top:
        tried = finding["suggestion"]
        said = [finding["fact"]]
        said += [f"Try: {tried['text']}" if tried["changes"] else tried["text"]] if tried else []
        if tried and tried["side_effects"]:  # a change is never offered without what it worsens
            said[-1] += f" Other effects: {' '.join(tried['side_effects'])}"
        title = ["", *wrapped(f"{finding['rank']}. {heading(finding)}")]
        fact, *advice = (wrapped(text, "   ") for text in said)
        blocks.append([title + fact, *advice, wrapped(finding["where"], "   ")])
    for finding in listed_under(data, "conditional")[: MOST_IN_A_TERMINAL - len(top)]:
        title = ["", *wrapped(f"Conditional: {heading(finding)}")]
        blocks.append(
            [title + wrapped(finding["condition"], "   "), wrapped(finding["fact"], "   ")]
        )
    return blocks


def _cut(blocks: list[list[list[str]]], paragraphs: int) -> list[str]:
    """So many paragraphs: every block's first, then every block's second, and so on."""
    places = sorted((depth, at) for at, block in enumerate(blocks) for depth in range(len(block)))
    kept = sorted((at, depth) for depth, at in places[:paragraphs])
    return [line for at, depth in kept for line in blocks[at][depth]]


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
