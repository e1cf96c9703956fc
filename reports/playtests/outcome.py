"""All that came of holding a log against the simulation, and the same as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from reports.playtests import words
from reports.playtests.chance import Luck
from reports.playtests.claims import Claim
from reports.playtests.comparison import Comparison
from reports.playtests.log import Log
from reports.playtests.measures import Measure

REPORT, RESULT = "report.html", "playtests.json"
LEVELS = ("weak", "middling", "strong")


@dataclass(frozen=True)
class Setting:
    """One of the model's assumptions at another value, or a table that is made of them."""

    key: str
    value: Any
    words: str
    misfits: Sequence[Measure]  # on which the log rules it out


@dataclass(frozen=True)
class Outcome:
    title: str
    study: str
    folder: Path
    log: Log
    comparison: Comparison
    claims: Sequence[Claim]
    settings: Sequence[Setting]
    held_at: str  # the table whose other assumptions were kept, as each one moved
    line_ups: Mapping[str, str]
    warnings: Sequence[str]
    caveats: Sequence[str]

    @property
    def verdict(self) -> str:
        return words.verdict(self.comparison, self.claims)

    def level_of(self, table: str | None) -> str | None:
        """Weak, middling or strong, whatever the game calls it."""
        skills = self.comparison.skills
        if table is None or table in LEVELS:
            return table
        return {skills[0]: LEVELS[0], skills[-1]: LEVELS[-1]}.get(table, LEVELS[1])

    def as_json(self) -> dict[str, Any]:
        log, found = self.log, self.comparison
        return {
            "verdict": self.verdict,
            "folder": str(self.folder),
            "report": str(self.folder / REPORT),
            "layout": log.layout,
            "columns": [asdict(it) for it in log.columns],
            "games": len(log.games),
            "games_by_players": {str(n): len(games) for n, games in found.real.items()},
            "skipped": [asdict(it) for it in log.skipped],
            "closest_table": self.level_of(found.closest),
            "possible_tables": [self.level_of(it) for it in found.possible],
            "surprises": [
                _row(it.measure, self._name(it.table), it.luck) | {"text": words.surprise(it)}
                for it in found.surprises
            ],
            "findings": [self._claim(it) for it in self.claims],
            "model_settings": [
                {"key": it.key, "value": it.value, "ruled_out": bool(it.misfits)}
                for it in self.settings
            ],
            "measures": [
                _row(measure, self._name(name), luck) | {"players": n}
                for n in found.real
                for measure in found.compared
                for name, table in found.tables.items()
                if (luck := found.luck(measure, table, n))
            ],
            "warnings": list(self.warnings),
            "caveats": list(self.caveats),
        }

    def _name(self, table: str) -> str | None:
        return self.level_of(table) if table else "own"

    def _claim(self, it: Claim) -> dict[str, Any]:
        return {
            "key": it.finding.key,
            "verdict": it.verdict,
            "table": self._name(it.table),
            "simulated": it.claimed,
            "observed": it.observed,
            "games": it.games,
            "more_games": it.more_games,
            "text": words.claim(it),
        }


def _row(measure: Measure, table: str | None, luck: Luck) -> dict[str, Any]:
    figures = {name: getattr(luck, name) for name in ("observed", "expected", "low", "high")}
    return {"key": measure.key, "table": table, "games": luck.games, **figures}
