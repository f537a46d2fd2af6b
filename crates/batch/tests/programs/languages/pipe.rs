fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<usize>().unwrap());
    let n = numbers.next().unwrap();
    let [mut wall, mut flat, mut upright, mut diagonal] = [[[0; 34]; 34]; 4];
    flat[1][2] = 1;
    for r in 1..=n {
        for c in 1..=n {
            wall[r][c] = numbers.next().unwrap();
            if c < 3 || wall[r][c] == 1 {
                continue;
            }
            flat[r][c] = flat[r][c - 1] + diagonal[r][c - 1];
            upright[r][c] = upright[r - 1][c] + diagonal[r - 1][c];
            if wall[r - 1][c] + wall[r][c - 1] == 0 {
                diagonal[r][c] =
                    flat[r - 1][c - 1] + upright[r - 1][c - 1] + diagonal[r - 1][c - 1];
            }
        }
    }
    println!("{}", flat[n][n] + upright[n][n] + diagonal[n][n]);
}
