//! The library's jobs, through its public names alone.

mod any_problem;
mod finding;
