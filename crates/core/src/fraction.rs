use std::{
    cmp::Ordering,
    fmt,
    iter::Sum,
    ops::{Add, Div, Mul, Neg, Sub},
    str::FromStr,
};

use dashu_int::{
    IBig, UBig,
    ops::{DivRem, Gcd, UnsignedAbs},
};

use crate::{Error, Real, decimal::pad, number::Precise};

/// A fraction in lowest terms: an exact answer.
///
/// ```
/// use oddsmith_core::Fraction;
///
/// let chance = Fraction::new(10, 16)?;
/// assert_eq!(chance.to_string(), "5/8");
/// assert_eq!(chance.to_f64(), 0.625);
/// assert_eq!(format!("{:.1}%", &chance * 100), "62.5%");
/// assert!(&chance * &chance < chance);
/// # Ok::<(), oddsmith_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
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
    pub fn new(numerator: impl Into<IBig>, denominator: impl Into<IBig>) -> Result<Self, Error> {
        let (sign, denominator) = denominator.into().into_parts();
        if denominator.is_zero() {
            return Err(Error::DivisionByZero);
        }
        Ok(Self::reduced(numerator.into() * sign, denominator))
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
        (Precise::from(&self.numerator) / Precise::from(&self.denominator)).into()
    }

    /// The nearest double: 0 below a double's range, and infinite above it.
    pub fn to_f64(&self) -> f64 {
        self.to_real().to_f64()
    }

    /// The decimal with so many places. A half goes to the even digit, as it does for `f64`.
    fn to_places(&self, places: usize) -> String {
        let scaled = (&self.numerator).unsigned_abs() * UBig::from(10u8).pow(places);
        let (floor, rest) = scaled.div_rem(&self.denominator);
        let up = (rest * 2u8, &floor % 2u8) > (self.denominator.clone(), 0);
        let digits = format!("{:0width$}", floor + u8::from(up), width = places + 1);
        let (head, tail) = digits.split_at(digits.len() - places);
        let sign = if self.numerator < IBig::ZERO { "-" } else { "" };
        format!("{sign}{head}{}{tail}", if places > 0 { "." } else { "" })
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

/// Implements an operator for owned and borrowed fractions, with those or a whole number.
macro_rules! operator {
    ($operator:ident, $method:ident, |$a:ident, $b:ident| $result:expr) => {
        impl<T: Into<Fraction>> $operator<T> for &Fraction {
            type Output = Fraction;

            fn $method(self, other: T) -> Fraction {
                let ($a, $b) = (self, other.into());
                $result
            }
        }

        impl<T: Into<Fraction>> $operator<T> for Fraction {
            type Output = Fraction;

            fn $method(self, other: T) -> Fraction {
                (&self).$method(other)
            }
        }
    };
}
operator!(Add, add, |a, b| Fraction::reduced(
    &a.numerator * &b.denominator + b.numerator * &a.denominator,
    &a.denominator * b.denominator
));
operator!(Sub, sub, |a, b| a + -b);
operator!(Mul, mul, |a, b| Fraction::reduced(
    &a.numerator * b.numerator,
    &a.denominator * b.denominator
));
operator!(Div, div, |a, b| Fraction::new(
    &a.numerator * b.denominator,
    b.numerator * &a.denominator
)
.expect("attempt to divide by zero"));

impl Neg for Fraction {
    type Output = Self;

    fn neg(self) -> Self {
        Self::coprime(-self.numerator, self.denominator)
    }
}

impl<T: Into<Self>> Sum<T> for Fraction {
    fn sum<I: Iterator<Item = T>>(terms: I) -> Self {
        terms.fold(0.into(), Add::add)
    }
}

macro_rules! from_whole {
    ($($whole:ty),*) => {$(
        impl From<$whole> for Fraction {
            fn from(whole: $whole) -> Self {
                Self::coprime(whole.into(), UBig::ONE)
            }
        }
    )*};
}
from_whole!(i32, i64, u32, u64, usize, IBig, UBig);

impl From<&Self> for Fraction {
    fn from(fraction: &Self) -> Self {
        fraction.clone()
    }
}

impl From<Fraction> for f64 {
    fn from(fraction: Fraction) -> Self {
        fraction.to_f64()
    }
}

impl From<&Fraction> for f64 {
    fn from(fraction: &Fraction) -> Self {
        fraction.to_f64()
    }
}

/// Reads `5/8` or `3`.
impl FromStr for Fraction {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
        let whole = |text: &str| text.parse::<IBig>().map_err(|_| Error::NotANumber);
        Self::new(whole(numerator)?, whole(denominator)?)
    }
}

/// Writes `5/8`, and a whole number without its denominator. With a precision, it writes so many
/// decimal places, all of them right.
impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match f.precision() {
            Some(places) => self.to_places(places),
            None if self.denominator.is_one() => self.numerator.to_string(),
            None => format!("{}/{}", self.numerator, self.denominator),
        };
        pad(f, &text)
    }
}

impl fmt::Debug for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::LowerExp for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::LowerExp::fmt(&self.to_real(), f)
    }
}
