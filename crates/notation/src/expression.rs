//! A die that has been read but not yet made, so that its whole cost is known first.

use oddsmith_core::{Die, Estimate, UBig, ops::BitTest};

use crate::{Error, ErrorKind};

pub(crate) struct Expression {
    /// Where it starts in the text.
    start: usize,
    form: Form,
}

pub(crate) enum Form {
    Faces(Die),
    Negated(Box<Expression>),
    Sum(Vec<Expression>),
    Mixture(Vec<Expression>, Vec<UBig>),
    Pool {
        die: Box<Expression>,
        count: u64,
        keep: Keep,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum Keep {
    Highest(u64),
    Lowest(u64),
}

impl Form {
    pub(crate) fn at(self, start: usize) -> Expression {
        Expression { start, form: self }
    }
}

impl Expression {
    /// Faces that stand at `start`, or the reason why they make no die.
    pub(crate) fn faces(
        start: usize,
        die: Result<Die, oddsmith_core::Error>,
    ) -> Result<Self, Error> {
        die.map(|die| Form::Faces(die).at(start))
            .map_err(|cause| Error::core(start, cause))
    }

    pub(crate) fn is_constant(&self) -> bool {
        matches!(&self.form, Form::Faces(die) if die.total_weight().is_one())
    }

    /// Makes the die, unless that would cost too much.
    pub(crate) fn die(self) -> Result<Die, Error> {
        self.estimate()?;
        self.make()
    }

    /// Makes the dice, unless together they would cost too much.
    pub(crate) fn dice(dice: Vec<Self>) -> Result<Vec<Die>, Error> {
        let unmade = dice
            .iter()
            .filter(|die| !matches!(die.form, Form::Faces(_)));
        let all = Estimate::all(&Self::estimates(unmade)?);
        all.check().map_err(|cause| refusal(0, cause).anywhere())?;
        Self::make_all(dice)
    }

    fn estimate(&self) -> Result<Estimate, Error> {
        let estimate = match &self.form {
            Form::Faces(die) => Estimate::of(die),
            Form::Negated(die) => die.estimate()?.negated(),
            Form::Sum(dice) => Estimate::sum(&Self::estimates(dice)?),
            Form::Mixture(dice, weights) => Estimate::mixture(
                &Self::estimates(dice)?,
                weights.iter().sum::<UBig>().bit_len(),
            ),
            Form::Pool {
                die,
                count,
                keep: Keep::Highest(keep) | Keep::Lowest(keep),
            } => die.estimate()?.kept(*count, *keep),
        };
        estimate
            .check()
            .map_err(|cause| refusal(self.start, cause))?;
        Ok(estimate)
    }

    fn estimates<'a>(dice: impl IntoIterator<Item = &'a Self>) -> Result<Vec<Estimate>, Error> {
        dice.into_iter().map(Self::estimate).collect()
    }

    fn make(self) -> Result<Die, Error> {
        let made = match self.form {
            Form::Faces(die) => Ok(die),
            Form::Negated(die) => die.make()?.negated(),
            Form::Sum(dice) => Die::sum(&Self::make_all(dice)?),
            Form::Mixture(dice, weights) => Die::mixture(Self::make_all(dice)?.iter().zip(weights)),
            Form::Pool {
                die,
                count,
                keep: Keep::Highest(keep),
            } => die.make()?.keep_highest(count, keep),
            Form::Pool {
                die,
                count,
                keep: Keep::Lowest(keep),
            } => die.make()?.keep_lowest(count, keep),
        };
        made.map_err(|cause| refusal(self.start, cause))
    }

    fn make_all(dice: Vec<Self>) -> Result<Vec<Die>, Error> {
        dice.into_iter().map(Self::make).collect()
    }
}

/// Words the cause for a die, since the remedies of core's limits are meant for answers.
fn refusal(start: usize, cause: oddsmith_core::Error) -> Error {
    let oddsmith_core::Error::PastLimit(limit) = cause else {
        return Error::core(start, cause);
    };
    let message = format!("this needs more than the limit of {limit}; roll fewer or smaller dice");
    Error::new(ErrorKind::Core(cause), message).at(start)
}
