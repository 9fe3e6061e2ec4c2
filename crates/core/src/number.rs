//! The working numbers over which a [`Method`](crate::Method) is written once.
//!
//! Only those who write a method need this module. Answers come as
//! [`Probability`](crate::Probability), [`Real`](crate::Real), [`Fraction`](crate::Fraction) or `u64`.

mod double;
mod quad;
mod residue;
mod unreduced;
mod wide;

use std::ops::{Add, AddAssign, Mul, Sub};

use dashu_int::{IBig, UBig};

pub use self::{
    double::Doubles,
    quad::Quad,
    residue::Residue,
    unreduced::Unreduced,
    wide::{Mantissa, Precise, Quads, Wide},
};
use crate::Error;

/// Numbers that add and multiply: all that a walk needs.
pub trait Semiring: Clone + Send + Sync + for<'a> AddAssign<&'a Self> {
    /// The sum of nothing.
    fn zero() -> Self;

    /// Whether this is 0. A residue says so only if nothing was ever added to it, so in a method
    /// without subtraction this tells in every arithmetic what is impossible.
    fn is_zero(&self) -> bool;

    /// Adds `a · b`.
    fn add_product(&mut self, a: &Self, b: &Self);

    /// The length in 64-bit words, for exact numbers, whose work and memory grow with it.
    #[inline]
    fn words(&self) -> Option<f64> {
        None
    }

    /// The same number in its shortest form. Exact ones need that once computed numbers divide.
    #[must_use]
    fn reduced(self) -> Self {
        self
    }

    /// Adds the products of two slices, element by element.
    #[inline(always)]
    fn add_dot(&mut self, a: &[Self], b: &[Self]) {
        for (a, b) in a.iter().zip(b) {
            self.add_product(a, b);
        }
    }

    /// Adds `factor` times each of `terms` to the sum in its place.
    #[inline(always)]
    fn add_scaled(sums: &mut [Self], terms: &[Self], factor: &Self) {
        for (sum, term) in sums.iter_mut().zip(terms) {
            sum.add_product(term, factor);
        }
    }

    /// Sets each of `sums` to Σ factor · `row[place + offset]` over the `taps`, which are pairs of an
    /// offset and a factor. Gives their total. The row is longer by the largest offset.
    fn convolve(sums: &mut [Self], row: &[Self], taps: &[(usize, Self)]) -> Self {
        convolve_plainly(sums, row, taps)
    }

    /// The sum of a slice, in separate lanes so that each addition need not wait for the last.
    #[inline(always)]
    fn total(terms: &[Self]) -> Self {
        let (chunks, rest) = terms.as_chunks::<4>();
        let Some((first, later)) = chunks.split_first() else {
            return Self::sum(rest);
        };
        let mut lanes = first.clone();
        for chunk in later {
            for (lane, term) in lanes.iter_mut().zip(chunk) {
                *lane += term;
            }
        }
        Self::sum(lanes.iter().chain(rest))
    }

    /// The sum of some numbers.
    #[inline(always)]
    fn sum<'a>(terms: impl IntoIterator<Item = &'a Self>) -> Self
    where
        Self: 'a,
    {
        let mut sum = Self::zero();
        for term in terms {
            sum += term;
        }
        sum
    }
}

#[inline(always)]
fn convolve_plainly<N: Semiring>(sums: &mut [N], row: &[N], taps: &[(usize, N)]) -> N {
    sums.fill(N::zero());
    for (offset, factor) in taps {
        N::add_scaled(sums, &row[*offset..], factor);
    }
    N::total(sums)
}

/// Numbers with the operators `+`, `-` and `*`, each of which borrows its right side.
pub trait Number:
    Semiring
    + for<'a> Add<&'a Self, Output = Self>
    + for<'a> Sub<&'a Self, Output = Self>
    + for<'a> Mul<&'a Self, Output = Self>
{
}

impl<N> Number for N where
    N: Semiring
        + for<'a> Add<&'a N, Output = N>
        + for<'a> Sub<&'a N, Output = N>
        + for<'a> Mul<&'a N, Output = N>
{
}

/// Makes the numbers of one kind.
pub trait Field: Copy + Send + Sync {
    /// The working number.
    type Number: Number;

    /// A whole number.
    fn whole(self, n: &IBig) -> Self::Number;

    /// The fraction `numerator / denominator`.
    ///
    /// # Errors
    ///
    /// [`Error::DivisionByZero`], or [`Error::NotInvertible`] if the modulus divides the denominator.
    fn ratio(self, numerator: &UBig, denominator: &UBig) -> Result<Self::Number, Error>;

    /// A whole number that fits a word.
    #[inline(always)]
    fn count(self, n: u64) -> Self::Number {
        self.whole(&n.into())
    }

    /// `number / divisor`. An exact number stays short if its numerator has that factor.
    ///
    /// # Errors
    ///
    /// As for [`Field::ratio`].
    #[inline(always)]
    fn divide(self, number: Self::Number, divisor: u64) -> Result<Self::Number, Error> {
        Ok(number * &self.ratio(&UBig::ONE, &divisor.into())?)
    }

    /// `1 / number`, for a number that was computed.
    ///
    /// # Errors
    ///
    /// As for [`Field::ratio`].
    fn reciprocal(self, number: Self::Number) -> Result<Self::Number, Error>;

    /// The nearest double, where the numbers are floating.
    fn approximate(self, _number: &Self::Number) -> Option<f64> {
        None
    }

    /// Whether the numbers are floating, and this one is below `bound`.
    fn is_below(self, number: &Self::Number, bound: f64) -> bool {
        self.approximate(number).is_some_and(|near| near < bound)
    }

    /// `base` to a power, by squaring.
    #[inline(always)]
    fn power(self, base: &Self::Number, exponent: u64) -> Self::Number {
        power(|| self.count(1), base, exponent, |a, b| a * b)
    }
}

/// `base` to a power, by squaring.
#[inline(always)]
pub(crate) fn power<N: Clone>(
    one: impl FnOnce() -> N,
    base: &N,
    exponent: u64,
    times: impl Fn(N, &N) -> N,
) -> N {
    let Some(top_bit) = exponent.checked_ilog2() else {
        return one();
    };
    let mut power = base.clone();
    for bit in (0..top_bit).rev() {
        power = times(power.clone(), &power);
        if exponent >> bit & 1 == 1 {
            power = times(power, base);
        }
    }
    power
}

/// Runs `work` compiled for the best vector instructions that this processor has.
///
/// Only code that is inlined into the closure gains, so mark both `#[inline(always)]`. No
/// operation is reordered or fused, so every processor computes the same digits.
#[inline(always)]
pub fn vectorized<R>(work: impl FnOnce() -> R) -> R {
    // A copy for each older level, or for other processors, would add much to the build and little else.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        use fearless_simd::{Level, Simd};

        let level = Level::new();
        if let Some(avx512) = level.as_avx512() {
            return avx512.vectorize(work);
        }
        if let Some(avx2) = level.as_avx2() {
            return avx2.vectorize(work);
        }
    }
    work()
}
