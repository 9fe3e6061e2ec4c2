//! The commands that the tool knows.

mod dice;
mod new21;
mod soup;

use crate::problem::Entry;

pub(crate) const PROBLEMS: &[Entry] = &[
    Entry::problem::<soup::Solver>("soup"),
    Entry::problem::<new21::Solver>("new21"),
    Entry::group::<dice::Help>("dice", dice::PROBLEMS),
];
