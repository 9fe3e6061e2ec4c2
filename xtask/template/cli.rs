//! `oddsmith __name__`.

use anyhow::Result;
use oddsmith___module__::{Arithmetic, Game, Outcome};
use oddsmith_report::{Name, Report};

use crate::{
    input::Input,
    outcomes::add_turns,
    problem::Problem,
    value::Arg,
    wants::Wants,
};

const STREAK: Name = Name::new("streak", "Two heads in a row");
const NO_STREAK: Name = Name::new("no_streak", "Out of tosses");

/// The chance of two heads in a row
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith __name__ 10 --exact --turns
  oddsmith __name__ 1..20 --plot sweep.svg")]
pub(super) struct Arguments {
    /// The most tosses, or a range FROM..TO[:STEP]
    tosses: Option<Arg<u64>>,
    /// Add the outcomes by toss
    #[arg(long)]
    turns: bool,
}

impl Problem for Arguments {
    type Question = Game;

    fn ask(&self, input: &mut Input<'_>) -> Result<Game> {
        let tosses = input.need("tosses", &self.tosses)?;
        input.say("Toss a fair coin until two heads come in a row, at most {tosses} times.");
        Ok(Game::new(tosses)?.with_watch(input.watch.clone()))
    }

    fn answer<A: Arithmetic>(&self, game: &Game, arithmetic: A, wants: &Wants) -> Result<Report<A>> {
        let turns = wants.table(self.turns, || game.turns(arithmetic))?;
        let odds = game.odds(arithmetic)?;
        let mut report = Report::default();
        report
            .chance(STREAK, odds.streak)
            .value(("mean_turns", "Mean tosses"), odds.mean_turns);
        if let Some(turns) = turns {
            let outcomes = [Outcome::Streak, Outcome::NoStreak];
            add_turns(&mut report, turns, "Toss", &outcomes, &[STREAK, NO_STREAK]);
        }
        Ok(report)
    }
}
