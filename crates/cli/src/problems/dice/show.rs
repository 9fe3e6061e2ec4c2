//! `oddsmith dice show`.

use std::sync::OnceLock;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use oddsmith_core::{Arithmetic, Die, Real, Watch};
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
            if let Some(text) = self
                .more
                .iter()
                .find(|text| text.starts_with(['-', '−']) && *text != "-")
            {
                bail!(
                    "`{text}` may belong to the die before it; put quotes around a die that has spaces, or write '({text})'"
                );
            }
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
        let is_chance = given
            .iter()
            .chain([&dice])
            .all(|dice| dice.roll().is_comparison());
        enter(input, &dice, given.len() == 1)?;
        match (given.len(), dice.roll().claim()) {
            (1, Some(claim)) => _ = input.say(format!("What is the chance that {claim}?")),
            (count, _) => {
                input.say(match count {
                    _ if is_chance => "What is the chance of each?",
                    1 if dice.roll().is_endless() => "Roll {die}, which gives {lowest} or more.",
                    1 => "Roll {die}, which gives {lowest} to {highest}.",
                    _ => "Roll each die.",
                });
                let listed = given.iter().filter(|_| count <= bag::MOST_LISTED);
                listed.for_each(|dice| input.explain(dice.gloss()));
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
        let &Question {
            ref dice,
            is_chance,
            ..
        } = question;
        let mut report = Report::default();
        let (die, variance) = if dice.roll().is_endless() {
            let cut = cached(&question.cut, || dice.watched_roll().cut())?;
            report.fact(("mean", "Mean"), cut.mean);
            report.fact(Name::key("variance"), cut.variance);
            (&cut.die, cut.variance)
        } else {
            let die = dice.die()?;
            if is_chance {
                let passes = die.weight(1).cloned().unwrap_or_default();
                let chance = arithmetic.share(&passes, die.total_weight())?;
                report.chance(("mean", "Chance"), chance.clone());
                if wants.extra_value("chance", false) {
                    report.chance(Name::key("chance"), chance);
                }
            } else {
                report.value(("mean", "Mean"), arithmetic.fraction(&die.mean())?);
            }
            let variance = die.variance();
            if wants.value("variance") {
                report.value(Name::key("variance"), arithmetic.fraction(&variance)?);
            }
            (die, variance.to_real())
        };
        let name = Name::new("standard_deviation", "Standard deviation").shown_if(!is_chance);
        report.fact(name, Real::from(variance.to_f64().sqrt()));
        if wants.extra_value("median", false) {
            report.fact(Name::key("median"), median(die));
        }

        // A sweep of comparisons has a row for each. A batch may mix them with other dice, and its
        // CSV needs the same columns for all.
        let is_aside = is_chance && self.given.get().is_some_and(|given| !given.is_empty());
        if wants.aside_table() || wants.main_table() && !is_aside {
            let rows = totals_with_watch(die, arithmetic, &question.watch);
            let mut rows = rows.with_context(|| wants.spare("the table of totals", "mean"))?;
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

fn enter(input: &mut Input<'_>, dice: &Dice, is_alone: bool) -> Result<()> {
    match is_alone {
        true => input.set("die", dice.fact()),
        false => input.question.vary("die", dice.fact()),
    };
    let roll = dice.roll();
    if roll.name().is_some() {
        input.set("notation", roll.to_string());
    }
    if roll.is_endless() {
        input.set("lowest", roll.lowest()?);
    } else {
        let die = dice.die()?;
        input
            .set("lowest", die.lowest())
            .set("highest", die.highest());
    }
    Ok(())
}

/// The least face at or below which half of the weight lies.
fn median(die: &Die) -> i64 {
    let (mut low, mut high) = (die.lowest(), die.highest());
    while low < high {
        let middle = low.saturating_add_unsigned(low.abs_diff(high) / 2);
        if die.weight_of(..=middle) * 2u8 >= *die.total_weight() {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}

/// An argument is one die, unless it is a list of lists. So a slip is not taken for two dice.
fn read(text: &str) -> Result<Vec<Roll>, oddsmith_notation::Error> {
    match text.trim_start().starts_with("[[") {
        true => oddsmith_notation::rolls(text),
        false => Ok(vec![text.parse()?]),
    }
}
