package main

import "fmt"

func main() {
	var n int
	var wall, flat, upright, diagonal [34][34]int64
	fmt.Scan(&n)
	flat[1][2] = 1
	for r := 1; r <= n; r++ {
		for c := 1; c <= n; c++ {
			fmt.Scan(&wall[r][c])
			if c < 3 || wall[r][c] == 1 {
				continue
			}
			flat[r][c] = flat[r][c-1] + diagonal[r][c-1]
			upright[r][c] = upright[r-1][c] + diagonal[r-1][c]
			if wall[r-1][c]+wall[r][c-1] == 0 {
				diagonal[r][c] = flat[r-1][c-1] + upright[r-1][c-1] + diagonal[r-1][c-1]
			}
		}
	}
	fmt.Println(flat[n][n] + upright[n][n] + diagonal[n][n])
}
