//! `oddsmith dice`.

mod bag;
mod pairs;
mod pick;
mod show;
mod versus;

use oddsmith_core::Arithmetic;
use oddsmith_dice::Counts;
use oddsmith_report::{Fact, Name};

use crate::problem::Entry;

pub(super) const ABOUT: &str = "The best dice to pick, dice against dice, and the totals of one";

pub(super) const EXAMPLES: &str = "\
Examples:
  oddsmith dice pick d4 d6 d8 2d4 --top 3
  oddsmith dice versus 9d4 6d6
  oddsmith dice pairs '[[2,4,9],[1,6,8],[3,5,7]]'
  oddsmith dice show 4d6kh3";

pub(super) const PROBLEMS: &[Entry] = &[
    Entry::problem::<pick::Pick>("pick"),
    Entry::problem::<versus::Versus>("versus"),
    Entry::problem::<pairs::Pairs>("pairs"),
    Entry::problem::<show::Show>("show"),
];

const COUNTS: [Name; 3] = [
    Name::new("wins", "Wins"),
    Name::new("draws", "Draws"),
    Name::new("losses", "Losses"),
];
const CHANCES: [Name; 3] = [
    Name::new("win", "Win"),
    Name::new("draw", "Draw"),
    Name::new("loss", "Loss"),
];

fn counts(counts: &Counts) -> [Fact; 3] {
    [&counts.wins, &counts.draws, &counts.losses].map(|count| count.clone().into())
}

fn chances<A: Arithmetic>(counts: &Counts, arithmetic: A) -> anyhow::Result<[A::Chance; 3]> {
    let odds = counts.odds(arithmetic)?;
    Ok([odds.win, odds.draw, odds.loss])
}
