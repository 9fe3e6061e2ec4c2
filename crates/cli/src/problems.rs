//! The commands that the tool knows.

mod blackjack;
mod dice;
mod duel;
mod new21;
mod risk;
mod series;
mod soup;
mod track;

use crate::problem::Entry;

pub(crate) const PROBLEMS: &[Entry] = &[
    Entry::problem::<soup::Solver>("soup"),
    Entry::problem::<new21::Solver>("new21"),
    Entry::group::<dice::Help>("dice", dice::PROBLEMS),
    Entry::problem::<duel::Solver>("duel"),
    Entry::problem::<series::Solver>("series"),
    Entry::problem::<risk::Solver>("risk"),
    Entry::problem::<blackjack::Solver>("blackjack"),
    Entry::problem::<track::Solver>("track"),
];
