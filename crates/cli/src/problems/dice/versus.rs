//! `oddsmith dice versus`.

use std::sync::OnceLock;

use anyhow::{Context, Result, ensure};
use oddsmith_core::Arithmetic;
use oddsmith_dice::{Counts, versus};
use oddsmith_notation::{Line, Roll};
use oddsmith_report::{Name, Report};

use super::{
    bag::{self, Bag, CHANCES, COUNTS},
    given,
};
use crate::{
    input::Input,
    problem::Problem,
    value::{self, cached},
    wants::Wants,
};

/// What a batch may call each side.
const MINE: &[&str] = &["die", "mine", "me"];
const THEIRS: &[&str] = &["against", "theirs", "opponent"];

/// How often one side beats, draws with and loses to another
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith dice versus 9d4 6d6 --exact
  oddsmith dice versus 2d20kh1+3 d20+5
  oddsmith dice versus 'd8!' 'd6!'")]
pub(super) struct Arguments {
    /// My side, such as 9d4
    #[arg(value_name = "DIE", allow_hyphen_values = true)]
    mine: Option<String>,
    /// The other side
    #[arg(value_name = "DIE", allow_hyphen_values = true)]
    theirs: Option<String>,
}

impl Problem for Arguments {
    type Question = (Bag, OnceLock<Counts>);

    fn ask(&self, input: &mut Input<'_>) -> Result<Self::Question> {
        let line = given::line(input, self.mine.is_some())?;
        let texts = self.mine.iter().chain(&self.theirs);
        let rolls =
            line.map_or_else(|| given::arguments(texts, oddsmith_notation::rolls), sides)?;
        let count = rolls.len();
        ensure!(
            count == 2,
            "versus takes two dice, not {count}; `dice pairs` takes more"
        );
        let are_namesakes = rolls[0].name() == rolls[1].name();
        for (key, roll) in ["die", "against"].into_iter().zip(&rolls) {
            // A heading names a column, and not the die on this line.
            let is_own = |name: &&str| {
                line.is_none_or(|line| line.text().replace('"', "").contains(&format!("{name}:")))
            };
            let name = roll.name().filter(is_own).filter(|_| !are_namesakes);
            let name = name.map_or_else(|| roll.to_string(), str::to_owned);
            if line.is_some() {
                input.question.vary(key, name);
            } else {
                input.set(key, name);
                input.explain(match are_namesakes {
                    true => value::gloss_of_text(roll),
                    false => value::gloss(roll),
                });
            }
        }
        input.say("I roll {die}, and my opponent {against}. The larger roll wins.");
        Ok((Bag::opposed(rolls, input.watch)?, OnceLock::new()))
    }

    fn answer<A: Arithmetic>(
        &self,
        (bag, counts): &Self::Question,
        arithmetic: A,
        _: &Wants,
    ) -> Result<Report<A>> {
        bag.check::<A>()?;
        let counts = cached(counts, || versus(&bag.dice[0], &bag.dice[1]))?;
        let (odds, [win, draw, loss]) = (counts.odds(arithmetic)?, CHANCES);
        let mut report = Report::default();
        report
            .chance(win, odds.win)
            .chance(draw, odds.draw)
            .chance(loss, odds.loss);
        // Endless dice have no number of rolls.
        if !bag.has_endless() {
            for ((key, _), count) in COUNTS.into_iter().zip(bag::counts(counts)) {
                report.fact(Name::key(key), count);
            }
        }
        Ok(report)
    }
}

/// The dice of a line, with mine first if it or its header says which that is.
fn sides(line: Line<'_>) -> Result<Vec<Roll>> {
    let mut fields = line.fields().unwrap_or_default();
    if let (Some(mine), Some(theirs), None) =
        (fields.named(MINE), fields.named(THEIRS), fields.unnamed())
    {
        return Ok(vec![
            mine.text().parse().context("die")?,
            theirs.text().parse().context("against")?,
        ]);
    }
    let mut rolls = line.rolls()?;
    let rank = |roll: &Roll| {
        let name = roll.name().unwrap_or_default().to_lowercase();
        (THEIRS.contains(&&*name), !MINE.contains(&&*name))
    };
    if matches!(&rolls[..], [first, second] if rank(first) > rank(second)) {
        rolls.reverse();
    }
    Ok(rolls)
}
