#include <bits/stdc++.h>
using namespace std;

int wall[34][34];
long long flat[34][34], upright[34][34], diagonal[34][34];

int main() {
    int n;
    cin >> n;
    flat[1][2] = 1;
    for (int r = 1; r <= n; r++) {
        for (int c = 1; c <= n; c++) {
            cin >> wall[r][c];
            if (c < 3 || wall[r][c]) continue;
            flat[r][c] = flat[r][c - 1] + diagonal[r][c - 1];
            upright[r][c] = upright[r - 1][c] + diagonal[r - 1][c];
            if (!wall[r - 1][c] && !wall[r][c - 1])
                diagonal[r][c] = flat[r - 1][c - 1] + upright[r - 1][c - 1] + diagonal[r - 1][c - 1];
        }
    }
    cout << flat[n][n] + upright[n][n] + diagonal[n][n] << '\n';
}
