"""Turning a figure into SVG for a page, or into a file."""

import html
import io
import logging
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from weakref import WeakKeyDictionary

from reports.figures import style
from reports.figures.exhibits import Figure

BROWSER_FONTS = "'DejaVu Sans', Verdana, sans-serif"  # Verdana is as wide as what was measured
CHINESE_FONTS = re.compile("CJK|Source Han|WenQuanYi|PingFang|Hiragino|YaHei|SimHei|Arial Unicode")
PNG_DPI = 200
POINTS_AN_INCH = 72
TITLE_LETTERS, TITLE_LINE = style.LETTERS_ACROSS - 8, 14
BOXES = "(A box stands for a letter that no installed font has.)"
_DRAWN: WeakKeyDictionary[Figure, str] = WeakKeyDictionary()

# Some Chinese fonts have no bold, which is no fault of the user's.
logging.getLogger("matplotlib.font_manager").addFilter(lambda it: "font weight" not in str(it.msg))


def to_svg(figure: Figure) -> str:
    """An <svg> element whose text is real text. A page and a file share the one drawing."""
    if figure not in _DRAWN:
        svg = _rendered(figure, "svg", "")[0].decode()
        svg = re.sub(r"<metadata>.*?</metadata>", "", svg[svg.index("<svg") :], flags=re.DOTALL)
        svg = re.sub(r'<g id="[^"]*"', "<g", svg)  # every plot on a page would have the same ones
        _DRAWN[figure] = re.sub(r'(<text[^>]*?)\'DejaVu Sans\'[^;"]*', rf"\1{BROWSER_FONTS}", svg)
    return _DRAWN[figure]


def _titled(figure: Figure) -> str:
    """The same drawing, under its title."""
    lines = style.wrapped(figure.title, TITLE_LETTERS).split("\n")
    width, above = style.WIDTH * POINTS_AN_INCH, TITLE_LINE * (len(lines) + 0.5)
    height = figure.height * POINTS_AN_INCH + above
    title = "".join(
        f'<text x="5" y="{TITLE_LINE * at - above:g}" fill="{style.INK}" '
        f'style="font: 700 11px {BROWSER_FONTS}">{html.escape(line, quote=False)}</text>'
        for at, line in enumerate(lines, 1)
    )
    paper = f'<rect y="{-above:g}" width="{width:g}" height="{above + 1:g}" fill="white"/>'
    frame = f'height="{height:g}pt" viewBox="0 {-above:g} {width:g} {height:g}"'
    svg = re.sub(r'height="[^"]*" viewBox="[^"]*"', frame, to_svg(figure), count=1)
    return f"{svg.rstrip().removesuffix('</svg>')}{paper}{title}</svg>\n"


def save(figure: Figure, path: Path) -> None:
    """Write it with its title, as PNG or SVG by the name's ending."""
    if path.suffix == ".svg":
        path.write_text(_titled(figure), encoding="utf-8")
        return
    _find_new_fonts()
    picture, missing = _rendered(figure, "png", figure.title)
    if missing:
        picture, _ = _rendered(figure, "png", f"{figure.title} {BOXES}")
        logging.getLogger("evenhand").warning(
            f"Warning: {path} has boxes for {missing}, which no installed font has. "
            "Save it as SVG, or install a font that has them, such as Noto Sans CJK."
        )
    path.write_bytes(picture)


def _rendered(figure: Figure, kind: str, title: str) -> tuple[bytes, str]:
    """The picture, and the letters of it that no font here has."""
    import matplotlib.style
    from matplotlib.figure import Figure as Canvas

    title = style.wrapped(title, TITLE_LETTERS)
    height = figure.height + bool(title) * (0.1 + style.LINE * 1.1 * style.lines_in(title))
    own = {"font.family": _fonts(), "svg.hashsalt": figure.title + figure.alt}
    written = io.BytesIO()
    with matplotlib.style.context(["default", style.SETTINGS | own]), _missing_letters() as missing:
        canvas = Canvas((style.WIDTH, height), layout="constrained")
        if title:
            canvas.suptitle(title, x=0.015, ha="left", fontsize=11, fontweight="bold")
        figure.draw(canvas.add_subplot())
        canvas.savefig(written, format=kind, dpi=PNG_DPI)
    return written.getvalue(), "".join(dict.fromkeys(missing))


@contextmanager
def _missing_letters() -> Iterator[list[str]]:
    """Matplotlib warns of each. In SVG they are only measured: the viewer's own fonts draw them."""
    letters: list[str] = []
    with warnings.catch_warnings(record=True) as heard:
        warnings.filterwarnings("always", "Glyph .* missing")
        warnings.filterwarnings("ignore", "Matplotlib currently does not support")
        yield letters
    for it in heard:
        if glyph := re.match(r"Glyph (\d+) .* missing", str(it.message)):
            letters.append(chr(int(glyph[1])))
        else:
            warnings.warn_explicit(it.message, it.category, it.filename, it.lineno)


def _fonts() -> list[str]:
    from matplotlib.font_manager import fontManager

    chinese = {it.name for it in fontManager.ttflist if CHINESE_FONTS.search(it.name)}
    return ["DejaVu Sans", *sorted(chinese)[:1]]


@cache
def _find_new_fonts() -> None:
    """Matplotlib lists the fonts once, so it would never see one installed on our advice."""
    from matplotlib.font_manager import findSystemFonts, fontManager

    if len(_fonts()) == 1:
        for file in set(findSystemFonts()) - {it.fname for it in fontManager.ttflist}:
            with suppress(OSError, RuntimeError):  # not every font can be read
                fontManager.addfont(file)
