//! The oracles' numbers, seeded inputs and speed baselines, shared by the tests and the benchmark.

pub mod bags;
pub mod baselines;
pub mod plain;
pub mod survey;
pub mod tool;

/// The root README belongs to a binary, whose doctests Cargo does not run.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct RootReadme;
