// Tries every set of 0, 1, 2 and then 3 rungs. A rung changes where two lines end, so the search
// backs out when more lines are astray than the rungs that are left can bring home.
#include <cstdio>

static int lines, rows;
// rung[row][line] joins line and line + 1.
static bool rung[32][12];

static int lines_astray() {
    int astray = 0;
    for (int start = 1; start <= lines; start++) {
        int line = start;
        for (int row = 1; row <= rows; row++) {
            if (rung[row][line]) line++;
            else if (rung[row][line - 1]) line--;
        }
        if (line != start) astray++;
    }
    return astray;
}

static bool can_fix(int first_place, int rungs_left) {
    int astray = lines_astray();
    if (astray == 0) return true;
    if (astray > 2 * rungs_left) return false;
    for (int place = first_place; place < rows * (lines - 1); place++) {
        int row = place / (lines - 1) + 1;
        int line = place % (lines - 1) + 1;
        if (rung[row][line - 1] || rung[row][line] || rung[row][line + 1]) continue;
        rung[row][line] = true;
        bool is_fixed = can_fix(place + 1, rungs_left - 1);
        rung[row][line] = false;
        if (is_fixed) return true;
    }
    return false;
}

int main() {
    int given;
    if (std::scanf("%d %d %d", &lines, &given, &rows) != 3) return 1;
    for (int row, line; given > 0 && std::scanf("%d %d", &row, &line) == 2; given--) {
        rung[row][line] = true;
    }
    // Each rung is one exchange, and only an even number of exchanges brings every line home.
    int parity = 0;
    for (int row = 1; row <= rows; row++) {
        for (int line = 1; line < lines; line++) parity ^= rung[row][line];
    }
    for (int added = parity; added <= 3; added += 2) {
        if (can_fix(0, added)) {
            std::printf("%d\n", added);
            return 0;
        }
    }
    std::puts("-1");
}
