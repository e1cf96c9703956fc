"""Plots that were saved as files, as markup for a page. A stored file is not trusted."""

import base64
from pathlib import Path
from xml.etree import ElementTree

from markupsafe import Markup

_SVG, _XLINK = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink"
_DRAWING = {
    f"{{{_SVG}}}{tag}"
    for tag in ("g", "defs", "path", "rect", "use", "clipPath", "text", "tspan", "image", "style")
}


def stored_plots(folder: Path) -> list[Markup]:
    """In their order. One that cannot be read is left out."""
    files = sorted(folder.glob("*.svg")) or sorted(folder.glob("*.png"))
    return [plot for file in files if (plot := (_svg if file.suffix == ".svg" else _png)(file))]


def _name(file: Path) -> str:
    return file.stem.lstrip("0123456789-").replace("-", " ")


def _png(file: Path) -> Markup:
    source = f"data:image/png;base64,{base64.b64encode(file.read_bytes()).decode()}"
    return Markup('<img src="{}" alt="{}" style="max-width: 100%">').format(source, _name(file))


def _svg(file: Path) -> Markup | None:
    """With nothing left in it but drawing."""
    try:
        root = ElementTree.parse(file).getroot()
    except ElementTree.ParseError:
        return None
    if root.tag != f"{{{_SVG}}}svg":
        return None
    for element in root.iter():
        element[:] = [child for child in element if child.tag in _DRAWING]
        element.attrib = {k: it for k, it in element.items() if not k.lower().startswith("on")}
    root.attrib = {"viewBox": root.get("viewBox", ""), "role": "img", "aria-label": _name(file)}
    ElementTree.register_namespace("", _SVG)
    ElementTree.register_namespace("xlink", _XLINK)
    return Markup(ElementTree.tostring(root, encoding="unicode"))
