"""Filling templates, and writing the results."""

import base64
import hashlib
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from reports.figures import Badge, Figure, Ranked, save, to_svg
from reports.measure.intervals import Estimate
from reports.page.gauge import Gauge
from reports.page.parts import Page
from reports.words.phrases import first_sentence
from sim.errors import InputError, RunError
from sim.files import write_whole
from sim.warnings import warn

if TYPE_CHECKING:
    from jinja2 import Environment

PLOT_FORMATS = ("png", "svg")
_TONES = ("plain", "fine", "undecided", "problem")
_HERE = Path(__file__).parent


def render(page: Page) -> str:
    """The one script is the same on every page and holds no data. No other is allowed to run."""
    script = (_HERE / "page.js").read_text(encoding="utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    template = _environment().get_template("base.html")
    return template.render(page=page, script=script, script_hash=digest)


def open_in_browser(path: Path) -> None:
    import webbrowser

    if not webbrowser.open(path.resolve().as_uri()):
        warn(f"No browser could be started here. Open {path} in one yourself.")


def write(path: Path, text: str) -> Path:
    """All or nothing, so that a full disk does not cost the last good page."""
    with _writing(path):
        write_whole(path, text.encode(errors="replace"))
    return path


def save_figures(figures: Iterable[Figure], folder: Path, kind: str) -> list[Path]:
    """A numbered file for each, as "png" or "svg", in place of those saved there before."""
    if kind not in PLOT_FORMATS:
        raise InputError(f'plots cannot be saved as "{kind}". Choose png or svg.')
    files = {folder / f"{at:02}-{slug(it.title)}.{kind}": it for at, it in enumerate(figures, 1)}
    with _writing(folder):
        folder.mkdir(exist_ok=True)
        for stale in set(folder.glob(f"[0-9][0-9]-*.{kind}")) - set(files):
            stale.unlink()
        for path, figure in files.items():
            save(figure, path)
    return list(files)


def slug(title: str) -> str:
    return "-".join(re.findall("[a-z0-9]+", title.lower()))[:48].rstrip("-") or "part"


def _rank(cell: object) -> float | None:
    """What a cell sorts by, if not by its words."""
    if isinstance(cell, Badge):
        return _TONES.index(cell.tone)
    if isinstance(cell, Estimate | Ranked):
        return cell.value
    return cell if isinstance(cell, int | float) else None


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise RunError(
            f"cannot write {path}: {error.strerror}. Mend that, and run the command again."
        ) from None


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader(_HERE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"svg": to_svg, "slug": slug, "rank": _rank, "halves": first_sentence}
    for kind in (Figure, Gauge, Estimate, Badge):
        environment.tests[kind.__name__.lower()] = lambda it, kind=kind: isinstance(it, kind)
    return environment
