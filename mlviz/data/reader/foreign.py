"""Files that mlviz does not read, refused by their right names and with the way out."""

import re
from pathlib import PurePath

from mlviz.errors import InputError

EXPORT = "Export its table as CSV or .xlsx."
PASTE = "Copy the table from it, and paste that."
UNPACK = "Unpack it, or pack the table as .zip."
# How each begins, or else what it is called.
KINDS = [
    (rb"%PDF-", "", "a PDF document", PASTE),
    (rb"\{\\rtf", "", "a rich text document", "Save it as plain text."),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", ".heic", "a picture", "Type the table in."),
    (rb"7z\xbc\xaf", "", "a 7-Zip archive", UNPACK),
    (rb"Rar!\x1a", "", "a RAR archive", UNPACK),
    (rb"\x28\xb5\x2f\xfd", "", "a Zstandard archive", UNPACK),
    (rb"\x1f\x9d", "", "a Unix .Z archive", UNPACK),
    (rb"SQLite format 3\x00", "", "an SQLite database", EXPORT),
    (rb"\$FL[23]@", "", "an SPSS file", EXPORT),
    (rb"<stata_dta>", ".dta", "a Stata file", EXPORT),
    (rb"HEADER RECORD\*{7}", ".sas7bdat", "a SAS file", EXPORT),
    (rb"RD[XAB][23]\n|X\n\x00\x00\x00[\x02\x03]", "", "an R data file", "Save it with write.csv."),
    (rb"MATLAB \d\.\d MAT-file", "", "a MATLAB file", "Save it with writetable."),
    (rb"\x89HDF", "", "an HDF5 file", EXPORT),
    (rb"\x93NUMPY", ".npz", "a NumPy array", "Save it with numpy.savetxt."),
    (rb"ARROW1\x00", "", "a Feather file", "Save it as Parquet or CSV."),
    (rb"\x80[\x02-\x05]", "", "a Python pickle, which could run code", "Save it with to_csv."),
    (b"", ".docx .doc .odt .pages", "a word processor's document", PASTE),
    (b"", ".pptx .ppt .odp", "a set of slides", PASTE),
    (b"", ".numbers", "an Apple Numbers file", EXPORT),
    (b"", ".mdb .accdb", "an Access database", EXPORT),
    (rb"%%MatrixMarket", "", "a Matrix Market file", EXPORT),
    (b"", ".xml", "an XML file", EXPORT),
    (b"", ".yaml .yml", "a YAML file", EXPORT),
    (b"", ".py .r", "a program", "Run it, and save its table as CSV."),
    (b"", ".ipynb", "a Jupyter notebook", "Save its table with to_csv."),
]


def refuse(name: str, data: bytes) -> None:
    suffix = PurePath(name).suffix.lower()
    for start, suffixes, kind, advice in KINDS:
        if (start and re.match(start, data, re.S)) or suffix in suffixes.split():
            raise InputError(f"This is {kind}, and mlviz does not read those. {advice}")


def refuse_text(start: str) -> None:
    if len(re.findall(r"[\x01-\x08\x0e-\x19\x1c-\x1f]", start)) > len(start) / 100:
        raise InputError("This is not a text file. Save the table as CSV or .xlsx.")
    if re.match(r"\s*<(?:!doctype html|html|table|meta|head)\b|\s*<!--", start, re.I):
        raise InputError(
            "This is a web page, whatever its name. Download the raw file, or paste the table."
        )
    if re.match(r"\s*<\?xml", start):
        raise InputError(f"This is an XML file, and mlviz does not read those. {EXPORT}")
    if start.startswith("version https://git-lfs"):
        raise InputError("This is a Git LFS pointer to a file. Download the file itself.")
