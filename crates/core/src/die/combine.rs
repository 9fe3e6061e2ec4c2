//! Products and quotients of two rolls, face by face.

use ahash::AHashMap;
use dashu_int::UBig;

use super::{estimate::product_work, saturated};
use crate::{Die, Error, Estimate, Watch};

/// A way for [`Die::combined`] to make one number of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// The product.
    Times,
    /// The quotient, rounded towards −∞.
    DivideDown,
    /// The quotient, rounded towards +∞.
    DivideUp,
    /// What is left after [`Operator::DivideDown`].
    Modulo,
}

impl Operator {
    /// The result, unless it divides by 0.
    fn apply(self, left: i64, right: i64) -> Option<i128> {
        let (left, right) = (i128::from(left), i128::from(right));
        let floor = |left: i128| (left * right.signum()).checked_div_euclid(right.abs());
        Some(match self {
            Self::Times => left * right,
            Self::DivideDown => floor(left)?,
            Self::DivideUp => -floor(-left)?,
            Self::Modulo => left - floor(left)? * right,
        })
    }
}

impl Die {
    /// The product of a roll of this die and one of `other`.
    ///
    /// # Errors
    ///
    /// As for [`Die::combined`].
    pub fn times(&self, other: &Self) -> Result<Self, Error> {
        self.combined(Operator::Times, other, &Watch::default())
    }

    /// A roll of this die, then the operator, then a roll of `other`.
    ///
    /// ```
    /// use oddsmith_core::{Die, Operator, Watch};
    ///
    /// let (fireball, two) = (Die::uniform(1..=6)?.repeated(8)?, Die::from_faces([2])?);
    /// let saved = fireball.combined(Operator::DivideDown, &two, &Watch::default())?;
    /// assert_eq!(saved.mean().to_string(), "55/4");
    /// # Ok::<(), oddsmith_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::DivisionByZero`] if a divisor can be 0, [`Error::FaceOverflow`] if a result does
    /// not fit an `i64`, and those of [`Estimate::check`] and [`Watch::report`].
    pub fn combined(&self, operator: Operator, other: &Self, watch: &Watch) -> Result<Self, Error> {
        let estimate = Estimate::of(self).combined(operator, Estimate::of(other));
        estimate.check(watch)?;
        let (mut weights, faces) = (AHashMap::<i64, UBig>::new(), other.face_count() as f64);
        for (done, (right, right_weight)) in other.faces().enumerate() {
            watch.report(done as f64 / faces)?;
            for (left, left_weight) in self.faces() {
                let face = operator.apply(left, right).ok_or(Error::DivisionByZero)?;
                let face = i64::try_from(face).map_err(|_| Error::FaceOverflow)?;
                *weights.entry(face).or_default() += left_weight * right_weight;
            }
        }
        Self::from_weights(weights)
    }
}

impl Estimate {
    /// For [`Die::combined`].
    #[must_use]
    pub fn combined(self, operator: Operator, other: Self) -> Self {
        // The extremes lie at the ends of the two ranges, or at a divisor next to 0.
        let (mut lowest, mut highest) = (i64::MAX, i64::MIN);
        for right in [other.lowest, other.highest, -1, 1] {
            for left in [self.lowest, self.highest] {
                let result = operator.apply(left, right.clamp(other.lowest, other.highest));
                lowest = lowest.min(result.map_or(lowest, saturated));
                highest = highest.max(result.map_or(highest, saturated));
            }
        }
        // The second holds if the divisor is 0 alone.
        if operator == Operator::Modulo || lowest > highest {
            (lowest, highest) = (other.lowest.min(0), other.highest.max(0));
        }
        let stride = match (operator, self.stride, other.stride) {
            (Operator::Times, stride, 0) => stride.saturating_mul(other.lowest.unsigned_abs()),
            (Operator::Times, 0, stride) => stride.saturating_mul(self.lowest.unsigned_abs()),
            _ => 1,
        };
        let pairs = self.faces * other.faces;
        let result = Self::spanning([lowest, highest], stride, pairs, self.bits + other.bits);
        let work = pairs * (60.0 + product_work(self.words(), other.words()));
        result.costing(
            work + 300.0 * result.faces,
            3.0 * result.faces * result.run_bytes(),
        )
    }
}
