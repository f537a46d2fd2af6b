use std::path::Path;

use ladderpipe_grader::{Cases, Judge, Problem, Program};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let program = Program::build(Path::new("data/solutions/17070/cuts_corners.py"))?;
    let judged = Judge::new().max_failures(1).run(&program, &Cases::suite(Problem::Pipe))?;
    println!("{}, mistake: {}", judged.verdict(), judged.mistake().unwrap_or("none named"));
    if let Some(small) = &judged.counterexample {
        println!("{}The right answer is {}.", small.input, small.expected);
    }
    Ok(())
}
