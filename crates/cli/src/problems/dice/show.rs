//! `oddsmith dice show`.

use std::sync::OnceLock;

use anyhow::{Context, Result};
use itertools::Itertools;
use oddsmith_core::{Arithmetic, Real, Watch};
use oddsmith_dice::totals_with_watch;
use oddsmith_notation::{Cut, Roll};
use oddsmith_report::{Name, Report, Table};

use super::bag::{self, File};
use crate::{
    arg::{Dice, Value, cached},
    input::Input,
    problem::{Problem, Wants},
};

/// The totals of dice, with their means, side by side
///
/// A comparison such as 'd20+5>=15' is shown as a chance.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith dice show 3d6+2
  oddsmith dice show 'd{1d8+3:60%, 0}' --exact
  oddsmith dice show 3d6 2d10 d20 --plot dice.svg
  oddsmith dice show 'Greatsword: 2d6ro<3' 'Greataxe: d12ro<3' --at-least
  oddsmith dice show '2d20kh1+5>=@ac' --for ac=10..25 --plot hit.svg")]
pub(super) struct Solver {
    /// A die such as 3d6+2, 4d6kh3, d6!, 1,1,6 or d{1..9, 10:4}
    #[arg(id = "dice", value_name = "DIE", allow_hyphen_values = true)]
    die: Option<String>,
    /// More dice, to compare with it
    #[arg(value_name = "DIE")]
    more: Vec<String>,
    #[command(flatten)]
    file: File,
    /// Compare and plot the chance of at least each total
    #[arg(long)]
    at_least: bool,
    #[arg(skip)]
    given: OnceLock<Vec<Dice>>,
}

pub(super) struct Question {
    dice: Dice,
    /// Whether it and all dice beside it are comparisons, which need no table.
    is_chance: bool,
    cut: OnceLock<Cut>,
    watch: Watch,
}

impl Problem for Solver {
    type Question = Question;

    fn ask(&self, input: &mut Input<'_>) -> Result<Question> {
        let given = cached(&self.given, || {
            let mut rolls = bag::arguments(self.die.iter().chain(&self.more), read)?;
            rolls.extend(self.file.rolls()?);
            anyhow::Ok(rolls.into_iter().map(Dice::from).collect_vec())
        })?;
        let dice = match (bag::line(input, !given.is_empty())?, &given[..]) {
            (Some(line), _) => {
                let rolls = line.rolls()?.into_iter().exactly_one().ok();
                Dice::from(rolls.context("write one die a line")?)
            }
            (None, [dice]) => dice.clone(),
            (None, _) => given[usize::try_from(input.each(given.len() as u64)?)?].clone(),
        };
        let dice = dice.watched(&input.watch());
        let is_chance = !given.is_empty() && given.iter().all(|dice| dice.roll().is_comparison());
        let roll = dice.roll();
        match given.len() {
            1 => input.set("die", dice.fact()),
            _ => input.question.vary("die", dice.fact()),
        };
        if roll.name().is_some() {
            input.set("notation", roll.to_string());
        }
        if roll.is_endless() {
            input.set("lowest", roll.lowest()?);
        } else {
            input
                .set("lowest", dice.die()?.lowest())
                .set("highest", dice.die()?.highest());
        }
        if let (1, Some(claim)) = (given.len(), roll.claim()) {
            input.say(format!("What is the chance that {claim}?"));
        } else {
            input.say(match given.len() {
                _ if is_chance => "What is the chance of {die}?",
                1 if roll.is_endless() => "Roll {die}, which gives {lowest} or more.",
                1 => "Roll {die}, which gives {lowest} to {highest}.",
                _ => "Roll {die}.",
            });
            for dice in given.iter().filter(|_| given.len() <= bag::MOST_LISTED) {
                input.explain(dice.gloss());
            }
        }
        Ok(Question {
            dice,
            is_chance,
            cut: OnceLock::new(),
            watch: input.watch(),
        })
    }

    fn answer<A: Arithmetic>(
        &self,
        question: &Question,
        arithmetic: A,
        wants: Wants<'_>,
    ) -> Result<Report<A>> {
        let (roll, mean) = (question.dice.roll(), ("mean", "Mean"));
        let mut report = Report::default();
        let (die, variance) = if roll.is_endless() {
            let cut = cached(&question.cut, || question.dice.watched_roll().cut())?;
            report
                .fact(mean, cut.mean)
                .fact(Name::key("variance"), cut.variance);
            (&cut.die, cut.variance)
        } else {
            let die = question.dice.die()?;
            if question.is_chance {
                let passes = die.weight(1).cloned().unwrap_or_default();
                report.chance(
                    ("mean", "Chance"),
                    arithmetic.share(&passes, die.total_weight())?,
                );
            } else {
                report.value(mean, arithmetic.fraction(&die.mean())?);
            }
            let variance = die.variance();
            if wants.value("variance") {
                report.value(Name::key("variance"), arithmetic.fraction(&variance)?);
            }
            (die, variance.to_real())
        };
        let name = Name::new("standard_deviation", "Standard deviation");
        report.fact(
            name.shown_if(!question.is_chance),
            Real::from(variance.to_f64().sqrt()),
        );

        if if question.is_chance {
            wants.aside_table()
        } else {
            wants.main_table()
        } {
            let rows = totals_with_watch(die, arithmetic, &question.watch);
            let mut rows = rows.context("the table of totals (--get mean spares it)")?;
            let rest =
                rows.pop_if(|row| question.cut.get().is_some_and(|cut| row.total >= cut.cap));
            let name = Name::new("totals", "Totals").shown_if(!question.is_chance);
            let table = Table::totals(name, ("total", "Total"), rows).compared();
            report.table(if self.at_least {
                table.featuring("at_least")
            } else {
                table
            });
            if let Some(rest) = rest {
                report.remainder(("remaining", "Higher totals"), rest.exactly);
            }
        }
        Ok(report)
    }
}

/// An argument is one die, unless it is a list of lists. So a slip is not taken for two dice.
fn read(text: &str) -> Result<Vec<Roll>, oddsmith_notation::Error> {
    match text.trim_start().starts_with("[[") {
        true => oddsmith_notation::rolls(text),
        false => Ok(vec![text.parse()?]),
    }
}
