//! The standard conversions, operators and comparison.

use std::{
    cmp::Ordering,
    ops::{Add, AddAssign, Div, Mul, Neg, Sub},
};

use dashu_int::{IBig, UBig, ops::BitTest};

use super::{Mantissa, Precise, SCALE_BITS, Wide, two_to};
use crate::{Real, number::Quad};

impl<M: Mantissa> From<f64> for Wide<M> {
    #[inline(always)]
    fn from(double: f64) -> Self {
        Self::new(double.into(), 0)
    }
}

impl From<Quad> for Precise {
    #[inline(always)]
    fn from(quad: Quad) -> Self {
        Self::new(quad, 0)
    }
}

impl From<Real> for Precise {
    #[inline(always)]
    fn from(real: Real) -> Self {
        Self {
            mantissa: real.mantissa.into(),
            scale: real.scale,
        }
    }
}

impl From<Precise> for Real {
    #[inline(always)]
    fn from(precise: Precise) -> Self {
        precise.nearest_real()
    }
}

impl<M: Mantissa> From<&UBig> for Wide<M> {
    #[inline]
    fn from(n: &UBig) -> Self {
        if let Ok(word) = u64::try_from(n) {
            return Self::new(M::from_bits(word.into()), 0);
        }
        let dropped = n.bit_len().saturating_sub(126);
        let leading = M::from_bits(u128::try_from(n >> dropped).unwrap_or_default());
        Self::new(
            leading.shifted(two_to(dropped as i64 % SCALE_BITS)),
            dropped as i64 / SCALE_BITS,
        )
    }
}

impl<M: Mantissa> From<&IBig> for Wide<M> {
    fn from(n: &IBig) -> Self {
        n.as_ubig().map_or_else(|| -Self::from(&-n), Self::from)
    }
}

impl<M: Mantissa> Neg for Wide<M> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self::new(-self.mantissa, self.scale)
    }
}

/// Implements an operator for an owned and for a borrowed right side.
macro_rules! operator {
    ($operator:ident, $method:ident, |$a:ident, $b:ident| $result:expr) => {
        impl<M: Mantissa> $operator for Wide<M> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: Self) -> Self {
                let $a = self;
                $result
            }
        }

        impl<M: Mantissa> $operator<&Self> for Wide<M> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: &Self) -> Self {
                self.$method(*other)
            }
        }
    };
}
operator!(Add, add, |a, b| a.plus(b.mantissa, b.scale));
operator!(Sub, sub, |a, b| a.plus(-b.mantissa, b.scale));
operator!(Mul, mul, |a, b| Self::new(
    a.mantissa * b.mantissa,
    a.scale + b.scale
));
operator!(Div, div, |a, b| Self::new(
    a.mantissa / b.mantissa,
    a.scale - b.scale
));

impl<M: Mantissa> AddAssign<&Self> for Wide<M> {
    #[inline(always)]
    fn add_assign(&mut self, other: &Self) {
        *self = *self + other;
    }
}

impl<M: Mantissa> PartialOrd for Wide<M> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        (*self - other).mantissa.leading().partial_cmp(&0.0)
    }
}
