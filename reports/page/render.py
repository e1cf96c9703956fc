"""Filling templates, and writing the results."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from reports.figures import Figure, save, to_svg
from reports.measure.intervals import Estimate
from reports.page.parts import Page
from sim.errors import InputError, RunError
from sim.files import write_whole

if TYPE_CHECKING:
    from jinja2 import Environment

PLOT_FORMATS = ("png", "svg")
_HERE = Path(__file__).parent


def render(page: Page, template: str = "base.html", **values: Any) -> str:
    """Another package's template is named from reports/, as in "audit/audit.html"."""
    return _environment().get_template(template).render(page=page, **values)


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
        loader=FileSystemLoader([_HERE, _HERE.parent]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"svg": to_svg, "slug": slug}
    environment.tests["figure"] = lambda it: isinstance(it, Figure)
    environment.tests["estimate"] = lambda it: isinstance(it, Estimate)
    return environment
