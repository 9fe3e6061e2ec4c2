//! What each operation makes of rolls that have no highest total.
//!
//! An endless roll X is only ever made as min(X, cap). Each operation works out a cap for its
//! endless parts from which on they can no longer change that.

use oddsmith_core::{Keep, Operator};

use super::{Faces, Node, Operation, count};
use crate::{Error, ErrorKind};

/// The error for an endless roll where only one with an end will do.
pub(crate) fn endless(at: usize, consequence: &str) -> Error {
    let message = format!(
        "an exploding roll has no highest total, {consequence}; bound it, as in `min(d6!, 60)`"
    );
    Error::new(ErrorKind::Endless, message).at(at)
}

impl Operation {
    /// Whether the result has no highest total. It refuses what no cap would let us answer truly.
    pub(super) fn is_endless(&self, parts: &[Node]) -> Result<bool, Error> {
        let refuse = |part: &Node, what: &str| match part.highest {
            Some(_) => Ok(false),
            None => Err(endless(part.start, &format!("so it cannot be {what}"))),
        };
        let signed = "multiplied or divided with what may be negative";
        match (self, parts) {
            (Self::Exploding(..), _) => Ok(true),
            (Self::Passes(_), _) => Ok(false),
            (Self::Clamped(faces), _) if *faces.end() < i64::MAX => Ok(false),
            (Self::Case(_), [_, entries @ ..]) => Ok(entries.iter().any(Node::is_endless)),
            (Self::Pool(counts, keep), _) if keep.is_lowest() => {
                let finite = (0..parts.len()).filter(|&index| !parts[index].is_endless());
                Ok(count(finite.map(|index| &counts[index])) < keep.kept(count(counts)))
            }
            (Self::Negated, [roll]) => refuse(roll, "subtracted"),
            (Self::Stated(_), [roll]) => refuse(roll, "checked against a stated mean"),
            (Self::Rolled(_), [count, ..]) if count.is_endless() => {
                refuse(count, "a count of dice")
            }
            (Self::Rolled(dice), _) => dice.is_endless(&parts[1..]),
            (Self::Combined(operator), [_, b])
                if *operator != Operator::Times && b.is_endless() =>
            {
                refuse(b, "a divisor")
            }
            (Self::Combined(_), [a, b]) if a.is_endless() && b.lowest < 0 => refuse(a, signed),
            (Self::Combined(_), [a, b]) if b.is_endless() && a.lowest < 0 => refuse(b, signed),
            _ => Ok(parts.iter().any(Node::is_endless)),
        }
    }
}

impl Node {
    /// For each part, a cap that leaves this roll unchanged up to `cap`. Only endless parts get one.
    pub(super) fn caps(&self, cap: i64) -> Vec<i64> {
        let (parts, cap) = (&self.parts, i128::from(cap));
        let lowest = |index: usize| i128::from(parts[index].lowest);
        let least = (0..parts.len()).map(lowest).min().unwrap_or(0);
        let greatest = parts.iter().filter_map(|part| part.highest).max();
        let greatest = i128::from(greatest.unwrap_or(0));
        // From here on, every face meets the condition or every face fails it.
        let settled = |faces: &Faces| match *faces.end() {
            i64::MAX => i128::from(*faces.start()),
            end => i128::from(end) + 1,
        };
        let cap_of = |index: usize| match &self.operation {
            _ if !parts[index].is_endless() => i128::MAX,
            Operation::Clamped(faces) if !self.is_endless() => (*faces.end()).into(),
            Operation::Passes(faces) => settled(faces),
            Operation::Case(tests) if index == 0 => tests.iter().map(settled).fold(0, i128::max),
            Operation::Combined(Operator::Times) => cap.max(0) / lowest(1 - index).max(1) + 1,
            Operation::Combined(_) => cap.max(0) * greatest,
            Operation::Pool(_, Keep::All) => cap - i128::from(self.lowest) + lowest(index),
            // Only the lowest are kept, and there are enough dice that have an end.
            Operation::Pool(..) if !self.is_endless() => greatest,
            Operation::Pool(counts, keep) => cap - least * i128::from(keep.kept(count(counts)) - 1),
            Operation::Rolled(_) => cap - greatest * least.min(0),
            _ => cap,
        };
        let fit = |index| i64::try_from(cap_of(index).max(lowest(index))).unwrap_or(i64::MAX);
        (0..parts.len()).map(fit).collect()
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

    /// About how far above its lowest total the roll must at least be followed for its mean.
    pub(crate) fn reach(&self) -> f64 {
        let reaches = self.parts.iter().map(Self::reach);
        match &self.operation {
            // The mean needs a tail of about e^−40. The norm allows for a run of explosions as rare
            // as e^−25 on the highest face, and the usual one adds a little over half of that face.
            Operation::Exploding(die, _) => 0.9 * die.norm_bound(),
            Operation::Pool(_, keep) if !keep.is_lowest() => reaches.fold(0.0, f64::max),
            _ => 0.0,
        }
    }
}
