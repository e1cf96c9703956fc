"""The drift gate as an ordinary test.

The check runs in a process of its own, so that a `strategies.py`, `reports/` or `configs/` that
the tests can import neither hides evenhand's packages of those names nor is hidden by them.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

__all__ = ["assert_no_drift"]


def assert_no_drift(
    study: str | os.PathLike[str] | Mapping[str, Any],
    baseline: str | os.PathLike[str],
    *,
    games: int | None = None,
    seed: int | None = None,
    set: Mapping[str, Any] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> None:
    """Fail, with what moved and why, unless `evenhand check` would exit with 0.

    An undecided check that the study allows gives a warning. Bad input or a failed run raises
    RuntimeError, so that it is never taken for drift.
    """
    __tracebackhide__ = True
    folder = Path(tempfile.mkdtemp(prefix="evenhand-"))
    answer, home = folder / "answer.json", Path(__file__).resolve().parent.parent
    request: dict[str, Any] = {"study": study, "baseline": baseline, "out": folder / "run"}
    request |= {"games": games, "seed": seed, "jobs": jobs, "set": set, "scheduler": scheduler}
    subprocess.run(
        [sys.executable, "-P", "-c", f"import {__name__} as it; it._answer()", answer],
        input=json.dumps(request, default=_plain).encode(),
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [home, *sys.path]))},
        check=False,
    )
    stopped = "error", None, "The check stopped before its verdict. See its standard error."
    verdict, status, text = json.loads(answer.read_bytes()) if answer.exists() else stopped
    if str(folder) not in text or status == 0:  # otherwise the message points to the games
        shutil.rmtree(folder, ignore_errors=True)
    if verdict == "error":
        raise RuntimeError(text)
    if status:
        raise AssertionError(text)
    if verdict != "pass":
        warnings.warn(text.partition("\nResults: ")[0], stacklevel=2)


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    return value.tolist() if hasattr(value, "tolist") else os.fspath(value)


def _answer() -> None:
    import evenhand

    try:
        found = evenhand.check(**json.load(sys.stdin))
        answer = [found.verdict, found.status, str(found)]
    except (evenhand.InputError, evenhand.RunError) as error:
        answer = ["error", None, str(error)]
    Path(sys.argv[1]).write_text(json.dumps(answer), encoding="utf-8")
