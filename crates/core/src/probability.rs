use std::fmt;

use crate::{Error, Real};

/// A floating probability and its complement, each with its own relative accuracy.
///
/// Only the impossible has the value 0, and only the certain has the complement 0.
///
/// ```
/// use oddsmith_core::{Probability, Real};
///
/// let all_but_sure = Probability::from_odds(Real::ONE, Real::from(0.1).pow(400))?;
/// assert_eq!(all_but_sure.to_f64(), 1.0);
/// assert!(!all_but_sure.is_certain());
/// assert_eq!(format!("{all_but_sure:.3}"), "1 - 1e-400");
/// # Ok::<(), oddsmith_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probability {
    value: Real,
    complement: Real,
}

impl Probability {
    /// The probability of what cannot happen.
    pub const IMPOSSIBLE: Self = Self {
        value: Real::ZERO,
        complement: Real::ONE,
    };
    /// The probability of what must happen.
    pub const CERTAIN: Self = Self {
        value: Real::ONE,
        complement: Real::ZERO,
    };

    /// The probability `yes / (yes + no)`, for weights of at least 0.
    ///
    /// # Errors
    ///
    /// [`Error::DivisionByZero`] if both are 0, and [`Error::TooSmall`] if a tail is below
    /// 10^(−10^18).
    pub fn from_odds(yes: Real, no: Real) -> Result<Self, Error> {
        let total = yes + no;
        if total.is_zero() {
            return Err(Error::DivisionByZero);
        }
        Ok(Self {
            value: (yes / total).in_range()?,
            complement: (no / total).in_range()?,
        })
    }

    /// The chance that it happens.
    pub fn value(self) -> Real {
        self.value
    }

    /// The chance that it does not.
    pub fn complement(self) -> Real {
        self.complement
    }

    /// The nearest double, which may be 0 or 1 for what is neither impossible nor certain.
    pub fn to_f64(self) -> f64 {
        self.value.to_f64()
    }

    /// Whether it cannot happen.
    pub fn is_impossible(self) -> bool {
        self.value.is_zero()
    }

    /// Whether it must happen.
    pub fn is_certain(self) -> bool {
        self.complement.is_zero()
    }
}

/// The probability of the opposite event.
impl std::ops::Not for Probability {
    type Output = Self;

    fn not(self) -> Self {
        Self {
            value: self.complement,
            complement: self.value,
        }
    }
}

impl PartialOrd for Probability {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        (self.value, other.complement).partial_cmp(&(other.value, self.complement))
    }
}

/// Writes the value as [`Real`] does, or `1 - complement` within 10^−6 of certainty.
impl fmt::Display for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = f.precision().unwrap_or(Real::DIGITS);
        let hidden_by_rounding = 0.1f64.powi(digits.clamp(1, 6) as i32);
        if self.is_certain() || self.complement.to_f64() >= hidden_by_rounding {
            self.value.fmt(f)
        } else {
            f.write_str("1 - ")?;
            self.complement.fmt(f)
        }
    }
}
