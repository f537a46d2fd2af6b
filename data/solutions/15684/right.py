# Right: backtracking that backs out when the line ends need more swaps than rungs remain.
import sys

n, m, h, *given = map(int, sys.stdin.read().split())
rung: list[list[bool]] = [[False] * (n + 1) for _ in range(h + 1)]


def cycles() -> list[int]:
    """For each line, the first line of its cycle in the ladder's permutation."""
    order = list(range(n + 1))
    for row in rung:
        for b in range(1, n):
            if row[b]:
                order[b], order[b + 1] = order[b + 1], order[b]
    cycle = [0] * (n + 1)
    for first in range(1, n + 1):
        line = first
        while not cycle[line]:
            cycle[line] = first
            line = order[line]
    return cycle


def search(top: int, left: int) -> bool:
    cycle = cycles()
    swaps = n - len(set(cycle[1:]))
    if swaps == 0:
        return True
    if swaps > left:
        return False
    # A rung saves a swap if it joins two lines of one cycle, and costs one otherwise.
    for a in range(1, h + 1):
        row = rung[a]
        for b in range(1, n):
            if row[b]:
                cycle[b], cycle[b + 1] = cycle[b + 1], cycle[b]
            elif a >= top and not row[b - 1] and not row[b + 1]:
                if cycle[b] == cycle[b + 1] or swaps + 2 <= left:
                    row[b] = True
                    if search(a, left - 1):
                        return True
                    row[b] = False
    return False


for i in range(m):
    rung[given[2 * i]][given[2 * i + 1]] = True
print(next((added for added in range(4) if search(1, added)), -1))
