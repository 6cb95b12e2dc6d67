"""Opening a file, and telling its kind from its first bytes: standard input has no name."""

import io
import sys
from contextlib import nullcontext
from pathlib import Path

from twinmetrics.reports.reading.delimited import read_delimited
from twinmetrics.reports.reading.header import IsHeader
from twinmetrics.reports.reading.limits import MOST_BYTES, check_limit
from twinmetrics.reports.reading.parquet import read_parquet
from twinmetrics.reports.reading.table import Table
from twinmetrics.reports.reading.workbook import read_workbook

_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_PACKED = b"\x1f\x8b", b"BZh91", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"


def read_table(
    file: str, is_header: IsHeader, sheet: str | None, separators: str = ",\t;| "
) -> Table:
    """The table in a file, or in standard input for `-`."""
    raw = _bytes(file)
    if raw.startswith(_WORKBOOKS):
        return read_workbook(raw, is_header, sheet)
    if sheet is not None:
        raise ValueError("it is not a workbook, so --sheet does not apply")
    if raw.startswith(_PACKED):
        raise ValueError("it is compressed; unpack it, or pipe it in and give - as the file")
    if raw.startswith((b"PAR1\x15", b"PAR1\x00")):
        return read_parquet(raw)
    if raw[:100].lstrip().startswith((b'{"', b"[{", b"{\n", b"[\n")):
        raise ValueError("it looks like JSON; save it as CSV, TSV, xlsx or Parquet")
    return read_delimited(raw, is_header, separators)


def _bytes(file: str) -> bytes:
    path = Path(file)
    if file != "-" and path.is_file():
        check_limit(path.stat().st_size, MOST_BYTES, "bytes")
        return path.read_bytes()
    with nullcontext(sys.stdin.buffer) if file == "-" else path.open("rb") as pipe:
        held = io.BytesIO()
        while chunk := pipe.read(1 << 20):
            held.write(chunk)
            check_limit(held.tell(), MOST_BYTES, "bytes")
    return held.getvalue()
