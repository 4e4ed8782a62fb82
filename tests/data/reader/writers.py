"""Writes rows, the first of them names, as other programs do."""

import bz2
import csv
import gzip
import io
import json
import lzma
import struct
import tarfile
import zipfile
from itertools import groupby

import openpyxl
import pandas as pd
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import CoveredTableCell, Table, TableCell, TableRow
from odf.text import P


def written(rows, separator=",", decimal=".", gap="", end="\n", **options):
    def text(cell):
        if isinstance(cell, float):
            return repr(cell).replace(".", decimal)
        return gap if cell is None else cell

    out = io.StringIO()
    writer = csv.writer(out, delimiter=separator, lineterminator=end, **options)
    writer.writerows([map(text, row) for row in rows])
    return out.getvalue()


def _cells(rows, merged):
    """Each cell's row, column, value and height. Equal neighbors in the column `merged` are one."""
    for j, column in enumerate(zip(*rows, strict=True)):
        top = 0
        for _, run in groupby(enumerate(column), key=lambda cell: cell[j == merged]):
            height = len(list(run))
            if column[top] is not None:
                yield top, j, column[top], height
            top += height


def _saved(book):
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def xlsx(rows, top=0, left=0, cover=False, merged=None):
    book = openpyxl.Workbook()
    sheet = book.active
    if cover:
        sheet.append(["Homework 1"])
        sheet = book.create_sheet("Data")
    if top:
        sheet.append(["My animals"])
    for i, j, value, height in _cells(rows, merged):
        row, column = top + i + 1, left + j + 1
        sheet.cell(row, column, value).data_type = "s" if isinstance(value, str) else "n"
        if height > 1:
            sheet.merge_cells(None, row, column, row + height - 1, column)
    return _saved(book)


def xls(rows, merged=None):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for i, j, value, height in _cells(rows, merged):
        sheet.write_merge(i, i + height - 1, j, j, value)
    return _saved(book)


def _record(kind, body=b""):
    """Of [MS-XLSB], whose kinds and sizes take seven bits a byte."""
    head = ([n] if n < 128 else [n % 128 + 128, n // 128] for n in (kind, len(body)))
    return b"".join(map(bytes, head)) + body


def _wide(text):
    encoded = text.encode("utf-16-le")
    return struct.pack("<I", len(encoded) // 2) + encoded


def xlsb(rows, merged=None):
    """No library writes this format."""
    row_start, number, text, merge, dimensions, sheet_entry = 0, 5, 6, 176, 148, 156
    cells, merges = [], []
    for i, run in groupby(sorted(_cells(rows, merged)), key=lambda cell: cell[0]):
        cells.append(_record(row_start, struct.pack("<I13x", i)))
        for _, j, value, height in run:
            place = struct.pack("<I4x", j)
            if isinstance(value, str):
                cells.append(_record(text, place + _wide(value)))
            else:
                cells.append(_record(number, place + struct.pack("<d", value)))
            if height > 1:
                merges.append(_record(merge, struct.pack("<4I", i, i + height - 1, j, j)))

    def section(kind, records, body=b""):
        return _record(kind, body) + b"".join(records) + _record(kind + 1)

    size = _record(dimensions, struct.pack("<4I", 0, len(rows) - 1, 0, len(rows[0]) - 1))
    sheet = [size, section(145, cells), section(177, merges, struct.pack("<I", len(merges)))]
    entry = _record(sheet_entry, struct.pack("<2I", 0, 1) + _wide("r1") + _wide("Data"))
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/worksheet"
    link = f'<Relationship Id="r1" Type="{kind}" Target="worksheets/sheet1.bin"/>'
    return zipped(
        {
            "xl/workbook.bin": section(131, [section(143, [entry])]),
            "xl/_rels/workbook.bin.rels": f"<Relationships>{link}</Relationships>",
            "xl/worksheets/sheet1.bin": section(129, sheet),
        }
    )


def ods(rows, merged=None):
    grid = [[TableCell() for _ in row] for row in rows]
    for i, j, value, height in _cells(rows, merged):
        kind = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float"}
        kind |= {} if isinstance(value, str) else {"value": value}
        grid[i][j] = TableCell(**kind, **({"numberrowsspanned": height} if height > 1 else {}))
        grid[i][j].addElement(P(text=str(value)))
        for covered in grid[i + 1 : i + height]:
            covered[j] = CoveredTableCell()
    book, sheet = OpenDocumentSpreadsheet(), Table(name="Data")
    for cells in grid:
        sheet.addElement(row := TableRow())
        for cell in cells:
            row.addElement(cell)
    book.spreadsheet.addElement(sheet)
    return _saved(book)


def frame(rows):
    return pd.DataFrame(rows[1:], columns=rows[0])


def parquet(rows):
    # Row labels that are no plain count are saved as a column.
    return frame(rows).set_axis([i * i for i in range(len(rows) - 1)]).to_parquet()


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def tarred(name, content):
    out, member = io.BytesIO(), tarfile.TarInfo(name)
    member.size = len(content)
    with tarfile.open(fileobj=out, mode="w:gz") as archive:
        archive.addfile(member, io.BytesIO(content))
    return out.getvalue()


def plain(rows):
    return written(rows).encode()


def as_json(**options):
    return lambda rows: frame(rows).to_json(force_ascii=False, **options).encode()


def sparse_records(rows):
    """With gaps left out after the first record, and the list inside another object."""
    records = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
    records[1:] = [{k: v for k, v in r.items() if v is not None} for r in records[1:]]
    return json.dumps({"count": len(records), "results": records}, indent=2).encode()


FORMATS = {
    "t.xlsx": xlsx,
    "t.xlsb": xlsb,
    "t.xls": xls,
    "t.ods": ods,
    "t.parquet": parquet,
    "t.csv.gz": lambda rows: gzip.compress(plain(rows)),
    "t.csv.bz2": lambda rows: bz2.compress(plain(rows)),
    "t.csv.xz": lambda rows: lzma.compress(plain(rows)),
    "t.tar.gz": lambda rows: tarred("set/t.csv", plain(rows)),
    "t.zip": lambda rows: zipped({"größe.csv": plain(rows), "__MACOSX/._größe.csv": bytes(999)}),
    "workbook.zip": lambda rows: zipped({"set/t.xlsx": xlsx(rows), "README.md": "# Set\n" * 999}),
    "twice.zip": lambda rows: zipped({"inner.zip": zipped({"t.csv": plain(rows)})}),
    "records.json": as_json(orient="records"),
    "lines.jsonl": as_json(orient="records", lines=True),
    "columns.json": as_json(),
    "index.json": as_json(orient="index"),
    "split.json": as_json(orient="split"),
    "table.json": as_json(orient="table", index=False),
    "lists.json": lambda rows: json.dumps(rows).encode(),
    "answer.json": sparse_records,
}
