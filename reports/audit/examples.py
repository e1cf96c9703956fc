"""The example games of an audit's findings. They are kept as told, for a report plays no game."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from reports.page import Replay, Stage, write
from sim.warnings import warn

EXAMPLES = "examples.json"


def store_replays(folder: Path, replays: Mapping[str, Replay]) -> None:
    stored = {key: asdict(replay) for key, replay in replays.items()}
    write(folder / EXAMPLES, json.dumps(stored, ensure_ascii=False))


def stored_replays(folder: Path) -> dict[str, Replay]:
    """By finding. An unfinished audit has none."""
    try:
        stored = json.loads((folder / EXAMPLES).read_text(encoding="utf-8"))
        return {
            key: Replay(replay["note"], [Stage(**stage) for stage in replay["stages"]])
            for key, replay in stored.items()
        }
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        warn(
            f"{folder / EXAMPLES} is damaged, so the report shows no example games. "
            "Run the audit's command again to have them back."
        )
        return {}
