//! `oddsmith dice`.

mod bag;
mod given;
mod pairs;
mod pick;
mod show;
mod versus;

use crate::problem::Subcommand;

/// The odds of dice: totals, one against another, and the best to pick
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith dice show 4d6kh3
  oddsmith dice show 3d6 2d10 d20
  oddsmith dice versus 9d4 6d6
  oddsmith dice pairs 2,4,9 1,6,8 3,5,7
  oddsmith dice pick d4 d6 d8 2d4 --top 3")]
pub(super) struct Help {}

pub(super) const PROBLEMS: &[Subcommand] = &[
    Subcommand::problem::<show::Arguments>("show"),
    Subcommand::problem::<versus::Arguments>("versus"),
    Subcommand::problem::<pairs::Arguments>("pairs"),
    Subcommand::problem::<pick::Arguments>("pick"),
];
