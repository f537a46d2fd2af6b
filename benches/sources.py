"""Writes the same cases as each kind of source, for the `readers` section of figures.py."""

import gzip
import io
import json
import tarfile
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

Row = dict[str, str]
Member = tuple[str, str]

COLUMNS: list[str] = ["id", "input", "expected"]
OFFICE: str = "http://schemas.openxmlformats.org"


def json_lines(rows: Sequence[Row], path: Path) -> None:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


def packed_json_lines(rows: Sequence[Row], path: Path) -> None:
    with gzip.open(path, "wt", compresslevel=1) as file:
        file.writelines(json.dumps(row) + "\n" for row in rows)


def json_array(rows: Sequence[Row], path: Path) -> None:
    path.write_text(json.dumps(rows))


def editor_tests(rows: Sequence[Row], path: Path) -> None:
    path.write_text(json.dumps({"name": "ladder", "tests": rows}))


def labelled_text(rows: Sequence[Row], path: Path) -> None:
    posts = (f"입력: {row['input']}\n답: {row['expected']}\n" for row in rows)
    path.write_text("".join(posts), encoding="utf-8")


def table_with_header(rows: Sequence[Row]) -> list[list[str]]:
    return [COLUMNS, *([row[column] for column in COLUMNS] for row in rows)]


def xlsx(rows: Sequence[Row], path: Path) -> None:
    def cell(text: str) -> str:
        return f'<c t="inlineStr"><is><t>{text}</t></is></c>'

    def link(kind: str, target: str) -> str:
        kind = f"{OFFICE}/officeDocument/2006/relationships/{kind}"
        relationship = f'<Relationship Id="r1" Type="{kind}" Target="{target}"/>'
        return f"<Relationships>{relationship}</Relationships>"

    cells = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in table_with_header(rows))
    sheets = '<sheets><sheet name="cases" sheetId="1" r:id="r1"/></sheets>'
    links = f"{OFFICE}/officeDocument/2006/relationships"
    parts = [
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        ("xl/workbook.xml", f'<workbook xmlns:r="{links}">{sheets}</workbook>'),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/sheet1.xml")),
        ("xl/worksheets/sheet1.xml", f"<worksheet><sheetData>{cells}</sheetData></worksheet>"),
    ]
    write_zip(parts, path)


def ods(rows: Sequence[Row], path: Path) -> None:
    def cell(text: str) -> str:
        lines = "".join(f"<text:p>{line}</text:p>" for line in text.splitlines())
        return f'<table:table-cell office:value-type="string">{lines}</table:table-cell>'

    cells = "".join(
        f"<table:table-row>{''.join(map(cell, row))}</table:table-row>"
        for row in table_with_header(rows)
    )
    parts = [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", f'<table:table table:name="cases">{cells}</table:table>'),
    ]
    write_zip(parts, path)


def case_files(rows: Sequence[Row], folder: str = "") -> Iterator[Member]:
    for row in rows:
        yield f"{folder}{row['id']}.in", row["input"]
        yield f"{folder}{row['id']}.ans", row["expected"]


def write_zip(members: Iterable[Member], path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in members:
            archive.writestr(name, text)


def tar(rows: Sequence[Row], path: Path) -> None:
    with tarfile.open(path, "w") as archive:
        for name, text in case_files(rows):
            member = tarfile.TarInfo(name)
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))


def packed_tar(rows: Sequence[Row], path: Path) -> None:
    tar(rows, path)
    path.write_bytes(gzip.compress(path.read_bytes(), compresslevel=1))


def zipped_package(rows: Sequence[Row], path: Path) -> None:
    write_zip([("problem.yaml", "name: ladder"), *case_files(rows, "data/secret/")], path)


def zip_in_a_zip(rows: Sequence[Row], path: Path) -> None:
    write_zip(case_files(rows), path)
    inner = path.read_bytes()
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("inner.zip", inner)


# Each kind of source, with the name of its file and the function that writes it.
SOURCES: list[tuple[str, str, Callable[[Sequence[Row], Path], None]]] = [
    ("JSON Lines", "cases.jsonl", json_lines),
    ("JSON Lines in gzip", "cases.jsonl.gz", packed_json_lines),
    ("A JSON array", "cases.json", json_array),
    ("A `tests` list", "cases.prob", editor_tests),
    ("`.xlsx`", "cases.xlsx", xlsx),
    ("`.ods`", "cases.ods", ods),
    ("Labelled text", "cases.txt", labelled_text),
    ("`.tar`", "cases.tar", tar),
    ("`.tar.gz`", "cases.tar.gz", packed_tar),
    ("A zipped ICPC package", "package.zip", zipped_package),
    ("A zip in a zip", "outer.zip", zip_in_a_zip),
]
