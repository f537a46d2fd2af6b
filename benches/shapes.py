"""Writes the workload again in each ordinary spelling, for the `shapes` section of figures.py."""

import json
import random
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sources import Row


@dataclass(frozen=True)
class Shape:
    """A file with a head, and then each row as `spell` gives it."""

    title: str
    name: str
    head: str
    spell: Callable[[Row], str]
    command: str = "solve"
    encoding: str = "utf-8"

    def write(self, rows: Sequence[Row], folder: Path) -> Path:
        path = folder / self.name
        with path.open("w", encoding=self.encoding, newline="") as file:
            file.write(self.head)
            file.writelines(map(self.spell, rows))
        return path


def csv_with(title: str, old: str, new: str, quote: str = '"') -> Shape:
    def spell(row: Row) -> str:
        return f"{row['id']},{quote}{row['input'].replace(old, new)}{quote}\n"

    return Shape(title, "cases.csv", "id,input\n", spell)


def excel_row(row: Row) -> str:
    return f'사례 {row["id"]},"{row["input"]}",{row["expected"]}\r\n'


def json_line(row: Row) -> str:
    return json.dumps({"id": row["id"], "input": row["input"]}) + "\n"


def labelled(row: Row) -> str:
    number = row["id"].removeprefix("c")
    return f"예제 입력 {number}\n{row['input']}\n예제 출력 {number}\n{row['expected']}\n\n"


TIDY: Shape = csv_with("Tidy CSV", "\n", "\n")

SHAPES: list[Shape] = [
    TIDY,
    csv_with("CSV with a space at each line's end", "\n", " \n"),
    csv_with("CSV with each case on one line", "\n", " ", quote=""),
    csv_with("CSV with CRLF", "\n", "\r\n"),
    csv_with("CSV with `\\n` for line ends", "\n", "\\n", quote=""),
    csv_with("CSV with two spaces between numbers", " ", "  "),
    Shape("CSV in CP949, graded", "cases.csv", "이름,입력,정답\r\n", excel_row, "grade", "cp949"),
    Shape("Cases back to back in a text", "cases.txt", "", lambda row: row["input"] + "\n"),
    Shape("Text with labels and answers", "cases.txt", "", labelled),
    Shape("The same, graded", "cases.txt", "", labelled, "grade"),
    Shape("JSON Lines", "cases.jsonl", "", json_line),
]


def large_grids(count: int, seed: int) -> Iterator[Row]:
    """Grids of 32 × 32, the size of problem 17069."""
    dice = random.Random(seed)
    for number in range(count):
        cells = ["0", "0", *dice.choices("01", weights=(94, 6), k=32 * 32 - 2)]
        lines = [" ".join(cells[start : start + 32]) for start in range(0, len(cells), 32)]
        yield {"id": f"g{number}", "input": "\n".join(["32", *lines])}


def write_files(rows: Sequence[Row], folder: Path, archive: Path) -> None:
    """A file for each case, in the folder and in a zip."""
    folder.mkdir()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for row in rows:
            name = f"{row['id']}.in"
            (folder / name).write_text(row["input"] + "\n")
            packed.writestr(name, row["input"] + "\n")
