// Right: memoised recursion on the head's cell and direction.
import java.util.Scanner;

public class Right {
    static final int ACROSS = 0, DOWN = 1, DIAGONAL = 2;
    static int n;
    static boolean[][] empty = new boolean[34][34];
    static Long[][][] memo = new Long[34][34][3];

    static long ways(int r, int c, int direction) {
        if (r == n && c == n) return 1;
        if (memo[r][c][direction] != null) return memo[r][c][direction];
        long total = 0;
        if (direction != DOWN && empty[r][c + 1]) total += ways(r, c + 1, ACROSS);
        if (direction != ACROSS && empty[r + 1][c]) total += ways(r + 1, c, DOWN);
        if (empty[r][c + 1] && empty[r + 1][c] && empty[r + 1][c + 1])
            total += ways(r + 1, c + 1, DIAGONAL);
        memo[r][c][direction] = total;
        return total;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        for (int r = 1; r <= n; r++)
            for (int c = 1; c <= n; c++) empty[r][c] = in.nextInt() == 0;
        System.out.println(ways(1, 2, ACROSS));
    }
}
