use dashu_int::{IBig, UBig};

use super::{Field, Semiring, vectorized};
use crate::{Error, Floating};

/// Makes plain `f64`s: the fastest numbers, for work that stays inside their range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Doubles;

impl Field for Doubles {
    type Number = f64;

    fn whole(self, n: &IBig) -> f64 {
        n.to_f64().value()
    }

    /// Gives [`Error::TooSmall`] for a ratio that a double cannot hold to its full precision.
    fn ratio(self, numerator: &UBig, denominator: &UBig) -> Result<f64, Error> {
        let ratio = Floating.ratio(numerator, denominator)?.to_f64();
        if ratio.is_normal() || numerator.is_zero() {
            Ok(ratio)
        } else {
            Err(Error::TooSmall)
        }
    }

    #[inline(always)]
    fn count(self, n: u64) -> f64 {
        n as f64
    }

    fn reciprocal(self, number: f64) -> Result<f64, Error> {
        Some(number.recip())
            .filter(|reciprocal| reciprocal.is_normal())
            .ok_or(Error::TooSmall)
    }

    fn approximate(self, number: &f64) -> Option<f64> {
        Some(*number)
    }

    /// The reciprocal does not wait for `number`, which shortens a recurrence's critical path.
    #[inline(always)]
    fn divide(self, number: f64, divisor: u64) -> Result<f64, Error> {
        if divisor == 0 {
            Err(Error::DivisionByZero)
        } else {
            Ok(number * (divisor as f64).recip())
        }
    }
}

impl Semiring for f64 {
    #[inline(always)]
    fn zero() -> Self {
        0.0
    }

    #[inline(always)]
    fn is_zero(&self) -> bool {
        *self == 0.0
    }

    #[inline(always)]
    fn add_product(&mut self, a: &Self, b: &Self) {
        *self += a * b;
    }

    #[inline]
    fn add_scaled(sums: &mut [Self], terms: &[Self], &factor: &Self) {
        /// Compiled once, for every caller.
        fn in_vectors(sums: &mut [f64], terms: &[f64], factor: f64) {
            vectorized(
                #[inline(always)]
                || add(sums, terms, factor),
            );
        }
        #[inline(always)]
        fn add(sums: &mut [f64], terms: &[f64], factor: f64) {
            sums.iter_mut()
                .zip(terms)
                .for_each(|(sum, term)| *sum += term * factor);
        }
        if terms.len() < 64 {
            add(sums, terms, factor)
        } else {
            in_vectors(sums, terms, factor)
        }
    }

    /// Separate sums in a fixed number of lanes vectorise, and round alike on every processor.
    #[inline(always)]
    fn add_dot(&mut self, a: &[Self], b: &[Self]) {
        const LANES: usize = 16;
        let length = a.len().min(b.len());
        let ((a_chunks, a_rest), (b_chunks, b_rest)) = (
            a[..length].as_chunks::<LANES>(),
            b[..length].as_chunks::<LANES>(),
        );
        if !a_chunks.is_empty() {
            let mut lanes = [0.0; LANES];
            for (a, b) in a_chunks.iter().zip(b_chunks) {
                for lane in 0..LANES {
                    lanes[lane] += a[lane] * b[lane];
                }
            }
            *self += lanes.iter().sum::<f64>();
        }
        for (a, b) in a_rest.iter().zip(b_rest) {
            *self += a * b;
        }
    }
}
