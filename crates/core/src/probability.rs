use std::fmt;

use crate::{Error, Real, decimal::pad};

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
/// assert_eq!(all_but_sure.significant(3), "1 - 1e-400");
/// assert_eq!(format!("{all_but_sure:.3}"), "1.000");
/// # Ok::<(), oddsmith_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

    /// The value to so many [significant](Real::significant) digits or, where those would hide
    /// that it is not certain, and within 10^−6 of 1, `1 - complement`.
    pub fn significant(self, digits: usize) -> String {
        let hidden_by_rounding = 0.1f64.powi(digits.clamp(1, 6) as i32);
        if self.is_certain() || self.complement.to_f64() >= hidden_by_rounding {
            self.value.significant(digits)
        } else {
            format!("1 - {}", self.complement.significant(digits))
        }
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

impl From<Probability> for f64 {
    fn from(probability: Probability) -> Self {
        probability.to_f64()
    }
}

impl From<&Probability> for f64 {
    fn from(probability: &Probability) -> Self {
        probability.to_f64()
    }
}

/// As for `f64`, a precision is the number of decimal places. Without one, this shows either tail
/// to 15 [significant](Probability::significant) digits.
impl fmt::Display for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match f.precision() {
            Some(_) => self.value.fmt(f),
            None => pad(f, &self.significant(Real::DIGITS)),
        }
    }
}

impl fmt::LowerExp for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::LowerExp::fmt(&self.value, f)
    }
}
