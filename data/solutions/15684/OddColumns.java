// Wrong: gives up when more than three columns hold an odd number of rungs.
package boj.ladder;

import java.util.Scanner;

public class OddColumns {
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

        // 가로선이 홀수 개인 칸이 3개보다 많으면 불가능하다.
        int odd = 0;
        for (int b = 1; b < n; b++) {
            int count = 0;
            for (int a = 1; a <= h; a++) if (rung[a][b]) count++;
            odd += count % 2;
        }
        if (odd > 3) {
            System.out.println(-1);
            return;
        }

        int added = 0;
        while (added <= 3 && !search(1, 1, added)) added++;
        System.out.println(added <= 3 ? added : -1);
    }
}
