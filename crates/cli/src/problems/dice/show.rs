//! `oddsmith dice show`.

use anyhow::{Result, bail};
use oddsmith_core::{Arithmetic, Die, Real, limits::MAX_ROWS};
use oddsmith_dice::totals;
use oddsmith_report::{Name, Report, Table};

use crate::{input::Input, problem::Problem};

/// The totals of a die, with its mean and standard deviation
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  oddsmith dice show 3d6+2
  oddsmith dice show 4d6kh3 --plot ability.svg
  oddsmith dice show 'd{1d8+3:60%, 0}' --exact")]
pub(crate) struct Show {
    /// A die such as 3d6+2, 4d6kh3, 4dF, [1,1,6] or d{1..9, 10:4}
    #[arg(allow_hyphen_values = true)]
    die: Option<String>,
}

impl Problem for Show {
    type Args = Self;
    type Question = Die;

    fn new(args: Self) -> Result<Self> {
        Ok(args)
    }

    fn ask(&self, input: &mut Input<'_>) -> Result<Die> {
        let text = match (self.die.as_deref(), input.line()) {
            (Some(text), None) | (None, Some(text)) => text,
            (None, None) => bail!("DIE is missing; --help has examples"),
            (Some(_), Some(_)) => {
                bail!("with --batch, the dice come from its lines; leave the other out")
            }
        };
        let die = oddsmith_notation::die(text)?;
        MAX_ROWS.check(die.face_count() as f64)?;
        input
            .question
            .set("die", text.trim())
            .set("lowest", die.lowest())
            .set("highest", die.highest());
        input
            .question
            .say("Roll {die}, which gives {lowest} to {highest}.");
        Ok(die)
    }

    fn answer<A: Arithmetic>(&self, die: &Die, arithmetic: A) -> Result<Report<A>> {
        let rows = totals(die, arithmetic)?;
        let deviation = die.variance().to_real().to_f64().sqrt();
        let mut report = Report::default();
        report.value(("mean", "Mean"), arithmetic.fraction(&die.mean())?);
        report.value(Name::key("variance"), arithmetic.fraction(&die.variance())?);
        report.fact(
            ("standard_deviation", "Standard deviation"),
            Real::from(deviation),
        );
        report.table(Table::totals(
            ("totals", "Totals"),
            ("total", "Total"),
            rows,
        ));
        Ok(report)
    }
}
