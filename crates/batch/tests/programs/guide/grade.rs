use ladderpipe_grader::{Grader, ReadOptions, Reader, Task, Verdict};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut reader = Reader::open(&["data/ladder"], ReadOptions::default())?;
    let graded = Grader::new(Task::Grade).run(&mut reader)?;
    for case in &graded.cases {
        if case.verdict != Verdict::Accepted {
            println!("{}: {}", case.id, case.verdict);
        }
    }
    println!("{} answers are right", graded.totals.tally.of(Verdict::Accepted));
    Ok(())
}
