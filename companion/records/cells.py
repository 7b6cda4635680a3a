"""The cells of a spreadsheet as text, whether it was saved as CSV, TSV or .xlsx."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from companion.errors import InputError
from companion.records.files import as_text

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
MOST_ROWS, MOST_COLUMNS = 50_000, 200
"""The filled rows in a file, and the columns that are read."""
LARGEST_WORKBOOK = 40_000_000
"""Bytes, unpacked."""
_EXCELS_ROWS = 2**20


class Row(NamedTuple):
    place: str
    """Where a person finds it, such as "line 3"."""
    cells: list[str]


class Tab(NamedTuple):
    name: str
    rows: list[Row]
    """Those with anything in them."""


def read_tabs(data: bytes) -> list[Tab]:
    return _workbook(data) if data.startswith(b"PK\x03\x04") else [Tab("", _separated(as_text(data)))]


def _separated(text: str) -> list[Row]:
    unquoted = re.sub(r'"[^"\r\n]*"', "", text[:20_000])
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=max(",;\t|", key=unquoted.count), skipinitialspace=True)
    try:
        return _filled((Row(f"line {reader.line_num}", cells) for cells in reader), MOST_ROWS)
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: {error}") from None


def _workbook(data: bytes) -> list[Tab]:
    """A formula gives the value that was saved with it. Hidden tabs are passed over."""
    import openpyxl  # It is slow to import.

    tabs, room, blanks = [], MOST_ROWS, 4 * _EXCELS_ROWS
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(each.file_size for each in archive.infolist()) > LARGEST_WORKBOOK:
                raise InputError(f"the workbook unpacks to more than {LARGEST_WORKBOOK // 1_000_000} MB")
        with warnings.catch_warnings(action="ignore"):  # They are about styles and charts.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            for tab in (each for each in book.worksheets if each.sheet_state == "visible"):
                tab.reset_dimensions()  # Some programs state them wrongly.
                named, rows = f"tab {tab.title!r}, " * (len(book.worksheets) > 1), list[Row]()
                for number, values in enumerate(tab.iter_rows(values_only=True), 1):
                    if (blanks := blanks - 1 - len(values) // 10) < 0:
                        raise InputError(
                            "the workbook has too many empty cells; copy the scores to a new one"
                        )
                    if any(each is not None for each in values):
                        cells = ["" if each is None else str(each) for each in values[:MOST_COLUMNS]]
                        rows += _filled([Row(f"{named}row {number}", cells)], room - len(rows))
                width = max((len(row.cells) for row in rows), default=0)
                for row in rows:
                    row.cells.extend([""] * (width - len(row.cells)))
                tabs.append(Tab(tab.title, rows))
                room -= len(rows)
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever a damaged archive or its XML raises.
        raise InputError("this is not a whole .xlsx workbook; save it again as .xlsx or CSV") from None
    return tabs


def _filled(rows: Iterable[Row], most: int) -> list[Row]:
    stripped = (Row(place, [each.strip() for each in cells]) for place, cells in rows)
    filled = list(islice((row for row in stripped if any(row.cells)), most + 1))
    if len(filled) > most:
        raise InputError(f"a spreadsheet may have {MOST_ROWS:,} rows")
    return filled
