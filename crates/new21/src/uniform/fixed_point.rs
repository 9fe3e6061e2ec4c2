//! Numbers with 320 binary places, for a tiny tail of a very wide die.
//!
//! Such a tail can be 2^−126, and lies under terms as large as 2^36.

use std::ops::{Add, AddAssign, Mul, Sub};

use oddsmith_core::{
    Error, IBig, Real, UBig,
    number::{Field, Semiring},
};

const PLACES: usize = 320;

#[derive(Clone, Copy)]
pub(crate) struct FixedPoint;

#[derive(Clone)]
pub(crate) struct Fixed(IBig);

impl Fixed {
    pub(crate) fn to_real(&self) -> Real {
        Real::from(&self.0) * Real::from(0.5).pow(PLACES as u64)
    }
}

impl Field for FixedPoint {
    type Number = Fixed;

    fn whole(self, n: &IBig) -> Fixed {
        Fixed(n << PLACES)
    }

    fn ratio(self, numerator: &UBig, denominator: &UBig) -> Result<Fixed, Error> {
        Ok(Fixed(((numerator << PLACES) / denominator).into()))
    }

    fn reciprocal(self, number: Fixed) -> Result<Fixed, Error> {
        match number.is_zero() {
            true => Err(Error::DivisionByZero),
            false => Ok(Fixed((IBig::ONE << (2 * PLACES)) / number.0)),
        }
    }
}

impl Semiring for Fixed {
    fn zero() -> Self {
        Self(IBig::ZERO)
    }

    fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    fn add_product(&mut self, a: &Self, b: &Self) {
        *self += &(a.clone() * b);
    }
}

impl AddAssign<&Self> for Fixed {
    fn add_assign(&mut self, other: &Self) {
        self.0 += &other.0;
    }
}

impl Add<&Self> for Fixed {
    type Output = Self;

    fn add(self, other: &Self) -> Self {
        Self(self.0 + &other.0)
    }
}

impl Sub<&Self> for Fixed {
    type Output = Self;

    fn sub(self, other: &Self) -> Self {
        Self(self.0 - &other.0)
    }
}

impl Mul<&Self> for Fixed {
    type Output = Self;

    fn mul(self, other: &Self) -> Self {
        Self((self.0 * &other.0) >> PLACES)
    }
}
