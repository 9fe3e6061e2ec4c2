//! The three kinds of answer, and how each runs a method and finishes its numbers.

use std::fmt::Debug;

use dashu_int::UBig;
use num_modular::{ModularCoreOps, ModularPow};

use crate::{
    Cost, Error, Fraction, Method, Probability, Real, Results, Watch,
    limits::{MAX_EXACT_BITS, MAX_WORK},
    number::{Doubles, Field, Precise, Quads, Residue, Semiring, Unreduced},
    totals::sums_after,
};

/// A kind of answer: [`Floating`], [`Exact`] or [`Modular`].
///
/// | Arithmetic | `Chance` | `Value` |
/// |---|---|---|
/// | [`Floating`] | [`Probability`] | [`Real`] |
/// | [`Exact`] | [`Fraction`] | [`Fraction`] |
/// | [`Modular`] | `u64` | `u64` |
///
/// ```
/// use oddsmith_core::{Arithmetic, Error, Exact, Floating, Modular};
///
/// fn one_in_four<A: Arithmetic>(arithmetic: A) -> Result<A::Chance, Error> {
///     arithmetic.share(&1u8.into(), &4u8.into())
/// }
/// assert_eq!(one_in_four(Floating)?.to_f64(), 0.25);
/// assert_eq!(one_in_four(Exact)?.to_string(), "1/4");
/// assert_eq!(one_in_four(Modular::new(7)?)?, 2);
/// # Ok::<(), Error>(())
/// ```
pub trait Arithmetic: Field + Debug + PartialEq + sealed::Sealed + 'static {
    /// A probability.
    type Chance: Clone + Debug + PartialEq + Send + Sync;
    /// Any other number, such as a mean.
    type Value: Clone + Debug + PartialEq + Send + Sync;

    /// Whether this is [`Floating`], which may use methods that are only approximate.
    const IS_FLOATING: bool = false;

    /// Whether this is [`Exact`], whose numbers grow longer as a game goes on.
    const IS_EXACT: bool = false;

    /// The result of an approximate method as a number of this arithmetic, if that is floating.
    #[allow(clippy::wrong_self_convention)]
    fn from_real(self, _real: Real) -> Option<Self::Number> {
        None
    }

    /// The chance of what cannot happen.
    fn impossible() -> Self::Chance;

    /// Finishes a probability from the chances that the event happens and that it does not.
    ///
    /// # Errors
    ///
    /// [`Error::TooSmall`] for a floating tail below 10^(−10^18).
    fn chance(self, yes: Self::Number, no: Self::Number) -> Result<Self::Chance, Error>;

    /// Finishes a number that is no probability.
    ///
    /// # Errors
    ///
    /// [`Error::TooSmall`] for a floating number below 10^(−10^18).
    fn value(self, number: Self::Number) -> Result<Self::Value, Error>;

    /// The units of work that a method of this cost takes here, for choosing the cheapest.
    ///
    /// # Errors
    ///
    /// [`Error::PastLimit`] if it would need too much time, memory or length.
    fn price(self, cost: &Cost) -> Result<f64, Error> {
        self.afford(cost, &Watch::default())
    }

    /// [`Arithmetic::price`], within a caller's budget.
    ///
    /// # Errors
    ///
    /// [`Error::PastLimit`] or [`Error::OverBudget`].
    fn afford(self, cost: &Cost, watch: &Watch) -> Result<f64, Error>;

    /// The cheapest of some ways to one answer, with its price.
    ///
    /// # Errors
    ///
    /// The first way's [`Error::PastLimit`], if every way is past a limit.
    fn cheapest<T>(self, ways: impl IntoIterator<Item = (T, Cost)>) -> Result<(T, f64), Error> {
        let priced = ways
            .into_iter()
            .map(|(way, cost)| Ok((way, self.price(&cost)?)));
        let price = |way: &Result<(T, f64), Error>| way.as_ref().map_or(f64::INFINITY, |way| way.1);
        priced
            .min_by(|a, b| price(a).total_cmp(&price(b)))
            .unwrap_or(Err(Error::PastLimit(&MAX_WORK)))
    }

    /// Runs a method, unless it costs too much.
    ///
    /// # Errors
    ///
    /// Those of [`Arithmetic::price`] and of the method.
    fn evaluate<R: Results>(
        self,
        method: &impl Method<R>,
        watch: &Watch,
    ) -> Result<R::Of<Self::Number>, Error> {
        self.afford(&method.cost(), watch)?;
        method.run(self, watch)
    }

    /// Finishes the chances of outcomes of which exactly one happens.
    ///
    /// Each complement is the sum of the other chances, so no subtraction costs it digits.
    ///
    /// # Errors
    ///
    /// Those of [`Arithmetic::chance`].
    fn partition(self, outcomes: Vec<Self::Number>) -> Result<Vec<Self::Chance>, Error> {
        let later = sums_after(outcomes.iter());
        let mut earlier = Self::Number::zero();
        let finish = |(outcome, later): (Self::Number, Self::Number)| {
            let others = later + &earlier;
            earlier += &outcome;
            self.chance(outcome, others)
        };
        outcomes.into_iter().zip(later).map(finish).collect()
    }

    /// [`Arithmetic::partition`] for three outcomes.
    ///
    /// # Errors
    ///
    /// Those of [`Arithmetic::chance`].
    fn three_ways(self, [a, b, c]: [Self::Number; 3]) -> Result<[Self::Chance; 3], Error> {
        let [not_a, not_b, not_c] = [b.clone() + &c, a.clone() + &c, a.clone() + &b];
        Ok([
            self.chance(a, not_a)?,
            self.chance(b, not_b)?,
            self.chance(c, not_c)?,
        ])
    }

    /// The probability of `count` among `total` equally likely cases, with `count ≤ total`.
    ///
    /// # Errors
    ///
    /// Those of [`Field::ratio`].
    fn share(self, count: &UBig, total: &UBig) -> Result<Self::Chance, Error> {
        let rest = total - count.min(total);
        self.chance(self.ratio(count, total)?, self.ratio(&rest, total)?)
    }

    /// A fraction as a value of this arithmetic.
    ///
    /// # Errors
    ///
    /// Those of [`Field::ratio`].
    fn fraction(self, fraction: &Fraction) -> Result<Self::Value, Error> {
        self.value(
            self.ratio(&UBig::ONE, fraction.denominator())? * &self.whole(fraction.numerator()),
        )
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for super::Floating {}
    impl Sealed for super::Exact {}
    impl Sealed for super::Modular {}
}

/// Floating answers: every probability and its complement to a relative 10^−9, however small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Floating;

impl Floating {
    /// What underflow loses is far below the last bit of a result as large as this.
    const SAFE_FROM_UNDERFLOW: f64 = 1e-270;

    /// So many roundings of 2^−53 stay near 10^−11 even if all go one way.
    pub(crate) const MOST_ROUNDINGS: usize = 100_000;

    /// Whether a method rounds too often for doubles. One that squares piles up more roundings than
    /// it has operations, and can afford more digits sooner.
    pub fn needs_106_bits(cost: &Cost) -> bool {
        cost.roundings > (cost.operations + cost.products).clamp(1e4, Self::MOST_ROUNDINGS as f64)
    }
}

impl Arithmetic for Floating {
    type Chance = Probability;
    type Value = Real;

    const IS_FLOATING: bool = true;

    fn from_real(self, real: Real) -> Option<Real> {
        Some(real)
    }

    fn impossible() -> Probability {
        Probability::IMPOSSIBLE
    }

    fn chance(self, yes: Real, no: Real) -> Result<Probability, Error> {
        Probability::from_odds(yes, no)
    }

    fn value(self, number: Real) -> Result<Real, Error> {
        number.in_range()
    }

    fn afford(self, cost: &Cost, watch: &Watch) -> Result<f64, Error> {
        let (work, size) = if Self::needs_106_bits(cost) {
            (5.0, size_of::<Precise>())
        } else {
            (1.5, size_of::<Real>())
        };
        let work = work * (cost.operations + cost.products);
        watch.allow(work, size as f64 * (cost.numbers + cost.results))?;
        Ok(work)
    }

    fn evaluate<R: Results>(
        self,
        method: &impl Method<R>,
        watch: &Watch,
    ) -> Result<R::Of<Real>, Error> {
        let cost = method.cost();
        self.afford(&cost, watch)?;
        if Self::needs_106_bits(&cost) {
            return Ok(R::map(method.run(Quads, watch)?, Real::from));
        }
        // Plain doubles are several times faster, and the results show whether they sufficed.
        let cannot_underflow = cost.bits < -Self::SAFE_FROM_UNDERFLOW.log2();
        if cannot_underflow || !cost.tiny_results {
            let mut sufficed = true;
            let widen = |x: f64| {
                sufficed &= x.is_finite() && (cannot_underflow || x >= Self::SAFE_FROM_UNDERFLOW);
                Real::from(x)
            };
            match method
                .run(Doubles, watch)
                .map(|results| R::map(results, widen))
            {
                Ok(_) if !sufficed => {}
                Err(Error::TooSmall) => {}
                results => return results,
            }
        }
        method.run(self, watch)
    }
}

/// Exact answers: fractions in lowest terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Exact;

impl Arithmetic for Exact {
    type Chance = Fraction;
    type Value = Fraction;

    const IS_EXACT: bool = true;

    fn impossible() -> Fraction {
        0.into()
    }

    fn chance(self, yes: Unreduced, _: Unreduced) -> Result<Fraction, Error> {
        Ok(yes.reduce())
    }

    fn value(self, number: Unreduced) -> Result<Fraction, Error> {
        Ok(number.reduce())
    }

    fn afford(self, cost: &Cost, watch: &Watch) -> Result<f64, Error> {
        MAX_EXACT_BITS.check(cost.bits)?;
        let words = cost.bits / 64.0;
        let (operation, product) = (100.0 + words, 100.0 + 4.0 * words.powf(1.5));
        // A result becomes several fractions, each of which is reduced and perhaps printed.
        let work = cost.operations * operation + (cost.products + 12.0 * cost.results) * product;
        let size = size_of::<Unreduced>() as f64 + 8.0 * words;
        watch.allow(work, size * (cost.numbers + 12.0 * cost.results))?;
        Ok(work)
    }
}

/// Answers modulo a prime: the residue of the exact fraction, as contests ask for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Modular {
    prime: u64,
}

impl Modular {
    /// Arithmetic modulo `prime`.
    ///
    /// # Errors
    ///
    /// [`Error::NotPrime`] unless it is a prime below 2^63.
    pub fn new(prime: u64) -> Result<Self, Error> {
        if prime < 1 << 63 && is_prime(prime) {
            Ok(Self { prime })
        } else {
            Err(Error::NotPrime(prime))
        }
    }

    /// The modulus.
    pub fn prime(self) -> u64 {
        self.prime
    }
}

impl Arithmetic for Modular {
    type Chance = u64;
    type Value = u64;

    fn impossible() -> u64 {
        0
    }

    fn chance(self, yes: Residue, _: Residue) -> Result<u64, Error> {
        Ok(yes.value())
    }

    fn value(self, number: Residue) -> Result<u64, Error> {
        Ok(number.value())
    }

    fn afford(self, cost: &Cost, watch: &Watch) -> Result<f64, Error> {
        let work = 3.0 * (cost.operations + cost.products);
        watch.allow(
            work,
            size_of::<Residue>() as f64 * (cost.numbers + cost.results),
        )?;
        Ok(work)
    }
}

/// The Miller–Rabin test. The first twelve primes as witnesses decide every 64-bit number.
fn is_prime(n: u64) -> bool {
    const WITNESSES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    if n < 2 || WITNESSES.iter().any(|&witness| n.is_multiple_of(witness)) {
        return WITNESSES.contains(&n);
    }
    let twos = (n - 1).trailing_zeros();
    WITNESSES.iter().all(|witness| {
        let root = witness.powm((n - 1) >> twos, &n);
        let squares = std::iter::successors(Some(root), |&x| Some(x.mulm(x, &n)));
        root == 1 || squares.take(twos as usize).any(|x| x == n - 1)
    })
}
