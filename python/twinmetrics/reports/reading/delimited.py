"""CSV and its kin. Polars reads the cells; `csv` finds the header, and the line of a fault."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
import polars as pl

from twinmetrics.reports.reading.header import IsHeader, likely_header, skipped, wanted_header
from twinmetrics.reports.reading.limits import (
    HEAD_ROWS,
    MOST_BYTES,
    MOST_COLUMNS,
    MOST_ROWS,
    check_limit,
)
from twinmetrics.reports.reading.names import tidy
from twinmetrics.reports.reading.table import Table, is_blank, quoted
from twinmetrics.text_files import text_of

_HEAD_BYTES = 2_000_000


class _Record(NamedTuple):
    """One row, which a line break inside quotes can spread over several lines."""

    first_line: int
    last_line: int
    cells: list[str]


def read_delimited(raw: bytes, is_header: IsHeader, separators: str) -> Table:
    """The table in a text file, with every cell as text."""
    data = raw if raw.isascii() else text_of(raw).encode(errors="replace")  # ASCII needs no copy
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    check_limit(data.count(b"\n") - HEAD_ROWS, MOST_ROWS, "rows")
    separator, (*above, header) = _head(data[:_HEAD_BYTES], is_header, separators)
    names = list(map(tidy, header.cells))
    if any("\0" in name or "\ufffd" in name for name in names):
        raise ValueError("it is not text in UTF-8, Windows-1252 or UTF-16 with a byte-order mark")
    check_limit(len(names), MOST_COLUMNS, "columns")
    start = sum(map(len, islice(io.BytesIO(data), header.last_line)))
    columns, spans = _cells(memoryview(data)[start:], separator, len(names), header)
    lines = header.last_line + 1 + spans.cumsum() - spans
    table = Table([*names, ""], columns, lines).without_blank_rows()
    # Polars gives null both for an empty cell and for one that a short row lacks.
    last_named = max((column for column, name in enumerate(names) if name), default=0)
    if table.columns[last_named].has_nulls() or not is_blank(table.columns[-1].drop_nulls()).all():
        _check_widths(data[start:], separator, header)
    title = [record.cells for record in above]
    notes = skipped(title, f"line {header.first_line}")
    return Table(names, table.columns[:-1], table.lines, "line", notes, title, separator)


def _head(data: bytes, is_header: IsHeader, separators: str) -> tuple[str, list[_Record]]:
    """The separator, and the rows down to the header."""
    heads = {}
    for separator in separators:
        head = heads[separator] = list(islice(_records(data, separator), HEAD_ROWS))
        if (header := wanted_header([record.cells for record in head], is_header)) is not None:
            return separator, head[: header + 1]
    if not data.strip():
        raise ValueError("it is empty")

    def evenness(separator: str) -> int:
        widths = Counter(len(record.cells) for record in heads[separator] if record.cells[1:])
        return max(widths.values(), default=0)

    separator = max(separators, key=evenness)
    head = heads[separator]
    return separator, head[: likely_header([record.cells for record in head]) + 1]


def _records(
    data: bytes, separator: str, start: int = 0, strict: bool = False
) -> Iterator[_Record]:
    csv.field_size_limit(MOST_BYTES)
    text = io.TextIOWrapper(io.BytesIO(data), "utf-8", "replace", newline="\n")
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=strict)
    done = start
    try:
        for cells in reader:
            yield _Record(done + 1, start + reader.line_num, cells)
            done = start + reader.line_num
    except csv.Error:
        raise _stray_quote(done + 1) from None


def _cells(
    body: memoryview, separator: str, width: int, header: _Record
) -> tuple[list[pl.Series], np.ndarray]:
    """The columns, with a spare one for what overflows, and how many lines each row takes."""
    numbers = separator.join(map(str, range(width + 1)))
    data = _close_up_quotes(b"".join([f"{numbers}\n".encode(), body]), separator)
    quotes = b'"' in data and (b'\n"' in data or f'{separator}"'.encode() in data)
    mark = '"' if quotes else None
    read = partial(pl.read_csv, data, separator=separator, quote_char=mark, infer_schema=False)
    try:
        frame = read()
    except pl.exceptions.PolarsError:
        _check_widths(bytes(body), separator, header)
        try:
            frame = read(truncate_ragged_lines=True)  # what overflows is now known to be blank
        except pl.exceptions.PolarsError:  # `csv` lets a quote inside a bare cell pass
            raise _stray_quote(header.last_line + _first_odd_line(bytes(body))) from None
    spans = np.ones(frame.height, np.int64)
    if quotes and data.count(b"\n") - data.endswith(b"\n") != frame.height:
        for column in frame:
            spans += column.str.count_matches("\n", literal=True).fill_null(0).to_numpy()
    return frame.get_columns(), spans


def _close_up_quotes(data: bytes, separator: str) -> bytes:
    """`a, "b"` as `a,"b"`. Whole quoted cells are matched, so what they hold stays as it is."""
    mark = separator.encode()
    spaced = (mark + b' "', b'" ' + mark, b'\n "', b'" \n', b'  "', b'"  ')
    if mark == b" " or b'"' not in data or b" " not in data or not any(s in data for s in spaced):
        return data
    edge = b"[\n%s]" % re.escape(mark)
    return re.sub(rb'(?<=%s) *+("(?:[^"]++|"")*+") *+(?=%s|\Z)' % (edge, edge), rb"\1", data)


def _check_widths(body: bytes, separator: str, header: _Record) -> None:
    """Refuse the first row that does not fit the header."""
    width = len(header.cells)
    named = max((count for count, name in enumerate(header.cells, 1) if name.strip()), default=0)
    body = _close_up_quotes(b"\n" + body, separator)[1:]
    for line, _, cells in _records(body, separator, header.last_line, strict=True):
        if len(cells) == width:
            continue
        short = len(cells) < named and "".join(cells).strip().strip("\x1a")
        long = "".join(cells[width:]).strip()
        if short or long:
            advice = f"; a cell that holds {separator!r} needs quotes"
            advice = advice if long else f": it reads {quoted(separator.join(cells))}"
            raise ValueError(
                f"line {line} has {len(cells)} cell{'s' * (len(cells) != 1)}, but the header on"
                f" line {header.first_line} has {named}{advice}"
            )


def _first_odd_line(body: bytes) -> int:
    return next((n for n, line in enumerate(io.BytesIO(body), 1) if line.count(b'"') % 2), 1)


def _stray_quote(line: int) -> ValueError:
    return ValueError(
        f'line {line} has a stray or unclosed quote; inside a quoted cell, write it twice ("")'
    )
