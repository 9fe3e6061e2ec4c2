use std::{fmt::Debug, ops::Neg};

use num_traits::NumAssign;

use crate::number::Quad;

/// The digits of a [`Wide`](super::Wide) number: one double, or the sum of two.
pub trait Mantissa:
    Copy + Debug + Send + Sync + From<f64> + NumAssign + Neg<Output = Self>
{
    /// The nearest double.
    fn leading(self) -> f64;

    /// The product with a power of two, which is exact.
    fn shifted(self, power_of_two: f64) -> Self;

    /// The nearest mantissa to a number below 2^127.
    fn from_bits(n: u128) -> Self;
}

impl Mantissa for f64 {
    #[inline(always)]
    fn leading(self) -> f64 {
        self
    }

    #[inline(always)]
    fn shifted(self, power_of_two: f64) -> Self {
        self * power_of_two
    }

    #[inline(always)]
    fn from_bits(n: u128) -> Self {
        u64::try_from(n).map_or_else(|_| n as f64, |word| word as f64)
    }
}

impl Mantissa for Quad {
    #[inline(always)]
    fn leading(self) -> f64 {
        self.0
    }

    #[inline(always)]
    fn shifted(self, power_of_two: f64) -> Self {
        Quad(self.0 * power_of_two, self.1 * power_of_two)
    }

    #[inline(always)]
    fn from_bits(n: u128) -> Self {
        if n >> f64::MANTISSA_DIGITS == 0 {
            return Quad(n as i64 as f64, 0.0);
        }
        let leading = n as f64;
        Quad(leading, n.wrapping_sub(leading as u128) as i128 as f64)
    }
}
