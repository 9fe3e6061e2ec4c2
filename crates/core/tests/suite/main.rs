//! The tests of core, in one binary so that they link once.

mod numbers;
mod sums;
