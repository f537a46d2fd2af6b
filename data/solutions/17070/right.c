// Right: counts the ways to each cell and direction, row by row.
#include <stdio.h>

int wall[33][33];
long long across[33][33], down[33][33], diagonal[33][33];

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    for (int r = 1; r <= n; r++)
        for (int c = 1; c <= n; c++)
            if (scanf("%d", &wall[r][c]) != 1) return 1;

    across[1][2] = 1;
    for (int r = 1; r <= n; r++) {
        for (int c = 3; c <= n; c++) {
            if (wall[r][c]) continue;
            across[r][c] = across[r][c - 1] + diagonal[r][c - 1];
            down[r][c] = down[r - 1][c] + diagonal[r - 1][c];
            if (!wall[r - 1][c] && !wall[r][c - 1])
                diagonal[r][c] = across[r - 1][c - 1] + down[r - 1][c - 1] + diagonal[r - 1][c - 1];
        }
    }
    printf("%lld\n", across[n][n] + down[n][n] + diagonal[n][n]);
    return 0;
}
