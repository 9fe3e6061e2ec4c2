//! `oddsmith new21`.

use anyhow::{Context, Result};
use itertools::Itertools;
use oddsmith_core::{Arithmetic, Floating};
use oddsmith_new21::{Game, Turns};
use oddsmith_report::{Fact, Name, Report, Table};

use crate::{
    input::Input,
    problem::Problem,
    value::{Arg, Dice, Value},
    wants::{Wants, spare},
};

/// Where drawing until a total is reached ends: New 21 Game, Pig and the like
///
/// From a total of 0, add draws while the total is below the stop. The limit, the stop and MAX_PTS
/// may each be a range FROM..TO[:STEP].
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith new21 21 17 10 --exact
  oddsmith new21 --stop 13 --draw d6 --turns
  oddsmith new21 --stop 30 --limit 34 --draw 2d6 --totals
  oddsmith new21 --stop 1..50 --draw d6 --bust 1 --plot pig.svg
  oddsmith new21 --stop 280 --draw 'd{2:59%, 1}' --get mean_turns
  oddsmith new21 200000 199995 10 --mod 998244353 --format plain
  printf '21 17 10\\n6 1 10\\n' | oddsmith new21 --batch - --format csv")]
pub(super) struct Arguments {
    /// The limit
    #[arg(conflicts_with = "limit")]
    n: Option<Arg<u64>>,
    /// The stop
    #[arg(conflicts_with = "stop")]
    k: Option<Arg<u64>>,
    /// Each draw is one of 1..MAX_PTS, all equally likely
    #[arg(conflicts_with = "draw")]
    max_pts: Option<Arg<u64>>,
    /// Stop drawing at this total or above
    #[arg(long, value_name = "K")]
    stop: Option<Arg<u64>>,
    /// The die that each draw rolls
    #[arg(long, value_name = "DIE")]
    draw: Option<Arg<Dice>>,
    /// The highest final total that counts
    #[arg(long, value_name = "N")]
    limit: Option<Arg<u64>>,
    /// A face that ends the game with nothing; may be repeated
    #[arg(long, value_name = "FACE", value_delimiter = ',', value_parser = i64::parse)]
    bust: Vec<i64>,
    /// Add the final totals and the mean score [default without a limit]
    #[arg(long)]
    totals: bool,
    /// Add the number of turns
    #[arg(long)]
    turns: bool,
}

pub(super) struct Question {
    game: Game,
    has_limit: bool,
    is_endless: bool,
}

impl Problem for Arguments {
    type Question = Question;

    const ALIASES: &[(&str, &str)] = &[("n", "limit"), ("k", "stop"), ("w", "max_pts")];

    fn ask(&self, input: &mut Input<'_>) -> Result<Question> {
        let limit = self.n.clone().or(self.limit.clone());
        let stop = self.k.clone().or(self.stop.clone());
        let draw = input.named("draw", &self.draw)?;
        let (game, limit) = if let Some(draw) = &draw {
            let limit = input.optional_before(usize::from(stop.is_none()), "limit", &limit)?;
            let stop = input.need("stop", &stop)?;
            input.say("Add rolls of {draw} until the total is {stop} or more.");
            let die = if draw.roll().is_endless() {
                let busts = self.bust.iter().filter_map(|&face| face.try_into().ok());
                let highest = busts.chain(limit).max();
                draw.watched(input.watch).as_draw(stop, highest)?.0
            } else {
                draw.die(input.watch)?.clone()
            };
            (Game::busting(stop, die, &self.bust)?, limit)
        } else {
            let limit = input.need("limit", &limit)?;
            let stop = input.need("stop", &stop)?;
            let max_pts = input.need("max_pts", &self.max_pts)?;
            input.say("Add draws of 1 to {max_pts} until the total is {stop} or more.");
            let game = Game::uniform(stop, max_pts)?;
            (game.with_busts(&self.bust)?, Some(limit))
        };
        if !self.bust.is_empty() {
            let faces = self.bust.iter().copied().sorted_unstable().dedup();
            input.set("bust", Fact::from_iter(faces));
            input.say("A draw of {bust} is a bust, and scores nothing.");
        }
        if limit.is_some() {
            input.say("The limit is a final total of {limit}.");
        }
        let game = game.with_limit(limit.unwrap_or(u64::MAX));
        Ok(Question {
            game: game.with_watch(input.watch.clone()),
            has_limit: limit.is_some(),
            is_endless: draw.is_some_and(|draw| draw.roll().is_endless()),
        })
    }

    fn answer<A: Arithmetic>(
        &self,
        question: &Question,
        arithmetic: A,
        wants: &Wants,
    ) -> Result<Report<A>> {
        let (game, has_limit) = (&question.game, question.has_limit);
        let can_bust = !self.bust.is_empty();
        let turns = wants.table(self.turns, || game.turns(arithmetic))?;
        let make_totals = || match question.is_endless {
            true => game.cut_totals(arithmetic),
            false => game.totals(arithmetic),
        };
        let mut totals = wants.table(self.totals, make_totals)?;
        if totals.is_none() && !has_limit && wants.aside_tables {
            let remedy = || spare("the table of final totals", "mean_score");
            totals = Some(make_totals().with_context(remedy)?);
        }

        let mut report = Report::default();
        let mut mean_turns = None;
        if wants.any(&["at_most", "above", "bust", "mean_turns"])
            || has_limit && wants.get.is_none()
        {
            let odds = game.odds(arithmetic)?;
            if has_limit {
                report.chance(("at_most", "Within limit"), odds.at_most);
                report.chance(("above", "Above limit"), odds.above);
            }
            report.chance(Name::new("bust", "Bust").shown_if(can_bust), odds.bust);
            mean_turns = Some(odds.mean_turns);
        }
        let is_headline = !has_limit && wants.get.is_none();
        if is_headline || wants.extra("mean_score", self.totals || !has_limit) {
            let name = ("mean_score", "Mean score");
            match &totals {
                _ if question.is_endless && !has_limit => {
                    report.fact(name, game.mean_score(Floating)?)
                }
                Some(totals) => report.value(name, totals.mean_score.clone()),
                None => report.value(name, game.mean_score(arithmetic)?),
            };
            // Without a bust or a limit, a higher stop always scores more.
            if has_limit || can_bust {
                report.goal();
            }
            if is_headline {
                report.headline();
            }
        }
        if let Some(mean_turns) = mean_turns {
            report.value(("mean_turns", "Mean turns"), mean_turns);
        }

        if let Some(totals) = totals {
            let table = Table::totals(("totals", "Final totals"), ("total", "Total"), totals.rows);
            report.table(table.beside("bust").aside_if(!self.totals));
            if question.is_endless {
                // The table of turns has the first claim to the key.
                let key = turns.as_ref().map_or("remaining", |_| "remaining_totals");
                report.remainder((key, "Higher totals"), totals.remaining);
            }
        }
        if let Some(turns) = turns {
            add_turns(&mut report, turns);
        }
        Ok(report)
    }
}

fn add_turns<A: Arithmetic>(report: &mut Report<A>, turns: Turns<A>) {
    let columns = [("exactly", "Exactly"), ("at_most", "At most")];
    let rows = turns.rows.into_iter();
    let rows = rows.map(|row| (row.turn, [row.exactly, row.at_most]));
    let name = ("turns", "Number of turns");
    let table = Table::outcomes(name, ("turn", "Turns"), &columns, rows);
    report.table(table.distribution(1));
    report.remainder(("remaining", "Later turns"), turns.remaining);
}
