#!/usr/bin/env python3
"""Measures every figure in docs/performance.md, and prints them as Markdown.

    python3 benches/figures.py [--seed N] [--problem FOLDER]... [SECTION...]

Needs Linux, Rust, g++, unzip, GNU time and 5 GB of temporary space; `profile` also needs perf,
`waits` a JDK and PyPy, and `problems` the `oj` of online-judge-tools. The commands of a
comparison take turns, and a ratio is the median of the ratios within each turn.
"""

import argparse
import csv
import os
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from shapes import SHAPES, TIDY, large_grids, write_files
from sources import SOURCES, Row

ROOT: Path = Path(__file__).resolve().parent.parent
TOOL: Path = ROOT / "target/release/ladderpipe"
SOLUTIONS: Path = ROOT / "data/solutions"
TURNS: int = 7
# A first run may leave a header to be precompiled, which takes no longer than a person's edit.
SECONDS_FOR_AN_EDIT: int = 6

Command = Sequence[object]


def run(command: Command, stdin: str = "", check: bool = True) -> str:
    words = [str(word) for word in command]
    return subprocess.run(words, input=stdin, text=True, capture_output=True, check=check).stdout


def seconds(command: Command, stdin: str = "") -> float:
    words = [str(word) for word in command]
    start = time.perf_counter()
    subprocess.run(words, input=stdin, text=True, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def in_turns(commands: Sequence[Command], stdin: str = "", turns: int = TURNS) -> list[list[float]]:
    """The times of each command, after one turn to warm up."""
    rounds = [[seconds(command, stdin) for command in commands] for _ in range(turns + 1)]
    return [list(times) for times in zip(*rounds[1:], strict=True)]


def ratio(times: Sequence[float], base: Sequence[float]) -> float:
    return statistics.median(one / other for one, other in zip(times, base, strict=True))


def peak_mib(command: Command, work: Path) -> float:
    seconds(["/usr/bin/time", "-f", "%M", "-o", work / "peak", *command])
    return int((work / "peak").read_text()) / 1024


def build_rust(source: str, program: Path) -> None:
    run(["rustc", "-O", "--edition", "2024", "-o", program, ROOT / source])


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)


def workload(count: int, options: argparse.Namespace) -> Path:
    path: Path = options.work / f"{count}.csv"
    if not path.exists():
        command = [options.work / "workload", str(count), str(options.seed)]
        with path.open("w") as file:
            subprocess.run(command, stdout=file, check=True)
        run(["sync"])
    return path


def throughput(options: argparse.Namespace) -> None:
    cases = workload(10**6, options)
    solve = [TOOL, "solve", "-q", cases]
    commands: dict[str, Command] = {
        "md5sum": ["md5sum", cases],
        "wc -l": ["wc", "-l", cases],
        "solve -j 2": [*solve, "-j2"],
        "solve -j 1": [*solve, "-j1"],
        "solve -j 2 --witness": [*solve, "-j2", "--witness"],
        "solve -j 2 -o FILE": [*solve, "-j2", "-o", options.work / "out.csv"],
    }
    times = dict(zip(commands, in_turns(list(commands.values()), turns=15), strict=True))
    rows = []
    for name, own in times.items():
        wall = statistics.median(own)
        to_md5sum = ratio(own, times["md5sum"])
        to_wc = ratio(own, times["wc -l"])
        rows.append([f"`{name}`", f"{wall:.3f} s", f"{to_md5sum:.2f}", f"{to_wc:.1f}"])
    table(["Command", "Wall time", "÷ `md5sum`", "÷ `wc -l`"], rows)
    print(f"Two threads against one: {ratio(times['solve -j 1'], times['solve -j 2']):.2f}×")
    print(f"With a witness: {ratio(times['solve -j 2 --witness'], times['solve -j 2']):.2f}×\n")


def shapes(options: argparse.Namespace) -> None:
    work: Path = options.work
    rows = []

    def compare(title: str, task: str, source: Path, reader: Command) -> None:
        ours = [TOOL, task, "-q", "-j2", source]
        run(["sync"])
        base, own = in_turns([reader, ours], turns=5)
        wall = f"{statistics.median(own):.3f} s"
        peak = f"{peak_mib(ours, work):.0f} MiB"
        rows.append([title, wall, f"{ratio(own, base):.2f}", peak])

    cases = with_answers(workload(10**6, options))
    for shape in SHAPES:
        path = shape.write(cases, work)
        compare(shape.title, shape.command, path, ["md5sum", path])
    path = TIDY.write(list(large_grids(200_000, options.seed)), work)
    compare("200,000 grids of 32 × 32", "solve", path, ["md5sum", path])

    folder = work / "files"
    archive = work / "files.zip"
    write_files(cases[:100_000], folder, archive)
    # With its output on /dev/null, grep would stop at the first match in each file.
    grep = ["sh", "-c", 'grep -rc 1 "$0" >"$1"', folder, work / "counts"]
    compare("A folder of 100,000 files, ÷ `grep -rc`", "solve", folder, grep)
    compare("The same in a zip, ÷ `unzip -p`", "solve", archive, ["unzip", "-p", archive])
    table(["Source", "Wall time", "Ratio", "Peak memory"], rows)


def growth(commands: dict[int, Command], noun: str, work: Path) -> None:
    times = in_turns(list(commands.values()), turns=5)
    rows = []
    for count, own in zip(commands, times, strict=True):
        wall = statistics.median(own)
        each = wall / count * 1e6
        peak = peak_mib(commands[count], work)
        rows.append([f"{count:,}", f"{wall:.3f} s", f"{each:.2f} µs", f"{peak:.1f} MiB"])
    table([noun, "Wall time", "For each", "Peak memory"], rows)


def scale(options: argparse.Namespace) -> None:
    commands: dict[int, Command] = {}
    for count in [10**5, 10**6, 10**7]:
        commands[count] = [TOOL, "solve", "-q", "-j2", workload(count, options)]
    growth(commands, "Cases in a CSV", options.work)


def diffs(options: argparse.Namespace) -> None:
    commands: dict[int, Command] = {}
    for count in [10**5, 10**6]:
        results = options.work / f"results-{count}.csv"
        run([TOOL, "solve", workload(count, options), "-o", results])
        commands[count] = [TOOL, "diff", "-q", results, results]
    growth(commands, "Rows in each table", options.work)

    days = [options.work / "old", options.work / "new"]
    for day in days:
        day.mkdir()
        for number in range(10**5):
            (day / f"{number}.out").write_text(f"{number * 7919}\n")
    run(["sync"])
    ours: Command = [TOOL, "diff", "-q", *days]
    base, own = in_turns([["diff", "-r", *days], ours], turns=5)
    print(
        f"100,000 pairs of outputs: {statistics.median(own):.2f} s, "
        f"{ratio(own, base):.2f}× diff -r, {peak_mib(ours, options.work):.0f} MiB\n"
    )


def folders(options: argparse.Namespace) -> None:
    generate = [TOOL, "gen", "--problem", "17070", "--seed", options.seed]
    commands: dict[int, Command] = {}
    for count in [10**4, 10**5]:
        folder = options.work / f"folder-{count}"
        run([*generate, "--count", count, "-o", folder])
        commands[count] = [TOOL, "grade", "-q", "-j2", folder]
    run(["sync"])
    growth(commands, "Case files", options.work)


def with_answers(cases: Path) -> list[Row]:
    answers = run([TOOL, "solve", cases, "--format", "plain"]).split()
    with cases.open() as file:
        rows = zip(csv.DictReader(file), answers, strict=True)
        return [{**row, "expected": answer} for row, answer in rows]


def readers(options: argparse.Namespace) -> None:
    counts = [10**4, 10**5]
    cases = {count: with_answers(workload(count, options)) for count in counts}
    rows = []
    for kind, name, write in SOURCES:
        commands: list[Command] = []
        for count in counts:
            path = options.work / f"{count}-{name}"
            write(cases[count], path)
            commands.append([TOOL, "grade", "-q", "-j2", path])
            assert run(commands[-1]).count(",AC,") == count, kind
        few, many = in_turns(commands, turns=5)
        walls = [f"{statistics.median(times):.3f} s" for times in (few, many)]
        peaks = [f"{peak_mib(command, options.work):.0f} MiB" for command in commands]
        rows.append([kind, *walls, f"{ratio(many, few):.1f}", *peaks])
    table(["Source", "10,000", "100,000", "Ratio", "Peak at 10,000", "At 100,000"], rows)


def engines(options: argparse.Namespace) -> None:
    print(run([TOOL, "bench", workload(10**5, options), "-j2", "--format", "markdown"]))
    hard = "10 6 16\n1 1\n2 2\n3 3\n4 4\n5 5\n6 6\n"
    solve = [TOOL, "solve", "--engine", "backtrack", "--max-added", "4"]
    one, two = in_turns([[*solve, "-j1"], [*solve, "-j2"]], hard)
    print(
        f"One hard ladder, backtrack: {statistics.median(one):.2f} s at -j 1, "
        f"{ratio(one, two):.2f}× faster at -j 2\n"
    )


def uncapped(options: argparse.Namespace) -> None:
    with (ROOT / "benches/uncapped.csv").open() as file:
        ladders = [row["input"] + "\n" for row in csv.DictReader(file)]
    text = "".join(ladders)
    text_file = options.work / "uncapped.txt"
    text_file.write_text(text)
    solve = [TOOL, "solve", "--max-added", "any"]
    serial = [*solve, "-j1"]
    parallel = [*solve, "-j2"]
    reference = [options.work / "reference", "table"]
    base, two, one = in_turns([reference, parallel, serial], text, turns=5)
    hardest = max(ladders, key=lambda ladder: min(seconds(serial, ladder) for _ in range(2)))
    hard_one, hard_two, witness = in_turns(
        [serial, parallel, [*parallel, "-q", "--witness"]], hardest
    )
    peak = peak_mib([*parallel, "-q", text_file], options.work)
    mean = statistics.median(base) / len(ladders)

    def against_all(times: Sequence[float]) -> str:
        return f"{statistics.median(times):.3f} s, {ratio(base, times):.0f}× faster"

    def against_mean(times: Sequence[float]) -> str:
        wall = statistics.median(times)
        return f"{wall * 1e3:.0f} ms, {wall / mean:.2f} of the reference's mean"

    gain = f"{ratio(hard_one, hard_two):.2f}× faster than `-j 1`"
    rows = [
        [f"The reference's table, {len(ladders)} ladders", f"{statistics.median(base):.1f} s"],
        ["Ours, `-j 2`", against_all(two)],
        ["Ours, `-j 1`", against_all(one)],
        ["The hardest alone, `-j 1`", against_mean(hard_one)],
        ["The hardest alone, `-j 2`", f"{against_mean(hard_two)}; {gain}"],
        ["The same with `--witness`", against_mean(witness)],
        ["Peak memory, `-j 2`", f"{peak:.0f} MiB"],
    ]
    table(["`--max-added any`", "Result"], rows)


def judging(options: argparse.Namespace) -> None:
    work: Path = options.work
    source = ROOT / "data/solutions/17070/right.c"
    run(["gcc", "-O2", "-o", work / "right", source])
    build_rust("benches/tools/spawn.rs", work / "spawn")
    build_rust("crates/batch/tests/platform/rogue.rs", work / "rogue")
    run([TOOL, "gen", "--problem", "17070", "--count", "1000", "-o", work / "small"])

    bare = [work / "spawn", work / "right", *sorted((work / "small").glob("*.in"))]
    judge = [TOOL, "judge", "-q", "-j1", "--cases", work / "small"]
    ways = {
        "--run --sandbox off": [*judge, "--run", work / "right", "--sandbox", "off"],
        "--run in the sandbox": [*judge, "--run", work / "right"],
        "a source in the sandbox, with its build cached": [*judge, source],
    }
    base, *times = in_turns([bare, *ways.values()], turns=15)
    for way, ours in zip(ways, times, strict=True):
        print(
            f"Judging 1,000 small cases at -j 1, {way}: {statistics.median(ours):.2f} s, "
            f"{ratio(ours, base):.2f}× a bare loop"
        )

    rows = run([TOOL, "judge", "--run", f"{work / 'rogue'} hold 100", "--cases", "-"], "2 0 1")
    reported = int(next(csv.DictReader(rows.splitlines()))["memory_kib"])
    measured = peak_mib([work / "rogue", "hold", 100], work) * 1024
    print(f"A 100 MiB program: {reported:,} KiB, against {measured:,.0f} from GNU time")

    suite = in_turns([[TOOL, "gen", "-q", "-j1", "--suite", "--problem", "15684"]])[0]
    print(f"Making the ladder suite at -j 1: {statistics.median(suite):.2f} s\n")


def problems(options: argparse.Namespace) -> None:
    work: Path = options.work
    tests = work / "sum/test"
    tests.mkdir(parents=True)
    for number in range(300):
        (tests / f"{number}.in").write_text(f"{number} {number * 7}\n")
        (tests / f"{number}.out").write_text(f"{number * 8}\n")
    source = 'int main() { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", a + b); }'
    (work / "sum.c").write_text(f"#include <stdio.h>\n{source}\n")
    run(["gcc", "-O2", "-o", work / "add", work / "sum.c"])
    for jobs in [1, 2]:
        theirs: Command = ["oj", "test", "-j", jobs, "-d", tests, "-c", work / "add"]
        ours: Command = [TOOL, "judge", "-q", "-j", jobs, "--problem", tests, "--run", work / "add"]
        base, own = in_turns([theirs, ours], turns=5)
        print(
            f"300 stored cases at -j {jobs}: {statistics.median(own):.2f} s, "
            f"{ratio(base, own):.1f}× as fast as oj test"
        )
    print()

    rows = [judged_twice(folder, work) for folder in options.problem]
    table(["Problem", "First time", "After an edit", "Ratio"], rows)


def judged_twice(folder: Path, work: Path) -> list[str]:
    """Judges an edited copy of the reference with an empty cache, and again after another edit."""
    reference = min(folder.glob("correct*"))
    solution = work / f"solution{reference.suffix}"
    opening = "#" if reference.suffix == ".py" else "//"
    cache = work / "empty-cache"
    judge: Command = ["env", f"LADDERPIPE_CACHE={cache}", TOOL, "judge", "-q", "-j2", solution]

    def after_edit(number: int) -> float:
        solution.write_text(f"{reference.read_text()}\n{opening} edit {number}\n")
        return seconds([*judge, "--problem", folder])

    first, again = [], []
    for _ in range(3):
        shutil.rmtree(cache, ignore_errors=True)
        first.append(after_edit(1))
        time.sleep(SECONDS_FOR_AN_EDIT)
        again.append(after_edit(2))
    medians = [f"{statistics.median(times):.1f} s" for times in [first, again]]
    return [folder.name, *medians, f"{ratio(again, first):.2f}"]


def waits(options: argparse.Namespace) -> None:
    work: Path = options.work
    rows = []

    def for_each_case(problem: int, command: str) -> Command:
        suite = work / f"suite-{problem}"
        run([TOOL, "gen", "--suite", "--problem", problem, "--force", "-o", suite])
        two_at_a_time = 'find "$0" -name "*.in" -print0 | xargs -0 -n1 -P2 sh -c "$1"'
        return ["sh", "-c", two_at_a_time, suite, f'exec {command} <"$0"']

    def compare(title: str, bare: Command, problem: int, source: Path, path: object = "") -> None:
        """`path` is the PATH, if the usual one would give another interpreter."""
        edit_and_judge = 'echo >>"$0"; PATH=${1:-$PATH} exec "$2" judge -q -j2 --problem $3 "$0"'
        ours = ["sh", "-c", edit_and_judge, source, path, TOOL, problem]
        first = seconds(ours)
        time.sleep(SECONDS_FOR_AN_EDIT)
        base, own = in_turns([bare, ours], turns=5)
        medians = [f"{statistics.median(times):.2f} s" for times in (base, own)]
        rows.append([title, *medians, f"{ratio(own, base):.2f}", f"{first:.2f} s"])

    cpp = work / "usual.cpp"
    cpp.write_text("#include <bits/stdc++.h>\n" + (SOLUTIONS / "17070/right.c").read_text())
    compare("C++, against `g++ -O2`", ["g++", "-O2", "-o", work / "usual", cpp], 17070, cpp)

    python = Path(shutil.copy(SOLUTIONS / "17070/right.py", work))
    for name, title in [("python3", "CPython"), ("pypy3", "PyPy")]:
        program = run([name, "-c", "import sys; print(sys.executable)"]).strip()
        alone = work / name
        alone.mkdir()
        (alone / name).symlink_to(program)
        compare(title, for_each_case(17070, f"{program} {python}"), 17070, python, alone)

    java = Path(shutil.copy(ROOT / "benches/tools/Usual.java", work))
    run(["javac", "-d", work / "classes", java])
    jvm = f"java -Xmx1040m -Xss512m -XX:+UseSerialGC -XX:-UsePerfData -cp {work}/classes Usual"
    compare("Java", for_each_case(15684, jvm), 15684, java)
    table(["Solution", "Bare", "`judge`, after an edit", "Ratio", "`judge`, the first time"], rows)


def audits(options: argparse.Namespace) -> None:
    rows = []
    for problem in [15684, 17070, 17069]:
        folder = options.work / f"audited-{problem}"
        cases = ["--problem", problem, "--count", 3000, "--seed", options.seed]
        run([TOOL, "gen", *cases, "-o", folder])
        # Duplicates among the cases are findings, for which it exits with 1.
        audit = ["sh", "-c", '"$0" audit -q -j2 --problem $1 "$2"; [ $? -lt 2 ]', TOOL, problem]
        [times] = in_turns([[*audit, folder]], turns=3)
        rows.append([problem, f"{statistics.median(times):.2f} s"])
    table(["Problem", "`audit` of 3,000 cases"], rows)


def profile(options: argparse.Namespace) -> None:
    if not shutil.which("perf"):
        print("No profile: perf is not installed.\n")
        return
    data = options.work / "perf.data"
    solve = [TOOL, "solve", "-q", "-j1", workload(10**6, options)]
    in_turns([["perf", "record", "-q", "-F", "15000", "-o", data, *solve]], turns=1)
    lines = run(["perf", "report", "-i", data, "--stdio", "--sort", "symbol"]).splitlines()
    print("\n".join([line[:110] for line in lines if line and not line.startswith("#")][:20]))


SECTIONS: list[Callable[[argparse.Namespace], None]] = [
    throughput,
    shapes,
    scale,
    diffs,
    folders,
    readers,
    engines,
    uncapped,
    judging,
    problems,
    waits,
    audits,
    profile,
]


def main() -> None:
    names = [section.__name__ for section in SECTIONS]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(names))
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument(
        "--problem", type=Path, action="append", default=[], help="a folder of testcase.ac to time"
    )
    options = parser.parse_args()
    if unknown := set(options.sections) - set(names):
        parser.error(f"no such section: {', '.join(unknown)}")
    run(["cargo", "build", "--release", "--locked", "--manifest-path", ROOT / "Cargo.toml"])
    with tempfile.TemporaryDirectory() as work:
        options.work = Path(work)
        os.environ["LADDERPIPE_CACHE"] = f"{work}/cache"
        build_rust("benches/tools/workload.rs", options.work / "workload")
        run(["g++", "-O2", "-o", options.work / "reference", ROOT / "benches/tools/reference.cpp"])
        print(f"Seed {options.seed}\n")
        for section in SECTIONS:
            if section.__name__ in (options.sections or names):
                print(f"## {section.__name__}\n")
                section(options)


if __name__ == "__main__":
    main()
