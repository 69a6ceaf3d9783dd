"""Time installing sheets, zips and TOML, and refusing those past the limits, with memory capped at 400 MB.

It prints the table in docs/performance.md.
"""

import csv
import io
import os
import resource
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path
from random import Random

import inputs
from openpyxl import Workbook
from termbench import DENTED

MEMORY = 400_000_000
SHEET = "xl/worksheets/sheet1.xml"


def rows(count):
    random = Random(count)
    yield ["Name", "Kind", "Hardness", "Hit Points", "AC", "Weaknesses", "Notes"]
    for _ in range(count):
        numbers = (random.randint(1, 20), random.randint(5, 200), random.randint(10, 30))
        yield [
            inputs.title(random),
            "object",
            *numbers,
            "fire 5",
            " ".join(random.choices(inputs.WORDS, k=8)),
        ]


def as_csv(count):
    text = io.StringIO()
    csv.writer(text).writerows(rows(count))
    return text.getvalue().encode()


def as_xlsx(count):
    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows(count):
        sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def one_long_row(cells):
    with zipfile.ZipFile(io.BytesIO(as_xlsx(1))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    row = b"".join(b"<c><v>%d</v></c>" % number for number in range(cells))
    return zipped(parts | {SHEET: parts[SHEET].replace(b"</row>", row + b"</row>", 1)})


SOURCES = {
    "CSV, 20 rows": ("a.csv", lambda: as_csv(20)),
    "CSV, 10,000 rows": ("a.csv", lambda: as_csv(10_000)),
    "`.xlsx`, 10,000 rows": ("a.xlsx", lambda: as_xlsx(10_000)),
    "CSV, 50,000 rows": ("a.csv", lambda: as_csv(50_000)),
    "TOML, 10,000 entries": ("a.toml", lambda: inputs.pack(10_000).encode()),
    "A zip of that": ("a.zip", lambda: zipped({"pack.toml": inputs.pack(10_000)})),
    "TOML, 50,001 entries": ("a.toml", lambda: inputs.pack(50_001).encode()),
    "CSV, 50,001 rows": ("a.csv", lambda: as_csv(50_001)),
    "`.xlsx`, 500,000 cells in a row": ("a.xlsx", lambda: one_long_row(500_000)),
    "`.xlsx`, 1,000,000 cells in a row": ("a.xlsx", lambda: one_long_row(1_000_000)),
    "A zip of 140 MB of zeros": ("a.zip", lambda: zipped({"pack.toml": bytes(140_000_000)})),
}


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))


def main():
    print("| `dented pack add` | Seconds | Result |\n| --- | ---: | --- |")
    for label, (name, make) in SOURCES.items():
        with tempfile.TemporaryDirectory() as home:
            Path(home, name).write_bytes(make())
            start = time.perf_counter()
            done = subprocess.run(
                [DENTED, "pack", "add", Path(home, name), "--rules", "pf2e"],
                env=os.environ | {"DENTED_HOME": f"{home}/home"},
                preexec_fn=cap_memory,
                capture_output=True,
                text=True,
            )
            if done.returncode and "limit" not in done.stderr and "at most" not in done.stderr:
                raise RuntimeError(done.stderr)
            result = "Refused" if done.returncode else "Added"
            print(f"| {label} | {time.perf_counter() - start:.2f} | {result} |")


if __name__ == "__main__":
    main()
