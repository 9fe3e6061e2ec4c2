//! A roll that has been read but not yet made, so that its whole cost is known first.

mod endless;

use std::ops::RangeInclusive;

use oddsmith_core::{
    Die, Error as CoreError, Estimate, Exploding, Fraction, Keep, Operator, Pool, UBig, Watch,
};

pub(crate) use self::endless::endless;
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

    /// Plain arithmetic is worked out at once.
    pub(crate) fn new(start: usize, operation: Operation, parts: Vec<Self>) -> Result<Self, Error> {
        let is_endless = operation.is_endless(&parts)?;
        let mut spans = Vec::new();
        for part in &parts {
            let highest = part.highest.unwrap_or(i64::MAX);
            spans.push(Estimate::of(&span(part.lowest, highest)));
        }
        let bounds = operation.estimate(&spans, i64::MAX);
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
}

impl Operation {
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
                Estimate::mixture(Estimate::of(&chooser.expect("no weight is 0")), parts)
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
                let remedy = "end with one that has no condition, such as 0";
                Some(format!("no entry fits a roll of {missed}; {remedy}"))
            }
            &Self::Stated(stated) => {
                let (stated, mean) = (Fraction::from(stated), parts[0].mean());
                let message = format!(
                    "a stat block starts with the mean rounded down, but the mean of this roll is \
                     {}; leave the {stated} out, or put `*` after it to multiply",
                    mean.to_real()
                );
                (!(stated.clone()..stated + 1).contains(&mean)).then_some(message)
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
