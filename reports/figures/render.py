"""Turning a figure into SVG for a page, or into a file."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from reports.figures import style
from reports.figures.exhibits import Figure

BROWSER_FONTS = "'DejaVu Sans', Verdana, sans-serif"  # Verdana is as wide as what was measured
CHINESE_FONTS = re.compile("CJK|Source Han|WenQuanYi|PingFang|Hiragino|YaHei|SimHei|Arial Unicode")
PNG_DPI = 200


def to_svg(figure: Figure, *, titled: bool = False) -> str:
    """An <svg> element whose text is real text."""
    svg = _rendered(figure, "svg", titled).decode()
    svg = re.sub(r"<metadata>.*?</metadata>", "", svg[svg.index("<svg") :], flags=re.DOTALL)
    svg = re.sub(r'<g id="[^"]*"', "<g", svg)  # every plot on a page would have the same ones
    return re.sub(r'(<text[^>]*?)\'DejaVu Sans\'[^;"]*', rf"\1{BROWSER_FONTS}", svg)


def save(figure: Figure, path: Path) -> None:
    """Write it with its title, as PNG or SVG by the name's ending."""
    if path.suffix == ".svg":
        path.write_text(to_svg(figure, titled=True), encoding="utf-8")
    else:
        path.write_bytes(_rendered(figure, "png", titled=True))


def _rendered(figure: Figure, kind: str, titled: bool) -> bytes:
    from matplotlib.figure import Figure as Canvas

    title = style.wrapped(figure.title, style.LETTERS_ACROSS - 8)
    height = figure.height + titled * (0.1 + style.LINE * 1.1 * style.lines_in(title))
    with _house_style(salt=figure.title + figure.alt):
        canvas = Canvas((style.WIDTH, height), layout="constrained")
        if titled:
            canvas.suptitle(title, x=0.015, ha="left", fontsize=11, fontweight="bold")
        figure.draw(canvas.add_subplot())
        written = io.BytesIO()
        canvas.savefig(written, format=kind, dpi=PNG_DPI)
    return written.getvalue()


@contextmanager
def _house_style(salt: str) -> Iterator[None]:
    import matplotlib.style

    own = {"font.family": ["DejaVu Sans", *_chinese_font()], "svg.hashsalt": salt}
    with matplotlib.style.context(["default", style.SETTINGS | own]), warnings.catch_warnings():
        # A missing glyph is only measured: the browser draws it with a font of its own.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


@cache
def _chinese_font() -> list[str]:
    from matplotlib.font_manager import fontManager

    return sorted({it.name for it in fontManager.ttflist if CHINESE_FONTS.search(it.name)})[:1]
