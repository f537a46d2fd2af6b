// For each cell, counts the ways in which the head can arrive there lying across, down or
// diagonally.
#include <cstdio>

static int wall[33][33];
static long long across[33][33], down[33][33], diagonal[33][33];

int main() {
    int side;
    if (std::scanf("%d", &side) != 1) return 1;
    across[1][2] = 1;
    for (int r = 1; r <= side; r++) {
        for (int c = 1; c <= side; c++) {
            if (std::scanf("%d", &wall[r][c]) != 1) return 1;
            if (wall[r][c] || c < 3) continue;
            across[r][c] = across[r][c - 1] + diagonal[r][c - 1];
            down[r][c] = down[r - 1][c] + diagonal[r - 1][c];
            if (wall[r - 1][c] || wall[r][c - 1]) continue;
            diagonal[r][c] = across[r - 1][c - 1] + down[r - 1][c - 1] + diagonal[r - 1][c - 1];
        }
    }
    std::printf("%lld\n", across[side][side] + down[side][side] + diagonal[side][side]);
}
