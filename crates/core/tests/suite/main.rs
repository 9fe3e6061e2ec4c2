//! The tests of core, in one binary so that they link once.

mod chain;
mod format;
mod numbers;
mod pools;
mod sums;
