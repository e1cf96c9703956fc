"""The zip archive of XML that an xlsx or ods file is."""

import io
import zipfile
from collections.abc import Callable
from xml.parsers import expat

from sim.errors import InputError
from sim.sheets.text import MEGABYTE

MOST_UNPACKED_BYTES = 30 * MEGABYTE
MOST_PARTS = 10_000
_DEEPEST_XML = 100
_ENTRY_MARK = b"PK\x01\x02"

Attributes = dict[str, str]


def unpack(data: bytes, name: str) -> dict[str, bytes]:
    """The parts that can hold cells. Pictures are left packed."""
    too_large = InputError(
        f"{name}: the workbook unpacks to more than the limit of "
        f"{MOST_UNPACKED_BYTES // MEGABYTE} MB or {MOST_PARTS:,} parts. "
        "Copy the table to a new workbook."
    )
    if data.count(_ENTRY_MARK) > MOST_PARTS:
        raise too_large
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        endings = (".xml", ".rels", "mimetype")
        entries = [entry for entry in archive.infolist() if entry.filename.endswith(endings)]
        if sum(entry.file_size for entry in entries) > MOST_UNPACKED_BYTES:
            raise too_large
        return {entry.filename.replace("\\", "/"): _read(archive, entry) for entry in entries}


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """No more than the size that the entry declares, whatever it really holds."""
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("no spreadsheet program compresses so")
    with archive.open(entry) as part:
        return part.read(entry.file_size)


def repack(parts: dict[str, bytes]) -> bytes:
    """So that calamine sees exactly what was measured."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return packed.getvalue()


def walk(
    xml: bytes,
    start: Callable[[str, Attributes], None],
    end: Callable[[str], None] = lambda tag: None,
    text: Callable[[str], None] | None = None,
) -> None:
    """Stream through XML, giving tags without their prefixes."""
    depth = 0

    def enter(tag: str, attributes: Attributes) -> None:
        nonlocal depth
        depth += 1
        if depth > _DEEPEST_XML:
            raise ValueError("the XML is nested too deeply")
        start(tag.rpartition(":")[2], attributes)

    def leave(tag: str) -> None:
        nonlocal depth
        depth -= 1
        end(tag.rpartition(":")[2])

    def refuse_entities(*declaration: object) -> None:
        raise ValueError("the XML declares entities")

    parser = expat.ParserCreate()
    parser.StartElementHandler = enter
    parser.EndElementHandler = leave
    parser.CharacterDataHandler = text
    parser.EntityDeclHandler = refuse_entities
    parser.Parse(xml, True)
