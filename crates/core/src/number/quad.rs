//! Double-double numbers, by the error-free sums and products of Knuth and Dekker.
//!
//! Every operation is inlined, so that a caller under [`vectorized`](super::vectorized) gets the
//! processor's fused multiply-add. That is exact here, so no digit depends on the processor.

use std::ops::{
    Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Rem, RemAssign, Sub, SubAssign,
};

use num_traits::{Num, One, Zero};

/// About 106 bits: a double, and the far smaller one that it leaves over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad(pub(crate) f64, pub(crate) f64);

impl Quad {
    pub(crate) const ZERO: Self = Self(0.0, 0.0);
    pub(crate) const ONE: Self = Self(1.0, 0.0);

    /// The sum of a double and a smaller one.
    #[inline(always)]
    fn normalized(large: f64, small: f64) -> Self {
        let sum = large + small;
        Self(sum, small - (sum - large))
    }
}

impl From<f64> for Quad {
    #[inline(always)]
    fn from(double: f64) -> Self {
        Self(double, 0.0)
    }
}

impl Neg for Quad {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0, -self.1)
    }
}

/// The error is about 2^−105 of the larger term.
impl Add for Quad {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        let sum = self.0 + other.0;
        let from_other = sum - self.0;
        let error = (self.0 - (sum - from_other)) + (other.0 - from_other);
        Self::normalized(sum, error + (self.1 + other.1))
    }
}

impl Sub for Quad {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Quad {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        let product = self.0 * other.0;
        let error = self.0.mul_add(other.0, -product);
        Self::normalized(product, error + (self.0 * other.1 + self.1 * other.0))
    }
}

/// Long division, with three doubles for digits.
impl Div for Quad {
    type Output = Self;

    #[inline]
    fn div(self, divisor: Self) -> Self {
        let first = self.0 / divisor.0;
        let rest = self - divisor * first.into();
        let second = rest.0 / divisor.0;
        let third = (rest - divisor * second.into()).0 / divisor.0;
        Self::normalized(first, second) + third.into()
    }
}

macro_rules! assignments {
    ($($operator:ident $method:ident $plain:ident),*) => {$(
        impl $operator for Quad {
            #[inline(always)]
            fn $method(&mut self, other: Self) {
                *self = self.$plain(other);
            }
        }
    )*};
}
assignments!(
    AddAssign add_assign add, SubAssign sub_assign sub, MulAssign mul_assign mul,
    DivAssign div_assign div, RemAssign rem_assign rem
);

// `Complex` asks for all that follows.

impl Rem for Quad {
    type Output = Self;

    fn rem(self, divisor: Self) -> Self {
        self - divisor * (self / divisor).0.trunc().into()
    }
}

impl Zero for Quad {
    #[inline(always)]
    fn zero() -> Self {
        Self::ZERO
    }

    #[inline(always)]
    fn is_zero(&self) -> bool {
        self.0 == 0.0
    }
}

impl One for Quad {
    #[inline(always)]
    fn one() -> Self {
        Self::ONE
    }
}

impl Num for Quad {
    type FromStrRadixErr = <f64 as Num>::FromStrRadixErr;

    fn from_str_radix(text: &str, radix: u32) -> Result<Self, Self::FromStrRadixErr> {
        f64::from_str_radix(text, radix).map(Self::from)
    }
}
