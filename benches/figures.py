#!/usr/bin/env python3
"""Measures every figure in docs/performance.md, and prints them as Markdown.

    python3 benches/figures.py [--seed N] [--uncapped CASES.csv] [SECTION...]

Needs Linux, Rust, g++, GNU time and 5 GB of temporary space; `profile` also needs perf. The
commands of a comparison take turns, and a ratio is the median of the ratios within each turn.
"""

import argparse
import csv
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

ROOT: Path = Path(__file__).resolve().parent.parent
TOOL: Path = ROOT / "target/release/ladderpipe"
TURNS: int = 7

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
    return [list(times) for times in zip(*rounds[1:])]


def ratio(times: Sequence[float], base: Sequence[float]) -> float:
    return statistics.median(one / other for one, other in zip(times, base))


def peak_mib(command: Command, work: Path) -> float:
    seconds(["/usr/bin/time", "-f", "%M", "-o", work / "peak", *command])
    return int((work / "peak").read_text()) / 1024


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)


def workload(count: int, options: argparse.Namespace) -> Path:
    path: Path = options.work / f"{count}.csv"
    if not path.exists():
        with path.open("w") as file:
            subprocess.run([options.work / "workload", str(count), str(options.seed)], stdout=file, check=True)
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
        "solve -j 2 -o FILE": [*solve, "-j2", "-o", options.work / "out.csv"],
    }
    times = in_turns(list(commands.values()), turns=15)
    table(
        ["Command", "Wall time", "÷ `md5sum`", "÷ `wc -l`"],
        ([f"`{name}`", f"{statistics.median(own):.3f} s", f"{ratio(own, times[0]):.2f}", f"{ratio(own, times[1]):.1f}"] for name, own in zip(commands, times)),
    )
    print(f"Two threads against one: {ratio(times[3], times[2]):.2f}×\n")


def growth(commands: dict[int, Command], noun: str, work: Path) -> None:
    times = map(statistics.median, in_turns(list(commands.values()), turns=5))
    table(
        [noun, "Wall time", "For each", "Peak memory"],
        ([f"{count:,}", f"{own:.3f} s", f"{own / count * 1e6:.2f} µs", f"{peak_mib(command, work):.1f} MiB"] for (count, command), own in zip(commands.items(), times)),
    )


def scale(options: argparse.Namespace) -> None:
    counts = [10**5, 10**6, 10**7]
    growth({count: [TOOL, "solve", "-q", "-j2", workload(count, options)] for count in counts}, "Cases in a CSV", options.work)


def folders(options: argparse.Namespace) -> None:
    places = {count: options.work / f"folder-{count}" for count in [10**4, 10**5]}
    for count, place in places.items():
        run([TOOL, "gen", "--problem", "17070", "--count", count, "--seed", options.seed, "-o", place])
    run(["sync"])
    growth({count: [TOOL, "grade", "-q", "-j2", place] for count, place in places.items()}, "Case files", options.work)


def engines(options: argparse.Namespace) -> None:
    print(run([TOOL, "bench", workload(10**5, options), "-j2", "--format", "markdown"]))
    hard = "10 6 16\n1 1\n2 2\n3 3\n4 4\n5 5\n6 6\n"
    one, two = in_turns([[TOOL, "solve", "--engine", "backtrack", "--max-added", "4", jobs] for jobs in ["-j1", "-j2"]], hard)
    print(f"One hard ladder, backtrack: {statistics.median(one):.2f} s at -j 1, {ratio(one, two):.2f}× faster at -j 2\n")


def own_uncapped(seed: int) -> list[str]:
    """Full-size ladders, half with their rungs anywhere and half with them packed at the top."""
    dice, ladders = random.Random(seed), []
    for index in range(50):
        rungs: list[tuple[int, int]] = []
        for _ in range(dice.randint(10, 300)):
            row, column = dice.randint(1, 8 if index % 2 else 30), dice.randint(1, 9)
            if all((row, column + step) not in rungs for step in (-1, 0, 1)):
                rungs.append((row, column))
        ladders.append(f"10 {len(rungs)} 30\n" + "".join(f"{row} {column}\n" for row, column in rungs))
    return ladders


def uncapped(options: argparse.Namespace) -> None:
    ladders = own_uncapped(options.seed)
    if options.uncapped:
        with options.uncapped.open() as file:
            ladders = [row["input"] + "\n" for row in csv.DictReader(file)]
    text, solve = "".join(ladders), [TOOL, "solve", "--max-added", "any"]
    (options.work / "uncapped.txt").write_text(text)
    base, two, one = in_turns([[options.work / "reference", "table"], [*solve, "-j2"], [*solve, "-j1"]], text, turns=5)
    hardest = max(ladders, key=lambda ladder: min(seconds([*solve, "-j1"], ladder) for _ in range(2)))
    alone = in_turns([[*solve, "-j1"], [*solve, "-j2"], [*solve, "-j2", "-q", "--witness"]], hardest)
    mean = statistics.median(base) / len(ladders)
    shares = [f"{statistics.median(own) * 1e3:.0f} ms, {statistics.median(own) / mean:.2f} of the reference's mean" for own in alone]
    rows = [
        [f"The reference's table, {len(ladders)} ladders", f"{statistics.median(base):.1f} s"],
        ["Ours, `-j 2`", f"{statistics.median(two):.3f} s, {ratio(base, two):.0f}× faster"],
        ["Ours, `-j 1`", f"{statistics.median(one):.3f} s, {ratio(base, one):.0f}× faster"],
        ["The hardest alone, `-j 1`", shares[0]],
        ["The hardest alone, `-j 2`", f"{shares[1]}; {ratio(alone[0], alone[1]):.2f}× faster than `-j 1`"],
        ["The same with `--witness`", shares[2]],
        ["Peak memory, `-j 2`", f"{peak_mib([*solve, '-q', '-j2', options.work / 'uncapped.txt'], options.work):.0f} MiB"],
    ]
    table(["`--max-added any`", "Result"], rows)


def judging(options: argparse.Namespace) -> None:
    work: Path = options.work
    run(["gcc", "-O2", "-o", work / "right", ROOT / "data/solutions/17070/right.c"])
    run(["rustc", "-O", "--edition", "2021", "-o", work / "spawn", ROOT / "benches/tools/spawn.rs"])
    run(["rustc", "-O", "--edition", "2021", "-o", work / "rogue", ROOT / "crates/batch/tests/programs/rogue.rs"])
    run([TOOL, "gen", "--problem", "17070", "--count", "1000", "-o", work / "small"])
    bare = [work / "spawn", work / "right", *sorted((work / "small").glob("*.in"))]
    base, ours = in_turns([bare, [TOOL, "judge", "-q", "-j1", "--run", work / "right", "--cases", work / "small"]])
    print(f"Judging 1,000 small cases at -j 1: {statistics.median(ours):.2f} s, {ratio(ours, base):.2f}× a bare loop")
    rows = run([TOOL, "judge", "--run", f"{work / 'rogue'} hold 100", "--cases", "-"], "2 0 1")
    reported = int(next(csv.DictReader(rows.splitlines()))["memory_kib"])
    print(f"A 100 MiB program: {reported:,} KiB, against {peak_mib([work / 'rogue', 'hold', 100], work) * 1024:,.0f} from GNU time")
    suite = in_turns([[TOOL, "gen", "-q", "-j1", "--suite", "--problem", "15684"]])[0]
    print(f"Making the ladder suite at -j 1: {statistics.median(suite):.2f} s\n")


def profile(options: argparse.Namespace) -> None:
    if not shutil.which("perf"):
        print("No profile: perf is not installed.\n")
        return
    data = options.work / "perf.data"
    solve = [TOOL, "solve", "-q", "-j1", workload(10**6, options)]
    in_turns([["perf", "record", "-q", "-F", "15000", "-o", data, *solve]], turns=1)
    lines = run(["perf", "report", "-i", data, "--stdio", "--sort", "symbol"]).splitlines()
    print("\n".join([line[:110] for line in lines if line and not line.startswith("#")][:20]))


SECTIONS: list[Callable[[argparse.Namespace], None]] = [throughput, scale, folders, engines, uncapped, judging, profile]


def main() -> None:
    names = [section.__name__ for section in SECTIONS]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(names))
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("--uncapped", type=Path, help="a CSV of ladders, in place of 50 random ones")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(names):
        parser.error(f"no such section: {', '.join(unknown)}")
    run(["cargo", "build", "--release", "--locked", "--manifest-path", ROOT / "Cargo.toml"])
    with tempfile.TemporaryDirectory() as work:
        options.work = Path(work)
        run(["rustc", "-O", "--edition", "2021", "-o", options.work / "workload", ROOT / "benches/tools/workload.rs"])
        run(["g++", "-O2", "-o", options.work / "reference", ROOT / "benches/tools/reference.cpp"])
        print(f"Seed {options.seed}\n")
        for section in SECTIONS:
            if section.__name__ in (options.sections or names):
                print(f"## {section.__name__}\n")
                section(options)


if __name__ == "__main__":
    main()
