//! Floating numbers with a wide exponent: `mantissa · 2^(512 · scale)`.
//!
//! The mantissa roams over 512 binary orders before the scale changes. Neighbouring numbers thus
//! mostly share a scale, and an operation is the hardware's own plus a well-predicted branch.

mod lanes;
mod mantissa;
mod operators;

use dashu_int::{IBig, UBig};

pub use self::mantissa::Mantissa;
use super::{Field, Quad, Semiring, vectorized};
use crate::{Error, Floating, Real};

/// A floating number whose exponent does not overflow. See [`Real`] and [`Precise`].
#[derive(Clone, Copy, PartialEq)]
pub struct Wide<M> {
    /// 0, or of a magnitude in `LOW..HIGH`.
    mantissa: M,
    scale: i64,
}

/// A [`Real`] with about 106 bits.
pub type Precise = Wide<Quad>;

const fn two_to(exponent: i64) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

const SCALE_BITS: i64 = 512;
const UP: f64 = two_to(SCALE_BITS);
const DOWN: f64 = two_to(-SCALE_BITS);
const HIGH: f64 = two_to(SCALE_BITS / 2);
const LOW: f64 = two_to(-SCALE_BITS / 2);
/// Scales stop here, far past any answer that is given, so that adding two never overflows.
const MOST_SCALE: i64 = 1 << 56;
/// Below every other scale, so that a sum ignores 0 as it ignores anything negligible.
const ZERO_SCALE: i64 = -4 * MOST_SCALE;

impl Real {
    /// The number 0.
    pub const ZERO: Self = Self {
        mantissa: 0.0,
        scale: ZERO_SCALE,
    };
    /// The number 1.
    pub const ONE: Self = Self {
        mantissa: 1.0,
        scale: 0,
    };

    /// About e^`exponent`, to a relative error of `exponent` · 2^−53.
    pub fn exp(exponent: f64) -> Self {
        let scale = (exponent / UP.ln()).round();
        Self::new((exponent - scale * UP.ln()).exp(), scale as i64)
    }
}

impl Precise {
    /// The number 0.
    pub const ZERO: Self = Self {
        mantissa: Quad::ZERO,
        scale: ZERO_SCALE,
    };
}

impl<M: Mantissa> Wide<M> {
    #[inline(always)]
    fn new(mantissa: M, scale: i64) -> Self {
        if Self::fits(mantissa) {
            Self {
                mantissa,
                scale: scale.clamp(-MOST_SCALE, MOST_SCALE),
            }
        } else if mantissa.is_zero() {
            Self::zero()
        } else {
            Self::rescaled(mantissa, scale)
        }
    }

    /// One comparison of bits, with the sign shifted out.
    #[inline(always)]
    fn fits(mantissa: M) -> bool {
        (LOW.to_bits() << 1..HIGH.to_bits() << 1).contains(&(mantissa.leading().to_bits() << 1))
    }

    #[cold]
    fn rescaled(mantissa: M, scale: i64) -> Self {
        match mantissa.leading().abs() {
            magnitude if !magnitude.is_finite() => Self {
                mantissa,
                scale: MOST_SCALE,
            },
            magnitude if magnitude < LOW => {
                Self::new(mantissa.shifted(UP), scale.saturating_sub(1))
            }
            _ => Self::new(mantissa.shifted(DOWN), scale.saturating_add(1)),
        }
    }

    /// The sum with `mantissa · 2^(512 · scale)`, whose mantissa may be a product of two.
    #[inline(always)]
    fn plus(self, mantissa: M, scale: i64) -> Self {
        if scale == self.scale {
            let mantissa = self.mantissa + mantissa;
            if Self::fits(mantissa) {
                return Self { mantissa, scale };
            }
        } else if self.is_zero() && Self::fits(mantissa) && scale.abs() < MOST_SCALE {
            return Self { mantissa, scale };
        } else if scale < self.scale - 1 {
            return self;
        }
        self.plus_rescaling(mantissa, scale)
    }

    /// The rarer cases of a sum, which stay out of every inner loop's code.
    #[inline(never)]
    fn plus_rescaling(self, mantissa: M, scale: i64) -> Self {
        match scale - self.scale {
            _ if self.is_zero() => Self::new(mantissa, scale),
            0 => Self::new(self.mantissa + mantissa, scale),
            ..=-2 => self,
            -1 => Self::new(self.mantissa + mantissa.shifted(DOWN), self.scale),
            1 => Self::new(self.mantissa.shifted(DOWN) + mantissa, scale),
            _ => Self::new(mantissa, scale),
        }
    }

    /// Whether this is 0.
    pub fn is_zero(&self) -> bool {
        self.scale == ZERO_SCALE
    }

    pub(crate) fn nearest_real(self) -> Real {
        Wide {
            mantissa: self.mantissa.leading(),
            scale: self.scale,
        }
    }

    pub(crate) fn is_far_below_one(self) -> bool {
        (-MOST_SCALE..0).contains(&self.scale)
    }

    /// The nearest double: 0 below a double's range, and infinite above it.
    #[inline]
    pub fn to_f64(self) -> f64 {
        self.narrow().leading()
    }

    /// The number without its wide exponent.
    #[inline]
    pub(crate) fn narrow(self) -> M {
        let factor = if self.scale < 0 { DOWN } else { UP };
        (0..self.scale.abs().min(3)).fold(self.mantissa, |mantissa, _| mantissa.shifted(factor))
    }

    /// The magnitude.
    pub fn abs(self) -> Self {
        if self.mantissa.leading() < 0.0 {
            -self
        } else {
            self
        }
    }

    /// The natural logarithm of the magnitude.
    pub fn ln_magnitude(self) -> f64 {
        self.mantissa.leading().abs().ln() + self.scale as f64 * UP.ln()
    }

    /// This number to a power. The relative error grows with the power.
    pub fn pow(self, exponent: u64) -> Self {
        super::power(|| 1.0.into(), &self, exponent, |a, b| a * b)
    }
}

/// Makes [`Precise`] numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Quads;

macro_rules! wide_field {
    ($field:ty, $mantissa:ty) => {
        impl Field for $field {
            type Number = Wide<$mantissa>;

            fn whole(self, n: &IBig) -> Self::Number {
                n.into()
            }

            fn ratio(self, numerator: &UBig, denominator: &UBig) -> Result<Self::Number, Error> {
                if denominator.is_zero() {
                    return Err(Error::DivisionByZero);
                }
                Ok(Wide::from(numerator) / Wide::from(denominator))
            }

            #[inline(always)]
            fn count(self, n: u64) -> Self::Number {
                Wide::new(Mantissa::from_bits(n.into()), 0)
            }

            fn reciprocal(self, number: Self::Number) -> Result<Self::Number, Error> {
                if number.is_zero() {
                    return Err(Error::DivisionByZero);
                }
                Ok(self.count(1) / number)
            }

            fn approximate(self, number: &Self::Number) -> Option<f64> {
                Some(number.to_f64())
            }

            #[inline(always)]
            fn divide(self, number: Self::Number, divisor: u64) -> Result<Self::Number, Error> {
                if divisor == 0 {
                    Err(Error::DivisionByZero)
                } else {
                    Ok(number / self.count(divisor))
                }
            }
        }
    };
}
wide_field!(Floating, f64);
wide_field!(Quads, Quad);

impl<M: Mantissa> Semiring for Wide<M> {
    #[inline(always)]
    fn zero() -> Self {
        Self {
            mantissa: M::from(0.0),
            scale: ZERO_SCALE,
        }
    }

    #[inline(always)]
    fn is_zero(&self) -> bool {
        self.scale == ZERO_SCALE
    }

    #[inline(always)]
    fn add_product(&mut self, a: &Self, b: &Self) {
        *self = self.plus(a.mantissa * b.mantissa, a.scale + b.scale);
    }

    fn convolve(sums: &mut [Self], row: &[Self], taps: &[(usize, Self)]) -> Self {
        vectorized(
            #[inline(always)]
            || lanes::convolve(sums, row, taps),
        )
    }
}
