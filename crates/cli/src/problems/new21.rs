//! `oddsmith new21`.

use anyhow::{Context, Result};
use itertools::Itertools;
use oddsmith_core::{Arithmetic, Die};
use oddsmith_new21::Game;
use oddsmith_report::{Cell, Fact, Name, Report, Table};

use crate::{
    input::{Input, Slot, Wholes},
    problem::Problem,
};

const LIMIT: Slot = Slot::new("limit", &["n"], "N or --limit");
const STOP: Slot = Slot::new("stop", &["k"], "K or --stop");
const MAX_PTS: Slot = Slot::new("max_pts", &["w"], "MAX_PTS or --draw");

/// Where drawing until a total is reached ends: New 21 Game, Pig and the like
///
/// From a total of 0, add draws while the total is below the stop. The limit, the stop and MAX_PTS
/// may each be a range FROM..TO[:STEP].
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith new21 21 17 10 --exact
  oddsmith new21 --stop 13 --draw d6 --turns
  oddsmith new21 --stop 17 --limit 21 --draw 'd{1..9, 10:4}' --totals
  oddsmith new21 --stop 1..50 --draw d6 --bust 1 --plot pig.svg
  oddsmith new21 200000 199995 10 --mod 998244353 --format plain
  printf '21 17 10\\n6 1 10\\n' | oddsmith new21 --batch - --format csv")]
pub(super) struct Args {
    /// The limit
    #[arg(allow_negative_numbers = true, conflicts_with = "limit")]
    n: Option<Wholes>,
    /// The stop
    #[arg(allow_negative_numbers = true, conflicts_with = "stop")]
    k: Option<Wholes>,
    /// Each draw is one of 1..MAX_PTS, all equally likely
    #[arg(allow_negative_numbers = true, conflicts_with = "draw")]
    max_pts: Option<Wholes>,
    /// Stop drawing at this total or above
    #[arg(long, value_name = "K", allow_hyphen_values = true)]
    stop: Option<Wholes>,
    /// The die that each draw rolls
    #[arg(long, value_name = "DIE", allow_hyphen_values = true)]
    draw: Option<String>,
    /// The highest final total that counts
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    limit: Option<Wholes>,
    /// A face that ends the game with nothing; may be repeated
    #[arg(long, value_name = "FACE", allow_hyphen_values = true, value_delimiter = ',', value_parser = face)]
    bust: Vec<i64>,
    /// Add the final totals and the mean score [default without a limit]
    #[arg(long)]
    totals: bool,
    /// Add the number of turns
    #[arg(long)]
    turns: bool,
}

fn face(text: &str) -> Result<i64> {
    i64::try_from(oddsmith_notation::whole(text)?)
        .ok()
        .context("no die has so large a face")
}

pub(super) struct New21 {
    args: Args,
    draw: Option<Die>,
}

pub(super) struct Question {
    game: Game,
    has_limit: bool,
}

impl Problem for New21 {
    type Args = Args;
    type Question = Question;

    fn new(args: Args) -> Result<Self> {
        let draw = args
            .draw
            .as_deref()
            .map(oddsmith_notation::die)
            .transpose()
            .context("--draw")?;
        Ok(Self { args, draw })
    }

    fn ask(&self, input: &mut Input<'_>) -> Result<Question> {
        let Args {
            n,
            k,
            max_pts,
            stop,
            limit,
            draw,
            bust,
            ..
        } = &self.args;
        let (limit, stop) = (n.or(*limit), k.or(*stop));
        let (game, limit) = if let (Some(die), Some(text)) = (&self.draw, draw) {
            let limit = input.optional(&LIMIT, limit, usize::from(stop.is_none()))?;
            let stop = input.whole(&STOP, stop)?;
            input
                .question
                .set("draw", text.trim())
                .say("Add rolls of {draw} until the total is {stop} or more.");
            (Game::busting(stop, die.clone(), bust)?, limit)
        } else {
            let (limit, stop) = (input.whole(&LIMIT, limit), input.whole(&STOP, stop));
            let max_pts = input.whole(&MAX_PTS, *max_pts)?;
            let (stop, limit) = (stop?, limit?);
            input
                .question
                .say("Add draws of 1 to {max_pts} until the total is {stop} or more.");
            let mut game = Game::uniform(stop, max_pts)?;
            if !bust.is_empty() {
                game = Game::busting(stop, Die::uniform(1..=max_pts.try_into()?)?, bust)?;
            }
            (game, Some(limit))
        };
        if !bust.is_empty() {
            let faces: Fact = bust.iter().copied().sorted().dedup().collect();
            input
                .question
                .set("bust", faces)
                .say("A draw of {bust} is a bust, and scores nothing.");
        }
        if limit.is_some() {
            input.question.say("The limit is a final total of {limit}.");
        }
        let game = game
            .with_limit(limit.unwrap_or(u64::MAX))
            .with_watch(input.watch());
        Ok(Question {
            game,
            has_limit: limit.is_some(),
        })
    }

    fn answer<A: Arithmetic>(
        &self,
        Question { game, has_limit }: &Question,
        arithmetic: A,
    ) -> Result<Report<A>> {
        // A table is the likelier to be refused, so it comes first.
        let turns = self
            .args
            .turns
            .then(|| game.turns(arithmetic))
            .transpose()?;
        let totals = (self.args.totals || !has_limit)
            .then(|| game.totals(arithmetic))
            .transpose();
        let totals = match has_limit {
            true => totals?,
            false => {
                totals.context("without --limit, the answer is the table of all final totals")?
            }
        };
        let odds = game.odds(arithmetic)?;

        let mut report = Report::default();
        if *has_limit {
            report
                .chance(("at_most", "Within limit"), odds.at_most)
                .chance(("above", "Above limit"), odds.above);
        }
        report.chance(
            Name::new("bust", "Bust").shown_if(!self.args.bust.is_empty()),
            odds.bust,
        );
        if let Some(totals) = totals {
            report.value(("mean_score", "Mean score"), totals.mean_score);
            // Without a bust or a limit, a higher stop always scores more.
            if *has_limit || !self.args.bust.is_empty() {
                report.goal();
            }
            if !has_limit {
                report.headline();
            }
            let table = Table::totals(("totals", "Final totals"), ("total", "Total"), totals.rows);
            report.table(table.aside_if(!self.args.totals));
        }
        report.value(("mean_turns", "Mean turns"), odds.mean_turns);
        if let Some(turns) = turns {
            let columns = [
                ("turn", "Turns"),
                ("exactly", "Exactly"),
                ("at_most", "At most"),
            ];
            let rows = turns.rows.into_iter();
            let rows = rows.map(|row| {
                [
                    Cell::fact(row.turn),
                    Cell::Chance(row.exactly),
                    Cell::Chance(row.at_most),
                ]
            });
            report.table(Table::new(("turns", "Number of turns"), columns, rows).distribution(1));
            report.remainder(("remaining", "Later turns"), turns.remaining);
        }
        Ok(report)
    }
}
