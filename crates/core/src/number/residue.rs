use std::ops::{Add, AddAssign, Mul, Sub};

use dashu_int::{IBig, UBig, ops::Gcd};
use num_modular::ModularUnaryOps;

use super::{Field, Semiring};
use crate::{Error, Modular};

/// The working number of [`Modular`].
#[derive(Clone, Copy, Debug)]
pub struct Residue {
    value: u64,
    /// The prime, or 1 for a true 0, which is thus told from a multiple of the prime. A sum takes
    /// the larger modulus and a product the smaller.
    modulus: u64,
}

impl Residue {
    pub(crate) fn value(self) -> u64 {
        self.value
    }

    #[inline(always)]
    fn of(number: u128, modulus: u64) -> Self {
        // The usual contest primes have 30 bits, and a division of one word is much the faster.
        let value = u64::try_from(number).map_or_else(
            |_| (number % u128::from(modulus)) as u64,
            |word| word % modulus,
        );
        Self { value, modulus }
    }

    /// The residue of a number below twice the modulus.
    #[inline(always)]
    fn of_sum(sum: u64, modulus: u64) -> Self {
        Self {
            value: sum.min(sum.wrapping_sub(modulus)),
            modulus,
        }
    }
}

impl Field for Modular {
    type Number = Residue;

    fn whole(self, n: &IBig) -> Residue {
        match n.as_ubig() {
            Some(n) if n.is_zero() => Residue::zero(),
            Some(n) => Residue {
                value: n % self.prime(),
                modulus: self.prime(),
            },
            None => Residue::zero() - &self.whole(&-n),
        }
    }

    fn ratio(self, numerator: &UBig, denominator: &UBig) -> Result<Residue, Error> {
        if denominator.is_zero() {
            return Err(Error::DivisionByZero);
        }
        let modulus = self.prime();
        let divide = |numerator: &UBig, denominator: &UBig| {
            let value = (denominator % modulus).invm(&modulus)?;
            Some(Residue { value, modulus } * &self.whole(numerator.as_ibig()))
        };
        // The fraction may not be in lowest terms, and the prime may cancel.
        let reduced = || {
            let common = numerator.gcd(denominator);
            divide(&(numerator / &common), &(denominator / &common))
        };
        divide(numerator, denominator)
            .or_else(reduced)
            .ok_or(Error::NotInvertible(modulus))
    }

    fn reciprocal(self, number: Residue) -> Result<Residue, Error> {
        let modulus = self.prime();
        match number.value.invm(&modulus) {
            Some(value) => Ok(Residue { value, modulus }),
            None if number.is_zero() => Err(Error::DivisionByZero),
            None => Err(Error::NotInvertible(modulus)),
        }
    }

    #[inline(always)]
    fn count(self, n: u64) -> Residue {
        Residue::of(n.into(), if n == 0 { 1 } else { self.prime() })
    }
}

impl Semiring for Residue {
    #[inline(always)]
    fn zero() -> Self {
        Self {
            value: 0,
            modulus: 1,
        }
    }

    #[inline(always)]
    fn is_zero(&self) -> bool {
        self.modulus == 1
    }

    #[inline(always)]
    fn add_product(&mut self, a: &Self, b: &Self) {
        self.add_dot(&[*a], &[*b]);
    }

    /// Divides once, at the end.
    #[inline(always)]
    fn add_dot(&mut self, a: &[Self], b: &[Self]) {
        let mut sum = u128::from(self.value);
        let mut modulus = self.modulus;
        for (a, b) in a.iter().zip(b) {
            modulus = modulus.max(a.modulus.min(b.modulus));
            sum += u128::from(a.value) * u128::from(b.value);
            if sum >> 127 == 1 {
                sum -= u128::from(modulus) << (63 + modulus.leading_zeros());
            }
        }
        *self = Self::of(sum, modulus);
    }

    /// Divides once, for the factor's share of 2^64 (Shoup's multiplication).
    #[inline(always)]
    fn add_scaled(sums: &mut [Self], terms: &[Self], factor: &Self) {
        let modulus = factor.modulus;
        let share = ((u128::from(factor.value) << 64) / u128::from(modulus)) as u64;
        for (sum, term) in sums.iter_mut().zip(terms) {
            let quotient = ((u128::from(term.value) * u128::from(share)) >> 64) as u64;
            let product = term
                .value
                .wrapping_mul(factor.value)
                .wrapping_sub(quotient.wrapping_mul(modulus));
            *sum += &Self::of_sum(product, modulus.min(term.modulus));
        }
    }
}

impl AddAssign<&Self> for Residue {
    #[inline(always)]
    fn add_assign(&mut self, other: &Self) {
        *self = *self + other;
    }
}

impl Add<&Self> for Residue {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: &Self) -> Self {
        Self::of_sum(self.value + other.value, self.modulus.max(other.modulus))
    }
}

impl Sub<&Self> for Residue {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: &Self) -> Self {
        let modulus = self.modulus.max(other.modulus);
        Self::of_sum(self.value + (modulus - other.value), modulus)
    }
}

impl Mul<&Self> for Residue {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: &Self) -> Self {
        Self::of(
            u128::from(self.value) * u128::from(other.value),
            self.modulus.min(other.modulus),
        )
    }
}
