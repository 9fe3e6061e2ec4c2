//! The tests of notation and files, in one binary so that they link once.

mod batches;
mod endless;
mod files;
mod notation;
mod oracle;
mod random_rolls;
mod rolls;
