//! `oddsmith dice show`.

use std::sync::OnceLock;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use oddsmith_core::{Arithmetic, Real, Watch};
use oddsmith_dice::totals_with_watch;
use oddsmith_notation::{Cut, Roll};
use oddsmith_report::{Name, Report, Table};

use super::{
    bag::MOST_LISTED,
    given::{self, File},
};
use crate::{
    input::Input,
    problem::Problem,
    value::{Dice, Value, cached},
    wants::{Wants, spare},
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
pub(super) struct Arguments {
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

impl Problem for Arguments {
    type Question = Question;

    fn ask(&self, input: &mut Input<'_>) -> Result<Question> {
        let all = cached(&self.given, || self.read())?;
        let dice = match (given::line(input, !all.is_empty())?, &all[..]) {
            (Some(line), _) => {
                let rolls = line.rolls()?.into_iter().exactly_one().ok();
                Dice::new(rolls.context("write one die a line")?)
            }
            (None, [dice]) => dice.clone(),
            (None, _) => all[input.each(all.len())?].clone(),
        };
        let (roll, is_alone) = (dice.roll(), all.len() == 1);
        match is_alone {
            true => input.set("die", dice.fact()),
            false => input.question.vary("die", dice.fact()),
        };
        if roll.name().is_some() {
            input.set("notation", roll.to_string());
        }
        if roll.is_endless() {
            input.set("lowest", roll.lowest()?);
        } else {
            let die = dice.die(input.watch)?;
            input.set("lowest", die.lowest());
            input.set("highest", die.highest());
        }

        let is_chance = roll.is_comparison() && all.iter().all(|dice| dice.roll().is_comparison());
        if let (true, Some(claim)) = (is_alone, roll.claim()) {
            input.say(format!("What is the chance that {claim}?"));
        } else {
            input.say(match is_alone {
                _ if is_chance => "What is the chance of each?",
                true if roll.is_endless() => "Roll {die}, which gives {lowest} or more.",
                true => "Roll {die}, which gives {lowest} to {highest}.",
                false => "Roll each die.",
            });
            if all.len() <= MOST_LISTED {
                all.iter().for_each(|dice| input.explain(dice.gloss()));
            }
        }
        Ok(Question {
            dice,
            is_chance,
            cut: OnceLock::new(),
            watch: input.watch.clone(),
        })
    }

    fn answer<A: Arithmetic>(
        &self,
        question: &Question,
        arithmetic: A,
        wants: &Wants,
    ) -> Result<Report<A>> {
        let (dice, watch, is_chance) = (&question.dice, &question.watch, question.is_chance);
        let mut report = Report::default();
        let (die, variance) = if dice.roll().is_endless() {
            let cut = cached(&question.cut, || dice.watched(watch).cut())?;
            report.fact(("mean", "Mean"), cut.mean);
            report.fact(Name::key("variance"), cut.variance);
            (&cut.die, cut.variance)
        } else {
            let die = dice.die(watch)?;
            if is_chance {
                let passes = die.weight(1).cloned().unwrap_or_default();
                let chance = arithmetic.share(&passes, die.total_weight())?;
                report.chance(("mean", "Chance"), chance.clone());
                if wants.extra("chance", false) {
                    report.chance(Name::key("chance"), chance);
                }
            } else {
                report.value(("mean", "Mean"), arithmetic.fraction(&die.mean())?);
            }
            let variance = die.variance();
            if wants.any(&["variance"]) {
                report.value(Name::key("variance"), arithmetic.fraction(&variance)?);
            }
            (die, variance.to_real())
        };
        let name = Name::new("standard_deviation", "Standard deviation").shown_if(!is_chance);
        report.fact(name, Real::from(variance.to_f64().sqrt()));
        if wants.extra("median", false) {
            report.fact(Name::key("median"), die.median());
        }

        // A sweep of comparisons has a row for each. A batch may mix them with other dice, and its
        // CSV needs the same columns for all.
        let is_aside = is_chance && self.given.get().is_some_and(|given| !given.is_empty());
        if wants.aside_tables || wants.main_tables && !is_aside {
            let rows = totals_with_watch(die, arithmetic, watch);
            let mut rows = rows.with_context(|| spare("the table of totals", "mean"))?;
            let cap = question.cut.get().map(|cut| cut.cap);
            let rest = rows.pop_if(|row| Some(row.total) == cap);
            let name = Name::new("totals", "Totals").shown_if(!is_chance);
            let mut table = Table::totals(name, ("total", "Total"), rows).compared();
            if self.at_least {
                table = table.featuring("at_least");
            }
            report.table(table);
            if let Some(rest) = rest {
                report.remainder(("remaining", "Higher totals"), rest.exactly);
            }
        }
        Ok(report)
    }
}

impl Arguments {
    /// The dice of the arguments or the file.
    fn read(&self) -> Result<Vec<Dice>> {
        let has_minus = |text: &&String| text.starts_with(['-', '−']) && *text != "-";
        if let Some(text) = self.more.iter().find(has_minus) {
            bail!(
                "`{text}` may belong to the die before it; put quotes around a die that has \
                 spaces, or write '({text})'"
            );
        }
        let mut rolls = given::arguments(self.die.iter().chain(&self.more), argument)?;
        rolls.extend(self.file.rolls()?);
        Ok(rolls.into_iter().map(Dice::new).collect())
    }
}

/// An argument is one die, unless it is a list of lists. So a slip is not taken for two dice.
fn argument(text: &str) -> Result<Vec<Roll>, oddsmith_notation::Error> {
    match text.trim_start().starts_with("[[") {
        true => oddsmith_notation::rolls(text),
        false => Ok(vec![text.parse()?]),
    }
}
