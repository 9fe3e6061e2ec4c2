//! The tests of notation and files, in one binary so that they link once.

mod bad_files;
mod batches;
mod endless;
mod files;
mod layouts;
mod notation;
mod oracle;
mod random_rolls;
mod rolls;
