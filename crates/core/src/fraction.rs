use std::{cmp::Ordering, fmt};

use dashu_int::{
    IBig, UBig,
    ops::{Gcd, UnsignedAbs},
};

use crate::{Error, Real};

/// A fraction in lowest terms: an exact answer.
///
/// ```
/// use oddsmith_core::Fraction;
///
/// let chance = Fraction::new(10, 16u8)?;
/// assert_eq!(chance.to_string(), "5/8");
/// assert_eq!(chance.to_real().to_f64(), 0.625);
/// # Ok::<(), oddsmith_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    numerator: IBig,
    denominator: UBig,
}

impl Fraction {
    /// The fraction `numerator / denominator`, reduced.
    ///
    /// # Errors
    ///
    /// [`Error::DivisionByZero`] if the denominator is 0.
    pub fn new(numerator: impl Into<IBig>, denominator: impl Into<UBig>) -> Result<Self, Error> {
        let denominator = denominator.into();
        if denominator.is_zero() {
            return Err(Error::DivisionByZero);
        }
        Ok(Self::reduced(numerator.into(), denominator))
    }

    pub(crate) fn reduced(numerator: IBig, denominator: UBig) -> Self {
        let common = (&numerator).unsigned_abs().gcd(&denominator);
        Self::coprime(numerator / &common, denominator / common)
    }

    pub(crate) fn coprime(numerator: IBig, denominator: UBig) -> Self {
        Self {
            numerator,
            denominator,
        }
    }

    /// The numerator, which carries the sign.
    pub fn numerator(&self) -> &IBig {
        &self.numerator
    }

    /// The denominator, which is above 0.
    pub fn denominator(&self) -> &UBig {
        &self.denominator
    }

    /// One minus this fraction.
    pub fn complement(&self) -> Self {
        Self::coprime(
            &self.denominator - &self.numerator,
            self.denominator.clone(),
        )
    }

    /// The floating value, however large or small.
    pub fn to_real(&self) -> Real {
        Real::from(&self.numerator) / Real::from(&self.denominator)
    }
}

impl Ord for Fraction {
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.numerator * &other.denominator).cmp(&(&other.numerator * &self.denominator))
    }
}

impl PartialOrd for Fraction {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Writes `5/8`, and a whole number without its denominator.
impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.numerator)?;
        if self.denominator.is_one() {
            Ok(())
        } else {
            write!(f, "/{}", self.denominator)
        }
    }
}
