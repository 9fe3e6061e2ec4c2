//! Exact numbers that take no gcd until the end.
//!
//! A denominator is held as powers of the few numbers that were divided by, so a common denominator
//! is the larger of each power. Reducing needs only those bases, never a gcd of two long numbers.

use std::ops::{Add, AddAssign, Mul, Sub};

use dashu_int::{
    IBig, UBig,
    ops::{BitTest, DivRem, Gcd, UnsignedAbs},
};
use itertools::{EitherOrBoth, Itertools};
use smallvec::{SmallVec, smallvec};

use super::{Field, Semiring};
use crate::{Error, Exact, Fraction};

/// The working number of [`Exact`].
#[derive(Clone, Debug)]
pub struct Unreduced {
    numerator: IBig,
    denominator: Powers,
}

/// Pairs of a base and its exponent, by ascending base.
type Powers = SmallVec<[(UBig, usize); 1]>;

impl Unreduced {
    pub(crate) fn reduce(self) -> Fraction {
        let (sign, mut numerator) = self.numerator.into_parts();
        let mut denominator = UBig::ONE;
        if !numerator.is_zero() {
            for (base, exponent) in self.denominator {
                denominator *= cancel(&mut numerator, &base, exponent);
            }
        }
        Fraction::coprime(IBig::from_parts(sign, numerator), denominator)
    }
}

/// Divides `numerator` by all that it shares with `base^exponent`, and returns the rest of that power.
fn cancel(numerator: &mut UBig, base: &UBig, exponent: usize) -> UBig {
    let mut rest = UBig::ONE;
    let (mut left, mut stride) = (exponent, 1);
    while left > 0 {
        let power = base.pow(stride);
        let common = (&*numerator % &power).gcd(&power);
        if common.is_one() {
            break;
        }
        *numerator /= &common;
        rest *= power / common;
        left -= stride;
        stride = left.min(2 * stride);
    }
    rest * base.pow(left)
}

/// A ratio in lowest terms, with its denominator as powers of small numbers.
///
/// The weights of an exploding die share a total as long as its rarest face needs. Without this, each
/// roll would add all of that length to the results.
fn in_lowest_powers(numerator: &UBig, denominator: &UBig) -> Unreduced {
    let common = numerator.gcd(denominator);
    let (mut rest, mut powers) = (denominator / &common, Powers::new());
    for base in (2..50u8).map(UBig::from) {
        let exponent = rest.remove(&base).filter(|&exponent| exponent > 0);
        powers.extend(exponent.map(|exponent| (base, exponent)));
    }
    powers.extend((!rest.is_one()).then_some((rest, 1)));
    Unreduced {
        numerator: (numerator / common).into(),
        denominator: powers,
    }
}

impl Field for Exact {
    type Number = Unreduced;

    fn whole(self, n: &IBig) -> Unreduced {
        Unreduced {
            numerator: n.clone(),
            denominator: Powers::new(),
        }
    }

    fn ratio(self, numerator: &UBig, denominator: &UBig) -> Result<Unreduced, Error> {
        if denominator.is_zero() {
            return Err(Error::DivisionByZero);
        }
        if numerator.trailing_zeros().min(denominator.trailing_zeros()) > Some(16) {
            return Ok(in_lowest_powers(numerator, denominator));
        }
        let denominator = if denominator.is_one() {
            Powers::new()
        } else {
            smallvec![(denominator.clone(), 1)]
        };
        Ok(Unreduced {
            numerator: numerator.clone().into(),
            denominator,
        })
    }

    fn reciprocal(self, number: Unreduced) -> Result<Unreduced, Error> {
        let fraction = number.reduce();
        let mut reciprocal =
            self.ratio(fraction.denominator(), &fraction.numerator().unsigned_abs())?;
        reciprocal.numerator *= fraction.numerator().sign();
        Ok(reciprocal)
    }

    fn divide(self, number: Unreduced, divisor: u64) -> Result<Unreduced, Error> {
        let reciprocal = self.ratio(&UBig::ONE, &divisor.into())?;
        let (numerator, rest) = (&number.numerator).div_rem(IBig::from(divisor));
        Ok(if rest.unsigned_abs().is_zero() {
            Unreduced {
                numerator,
                ..number
            }
        } else {
            number * &reciprocal
        })
    }
}

impl Semiring for Unreduced {
    fn zero() -> Self {
        Exact.whole(&IBig::ZERO)
    }

    fn is_zero(&self) -> bool {
        self.numerator.is_zero()
    }

    fn words(&self) -> Option<f64> {
        Some(self.numerator.bit_len() as f64 / 64.0)
    }

    fn reduced(self) -> Self {
        let fraction = self.reduce();
        Self {
            numerator: fraction.numerator().clone(),
            denominator: smallvec![(fraction.denominator().clone(), 1)],
        }
    }

    fn add_product(&mut self, a: &Self, b: &Self) {
        if !a.numerator.is_zero() && !b.numerator.is_zero() {
            *self += &product(a, b);
        }
    }
}

fn paired<'a>(a: &'a Powers, b: &'a Powers) -> impl Iterator<Item = (&'a UBig, usize, usize)> {
    a.iter()
        .merge_join_by(b, |a, b| a.0.cmp(&b.0))
        .map(|pair| match pair {
            EitherOrBoth::Both(a, b) => (&a.0, a.1, b.1),
            EitherOrBoth::Left(a) => (&a.0, a.1, 0),
            EitherOrBoth::Right(b) => (&b.0, 0, b.1),
        })
}

fn product(a: &Unreduced, b: &Unreduced) -> Unreduced {
    let powers = paired(&a.denominator, &b.denominator)
        .map(|(base, in_a, in_b)| (base.clone(), in_a + in_b));
    Unreduced {
        numerator: &a.numerator * &b.numerator,
        denominator: powers.collect(),
    }
}

impl AddAssign<&Self> for Unreduced {
    fn add_assign(&mut self, other: &Self) {
        if self.numerator.is_zero() {
            self.clone_from(other);
        } else if other.numerator.is_zero() || self.denominator == other.denominator {
            self.numerator += &other.numerator;
        } else {
            let mut others_factor = UBig::ONE;
            let mut common = Powers::new();
            for (base, mine, theirs) in paired(&self.denominator, &other.denominator) {
                if mine < theirs {
                    self.numerator *= base.pow(theirs - mine);
                } else {
                    others_factor *= base.pow(mine - theirs);
                }
                common.push((base.clone(), mine.max(theirs)));
            }
            self.numerator += &other.numerator * others_factor;
            self.denominator = common;
        }
    }
}

impl Add<&Self> for Unreduced {
    type Output = Self;

    fn add(mut self, other: &Self) -> Self {
        self += other;
        self
    }
}

impl Sub<&Self> for Unreduced {
    type Output = Self;

    fn sub(self, other: &Self) -> Self {
        self + &Self {
            numerator: -&other.numerator,
            denominator: other.denominator.clone(),
        }
    }
}

impl Mul<&Self> for Unreduced {
    type Output = Self;

    fn mul(self, other: &Self) -> Self {
        product(&self, other)
    }
}
