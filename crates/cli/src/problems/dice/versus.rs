//! `oddsmith dice versus`.

use std::cell::OnceCell;

use anyhow::{Result, ensure};
use oddsmith_core::Arithmetic;
use oddsmith_dice::{Counts, versus};
use oddsmith_report::Report;

use super::{CHANCES, COUNTS, bag::Bag, chances, counts};
use crate::{
    input::Input,
    problem::{Problem, cached},
};

/// How often one side beats, draws with and loses to another
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith dice versus 9d4 6d6 --exact
  oddsmith dice versus 2d20kh1+3 d20+5")]
pub(crate) struct Args {
    /// My side, such as 9d4
    #[arg(value_name = "DIE", allow_hyphen_values = true)]
    mine: Option<String>,
    /// The other side
    #[arg(value_name = "DIE", allow_hyphen_values = true)]
    theirs: Option<String>,
}

pub(crate) struct Versus {
    arguments: Vec<String>,
    given: Option<Bag>,
}

impl Problem for Versus {
    type Args = Args;
    type Question = (Bag, OnceCell<Counts>);

    fn new(Args { mine, theirs }: Args) -> Result<Self> {
        let arguments: Vec<_> = mine.into_iter().chain(theirs).collect();
        Ok(Self {
            given: Bag::from_arguments(&arguments)?,
            arguments,
        })
    }

    fn ask(&self, input: &mut Input<'_>) -> Result<Self::Question> {
        let bag = Bag::take(self.given.as_ref(), input)?;
        ensure!(
            bag.dice.len() == 2,
            "versus takes two dice, not {}; `dice pairs` takes more",
            bag.dice.len()
        );
        // A sum of many dice is far shorter as it was typed than face by face.
        if let [mine, theirs] = &self.arguments[..] {
            input
                .question
                .set("die", mine.trim())
                .set("against", theirs.trim());
            input
                .question
                .say("I roll {die}, and my opponent {against}.");
        } else {
            input
                .question
                .set("die", bag.dice[0].clone())
                .set("against", bag.dice[1].clone());
            input
                .question
                .say("I roll the first die, and my opponent the second.");
        }
        input.question.say("The larger roll wins.");
        Ok((bag, OnceCell::new()))
    }

    fn answer<A: Arithmetic>(
        &self,
        (bag, cache): &Self::Question,
        arithmetic: A,
    ) -> Result<Report<A>> {
        let rolls = cached(cache, || versus(&bag.dice[0], &bag.dice[1]))?;
        let mut report = Report::default();
        for (name, chance) in CHANCES.into_iter().zip(chances(rolls, arithmetic)?) {
            report.chance(name, chance);
        }
        for (name, count) in COUNTS.into_iter().zip(counts(rolls)) {
            report.fact(name.shown_if(false), count);
        }
        Ok(report)
    }
}
