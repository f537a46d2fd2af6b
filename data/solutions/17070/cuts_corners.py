# Wrong: a diagonal move ignores the cell below the head.
ACROSS, DOWN, DIAGONAL = range(3)


def count(n: int, wall: list[list[int]]) -> int:
    ways: list[list[list[int]]] = [[[0, 0, 0] for _ in range(n)] for _ in range(n)]
    ways[0][1][ACROSS] = 1
    for r in range(n):
        for c in range(2, n):
            if wall[r][c]:
                continue
            ways[r][c][ACROSS] = ways[r][c - 1][ACROSS] + ways[r][c - 1][DIAGONAL]
            if r == 0:
                continue
            ways[r][c][DOWN] = ways[r - 1][c][DOWN] + ways[r - 1][c][DIAGONAL]
            if not wall[r - 1][c]:
                ways[r][c][DIAGONAL] = sum(ways[r - 1][c - 1])
    return sum(ways[-1][-1])


size: int = int(input())
print(count(size, [list(map(int, input().split())) for _ in range(size)]))
