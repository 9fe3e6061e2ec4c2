//! `oddsmith __name__`.

use anyhow::Result;
use oddsmith___module__::{Arithmetic, Game};
use oddsmith_report::Report;

use crate::{
    input::{Input, Slot, Wholes},
    problem::Problem,
};

/// Its key in JSON and in `say`, its other names on a batch line, and its name in the usage.
const TOSSES: Slot = Slot::new("tosses", &["n"], "TOSSES");

/// The chance of two heads in a row
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith __name__ 10 --exact
  oddsmith __name__ 1..20 --plot sweep.svg")]
pub(super) struct Solver {
    /// How often the coin is tossed, or a range FROM..TO[:STEP]
    #[arg(allow_negative_numbers = true)]
    tosses: Option<Wholes>,
}

impl Problem for Solver {
    type Args = Self;
    type Question = Game;

    fn new(args: Self) -> Result<Self> {
        Ok(args)
    }

    fn ask(&self, input: &mut Input<'_>) -> Result<Game> {
        let tosses = input.whole(&TOSSES, self.tosses)?;
        input.question.say("Toss a fair coin {tosses} times.");
        Ok(Game::new(tosses)?.with_watch(input.watch()))
    }

    fn answer<A: Arithmetic>(&self, game: &Game, arithmetic: A) -> Result<Report<A>> {
        let odds = game.odds(arithmetic)?;
        let mut report = Report::default();
        report.chance(("streak", "Two heads in a row"), odds.streak);
        Ok(report)
    }
}
