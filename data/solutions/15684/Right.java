// Right: backtracking over 0, 1, 2 and then 3 added rungs.
import java.util.Scanner;

public class Right {
    static int n, h;
    static boolean[][] rung = new boolean[32][12];

    static boolean restored() {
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

    static boolean search(int row, int gap, int left) {
        if (left == 0) return restored();
        for (int a = row; a <= h; a++) {
            for (int b = a == row ? gap : 1; b < n; b++) {
                if (rung[a][b - 1] || rung[a][b] || rung[a][b + 1]) continue;
                rung[a][b] = true;
                if (search(a, b + 2, left - 1)) return true;
                rung[a][b] = false;
            }
        }
        return false;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        int m = in.nextInt();
        h = in.nextInt();
        for (int i = 0; i < m; i++) rung[in.nextInt()][in.nextInt()] = true;
        int added = 0;
        while (added <= 3 && !search(1, 1, added)) added++;
        System.out.println(added <= 3 ? added : -1);
    }
}
