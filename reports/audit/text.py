"""An audit for the terminal, and as Markdown."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from reports.words.columns import wrapped
from reports.words.markdown import code, escaped
from reports.words.phrases import counted

MOST_IN_A_TERMINAL = 8
MOST_ALSO = 3

Data = dict[str, Any]  # see data.py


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
    counts = Counter(it["question"] for it in data[status])
    titles = {it["question"]: it["title"] for it in data["answers"]}
    return [f"{title} ({counts[key]})" for key, title in titles.items() if counts[key]]


def as_text(data: Data) -> str:
    lines = ["", *wrapped(data["verdict"])]
    lines += [line for text in data["warnings"] for line in wrapped(f"Warning: {text}")]
    for finding in data["findings"][:MOST_IN_A_TERMINAL]:
        lines += ["", f"{finding['rank']}. {heading(finding)}"]
        lines += [line for text in remarks(finding) for line in wrapped(text, "   ")]
        lines += [f"   See it: {finding['replay']}"] if finding["replay"] else []
    if (more := len(data["findings"]) - MOST_IN_A_TERMINAL) > 0:
        lines += ["", f"... and {more} more in the report."]
    notes = [f"{name}: {text}" for name, texts in changes(data).items() for text in texts]
    lines += ["", *(line for text in notes[:MOST_IN_A_TERMINAL] for line in wrapped(text))]
    lines += wrapped(f"Fine: {counted(len(data['fine']), 'check')}.")
    lines += wrapped(" ".join(["Brackets hold 95% intervals.", *data["caveats"]]))
    return "\n".join([*lines, "", f"Results: {data['folder']}", f"Report: {data['report']}"])


def as_markdown(data: Data, title: str) -> str:
    parts = [f"# Audit of {escaped(title)}", f"**{escaped(data['verdict'])}**"]
    parts += [f"> Warning: {escaped(text)}" for text in data["warnings"]]
    for finding in data["findings"]:
        parts.append(f"## {finding['rank']}. {escaped(heading(finding))}")
        parts += map(escaped, [*remarks(finding), finding["certainty"]])
        parts += [f"See it: {code(finding['replay'])}"] if finding["replay"] else []
        parts.append(f"Reproduce it: {code(finding['reproduce'])}")
    lists = {
        **changes(data),
        "Could not be decided": [it["text"] for it in data["undecided"]],
        "Checked, and fine": tally(data, "fine"),
        "What this rests on": ["Brackets hold 95% intervals.", *data["caveats"]],
    }
    for name, items in lists.items():
        parts += [f"## {name}", "\n".join(f"- {escaped(it)}" for it in items)] if items else []
    return "\n\n".join(parts) + "\n"
