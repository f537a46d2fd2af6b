#!/usr/bin/env python3
"""Judges a made-up course's download, checks every row of its gradebook, and times the run.

The students take turns at the ways of handing in that `hand_ins` lists. It needs gcc, g++, a JDK
and Python, and runs on Linux.
"""

import argparse
import csv
import io
import os
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def sample(name: str) -> str:
    return (ROOT / "data/solutions" / name).read_text()


def edited(source: str, old: str, new: str) -> str:
    assert old in source, old
    return source.replace(old, new)


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return packed.getvalue()


LADDER_CPP = sample("15684/right.cpp")
LADDER_JAVA = sample("15684/Right.java")
PIPE_C = sample("17070/right.c")
PIPE_JAVA = sample("17070/Right.java")
PIPE_PYTHON = sample("17070/right.py")
PIPE_PAST_A_WALL = edited(PIPE_C, " && !wall[r][c - 1]", "")
PYTHON_HELPER, PYTHON_MAIN = PIPE_PYTHON.split("size: int")
JAVA_HELPER = "package util;\n" + edited(
    edited(PIPE_JAVA, "Right", "Pipes"), "void main", "void run"
)
JAVA_MAIN = """package boj;
import util.Pipes;
public class Main { public static void main(String[] a) { Pipes.run(a); } }
"""


def constant(answer: int) -> str:
    return f'#include <stdio.h>\nint main(void) {{ puts("{answer}"); }}\n'


@dataclass(frozen=True)
class Mark:
    verdict: str
    scores: range
    mistake: str | None = None


RIGHT = Mark("AC", range(100, 101), "")
UNKNOWN = Mark("INVALID", range(0))
MISSING = Mark("MISSING", range(1), "")
CONSTANT = Mark("WA", range(1))
UNBUILT = Mark("CE", range(1))


def narrow(mistake: str) -> Mark:
    return Mark("WA", range(100), mistake)


@dataclass(frozen=True)
class HandIn:
    """What lies in a student's folder, and what the gradebook must say of it."""

    files: Mapping[str, str | bytes]
    ladder: Mark = MISSING
    pipe: Mark = MISSING
    note: str = ""
    # With this, the files lie loose under the names that Canvas gives them.
    is_from_canvas: bool = False


def hand_ins(own: Callable[[str], str]) -> list[HandIn]:
    """`own` makes a source differ from every other student's."""
    ladder = own(LADDER_CPP)
    pipe = own(PIPE_C)
    eclipse: dict[str, str | bytes] = {
        "hw/.project": "",
        "hw/bin/boj/Main.class": b"\xca\xfe\xba\xbe",
        "hw/src/module-info.java": "module hw {}",
        "hw/src/boj/Main.java": own(JAVA_MAIN),
        "hw/src/util/Pipes.java": JAVA_HELPER,
    }
    with_header = {
        "17070/main.c": own('#include "Pipes.h"\nint main(void) { return run(); }\n'),
        "17070/pipes.h": "int run(void);",
        "17070/pipes.c": edited(PIPE_C, "int main", "int run"),
    }
    with_module = {
        "17070/main.py": own("from routes import count\nsize: int" + PYTHON_MAIN),
        "17070/routes.py": PYTHON_HELPER,
        "17070/venv/lib/site.py": "print(1)",
    }
    from_a_file = edited(pipe, "int n;", 'int n; freopen("input.txt", "r", stdin);')
    past_a_wall = narrow("diagonal-past-wall")
    return [
        HandIn({"15684.cpp": ladder, "17070.c": pipe}, RIGHT, RIGHT),
        HandIn(
            {"BOJ_15684.java": own(LADDER_JAVA), "BOJ_17070.java": own(PIPE_JAVA)}, RIGHT, RIGHT
        ),
        HandIn({"사다리 조작.py": own(sample("15684/right.py"))}, RIGHT),
        HandIn({"파이프 옮기기 1/Main.java.txt": own(PIPE_JAVA)}, pipe=RIGHT),
        HandIn({"17070.zip": zipped(eclipse)}, pipe=RIGHT),
        HandIn({"all.zip": zipped({"inner.zip": zipped({"15684/a.cpp": ladder})})}, RIGHT),
        HandIn(with_header, pipe=RIGHT),
        HandIn(with_module, pipe=RIGHT),
        HandIn({"15684.cpp": own(sample("15684/spare_line.cpp"))}, narrow("right-of-last-line")),
        HandIn({"15684/Main.java": own(sample("15684/OddColumns.java"))}, narrow("odd-columns")),
        HandIn({"17070.c": own(PIPE_PAST_A_WALL), "report.pdf": "%PDF"}, pipe=past_a_wall),
        HandIn({"15684.c": own(constant(-1)), "17070.c": own(constant(0))}, CONSTANT, CONSTANT),
        HandIn({"17070.c": own("int main(void) { oops }\n")}, pipe=UNBUILT),
        HandIn({"17070.c": own("int count(void) { return 0; }\n")}, pipe=UNBUILT),
        HandIn({"17070.c": from_a_file}, pipe=Mark("RE", range(1), "reads-a-file")),
        HandIn({"17070.c": own("int main(void) { for (;;); }\n")}, pipe=Mark("TLE", range(1))),
        HandIn({"17070.c": ("// 파이프\n" + pipe).encode("cp949")}, pipe=RIGHT),
        HandIn({"17070.c": pipe, "2580.c": own(constant(1))}, pipe=RIGHT),
        HandIn({"17070_dp.c": pipe, "17070_dfs.c": own(constant(1))}, pipe=RIGHT, note="best of 2"),
        HandIn({"17070.c": PIPE_C}, pipe=RIGHT, note="same code as"),
        HandIn(
            {"17070.c": "// Mine.\n" + PIPE_C.replace("    ", "\t")},
            pipe=RIGHT,
            note="same code as",
        ),
        HandIn({"": ""}, note="no source file"),
        HandIn({"15684.hwp": "HWP"}, note="15684.hwp"),
        HandIn({"hw.zip": b"PK\x03\x04 cut short"}, UNKNOWN, UNKNOWN, note="hw.zip"),
        HandIn({"hw.7z": b"7z"}, UNKNOWN, UNKNOWN, note="hw.7z"),
        HandIn({"Main.c": pipe}, pipe=RIGHT, note="does not name"),
        HandIn({"{id}_91_15684.cpp": ladder}, RIGHT, is_from_canvas=True),
        HandIn({"LATE_{id}_92_17070.c": pipe}, pipe=RIGHT, note="late", is_from_canvas=True),
        HandIn(
            {"{id}_93_17070.c": pipe, "{id}_94_17070-1.c": own(PIPE_PAST_A_WALL)},
            pipe=past_a_wall,
            note="latest of 2",
            is_from_canvas=True,
        ),
        HandIn({"{id}_95_17070.zip": zipped(eclipse)}, pipe=RIGHT, is_from_canvas=True),
    ]


def hand_in_of(number: int) -> HandIn:
    def own(source: str) -> str:
        if "public class" in source:
            return f"{source}\nclass Own{number} {{}}\n"
        is_python = "print(" in source and ";" not in source
        return f"{source}\nown_{number} = 0\n" if is_python else f"{source}\nint own_{number};\n"

    ways = hand_ins(own)
    return ways[number % len(ways)]


def write_download(path: Path, course: dict[str, HandIn]) -> None:
    files: dict[str, str | bytes] = {}
    for student_id, (student, hand_in) in enumerate(course.items(), 4100):
        for name, contents in hand_in.files.items():
            if hand_in.is_from_canvas:
                files[f"{student}_{name.format(id=student_id)}"] = contents
            else:
                files[f"{student}_{student_id}_assignsubmission_file_/{name}"] = contents
    path.write_bytes(zipped(files))


def is_as_expected(row: dict[str, str], hand_in: HandIn) -> bool:
    def has(problem: int, mark: Mark) -> bool:
        score = row[f"{problem}_score"]
        return (
            row[f"{problem}_verdict"] == mark.verdict
            and (int(score) in mark.scores if score else not mark.scores)
            and mark.mistake in (None, row[f"{problem}_mistake"])
        )

    is_flagged_rightly = ("same code" in row["note"]) == ("same code" in hand_in.note)
    has_note = hand_in.note in row["note"] and is_flagged_rightly
    return has(15684, hand_in.ladder) and has(17070, hand_in.pipe) and has_note


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the download and the results go")
    parser.add_argument("--students", type=int, default=30, help="at least 30")
    parser.add_argument("--binary", type=Path, default=ROOT / "target/release/ladderpipe")
    options = parser.parse_args()
    course = {f"학생 {number + 1}": hand_in_of(number) for number in range(options.students)}
    options.folder.mkdir(parents=True, exist_ok=True)
    write_download(options.folder / "download.zip", course)

    command = (
        "judge download.zip --gradebook grades.csv --feedback feedback -o report.html --lang en"
    )
    words = [options.binary.resolve(), *command.split()]
    with tempfile.TemporaryDirectory() as empty_cache:
        os.environ["LADDERPIPE_CACHE"] = empty_cache
        start = time.monotonic()
        subprocess.run(words, cwd=options.folder, check=False)
        seconds = time.monotonic() - start

    with (options.folder / "grades.csv").open(encoding="utf-8-sig") as gradebook:
        rows = list(csv.DictReader(gradebook))
    assert [row["student"] for row in rows] == list(course), "the students differ"
    assert len(list((options.folder / "feedback").iterdir())) == len(course), "a page is missing"
    wrong = [row for row in rows if not is_as_expected(row, course[row["student"]])]
    for row in wrong:
        print("not as expected:", row)
    peak_mib = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024
    print(f"{len(rows) - len(wrong)} of {len(rows)} rows are right, in {seconds:.0f} s")
    print(f"The largest process, which may be a compiler, took {peak_mib} MiB")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
