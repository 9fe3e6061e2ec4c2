//! Draws uniform on 1..=W, in time that depends on no input's size.
//!
//! The terms of the closed form in [`series`](mod@crate::series) alternate and grow like e^(1.28·k/W), so
//! floating answers take the precision that the cancellation calls for. From k/W = 18 or so the
//! limit is right to the last bit, which bounds the number of terms.

use oddsmith_core::{
    Arithmetic, Cost, Error, Floating, Real, Watch,
    number::{Field, Quads, vectorized},
};

use crate::{fixed::FixedPoint, series::Series};

/// A game with a stop k above 0 and draws uniform on 1..=W.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Uniform {
    pub(crate) stop: u64,
    pub(crate) width: u64,
}

impl Uniform {
    /// Whether every chance is within 10^−15 of its limit. The distance falls like e^(−2.09·k/W) for
    /// a wide die, and most slowly for W = 2, like 2^−k.
    #[inline]
    pub(crate) fn has_settled(self) -> bool {
        self.width == 1 || self.stop.saturating_sub(16) / 18 >= self.width
    }

    /// How many of the W final totals are at most `limit`.
    #[inline]
    pub(crate) fn totals_up_to(self, limit: u64) -> u64 {
        limit
            .checked_sub(self.stop)
            .map_or(0, |overshoot| overshoot.min(self.width - 1) + 1)
    }

    /// The limit of the chance of the lowest `totals` final totals, where an overshoot of j has the
    /// chance 2(W − j)/(W(W + 1)).
    #[inline]
    pub(crate) fn settled_chance(self, totals: u64) -> f64 {
        let (width, rest) = (self.width as f64, (self.width - totals) as f64);
        totals as f64 / width * ((width + rest + 1.0) / (width + 1.0))
    }

    pub(crate) fn cost(self, passes: f64) -> Cost {
        let laps = (self.stop / self.width + 2) as f64;
        Cost {
            operations: passes * (2.0 * laps * laps + 100.0),
            products: passes * (6.0 * laps + 12.0),
            numbers: laps + passes,
            results: passes,
            bits: self.stop as f64 * (self.width as f64).log2(),
            ..Cost::default()
        }
    }

    /// The chances of ending at most on `limit` and above it, and the mean number of draws.
    pub(crate) fn endings<A: Arithmetic>(
        self,
        arithmetic: A,
        limit: u64,
        watch: &Watch,
    ) -> Result<[A::Number; 3], Error> {
        match A::IS_FLOATING {
            true => Ok(self
                .floating_endings(limit)?
                .map(|x| arithmetic.from_real(x).expect("floating"))),
            false => Series::new(arithmetic, self, watch)?.endings(limit),
        }
    }

    pub(crate) fn floating_endings(self, limit: u64) -> Result<[Real; 3], Error> {
        let (totals, width) = (self.totals_up_to(limit), self.width as f64);
        let rest = (self.width - totals) as f64;
        let settled = [
            self.settled_chance(totals),
            rest / width * ((rest + 1.0) / (width + 1.0)),
        ];
        if self.has_settled() {
            let draws = (self.stop as f64 + (width - 1.0) / 3.0) * 2.0 / (width + 1.0);
            return Ok([settled[0], settled[1], draws].map(Real::from));
        }
        // Each tail is within a small factor of its limit, or above it, unless it is exactly 0.
        let smaller_tail = settled
            .into_iter()
            .filter(|&tail| tail > 0.0)
            .fold(1.0, f64::min);
        let watch = Watch::default();
        let laps = (self.stop + totals) as f64 / width;
        if 1e-31 * (1.0 + laps) * (1.28 * laps).exp() < 1e-15 * smaller_tail {
            vectorized(
                #[inline(always)]
                || {
                    Ok(Series::new(Quads, self, &watch)?
                        .endings(limit)?
                        .map(Real::from))
                },
            )
        } else {
            Ok(Series::new(FixedPoint, self, &watch)?
                .endings(limit)?
                .map(|number| number.to_real()))
        }
    }

    /// The chance of each final total, from the stop up.
    pub(crate) fn finals<A: Arithmetic>(
        self,
        arithmetic: A,
        watch: &Watch,
    ) -> Result<Vec<A::Number>, Error> {
        let from_real = |x| arithmetic.from_real(x).expect("floating");
        if !A::IS_FLOATING {
            return Series::new(arithmetic, self, watch)?.finals();
        };
        if self.has_settled() {
            let triangle =
                Floating.count(self.width) * Floating.count(self.width + 1) * Real::from(0.5);
            return Ok((1..=self.width)
                .rev()
                .map(|ways| from_real(Floating.count(ways) / triangle))
                .collect());
        }
        // A table has at most 10^6 rows, so no chance is small enough to need more than 106 bits.
        let finals = vectorized(
            #[inline(always)]
            || Series::new(Quads, self, watch)?.finals(),
        )?;
        Ok(finals
            .into_iter()
            .map(|chance| from_real(chance.into()))
            .collect())
    }
}
