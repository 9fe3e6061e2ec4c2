//! The oracles' own numbers, which share no code with the product's.

use std::ops::{Add, Mul};

use dashu_ratio::RBig;
use oddsmith_core::{Fraction, Probability, Real, UBig, ops::BitTest};

/// A number that a plain recurrence can run on.
pub trait Plain: Clone + Add<Output = Self> + Mul<Output = Self> {
    /// The quotient of two whole numbers.
    fn quotient(numerator: &UBig, denominator: &UBig) -> Self;

    /// A whole number.
    fn whole(n: u64) -> Self {
        Self::quotient(&n.into(), &UBig::ONE)
    }
}

impl Plain for RBig {
    fn quotient(numerator: &UBig, denominator: &UBig) -> Self {
        RBig::from_parts(numerator.clone().into(), denominator.clone())
    }
}

/// The product's form of an exact number.
pub fn fraction(number: &RBig) -> Fraction {
    Fraction::new(number.numerator().clone(), number.denominator().clone())
        .expect("a denominator above 0")
}

/// An exact number modulo a prime, by Fermat's little theorem.
pub fn residue(number: &RBig, prime: u64) -> u64 {
    let numerator = number.numerator().as_ubig().expect("no negative number") % prime;
    let (mut residue, mut square) = (
        u128::from(numerator),
        u128::from(number.denominator() % prime),
    );
    for bit in 0..64 {
        if (prime - 2) >> bit & 1 == 1 {
            residue = residue * square % u128::from(prime);
        }
        square = square * square % u128::from(prime);
    }
    residue as u64
}

/// A number of at least 0 with 120 bits: `digits · 2^exponent`, with digits in 2^119..2^120 or 0.
#[derive(Clone, Copy, Debug)]
pub struct Long {
    digits: u128,
    exponent: i128,
}

impl Long {
    fn new(digits: u128, exponent: i128) -> Self {
        if digits == 0 {
            return Self {
                digits,
                exponent: i128::MIN / 4,
            };
        }
        let zeros = digits.leading_zeros();
        Self {
            digits: digits << zeros >> 8,
            exponent: exponent + 8 - i128::from(zeros),
        }
    }

    fn digits_at(self, exponent: i128) -> u128 {
        self.digits >> (exponent - self.exponent).min(127)
    }

    /// The relative error of `found`, which is infinite unless both or neither are 0.
    pub fn error_of(self, found: Real) -> f64 {
        if self.digits == 0 || found.is_zero() {
            return if (self.digits == 0) == found.is_zero() {
                0.0
            } else {
                f64::INFINITY
            };
        }
        let unscale = Real::from(if self.exponent < 0 { 2.0 } else { 0.5 })
            .pow(self.exponent.unsigned_abs() as u64);
        let digits = (found * unscale).to_f64() as u128;
        digits.abs_diff(self.digits) as f64 / self.digits as f64
    }
}

/// The larger relative error of a probability and its complement.
pub fn error_of_chance(found: Probability, yes: Long, no: Long) -> f64 {
    yes.error_of(found.value())
        .max(no.error_of(found.complement()))
}

/// The largest relative error among three outcomes of which one happens, and their complements.
pub fn error_of_outcomes(found: [Probability; 3], truth: [Long; 3]) -> f64 {
    let error =
        |i: usize| error_of_chance(found[i], truth[i], truth[(i + 1) % 3] + truth[(i + 2) % 3]);
    error(0).max(error(1)).max(error(2))
}

impl Plain for Long {
    fn quotient(numerator: &UBig, denominator: &UBig) -> Self {
        let shift = 120 + denominator.bit_len() as i128 - numerator.bit_len() as i128;
        let scaled = if shift < 0 {
            numerator >> -shift as usize
        } else {
            numerator << shift as usize
        };
        let digits = u128::try_from(scaled / denominator).expect("about 120 bits");
        Self::new(digits, -shift)
    }
}

impl Add for Long {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        Self::new(
            self.digits_at(exponent) + other.digits_at(exponent),
            exponent,
        )
    }
}

impl Mul for Long {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let [(a, a_low), (b, b_low)] =
            [self, other].map(|x| (x.digits >> 60, x.digits % (1 << 60)));
        let digits = a * b + ((a * b_low + a_low * b) >> 60);
        Self::new(digits, self.exponent + other.exponent + 120)
    }
}

/// Checks a number against a decimal, which may lie outside a double's range, to a relative 10^−9.
#[track_caller]
pub fn assert_close(found: Real, decimal: &str) {
    if decimal == "0" {
        return assert!(found.is_zero(), "found {found}, not 0");
    }
    let (digits, exponent) = decimal.split_once('e').unwrap_or((decimal, "0"));
    let (significand, found_exponent) = found.to_scientific();
    let shift = found_exponent - exponent.parse::<i64>().expect("an exponent");
    let ratio = significand * 10f64.powf(shift as f64) / digits.parse::<f64>().expect("digits");
    assert!((ratio - 1.0).abs() < 1e-9, "found {found}, not {decimal}");
}
