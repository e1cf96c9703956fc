"""The arguments, flags and output that commands share."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from evenhand._cli.process import standard_output
from sim.warnings import warnings_so_far

StudyArgument = Annotated[
    str, typer.Argument(metavar="STUDY", help="A study file, a game, or a bundled study.")
]
RunArgument = Annotated[Path, typer.Argument(metavar="RUN", help="A run folder.")]
Games = Annotated[int | None, typer.Option(help="Games in each cell.", metavar="N")]
Seed = Annotated[int | None, typer.Option(help="Chooses the deals.", metavar="N")]
Set = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change a setting. May be repeated."),
]
Out = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Where results go; else runs/NAME-HASH.")
]
Jobs = Annotated[
    int | None, typer.Option(help="Most worker processes; else all cores.", metavar="N")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on Dask, at tcp://HOST:PORT.")
]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Check it, and estimate time and disk. Write nothing.")
]
Open = Annotated[bool, typer.Option("--open", help="Open the report in your browser.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object, and nothing else.")]


def changes(assignments: list[str] | None, flag: str = "--set") -> dict[str, Any]:
    from sim.study.keys import parse_value, split_assignments

    return {key: parse_value(it) for key, it in split_assignments(assignments or (), flag).items()}


def show(result: Any) -> None:
    """Print a command's result: text as it stands, and anything else as JSON."""
    result = _with_warnings(result)
    text = result if isinstance(result, str) else json.dumps(result, indent=1, allow_nan=False)
    print(text, file=standard_output(), flush=True)


def _with_warnings(result: Any) -> Any:
    """The result, with each of the command's warnings that it does not already give."""
    heard = warnings_so_far()
    if isinstance(result, dict):
        return result | {"warnings": list(dict.fromkeys([*result.get("warnings", []), *heard]))}
    if not isinstance(result, str):
        return result
    said = "".join(result.split())  # it may have wrapped them
    unsaid = [text for text in heard if "".join(text.split()) not in said]
    return "\n".join([result, *(f"Warning: {text}" for text in unsaid)])
