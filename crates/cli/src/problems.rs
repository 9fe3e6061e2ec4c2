//! The commands that the tool knows.

mod blackjack;
mod dice;
mod duel;
mod new21;
mod risk;
mod series;
mod soup;
mod track;

use crate::problem::Subcommand;

pub(crate) const PROBLEMS: &[Subcommand] = &[
    Subcommand::problem::<soup::Arguments>("soup"),
    Subcommand::problem::<new21::Arguments>("new21"),
    Subcommand::group::<dice::Help>("dice", dice::PROBLEMS),
    Subcommand::problem::<duel::Arguments>("duel"),
    Subcommand::problem::<series::Arguments>("series"),
    Subcommand::problem::<risk::Arguments>("risk"),
    Subcommand::problem::<blackjack::Arguments>("blackjack"),
    Subcommand::problem::<track::Arguments>("track"),
];
