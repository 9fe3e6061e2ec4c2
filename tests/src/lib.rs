//! Plain oracles, seeded inputs and speed baselines, shared by the tests and the benchmark.

pub mod baselines;
