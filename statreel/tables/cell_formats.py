"""What calamine does not tell of a sheet: which cells show a percentage, and ods's merged cells.

A cell that shows 25% holds 0.25. Saved as CSV it reads as 25, and so it must here.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree

from statreel.tables import limits

type Corner = tuple[int, int]

_BUILT_IN_PERCENT = {"9", "10"}
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')
_CHUNK = 1 << 22
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
_SHEET_ROWS = 1 << 20


@dataclass
class Formats:
    """Rows and columns count from 0."""

    percent: dict[int, bytearray] = field(default_factory=dict)
    """For each column that has a percentage, a flag for each row."""
    merged: list[tuple[Corner, Corner]] = field(default_factory=list)

    def mark_percent(self, row: int, column: int) -> None:
        if row < _SHEET_ROWS and column < limits.MAX_COLUMNS:
            flags = self.percent.setdefault(column, bytearray())
            flags.extend(bytes(max(0, row + 1 - len(flags))))
            flags[row] = 1

    def percent_columns(self, row: int) -> list[int]:
        return [column for column, flags in self.percent.items() if row < len(flags) and flags[row]]


def formats_of(content: bytes, sheet: str) -> Formats:
    formats = Formats()
    if not content.startswith(b"PK"):
        _read_xls(content, sheet, formats)
        return formats
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "content.xml" in archive.namelist():
            _read_ods(archive, sheet, formats)
        elif "xl/styles.xml" in archive.namelist():
            _read_xlsx(archive, sheet, formats)
    return formats


def _is_percent(number_format: str) -> bool:
    return "%" in _LITERAL.sub("", number_format)


def _chunks(archive: zipfile.ZipFile, part: str) -> Iterator[bytes]:
    """An XML part in pieces, none of which ends inside a tag."""
    rest = b""
    with archive.open(part) as stream:
        while block := stream.read(_CHUNK):
            whole, mark, tail = block.rpartition(b">")
            yield rest + whole + mark
            rest = tail


def _read_xls(content: bytes, name: str, formats: Formats) -> None:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, on_demand=True, logfile=io.StringIO()
    )
    codes = {key for key, held in book.format_map.items() if _is_percent(held.format_str or "")}
    styles = {style.xf_index for style in book.xf_list if style.format_key in codes}
    if styles:
        sheet = book.sheet_by_name(name)
        for row in range(sheet.nrows):
            for column in range(sheet.row_len(row)):
                if sheet.cell_xf_index(row, column) in styles:
                    formats.mark_percent(row, column)


def _read_xlsx(archive: zipfile.ZipFile, name: str, formats: Formats) -> None:
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    codes = _BUILT_IN_PERCENT | {
        held.get("numFmtId")
        for held in styles.iterfind("{*}numFmts/{*}numFmt")
        if _is_percent(held.get("formatCode", ""))
    }
    percent = [
        str(index)
        for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        if style.get("numFmtId") in codes
    ]
    if not percent:
        return
    # A million rows take an XML parser ten times as long as this.
    styled_cell = re.compile(
        rf'<(?:\w+:)?c(?=[^>]* s="(?:{"|".join(percent)})")'
        r'[^>]* r="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>'.encode()
    )
    for chunk in _chunks(archive, _xlsx_part(archive, name)):
        for letters, row in styled_cell.findall(chunk):
            column = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
            formats.mark_percent(int(row) - 1, column - 1)


def _xlsx_part(archive: zipfile.ZipFile, name: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    sheet = next(sheet for sheet in sheets if sheet.get("name") == name)
    link = next(value for key, value in sheet.items() if key.endswith("}id"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    target = next(held.attrib["Target"] for held in links if held.get("Id") == link)
    return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")


def _read_ods(archive: zipfile.ZipFile, name: str, formats: Formats) -> None:
    marks = (b'"percentage"', b"rows-spanned")
    if not any(mark in chunk for chunk in _chunks(archive, "content.xml") for mark in marks):
        return
    row, is_ours = 0, False
    with archive.open("content.xml") as stream:
        for event, element in ElementTree.iterparse(stream, ("start", "end")):
            if event == "start" and element.tag == f"{_TABLE}table":
                row, is_ours = 0, element.get(f"{_TABLE}name") == name
            elif event == "end" and element.tag == f"{_TABLE}table-row":
                rows = range(row, row + _count(element, "rows-repeated"))
                if is_ours:
                    _read_ods_row(element, rows[:_SHEET_ROWS], formats)
                row = rows.stop
                element.clear()


def _read_ods_row(element: ElementTree.Element, rows: range, formats: Formats) -> None:
    start = 0
    for cell in element:
        columns = range(start, start + _count(cell, "columns-repeated"))
        if cell.get(_VALUE_TYPE) == "percentage":
            for row in rows:
                for column in columns[: limits.MAX_COLUMNS]:
                    formats.mark_percent(row, column)
        if (height := _count(cell, "rows-spanned")) > 1:
            formats.merged.append(((rows.start, start), (rows.start + height - 1, start)))
        start = columns.stop


def _count(element: ElementTree.Element, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}", 1))
