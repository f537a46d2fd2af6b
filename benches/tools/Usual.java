// A right solution of 15684 as students write it: with a Scanner, static fields and System.exit.
import java.util.Scanner;

public class Usual {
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

    static void search(int row, int gap, int added, int wanted) {
        if (added == wanted) {
            if (restored()) {
                System.out.println(added);
                System.exit(0);
            }
            return;
        }
        for (int a = row; a <= h; a++) {
            for (int b = a == row ? gap : 1; b < n; b++) {
                if (rung[a][b - 1] || rung[a][b] || rung[a][b + 1]) continue;
                rung[a][b] = true;
                search(a, b + 2, added + 1, wanted);
                rung[a][b] = false;
            }
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        n = in.nextInt();
        int m = in.nextInt();
        h = in.nextInt();
        for (int i = 0; i < m; i++) rung[in.nextInt()][in.nextInt()] = true;
        for (int wanted = 0; wanted <= 3; wanted++) search(1, 1, 0, wanted);
        System.out.println(-1);
    }
}
