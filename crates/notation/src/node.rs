//! A roll that has been read but not yet made, so that its whole cost is known first.
//!
//! An endless roll X is only ever made as min(X, cap). Each operation works out a cap for its
//! endless parts from which on they can no longer change that.

use std::ops::RangeInclusive;

use itertools::Itertools;
use oddsmith_core::{
    Die, Error as CoreError, Estimate, Exploding, Fraction, Keep, Operator, Pool, UBig, Watch,
    limits::Limit,
};

use crate::{Error, ErrorKind};

/// An operation on rolls.
#[derive(Clone, Debug)]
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

#[derive(Clone, Debug)]
pub(crate) enum Operation {
    Faces(Die),
    Exploding(Box<Exploding>),
    Negated,
    Clamped(RangeInclusive<i64>),
    Passes(RangeInclusive<i64>),
    Combined(Operator),
    /// So many of each part. A sum is a pool too.
    Pool(Vec<u64>, Keep),
    /// As many of the second part as the first shows.
    RolledPool(Keep),
    Mixture(Vec<UBig>),
    /// The first part chooses among the others, each of which has its condition.
    Case(Vec<RangeInclusive<i64>>),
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
        let spans = parts.iter().map(|part| Estimate::of(&part.span()));
        let bounds = operation.estimate(&spans.collect_vec(), None);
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

    /// A die with every face that this roll may have.
    pub(crate) fn span(&self) -> Die {
        span(self.lowest, self.highest.unwrap_or(i64::MAX))
    }

    /// For [`Node::make`], unless a step of it is too much.
    pub(crate) fn estimate(&self, cap: i64, watch: &Watch) -> Result<Estimate, Error> {
        let parts = self.parts.iter().zip(self.caps(cap));
        let parts: Vec<_> = parts
            .map(|(part, cap)| part.estimate(cap, watch))
            .try_collect()?;
        let cap = self.is_endless().then_some(cap);
        let mut estimate = self.operation.estimate(&parts, cap).after(&parts);
        if let Some(cap) = cap {
            estimate = estimate.clamped(..=cap).after(&[estimate]);
        }
        estimate.check(watch).map_err(|cause| {
            let error = match (cause, cap) {
                (CoreError::PastLimit(limit), Some(cap)) => too_far(limit, cap),
                (cause, _) => refusal(cause),
            };
            error.at(self.start)
        })?;
        Ok(estimate)
    }

    /// Makes an endless roll up to `cap`, and any other whole.
    pub(crate) fn make(&self, cap: i64, watch: &Watch) -> Result<Die, Error> {
        let parts = self.parts.iter().zip(self.caps(cap));
        let parts: Vec<_> = parts
            .map(|(part, cap)| part.make(cap, watch))
            .try_collect()?;
        let cap = self.is_endless().then_some(cap);
        let made = self.operation.make(parts, cap, watch);
        let die = made.map_err(|error| error.at(self.start))?;
        Ok(match cap {
            Some(cap) if die.highest() > cap => die.clamped(..=cap),
            _ => die,
        })
    }

    /// For each part, a cap that leaves this roll unchanged up to `cap`.
    fn caps(&self, cap: i64) -> Vec<i64> {
        let (parts, cap) = (&self.parts, i128::from(cap));
        let lowest = |part: &Self| i128::from(part.lowest);
        let highest = |part: &Self| part.highest.map(i128::from);
        // From here on, every face meets the condition or every face fails it.
        let settled = |faces: &RangeInclusive<i64>| match *faces.end() {
            i64::MAX => i128::from(*faces.start()),
            end => i128::from(end) + 1,
        };
        let less_others = |kept: u64, least: i128| cap - i128::from(kept.max(1) - 1) * least;
        let all = |cap: i128| vec![cap; parts.len()];
        let caps = match &self.operation {
            Operation::Clamped(faces) if !self.is_endless() => all((*faces.end()).into()),
            Operation::Passes(faces) => all(settled(faces)),
            Operation::Combined(Operator::Times) => {
                let over =
                    |other: &Self| (cap.max(0) + lowest(other).max(1) - 1) / lowest(other).max(1);
                vec![over(&parts[1]), over(&parts[0])]
            }
            Operation::Combined(_) => all(cap.max(0) * highest(&parts[1]).unwrap_or(1)),
            Operation::Pool(_, Keep::All) => {
                let room = cap - lowest(self);
                parts.iter().map(|part| lowest(part) + room).collect()
            }
            // Only the lowest are kept, and there are enough dice that have an end.
            Operation::Pool(..) if !self.is_endless() => {
                all(parts.iter().filter_map(highest).max().unwrap_or(cap))
            }
            Operation::Pool(counts, keep) => {
                let least = parts.iter().map(lowest).min().unwrap_or(0);
                all(less_others(keep.kept(count(counts)), least))
            }
            Operation::RolledPool(keep) => {
                let most = keep.kept(parts[0].highest.unwrap_or(0).unsigned_abs());
                all(less_others(most, lowest(&parts[1]).min(0)))
            }
            Operation::Case(conditions) => {
                let mut caps = all(cap);
                caps[0] = conditions.iter().map(settled).max().unwrap_or(cap);
                caps
            }
            _ => all(cap),
        };
        let fit = |(part, cap): (&Self, i128)| cap.max(lowest(part)).try_into().unwrap_or(i64::MAX);
        parts.iter().zip(caps).map(fit).collect()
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
            Operation::Exploding(die) => die.norm_bound(),
            Operation::Pool(counts, _) => norms.zip(counts).map(|(norm, &n)| norm * n as f64).sum(),
            Operation::Combined(Operator::Times) | Operation::RolledPool(_) => norms.product(),
            _ => size(self.lowest) + norms.fold(0.0, f64::max),
        }
    }
}

impl Operation {
    /// Whether the result has no highest total.
    fn is_endless(&self, parts: &[Node]) -> Result<bool, Error> {
        let refuse = |part: &Node, what: &str| {
            if part.is_endless() {
                return Err(endless(&format!("so it cannot be {what}")).at(part.start));
            }
            Ok(())
        };
        match self {
            Self::Exploding(die) => return Ok(die.is_endless()),
            Self::Passes(_) => return Ok(false),
            Self::Clamped(faces) if *faces.end() < i64::MAX => return Ok(false),
            Self::Case(_) => return Ok(parts[1..].iter().any(Node::is_endless)),
            Self::Pool(counts, keep) if keep.is_lowest() => {
                let finite = parts
                    .iter()
                    .zip(counts)
                    .filter(|(part, _)| !part.is_endless());
                let finite = count(&finite.map(|(_, &count)| count).collect_vec());
                return Ok(finite < keep.kept(count(counts)));
            }
            Self::Negated => refuse(&parts[0], "subtracted")?,
            Self::Stated(_) => refuse(&parts[0], "checked against a stated mean")?,
            Self::RolledPool(_) => refuse(&parts[0], "a number of dice")?,
            Self::Combined(operator) => {
                for (part, other) in [(&parts[0], &parts[1]), (&parts[1], &parts[0])] {
                    if other.lowest < 0 {
                        refuse(part, "multiplied or divided with what may be negative")?;
                    }
                }
                if *operator != Operator::Times {
                    refuse(&parts[1], "a divisor")?;
                }
            }
            _ => {}
        }
        Ok(parts.iter().any(Node::is_endless))
    }

    /// For [`Operation::make`], without the cost of the parts.
    fn estimate(&self, parts: &[Estimate], cap: Option<i64>) -> Estimate {
        match self {
            Self::Faces(die) => Estimate::of(die),
            Self::Exploding(die) => Estimate::exploding(die, cap.unwrap_or(i64::MAX)),
            Self::Negated => parts[0].negated(),
            Self::Clamped(faces) => parts[0].clamped(faces.clone()),
            Self::Passes(_) => parts[0].passes(),
            Self::Combined(operator) => parts[0].combined(*operator, parts[1]),
            Self::Pool(counts, keep) => {
                let dice = parts.iter().copied().zip(counts.iter().copied());
                Estimate::pool(&dice.collect_vec(), *keep, cap)
            }
            Self::RolledPool(keep) => {
                let pool = |count: i64| {
                    Estimate::pool(&[(parts[1], count.try_into().unwrap_or(0))], *keep, cap)
                };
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

    fn make(&self, mut parts: Vec<Die>, cap: Option<i64>, watch: &Watch) -> Result<Die, Error> {
        let total = |pool: Pool<'_>, keep| pool.with_cap(cap).with_watch(watch.clone()).total(keep);
        let made = match self {
            Self::Faces(die) => Ok(die.clone()),
            Self::Exploding(die) => die.capped(cap.unwrap_or(i64::MAX), watch),
            Self::Negated => parts[0].negated(),
            Self::Clamped(faces) => Ok(parts[0].clamped(faces.clone())),
            Self::Passes(faces) => Ok(parts[0].passes(faces.clone())),
            Self::Combined(operator) => parts[0].combined(*operator, &parts[1], watch),
            Self::Pool(counts, keep) => total(Pool::new(parts.iter().zip(counts.clone())), *keep),
            Self::RolledPool(_) if parts[0].lowest() < 0 => {
                return Err(negative_count());
            }
            Self::RolledPool(keep) => parts[0]
                .and_then(|count| total(Pool::new([(&parts[1], count.unsigned_abs())]), *keep)),
            Self::Mixture(weights) => Die::mixture(parts.iter().zip(weights)),
            Self::Case(conditions) => {
                Die::mixture(parts[1..].iter().zip(first_fits(&parts[0], conditions)?))
            }
            Self::Stated(mean) => return stated(*mean, parts.swap_remove(0)),
        };
        made.map_err(refusal)
    }
}

/// The weight of the rolls for which each condition is the first that fits.
fn first_fits(roll: &Die, conditions: &[RangeInclusive<i64>]) -> Result<Vec<UBig>, Error> {
    let mut left = Some(roll.clone());
    let mut weights = Vec::new();
    for faces in conditions {
        let Some(die) = left else { break };
        weights.push(die.weight_of(faces.clone()));
        left = die.rerolled(faces.clone()).ok();
    }
    let Some(missed) = left.as_ref().map(Die::lowest) else {
        return Ok(weights);
    };
    let message =
        format!("no entry fits a roll of {missed}; end with one that has no condition, such as 0");
    Err(Error::new(ErrorKind::Invalid, message))
}

/// The die, if `mean` is its mean rounded down.
fn stated(mean: i64, die: Die) -> Result<Die, Error> {
    let truth = die.mean();
    if (Fraction::from(mean)..Fraction::from(mean) + 1).contains(&truth) {
        return Ok(die);
    }
    let message = format!(
        "a stat block starts with the mean rounded down, but the mean of this roll is {}; \
         leave the {mean} out, or put `*` after it to multiply",
        truth.to_real()
    );
    Err(Error::new(ErrorKind::Invalid, message))
}

fn count(counts: &[u64]) -> u64 {
    counts.iter().copied().fold(0, u64::saturating_add)
}

fn span(lowest: i64, highest: i64) -> Die {
    Die::uniform(lowest..=highest).expect("the bounds are in order")
}

pub(crate) fn negative_count() -> Error {
    let message = "this number of dice can be negative; bound it, as in `(max(0, d4-2))d6`";
    Error::new(ErrorKind::Invalid, message)
}

/// The error for an endless roll where only one with an end will do.
pub(crate) fn endless(consequence: &str) -> Error {
    let message = format!(
        "an exploding roll has no highest total, {consequence}; bound it, as in `min(d6!, 60)`"
    );
    Error::new(ErrorKind::Endless, message)
}

fn too_far(limit: &'static Limit, cap: i64) -> Error {
    let message = format!(
        "following these explosions up to {cap} needs more than the limit of {limit}; \
         roll fewer dice, or bound the roll, as in `min(d6!, 60)`"
    );
    Error::new(ErrorKind::Core(CoreError::PastLimit(limit)), message)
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
