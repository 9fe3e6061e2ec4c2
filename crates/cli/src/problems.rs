//! The problems that the tool knows.

mod new21;
mod soup;

use crate::problem::Entry;

pub(crate) const PROBLEMS: &[Entry] = &[
    Entry::problem::<soup::Soup>("soup"),
    Entry::problem::<new21::New21>("new21"),
];
