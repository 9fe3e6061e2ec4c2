//! The cross-crate and end-to-end tests, in one binary so that they link once.

mod new21;
mod numbers;
mod soup;
mod sums;
