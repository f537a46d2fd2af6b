const [n, ...cells] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(/\s+/).map(Number);
const table = () => Array.from({ length: n + 1 }, () => Array(n + 1).fill(0n));
const [flat, upright, diagonal] = [table(), table(), table()];
const isWall = (r, c) => cells[(r - 1) * n + c - 1] === 1;
flat[1][2] = 1n;
for (let r = 1; r <= n; r++) {
  for (let c = 3; c <= n; c++) {
    if (isWall(r, c)) continue;
    flat[r][c] = flat[r][c - 1] + diagonal[r][c - 1];
    upright[r][c] = upright[r - 1][c] + diagonal[r - 1][c];
    if (!isWall(r - 1, c) && !isWall(r, c - 1)) {
      diagonal[r][c] = flat[r - 1][c - 1] + upright[r - 1][c - 1] + diagonal[r - 1][c - 1];
    }
  }
}
console.log(String(flat[n][n] + upright[n][n] + diagonal[n][n]));
