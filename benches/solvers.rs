//! The engines, on cases that are already parsed.

use criterion::{Criterion, Throughput};
use ladderpipe_core::{Cap, Case, Engine, Grid, Ladder, Rung, Solver, workload_case};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let workload = |first: u64, count: u64| {
        (0..count).map(|index| workload_case(1, 2 * index + first)).collect::<Vec<_>>()
    };
    // Ten rows of bricks reverse the lines. That takes 45 rungs to undo, and so the table.
    let bricks = (1..=10).flat_map(|row| (1..10).map(move |column| Rung::new(row, column)));
    let reversal =
        Ladder::with_rungs(10, 30, bricks.filter(|rung| (rung.row + rung.column) % 2 == 0))?;
    // Walls do not change the time that a count takes.
    let large_grids = vec![Case::Pipe(Grid::new(32)?); 200];
    let (fast, backtrack) = (Solver::new(), Solver::new().engine(Engine::Backtrack));
    let benchmarks = [
        ("ladder/fast", fast, workload(0, 2000)),
        ("ladder/fast with witness", fast.witness(true), workload(0, 2000)),
        ("ladder/backtrack", backtrack, workload(0, 10)),
        ("ladder/uncapped", fast.cap(Cap::Any), workload(0, 100)),
        ("ladder/uncapped reversal", fast.cap(Cap::Any), vec![Case::Ladder(reversal)]),
        ("pipe/fast", fast, workload(1, 2000)),
        ("pipe/backtrack", backtrack, workload(1, 10)),
        ("pipe/32 x 32", fast, large_grids),
        ("pipe/1000 x 1000", fast, vec![Case::Pipe(Grid::new(1000)?)]),
    ];

    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let (mut group, mut results) = (criterion.benchmark_group("solve"), Vec::new());
    for (name, solver, cases) in benchmarks {
        group.throughput(Throughput::Elements(cases.len() as u64));
        group.bench_function(name, |bencher| {
            bencher.iter(|| solver.solve_all(&cases, &mut results, |_| ()))
        });
    }
    group.finish();
    criterion.final_summary();
    Ok(())
}
