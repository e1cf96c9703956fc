"""An audit's folder: a run folder for each experiment, and audit.json, which says what they are."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from sim.errors import InputError
from sim.files import write_whole

FORMAT = 3
MANIFEST, FINDINGS, REPORT = "audit.json", "findings.json", "report.html"


@dataclass(frozen=True)
class Suggestion:
    """What came of trying changes against one finding."""

    text: str
    tried: list[str]
    changes: dict[str, Any] = field(default_factory=dict)  # the best, if fresh deals bore it out
    mends: bool = False  # or else it only helps
    side_effects: list[str] = field(default_factory=list)
    command: str = ""  # audits the game with the change
    action: str = ""  # the change alone, in the words with which `text` opens
    harms: list[str] = field(default_factory=list)  # the side effects that are new or worse faults


@dataclass(frozen=True)
class Flip:
    """An assumption under which a finding does not hold."""

    key: str  # dotted
    words: str  # such as 'with "noise" set to 0.3'
    figure: str


@dataclass(frozen=True)
class Against:
    """What is kept of the variant that an audit is compared with."""

    name: str
    changes: list[str]  # how the two differ, in words
    rows: list[str]  # the names of the sheets' rows that were added or changed
    findings: dict[str, Any]  # see `snapshot` in against.py
    in_words: list[str] = field(default_factory=list)  # `changes`, with no dotted keys


@dataclass
class AuditRecord:
    """All that the report needs beside the runs."""

    name: str
    digest: str  # of the audited cell
    effort: str = ""
    games: int = 0  # at each table of the plain run; the other experiments follow in proportion
    is_cut: bool = False  # to fewer games than the effort asks, because the game is slow
    command: list[str] = field(default_factory=list)  # the arguments that repeat the audit
    limits: dict[str, float] = field(default_factory=dict)
    accept: list[str] = field(default_factory=list)  # the keys of findings that are meant
    main_skill: str = ""  # the table that leads
    own_skill: str | None = None  # that of the study's line-up; None if that is `main_skill`
    strong_table: str | None = None
    is_strong: bool = False  # its players learned or adapted in full
    is_chosen: bool = False  # the table that leads is the designer's choice
    skills: dict[str, str] = field(default_factory=dict)  # each table's line-up, in words
    plain: str = ""  # the run of the study as it stands
    runs: dict[str, list[str]] = field(default_factory=dict)  # by question: it, and a closer look
    notes: list[str] = field(default_factory=list)  # what was left out, and why
    against: Against | None = None
    flips: dict[str, list[Flip]] = field(default_factory=dict)  # by each finding that was tested
    suggestions: dict[str, Suggestion] = field(default_factory=dict)  # by finding
    is_finished: bool = False
    format: int = FORMAT

    @property
    def trusted(self) -> list[str]:
        """The tables at which a problem is firm. Format 1 trusted the study's own line-up."""
        is_trusted = self.is_chosen or self.format == 1
        tables = [self.main_skill if is_trusted else None, self.strong_table]
        return [skill for skill in tables if skill is not None]

    def write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        data = asdict(self)
        write_whole(folder / MANIFEST, json.dumps(data, ensure_ascii=False, indent=1).encode())

    @classmethod
    def read(cls, folder: Path) -> "AuditRecord":
        path = folder / MANIFEST
        try:
            data = json.loads(path.read_text(encoding="utf-8"))
            if (version := data["format"]) > FORMAT:
                raise InputError(
                    f"{path} has format {version}, and this evenhand reads up to {FORMAT}. "
                    "Upgrade evenhand to open it."
                )
            suggestions = {key: Suggestion(**it) for key, it in data["suggestions"].items()}
            against = data["against"] and Against(**data["against"])
            flips = {k: [Flip(**it) for it in each] for k, each in data.get("flips", {}).items()}
            return cls(**data | {"suggestions": suggestions, "against": against, "flips": flips})
        except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(
                f"{path} is damaged ({type(error).__name__}: {error}). "
                "Restore it, or audit the study again into another folder."
            ) from None


def is_audit(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()
