"""An audit's first screen: the verdict, what matters most, and what to change."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from reports.audit.against import ALREADY_THERE
from reports.audit.text import Data, changes, edits, gravest_effect, is_new, listed_under
from reports.figures import Badge
from reports.page import Advice, Brief, Gauge, Highlight, Replay

ROOM_FOR = 3  # findings; with fewer that are firm, the conditional ones are named too
FOOTNOTE = (
    "Every figure comes from games played by bots, and people may play otherwise. "
    "A range in brackets misses the true figure about one time in twenty."
)


@dataclass(frozen=True)
class Pictures:
    """What the findings have beside their words, by key."""

    gauges: Mapping[str, Gauge] = field(default_factory=dict)
    replays: Mapping[str, Replay] = field(default_factory=dict)


def brief_of(data: Data, pictures: Pictures) -> Brief:
    firm, lists = data["findings"], {}
    new = [it for it in listed_under(data, "conditional") if is_new(it)]
    doubtful = [it for it in listed_under(data, "conditional") if not is_new(it)]
    news = {"New or worse, but conditional": _told(new, ROOM_FOR - sum(map(is_new, firm)))}
    lists["Conditional: these may or may not be faults of the game"] = _told(
        doubtful, ROOM_FOR - len(firm) - len(new)
    )
    if not firm:
        lists["Checked, and fine"] = _all_fine(data)
    return Brief(
        data["verdict"],
        [_highlight(finding, pictures) for finding in firm],
        {"What changed": edits(data), **news, **changes(data)},
        lists,
        FOOTNOTE,
    )


def _told(conditional: list[Data], room: int) -> list[str]:
    return [f"{it['text']} {it['condition']}" for it in conditional[: max(room, 0)]]


def _all_fine(data: Data) -> list[str]:
    """The short answers to the questions that left no doubt."""
    others = ("findings", "conditional", "accepted", "undecided")
    doubted = {it["question"] for name in others for it in listed_under(data, name)}
    fine = {it["question"] for it in data["fine"]} - doubted
    return [
        f"{it['title']} {it['sentences'][0]}" for it in data["answers"] if it["question"] in fine
    ]


def anchor_of(finding: Data) -> str:
    """Made of its key's bytes, since a name may hold anything."""
    return f"finding-{finding['key'].encode(errors='replace').hex()}"


def badges_of(finding: Data) -> list[Badge]:
    change = finding["change"]
    return [Badge(change, "plain" if change == ALREADY_THERE else "problem")] if change else []


def _highlight(finding: Data, pictures: Pictures) -> Highlight:
    key, anchor = finding["key"], anchor_of(finding)
    links = {"See an example game": f"{anchor}-game"} if key in pictures.replays else {}
    more = f"{len(finding['also'])} more like it" if finding["also"] else "The evidence"
    before = f" Before, it was {finding['before']}." if finding["before"] else ""
    return Highlight(
        finding["fault"],
        finding["fact"] + before,
        pictures.gauges.get(key),
        f"{finding['certainty']} {finding['where']}",
        badges_of(finding),
        _advice(finding["suggestion"]),
        links | {more: anchor},
    )


def _advice(tried: Data | None) -> Advice:
    if not tried:
        return Advice(Badge("nothing tried"), "No change was tried for this.")
    if not tried["changes"]:
        return Advice(Badge("none found"), tried["text"])
    words = "mends it" if tried["mends"] else "helps"
    badge = Badge(words, "fine" if tried["mends"] else "undecided")
    if tried.get("harms"):
        badge = Badge(f"{words}, at a cost", "undecided")
    return Advice(badge, tried["text"], tried.get("action", ""), gravest_effect(tried))
