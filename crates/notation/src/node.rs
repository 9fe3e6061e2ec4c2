//! A roll that has been read but not yet made, so that its whole cost is known first.
//!
//! An endless roll X is only ever made as min(X, cap). Each operation works out a cap for its
//! endless parts from which on they can no longer change that.

use std::ops::RangeInclusive;

use oddsmith_core::{
    Die, Error as CoreError, Estimate, Exploding, Fraction, Keep, Operator, Pool, UBig, Watch,
};

use crate::{Error, ErrorKind};

/// The faces that meet a condition.
pub(crate) type Faces = RangeInclusive<i64>;

/// An operation on rolls.
#[derive(Clone)]
pub(crate) struct Node {
    pub(crate) operation: Operation,
    pub(crate) parts: Vec<Node>,
    /// Where it starts in the text.
    pub(crate) start: usize,
    /// No total is below this.
    pub(crate) lowest: i64,
    /// No total is above this, unless the roll is endless.
    pub(crate) highest: Option<i64>,
}

#[derive(Clone)]
pub(crate) enum Operation {
    Faces(Die),
    /// The sum of so many exploding dice.
    Exploding(Box<Exploding>, u64),
    Negated,
    Clamped(Faces),
    Passes(Faces),
    Combined(Operator),
    /// So many of each part. A sum is a pool too.
    Pool(Vec<u64>, Keep),
    /// A pool of like dice or exploding ones, of which there are as many as the first part shows.
    Rolled(Box<Operation>),
    Mixture(Vec<UBig>),
    /// The first part chooses among the others, each of which has its condition.
    Case(Vec<Faces>),
    /// A stat block's mean, which must be that of the part.
    Stated(i64),
}

impl Node {
    pub(crate) fn faces(start: usize, die: Die) -> Self {
        Self {
            start,
            lowest: die.lowest(),
            highest: Some(die.highest()),
            operation: Operation::Faces(die),
            parts: Vec::new(),
        }
    }

    pub(crate) fn number(start: usize, face: i64) -> Self {
        Self::faces(start, span(face, face))
    }

    /// Refuses what no cap would let us answer truly, and works out plain arithmetic at once.
    pub(crate) fn new(start: usize, operation: Operation, parts: Vec<Self>) -> Result<Self, Error> {
        let is_endless = operation.is_endless(&parts)?;
        let spans =
            |part: &Self| Estimate::of(&span(part.lowest, part.highest.unwrap_or(i64::MAX)));
        let bounds = operation.estimate(&parts.iter().map(spans).collect::<Vec<_>>(), i64::MAX);
        let is_arithmetic = matches!(
            operation,
            Operation::Negated | Operation::Combined(_) | Operation::Pool(_, Keep::All)
        ) && parts.iter().all(|part| part.constant().is_some());
        let node = Self {
            operation,
            parts,
            start,
            lowest: bounds.lowest(),
            highest: (!is_endless).then_some(bounds.highest()),
        };
        if is_arithmetic {
            return Ok(Self::faces(start, node.make(i64::MAX, &Watch::default())?));
        }
        Ok(node)
    }

    /// The value of a plain number.
    pub(crate) fn constant(&self) -> Option<i64> {
        match &self.operation {
            Operation::Faces(die) if die.total_weight().is_one() => Some(die.lowest()),
            _ => None,
        }
    }

    pub(crate) fn is_endless(&self) -> bool {
        self.highest.is_none()
    }

    /// For [`Node::make`], unless a step of it is too much.
    pub(crate) fn estimate(&self, cap: i64, watch: &Watch) -> Result<Estimate, Error> {
        let mut parts = Vec::new();
        for (part, cap) in self.parts.iter().zip(self.caps(cap)) {
            parts.push(part.estimate(cap, watch)?);
        }
        let mut estimate = self.operation.estimate(&parts, cap).after(&parts);
        if estimate.highest() > cap {
            estimate = estimate.clamped(..=cap).after(&[estimate]);
        }
        match estimate.check(watch) {
            Err(cause @ CoreError::PastLimit(limit)) if self.is_endless() => {
                let message = format!(
                    "following these explosions up to {cap} needs more than the limit of {limit}; \
                     roll fewer dice, or bound the roll, as in `min(d6!, 60)`"
                );
                Err(Error::new(ErrorKind::Core(cause), message).at(self.start))
            }
            Err(cause) => Err(refusal(cause).at(self.start)),
            Ok(()) => Ok(estimate),
        }
    }

    /// Makes the die on which every total above `cap` counts as `cap`.
    pub(crate) fn make(&self, cap: i64, watch: &Watch) -> Result<Die, Error> {
        let mut parts = Vec::new();
        for (part, cap) in self.parts.iter().zip(self.caps(cap)) {
            parts.push(part.make(cap, watch)?);
        }
        if let Some(message) = self.operation.fault(&parts) {
            return Err(Error::invalid(self.start, message));
        }
        match self.operation.make(&parts, cap, watch) {
            Ok(die) if die.highest() > cap => Ok(die.clamped(..=cap)),
            made => made.map_err(|cause| refusal(cause).at(self.start)),
        }
    }

    /// For each part, a cap that leaves this roll unchanged up to `cap`. Only endless parts get one.
    fn caps(&self, cap: i64) -> Vec<i64> {
        let (parts, cap) = (&self.parts, i128::from(cap));
        let lowest = |part: &Self| i128::from(part.lowest);
        let highest = |part: &Self| part.highest.map(i128::from);
        // From here on, every face meets the condition or every face fails it.
        let settled = |faces: &Faces| match *faces.end() {
            i64::MAX => i128::from(*faces.start()),
            end => i128::from(end) + 1,
        };
        let least = parts.iter().map(lowest).min().unwrap_or(0);
        let greatest = parts.iter().filter_map(highest).max().unwrap_or(0);
        let cap_of = |index: usize| match &self.operation {
            Operation::Clamped(faces) if !self.is_endless() => (*faces.end()).into(),
            Operation::Passes(faces) => settled(faces),
            Operation::Case(tests) if index == 0 => {
                tests.iter().map(settled).fold(least, i128::max)
            }
            Operation::Combined(Operator::Times) => {
                cap.max(0) / lowest(&parts[1 - index]).max(1) + 1
            }
            Operation::Combined(_) => cap.max(0) * greatest,
            Operation::Pool(_, Keep::All) => cap - lowest(self) + lowest(&parts[index]),
            // Only the lowest are kept, and there are enough dice that have an end.
            Operation::Pool(..) if !self.is_endless() => greatest,
            Operation::Pool(counts, keep) => {
                cap - (i128::from(keep.kept(count(counts))) - 1) * least
            }
            Operation::Rolled(_) => cap - greatest * least.min(0),
            _ => cap,
        };
        let fit = |(index, part): (usize, &Self)| match part.highest {
            Some(_) => i64::MAX,
            None => cap_of(index)
                .max(lowest(part))
                .try_into()
                .unwrap_or(i64::MAX),
        };
        parts.iter().enumerate().map(fit).collect()
    }

    /// A bound on the 64th root of the mean 64th power of the roll. Like any norm, that of a sum is
    /// at most the sum of its parts'.
    pub(crate) fn norm_bound(&self) -> f64 {
        let size = |face: i64| face.unsigned_abs() as f64;
        if let Some(highest) = self.highest {
            return size(self.lowest).max(size(highest));
        }
        let norms = self.parts.iter().map(Self::norm_bound);
        match &self.operation {
            Operation::Exploding(die, count) => die.norm_bound() * *count as f64,
            Operation::Rolled(dice) if let Operation::Exploding(die, _) = &**dice => {
                self.parts[0].norm_bound() * die.norm_bound()
            }
            Operation::Pool(counts, _) => norms.zip(counts).map(|(norm, &n)| norm * n as f64).sum(),
            Operation::Combined(Operator::Times) | Operation::Rolled(_) => norms.product(),
            _ => size(self.lowest) + norms.fold(0.0, f64::max),
        }
    }
}

impl Operation {
    /// Whether the result has no highest total.
    fn is_endless(&self, parts: &[Node]) -> Result<bool, Error> {
        let refuse = |part: &Node, what: &str| match part.highest {
            Some(_) => Ok(()),
            None => Err(endless(part.start, &format!("so it cannot be {what}"))),
        };
        match self {
            Self::Exploding(..) => return Ok(true),
            Self::Passes(_) => return Ok(false),
            Self::Clamped(faces) if *faces.end() < i64::MAX => return Ok(false),
            Self::Case(_) => return Ok(parts[1..].iter().any(Node::is_endless)),
            Self::Pool(counts, keep) if keep.is_lowest() => {
                let finite = parts
                    .iter()
                    .zip(counts)
                    .filter(|(part, _)| !part.is_endless());
                return Ok(count(finite.map(|(_, count)| count)) < keep.kept(count(counts)));
            }
            Self::Rolled(dice) => {
                refuse(&parts[0], "a number of dice")?;
                return Ok(matches!(**dice, Self::Exploding(..)) || parts[1].is_endless());
            }
            Self::Negated => refuse(&parts[0], "subtracted")?,
            Self::Stated(_) => refuse(&parts[0], "checked against a stated mean")?,
            Self::Combined(operator) => {
                if *operator != Operator::Times {
                    refuse(&parts[1], "a divisor")?;
                }
                for index in (0..2).filter(|index| parts[1 - index].lowest < 0) {
                    refuse(
                        &parts[index],
                        "multiplied or divided with what may be negative",
                    )?;
                }
            }
            _ => {}
        }
        Ok(parts.iter().any(Node::is_endless))
    }

    /// The same pool of like or exploding dice, with another number of them.
    fn with_count(&self, count: i64) -> Self {
        let count = count.max(0).unsigned_abs();
        match self {
            Self::Exploding(die, _) => Self::Exploding(die.clone(), count),
            Self::Pool(_, keep) => Self::Pool(vec![count], *keep),
            _ => unreachable!("only dice are counted"),
        }
    }

    /// For [`Operation::make`], without the cost of the parts.
    fn estimate(&self, parts: &[Estimate], cap: i64) -> Estimate {
        match self {
            Self::Faces(die) => Estimate::of(die),
            Self::Exploding(die, count) => Estimate::exploding(die, *count, cap),
            Self::Negated => parts[0].negated(),
            Self::Clamped(faces) => parts[0].clamped(faces.clone()),
            Self::Passes(_) => parts[0].passes(),
            Self::Combined(operator) => parts[0].combined(*operator, parts[1]),
            Self::Pool(counts, keep) => {
                let dice: Vec<_> = parts.iter().copied().zip(counts.clone()).collect();
                Estimate::pool(&dice, *keep, cap)
            }
            Self::Rolled(dice) => {
                let pool = |count| dice.with_count(count).estimate(&parts[1..], cap);
                parts[0].and_then(pool(parts[0].lowest()), pool(parts[0].highest()))
            }
            Self::Mixture(weights) => {
                let chooser = Die::from_weights([(0, weights.iter().sum::<UBig>())]);
                Estimate::mixture(
                    chooser.as_ref().map(Estimate::of).unwrap_or_default(),
                    parts,
                )
            }
            Self::Case(conditions) => {
                let tests = vec![parts[0].passes(); conditions.len()];
                Estimate::mixture(parts[0], &parts[1..]).after(&tests)
            }
            Self::Stated(_) => parts[0].clamped(..),
        }
    }

    /// Why the operation has no meaning for these dice, if it has none.
    fn fault(&self, parts: &[Die]) -> Option<String> {
        match self {
            Self::Rolled(_) if parts[0].lowest() < 0 => Some(NEGATIVE_COUNT.to_owned()),
            Self::Case(conditions) => {
                let missed = first_fits(&parts[0], conditions).1?.lowest();
                Some(format!(
                    "no entry fits a roll of {missed}; end with one that has no condition, such as 0"
                ))
            }
            &Self::Stated(mean) => {
                let (mean, truth) = (Fraction::from(mean), parts[0].mean());
                (truth < mean || truth >= &mean + 1).then(|| format!(
                    "a stat block starts with the mean rounded down, but the mean of this roll is {}; \
                     leave the {mean} out, or put `*` after it to multiply",
                    truth.to_real()
                ))
            }
            _ => None,
        }
    }

    /// It may leave totals above `cap` as they are.
    fn make(&self, parts: &[Die], cap: i64, watch: &Watch) -> Result<Die, CoreError> {
        match self {
            Self::Faces(die) => Ok(die.clone()),
            Self::Exploding(die, count) => die.capped(*count, cap, watch),
            Self::Negated => parts[0].negated(),
            Self::Clamped(faces) => Ok(parts[0].clamped(faces.clone())),
            Self::Passes(faces) => Ok(parts[0].passes(faces.clone())),
            Self::Combined(operator) => parts[0].combined(*operator, &parts[1], watch),
            Self::Pool(counts, keep) => {
                let pool = Pool::new(parts.iter().zip(counts.clone()));
                pool.with_cap(cap).with_watch(watch.clone()).total(*keep)
            }
            Self::Rolled(dice) => {
                parts[0].and_then(|count| dice.with_count(count).make(&parts[1..], cap, watch))
            }
            Self::Mixture(weights) => Die::mixture(parts.iter().zip(weights)),
            Self::Case(conditions) => {
                Die::mixture(parts[1..].iter().zip(&first_fits(&parts[0], conditions).0))
            }
            Self::Stated(_) => Ok(parts[0].clone()),
        }
    }
}

/// The weight of the rolls for which each condition is the first that fits, and the rolls left.
fn first_fits(roll: &Die, conditions: &[Faces]) -> (Vec<UBig>, Option<Die>) {
    let (mut weights, mut left) = (Vec::new(), Some(roll.clone()));
    for faces in conditions {
        let Some(die) = &left else { break };
        weights.push(die.weight_of(faces.clone()));
        left = die.rerolled(faces.clone()).ok();
    }
    (weights, left)
}

/// The number of dice in a pool.
pub(crate) fn count<'a>(counts: impl IntoIterator<Item = &'a u64>) -> u64 {
    counts.into_iter().copied().fold(0, u64::saturating_add)
}

fn span(lowest: i64, highest: i64) -> Die {
    Die::uniform(lowest..=highest).expect("the bounds are in order")
}

pub(crate) const NEGATIVE_COUNT: &str =
    "this number of dice can be negative; bound it, as in `(max(0, d4-2))d6`";

/// The error for an endless roll where only one with an end will do.
pub(crate) fn endless(at: usize, consequence: &str) -> Error {
    let message = format!(
        "an exploding roll has no highest total, {consequence}; bound it, as in `min(d6!, 60)`"
    );
    Error::new(ErrorKind::Endless, message).at(at)
}

/// Words the cause for a die, since the remedies of core's errors are meant for answers.
pub(crate) fn refusal(cause: CoreError) -> Error {
    let message = match cause {
        CoreError::PastLimit(limit) => {
            format!("this needs more than the limit of {limit}; roll fewer or smaller dice")
        }
        CoreError::OverBudget(what) => {
            format!("this needs more {what} than its budget allows; roll fewer or smaller dice")
        }
        CoreError::DivisionByZero => {
            "the divisor can be 0; bound it, as in `d6/max(1, d4-1)`".to_owned()
        }
        _ => return cause.into(),
    };
    Error::new(ErrorKind::Core(cause), message)
}
