//! The closed form for draws uniform on 1..=W, in any kind of number.
//!
//! Let g(i) be the mean number of visits to totals up to i. It obeys g(i + 1) = r·g(i) − g(i − W)/W
//! with r = 1 + 1/W, so with y(s) = i − sW and t(y, j) = C(y, j) · (−1/(W + 1))^j,
//!
//! g(i) = Σ_s r^y(s) · t(y(s), s), over the s with y(s) ≥ 0.
//!
//! The final total is x with the chance (g(k − 1) − g(x − W − 1))/W. Summing that needs
//!
//! h(i) = (g(0) + … + g(i − W − 1))/W = Σ_{s ≥ 1} (r^y(s) · Σ_{j < s} t(y(s), j) − 1),
//!
//! and then P(final ≤ n) = (n − k + 1) · g(k − 1)/W + h(k − 1) − h(n).

use oddsmith_core::{
    Error, Watch,
    number::{Field, Semiring},
};
use smallvec::SmallVec;

use super::Uniform;

pub(crate) struct ClosedForm<'a, F: Field> {
    field: F,
    game: Uniform,
    /// 1/W.
    share: F::Number,
    /// r^W.
    lap_growth: F::Number,
    /// t(y, j + 1)/t(y, j) is y − j times the j-th of these.
    ratios: SmallVec<[F::Number; 28]>,
    watch: &'a Watch,
}

impl<'a, F: Field> ClosedForm<'a, F> {
    #[inline(always)]
    pub(crate) fn new(field: F, game: Uniform, watch: &'a Watch) -> Result<Self, Error> {
        let share = field.divide(field.count(1), game.width)?;
        let mut series = Self {
            field,
            game,
            share,
            lap_growth: F::Number::zero(),
            ratios: SmallVec::new(),
            watch,
        };
        if game.stop > game.width {
            let ratio = field.divide(F::Number::zero() - &field.count(1), game.width + 1)?;
            for j in 1..=(game.stop - 1) / game.width {
                series.ratios.push(field.divide(ratio.clone(), j)?);
            }
            series.lap_growth = series.growth(game.width);
        }
        Ok(series)
    }

    /// r^power. Squaring the excess over 1, as (1 + e)² − 1 = e(2 + e), keeps a power of 10^18 from
    /// costing digits.
    #[inline(always)]
    fn growth(&self, power: u64) -> F::Number {
        let (one, two) = (self.field.count(1), self.field.count(2));
        let mut excess = F::Number::zero();
        for bit in (0..u64::BITS - power.leading_zeros()).rev() {
            excess = (two.clone() + &excess) * &excess;
            if power >> bit & 1 == 1 {
                excess = (one.clone() + &excess) * &self.share + &excess;
            }
        }
        one + &excess
    }

    /// The chances of ending at most on `limit` and above it, and the mean number of draws.
    #[inline(always)]
    pub(crate) fn endings(&self, limit: u64) -> Result<[F::Number; 3], Error> {
        let (one, zero) = (self.field.count(1), F::Number::zero());
        let [draws, h_at_stop] = self.g_and_h(self.game.stop - 1)?;
        Ok(match self.game.totals_up_to(limit) {
            0 => [zero, one, draws],
            totals if totals == self.game.width => [one, zero, draws],
            totals => {
                let h_at_limit = if limit < self.game.width {
                    zero
                } else {
                    let [_, h] = self.g_and_h(limit)?;
                    h
                };
                let at_most =
                    self.field.count(totals) * &self.share * &draws + &h_at_stop - &h_at_limit;
                [at_most.clone(), one - &at_most, draws]
            }
        })
    }

    /// g(i) and h(i), by Horner's rule in r^W. Only h is right from the stop on.
    #[inline(always)]
    fn g_and_h(&self, i: u64) -> Result<[F::Number; 2], Error> {
        /// Only exact and modular answers have so many laps that they take long.
        const QUICK_LAPS: u64 = 64;
        let (mut g, mut h) = (self.field.count(1), F::Number::zero());
        let (mut y, mut laps) = (i, 0);
        while y >= self.game.width {
            (y, laps) = (y - self.game.width, laps + 1);
            if laps > QUICK_LAPS {
                self.watch.report(1.0 - y as f64 / i as f64)?;
            }
            let (mut term, mut sum) = (self.field.count(1), F::Number::zero());
            for (j, ratio) in (0..laps).zip(&self.ratios) {
                sum += &term;
                term = term * &(self.field.count(y.saturating_sub(j)) * ratio);
            }
            if laps > self.ratios.len() as u64 {
                sum += &term;
            }
            g = g * &self.lap_growth + &term;
            h = h * &self.lap_growth + &sum;
        }
        let growth = self.growth(y);
        Ok([g * &growth, h * &growth - &self.field.count(laps)])
    }
}
