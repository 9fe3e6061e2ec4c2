#![doc = include_str!("../README.md")]

pub use oddsmith_core::{
    Arithmetic, Error as CoreError, Exact, Floating, Fraction, Modular, Probability, Real, Watch,
    limits,
};
use oddsmith_core::{Cost, Method, number::Field};

/// Some tosses of a fair coin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    tosses: u64,
    watch: Watch,
}

/// How a [`Game`] ends, in the arithmetic `A`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds<A: Arithmetic> {
    /// The chance of two heads in a row.
    pub streak: A::Chance,
}

/// Why a [`Game`] cannot be made or answered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The number of tosses is 0.
    #[error("a game needs at least one toss")]
    NoTosses,
    /// A limit or the arithmetic refused the question, or it was cancelled.
    #[error(transparent)]
    Core(#[from] CoreError),
}

impl Game {
    /// The game of that many tosses.
    ///
    /// # Errors
    ///
    /// [`Error::NoTosses`] if there are none.
    pub fn new(tosses: u64) -> Result<Self, Error> {
        if tosses == 0 {
            return Err(Error::NoTosses);
        }
        let watch = Watch::default();
        Ok(Self { tosses, watch })
    }

    /// Has long work report to `watch`, which may cancel it.
    #[must_use]
    pub fn with_watch(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    /// The odds, in any arithmetic.
    ///
    /// # Errors
    ///
    /// [`Error::Core`] if the question is past a limit, or the modulus is 2.
    pub fn odds<A: Arithmetic>(&self, arithmetic: A) -> Result<Odds<A>, Error> {
        let results = arithmetic.evaluate(&TossByToss(self.tosses), &self.watch)?;
        let streak = arithmetic.chance(results[0].clone(), results[1].clone())?;
        Ok(Odds { streak })
    }
}

/// Gives the chances of a streak and of none. Each is a sum of its own, since 1 − x would lose
/// the digits of a tiny complement.
struct TossByToss(u64);

impl Method for TossByToss {
    fn cost(&self) -> Cost {
        let tosses = self.0 as f64;
        Cost {
            operations: 5.0 * tosses,
            numbers: 3.0,
            results: 2.0,
            bits: tosses,
            roundings: 2.0 * tosses,
            ..Cost::default()
        }
    }

    fn run<F: Field>(&self, field: F, watch: &Watch) -> Result<Vec<F::Number>, CoreError> {
        let half = field.ratio(&1u8.into(), &2u8.into())?;
        let [mut no_head, mut one_head, mut streak] = [1, 0, 0].map(|n| field.count(n));
        for toss in 0..self.0 {
            if toss % 4096 == 0 {
                watch.report(toss as f64 / self.0 as f64)?;
            }
            let (from_none, from_one) = (no_head * &half, one_head * &half);
            streak += &from_one;
            no_head = from_one + &from_none;
            one_head = from_none;
        }
        Ok(vec![streak, no_head + &one_head])
    }
}
