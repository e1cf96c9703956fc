"""Laying each file's rows over those of the files before it."""

import difflib
from collections import Counter
from dataclasses import replace

from sim.errors import suggest
from sim.sheets.cells import fold
from sim.sheets.layout import Layout
from sim.sheets.part import Entry, Part
from sim.sheets.spec import SheetSpec


def merge(entries: dict[str, Entry], later: list[Entry], layout: Layout) -> list[str]:
    """Add, replace and remove rows by name, and return the problems."""
    named = {fold(entry.name) for entry in later}
    untouched = [entry.name for key, entry in entries.items() if key not in named]
    accented = [name for name in untouched if not name.isascii()]
    problems = []
    for entry in later:
        key = fold(entry.name)
        if not layout.spec.key:
            entries |= {} if entry.removes else {f"#{len(entries)}": entry}
        elif not entry.removes:
            entries[key] = _replacing(entries[key], entry, layout) if key in entries else entry
            problems += [
                f'{entry.where}: an earlier sheet has "{name}". Spell it so to replace that row, '
                "and save the file as UTF-8 or xlsx. Or give a new row a name that differs more."
                for name in accented
                if _lost_accents(fold(name), key)
            ]
        elif not entries.pop(key, None) and _misses_its_row(entry, untouched, layout.spec):
            problems.append(
                f"{entry.where}: 0 in {layout.spec.removed_by} removes a row, but "
                f"no earlier sheet has this one. {suggest(entry.name, untouched)}"
            )
    return problems


def _replacing(old: Entry, new: Entry, layout: Layout) -> Entry:
    """The new row under the old spelling of its name, on which deals and overrides depend.

    Of the columns that the user names, it keeps those that the later file does not have.
    """
    key = {column: old.row[column] for column in layout.spec.key}
    return replace(new, name=old.name, row=old.row | new.row | key)


def _lost_accents(name: str, typed: str) -> bool:
    """As in "Lodz" for "Łódź", or the "?ód?" that saving as Windows-1252 makes of it."""
    if len(name) != len(typed) or not set(name) & set(typed):
        return False
    pairs = zip(name, typed, strict=True)
    return all(old == new or (new.isascii() and not old.isascii()) for old, new in pairs)


def _misses_its_row(entry: Entry, names: list[str], spec: SheetSpec) -> bool:
    """Was this meant to remove an earlier row? If not, it is a new row that is switched off."""
    alike = difflib.get_close_matches(fold(entry.name), map(fold, names), n=1, cutoff=0.85)
    only_names_it = entry.filled <= {*spec.key, spec.removed_by}
    return bool(alike or (names and only_names_it))


def spell_alike(part: Part, spellings: dict[tuple[str, str], str], spec: SheetSpec) -> None:
    """Where several columns name a row, rows share a value, and "Row" must not differ from "row".

    `spellings` has, by column and folded text, that of the first file: its commonest.
    """
    for column in spec.key if len(spec.key) > 1 else ():
        texts = [entry for entry in part.entries if isinstance(entry.row[column], str)]
        counts = Counter(entry.row[column] for entry in texts)
        for text in sorted(counts, key=lambda it: (-counts[it], it)):
            spellings.setdefault((column, fold(text)), text)
        for entry in texts:
            entry.row[column] = spellings[column, fold(entry.row[column])]
            entry.name = " ".join(str(entry.row[name]) for name in spec.key)
