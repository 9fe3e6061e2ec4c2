//! `oddsmith __name__`.

use anyhow::Result;
use oddsmith___module__::{Arithmetic, Game};
use oddsmith_report::Report;

use crate::{
    arg::Arg,
    input::Input,
    problem::{Problem, Wants},
};

/// The chance of two heads in a row
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith __name__ 10 --exact
  oddsmith __name__ 1..20 --plot sweep.svg")]
pub(super) struct Solver {
    /// How often the coin is tossed, or a range FROM..TO[:STEP]
    tosses: Option<Arg<u64>>,
}

impl Problem for Solver {
    type Question = Game;

    fn ask(&self, input: &mut Input<'_>) -> Result<Game> {
        let tosses = input.need("tosses", &self.tosses)?;
        input.say("Toss a fair coin {tosses} times.");
        Ok(Game::new(tosses)?.with_watch(input.watch()))
    }

    fn answer<A: Arithmetic>(&self, game: &Game, arithmetic: A, _: Wants<'_>) -> Result<Report<A>> {
        let odds = game.odds(arithmetic)?;
        let mut report = Report::default();
        report.chance(("streak", "Two heads in a row"), odds.streak);
        Ok(report)
    }
}
