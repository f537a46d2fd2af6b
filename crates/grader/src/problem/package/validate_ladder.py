#!/usr/bin/env python3
"""Exits with 42 if standard input is one ladder in the statement's exact form, and else with 43."""

import re
import sys

NUMBER = rb"(0|[1-9][0-9]{0,8})"


def require(is_so: bool, fault: str) -> None:
    if not is_so:
        print(fault, file=sys.stderr)
        sys.exit(43)


def numbers_on_next_line(count: int) -> "list[int]":
    line = sys.stdin.buffer.readline()
    is_exact = re.fullmatch(b" ".join([NUMBER] * count) + b"\n", line) is not None
    require(is_exact, f"{line[:40]!r} is not a line of {count} numbers")
    return [int(word) for word in line.split()]


def main() -> None:
    lines, given, rows = numbers_on_next_line(3)
    require(2 <= lines <= 10, "N must be from 2 to 10")
    require(1 <= rows <= 30, "H must be from 1 to 30")
    require(given <= (lines - 1) * rows, "M must be at most (N - 1) * H")
    rung_ends = set()
    for _ in range(given):
        row, line = numbers_on_next_line(2)
        require(1 <= row <= rows and 1 <= line < lines, f"rung {row} {line} is off the ladder")
        for end in [(row, line), (row, line + 1)]:
            require(end not in rung_ends, f"rung {row} {line} touches or repeats another")
            rung_ends.add(end)
    require(sys.stdin.buffer.read(1) == b"", "the input goes on after the last rung")
    sys.exit(42)


main()
