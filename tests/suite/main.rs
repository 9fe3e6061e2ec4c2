//! The cross-crate and end-to-end tests, in one binary so that they link once.

mod api;
mod cli;
mod dice;
mod files;
mod new21;
mod notation;
mod numbers;
mod soup;
mod sums;
