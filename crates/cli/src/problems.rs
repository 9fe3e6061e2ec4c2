//! The problems that the tool knows.

mod dice;
mod new21;
mod soup;

use crate::problem::Entry;

pub(crate) const PROBLEMS: &[Entry] = &[
    Entry::problem::<soup::Soup>("soup"),
    Entry::problem::<new21::New21>("new21"),
    Entry::group("dice", dice::ABOUT, dice::EXAMPLES, dice::PROBLEMS),
];
