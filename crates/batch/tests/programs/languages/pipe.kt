fun main() {
    val numbers = java.util.Scanner(System.`in`)
    val n = numbers.nextInt()
    val (wall, flat, upright, diagonal) = List(4) { Array(n + 1) { LongArray(n + 1) } }
    flat[1][2] = 1
    for (r in 1..n) {
        for (c in 1..n) {
            wall[r][c] = numbers.nextLong()
            if (c < 3 || wall[r][c] == 1L) continue
            flat[r][c] = flat[r][c - 1] + diagonal[r][c - 1]
            upright[r][c] = upright[r - 1][c] + diagonal[r - 1][c]
            if (wall[r - 1][c] + wall[r][c - 1] == 0L) {
                diagonal[r][c] = flat[r - 1][c - 1] + upright[r - 1][c - 1] + diagonal[r - 1][c - 1]
            }
        }
    }
    println(flat[n][n] + upright[n][n] + diagonal[n][n])
}
