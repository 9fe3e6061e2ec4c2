//! Plain oracles, seeded inputs and speed baselines, shared by the tests and the benchmark.

pub mod baselines;
pub mod dice;
pub mod new21;
pub mod notation;
pub mod plain;
pub mod soup;
pub mod survey;
