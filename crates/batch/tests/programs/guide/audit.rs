use ladderpipe_grader::{Auditor, Problem};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let audit = Auditor::new().problem(Problem::Ladder).run(&["data/ladder"])?;
    for row in &audit.findings {
        println!("{} {}: {}", row.finding.word(), row.id, row.detail);
    }
    for problem in &audit.problems {
        println!("{}", problem.headline());
    }
    Ok(())
}
