//! `oddsmith series`.

use anyhow::{Context, Result};
use oddsmith_report::{Fact, Name, Report};
use oddsmith_series::{Arithmetic, Series, Winner};

use crate::{
    input::Input,
    outcomes::add_turns,
    problem::Problem,
    value::{Arg, Chance, Value},
    wants::Wants,
};

const A_WINS: Name = Name::new("a_wins", "A wins");
const B_WINS: Name = Name::new("b_wins", "B wins");

/// Who takes a best-of-seven, a game of tennis or any other series
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith series --best-of 7 --chance 60% --turns
  oddsmith series --best-of 7 --chance 60%,60%,45%,45%,60%,45%,60% --score 1-2
  oddsmith series --first-to 4 --win-by 2 --chance 0.6 --exact
  oddsmith series --best-of 1..21:2 --chance 55% --plot length.svg
  oddsmith series --first-to 11 --win-by 2 --chance @p% --for p=50..60")]
pub(super) struct Arguments {
    /// The side that wins most of N games takes the series; N is odd
    #[arg(long, value_name = "N", conflicts_with_all = ["first_to", "win_by"])]
    best_of: Option<Arg<u64>>,
    /// The first side to N wins takes the series
    #[arg(long, value_name = "N")]
    first_to: Option<Arg<u64>>,
    /// With --first-to, the lead that the winner needs [default: 1]
    #[arg(long, value_name = "M")]
    win_by: Option<Arg<u64>>,
    /// A's chance in a game, or in each game from the first; the list repeats
    #[arg(long, value_name = "P[,P...]")]
    chance: Option<Arg<Vec<Chance>>>,
    /// The games that A and B have won so far
    #[arg(long, value_name = "A-B")]
    score: Option<Arg<Score>>,
    /// Add the winner by the number of games
    #[arg(long)]
    turns: bool,
}

#[derive(Clone)]
struct Score(u64, u64);

impl Value for Score {
    const HAS_RANGES: bool = false;

    fn parse(text: &str) -> Result<Self> {
        let wins = text.split_once(['-', '–', ':']);
        let (a, b) = wins.context("a score is A's wins and B's, such as 1-3")?;
        Ok(Self(u64::parse(a)?, u64::parse(b)?))
    }

    fn fact(&self) -> Fact {
        format!("{}-{}", self.0, self.1).into()
    }
}

impl Problem for Arguments {
    type Question = Series;

    fn ask(&self, input: &mut Input<'_>) -> Result<Series> {
        let first_to = match (&self.best_of, &self.win_by) {
            (Some(_), _) => None,
            (None, Some(_)) => Some(input.need("first_to", &self.first_to)?),
            (None, None) => input.named("first_to", &self.first_to)?,
        };
        let (length, win_by) = match first_to {
            Some(target) => {
                let win_by = input.named("win_by", &self.win_by)?;
                (target, win_by.unwrap_or_else(|| input.default("win_by", 1)))
            }
            None => (input.need("best_of", &self.best_of)?, 1),
        };
        let chances = input.need("chance", &self.chance)?;
        let score = input.optional("score", &self.score)?;
        let says_score = score.is_some() || input.form.is_mixed;
        let Score(a, b) = score.unwrap_or_else(|| input.default("score", Score(0, 0)));

        input.say(match first_to {
            None => "A and B play a best of {best_of}.",
            Some(_) => "A and B play until one has won {first_to} games and leads by {win_by}.",
        });
        input.say(match chances.len() {
            1 => "A wins each game with a chance of {chance}.",
            _ => "From the first game, A's chances are {chance and}, and then the same again.",
        });
        if says_score {
            input.say("The score is {score}, A's wins first, and games are counted from there.");
        }
        let chances = chances.into_iter().map(|chance| chance.fraction);
        let series = match first_to {
            Some(_) => Series::first_to(length, chances)?.with_win_by(win_by)?,
            None => Series::best_of(length, chances)?,
        };
        Ok(series.with_score(a, b)?.with_watch(input.watch.clone()))
    }

    fn answer<A: Arithmetic>(
        &self,
        series: &Series,
        arithmetic: A,
        wants: &Wants,
    ) -> Result<Report<A>> {
        let turns = wants.table(self.turns, || series.turns(arithmetic))?;
        let odds = series.odds(arithmetic)?;
        let mut report = Report::default();
        report
            .chance(A_WINS, odds.a_wins)
            .chance(B_WINS, odds.b_wins)
            .value(("mean_turns", "Mean games"), odds.mean_turns);
        if let Some(turns) = turns {
            let winners = [Winner::A, Winner::B];
            add_turns(&mut report, turns, "Games", &winners, &[A_WINS, B_WINS]);
        }
        Ok(report)
    }
}
