//! Plain oracles, seeded inputs and speed baselines, shared by the tests and the benchmark.

pub mod baselines;
pub mod dice;
pub mod new21;
pub mod notation;
pub mod plain;
pub mod soup;
pub mod survey;
pub mod tool;

/// The root README belongs to a binary, whose doctests Cargo does not run.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct RootReadme;
