// Wrong: may add a rung to the right of line N.
#include <cstdio>

int n, m, h;
bool rung[32][12];

bool restored() {
    for (int line = 1; line <= n; line++) {
        int at = line;
        for (int a = 1; a <= h; a++) {
            if (rung[a][at]) at++;
            else if (rung[a][at - 1]) at--;
        }
        if (at != line) return false;
    }
    return true;
}

bool search(int row, int gap, int left) {
    if (left == 0) return restored();
    for (int a = row; a <= h; a++) {
        for (int b = a == row ? gap : 1; b <= n; b++) {
            if (rung[a][b - 1] || rung[a][b] || rung[a][b + 1]) continue;
            rung[a][b] = true;
            if (search(a, b + 2, left - 1)) return true;
            rung[a][b] = false;
        }
    }
    return false;
}

int main() {
    if (scanf("%d %d %d", &n, &m, &h) != 3) return 1;
    for (int i = 0, a, b; i < m && scanf("%d %d", &a, &b) == 2; i++) rung[a][b] = true;
    int added = 0;
    while (added <= 3 && !search(1, 1, added)) added++;
    printf("%d\n", added <= 3 ? added : -1);
}
