//! The tests of notation and files, in one binary so that they link once.

mod batches;
mod files;
mod notation;
mod oracle;
