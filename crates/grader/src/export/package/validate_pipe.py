#!/usr/bin/env python3
"""Exits with 42 if standard input is one grid in the statement's exact form, and else with 43."""

import re
import sys

MOST_SIDE = 32
MOST_ROUTES = 2**63 - 1


def count_routes(walls: "list[list[bool]]") -> int:
    side = len(walls)
    across, down, diagonal = ([[0] * side for _ in walls] for _ in range(3))
    across[0][1] = 1
    for r in range(side):
        for c in range(2, side):
            if walls[r][c]:
                continue
            across[r][c] = across[r][c - 1] + diagonal[r][c - 1]
            if r > 0:
                down[r][c] = down[r - 1][c] + diagonal[r - 1][c]
            if r > 0 and not walls[r - 1][c] and not walls[r][c - 1]:
                diagonal[r][c] = sum(way[r - 1][c - 1] for way in (across, down, diagonal))
    return across[-1][-1] + down[-1][-1] + diagonal[-1][-1]


def fault_in(text: bytes) -> str:
    first_line, _, rest = text.partition(b"\n")
    if first_line not in [b"%d" % side for side in range(3, MOST_SIDE + 1)]:
        return f"the first line must be N, from 3 to {MOST_SIDE}"
    side = int(first_line)
    if not re.fullmatch(b"(?:[01](?: [01]){%d}\n){%d}" % (side - 1, side), rest):
        return "N lines must follow, each with N cells that are 0 or 1"
    walls = [[cell == b"1" for cell in line.split()] for line in rest.splitlines()]
    if walls[0][0] or walls[0][1]:
        return "cells (1, 1) and (1, 2) must be empty"
    if count_routes(walls) > MOST_ROUTES:
        return f"the answer must be at most {MOST_ROUTES}"
    return ""


fault = fault_in(sys.stdin.buffer.read())
sys.stderr.write(fault)
sys.exit(43 if fault else 42)
