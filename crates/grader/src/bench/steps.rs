//! The work that is timed.

use std::hint::black_box;
use std::io;
use std::sync::Arc;

use ladderpipe_core::{Case, Solver};
use ladderpipe_io::report::Format;
use ladderpipe_io::{Answers, Batch, Chunk, ReadOptions, Reader};
use rayon::prelude::*;

use crate::control::Control;
use crate::error::Error;
use crate::grade::Grader;
use crate::pipeline;

/// About the number of full-size cases in a chunk.
const CASES_AT_A_TIME: usize = 1024;

fn reader(csv: &Arc<[u8]>) -> Reader {
    let mut options = ReadOptions::default();
    options.answers = Answers::Ignored;
    Reader::from_bytes("bench.csv", Arc::clone(csv), options)
}

pub(super) fn parse(csv: &Arc<[u8]>) -> Result<(), Error> {
    let parse_all = |chunk: &mut Chunk, batch: &mut Batch, (): &mut ()| {
        while chunk.parse(black_box(batch)) {}
    };
    pipeline::run(&mut reader(csv), &Control::new(), parse_all, |()| Ok(()))
}

pub(super) fn solve(cases: &[Case], solver: Solver) -> Result<(), Error> {
    cases.par_chunks(CASES_AT_A_TIME).for_each_init(Vec::new, |results, cases| {
        solver.solve_all(cases, black_box(results), |_| ());
    });
    Ok(())
}

pub(super) fn end_to_end(csv: &Arc<[u8]>, grader: &Grader) -> Result<(), Error> {
    let table = Format::Csv.writer(grader.setup(), io::sink());
    grader.write(&mut reader(csv), &mut [table])?;
    Ok(())
}
