//! Draws uniform on 1..=W, in time that depends on no input's size.
//!
//! The terms of the closed form in [`closed_form`] alternate and grow like e^(1.28·k/W), so
//! floating answers take the precision that the cancellation calls for. From k/W = 18 or so the
//! limit is right to the last bit, which bounds the number of terms.

mod closed_form;
mod fixed_point;

use oddsmith_core::{
    Arithmetic, Cost, Error, Real, Watch,
    number::{Quads, Semiring, vectorized},
};

use self::{closed_form::ClosedForm, fixed_point::FixedPoint};
use crate::last_draw::Endings;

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

    pub(crate) fn cost(self) -> Cost {
        let laps = (self.stop / self.width + 2) as f64;
        Cost {
            operations: 2.0 * laps * laps + 100.0,
            products: 6.0 * laps + 12.0,
            numbers: laps,
            results: 1.0,
            bits: self.stop as f64 * (self.width as f64).log2(),
            ..Cost::default()
        }
    }

    pub(crate) fn endings<A: Arithmetic>(
        self,
        arithmetic: A,
        limit: u64,
        watch: &Watch,
    ) -> Result<Endings<A::Number>, Error> {
        let [at_most, above, draws] = if A::IS_FLOATING {
            let endings = self.floating_endings(limit, watch)?;
            endings.map(|real| arithmetic.from_real(real).unwrap_or_else(Semiring::zero))
        } else {
            arithmetic.afford(&self.cost(), watch)?;
            let endings = ClosedForm::new(arithmetic, self, watch)?.endings(limit)?;
            watch.announce("closed form");
            endings
        };
        let score = A::Number::zero();
        Ok(Endings {
            at_most,
            above,
            score,
            draws,
        })
    }

    /// The chances of ending at most on `limit` and above it, and the mean number of draws.
    pub(crate) fn floating_endings(self, limit: u64, watch: &Watch) -> Result<[Real; 3], Error> {
        let (totals, width) = (self.totals_up_to(limit), self.width as f64);
        let rest = (self.width - totals) as f64;
        let settled = [
            self.settled_chance(totals),
            rest / width * ((rest + 1.0) / (width + 1.0)),
        ];
        if self.has_settled() {
            watch.announce("closed form, settled");
            let draws = (self.stop as f64 + (width - 1.0) / 3.0) * 2.0 / (width + 1.0);
            return Ok([settled[0], settled[1], draws].map(Real::from));
        }
        // Each tail is within a small factor of its limit, or above it, unless it is exactly 0.
        let smaller_tail = if totals == 0 || rest == 0.0 {
            1.0
        } else {
            settled[0].min(settled[1])
        };
        let laps = (self.stop + totals) as f64 / width;
        if 1e-31 * (1.0 + laps) * (1.28 * laps).exp() < 1e-15 * smaller_tail {
            watch.announce("closed form");
            let endings = vectorized(
                #[inline(always)]
                || ClosedForm::new(Quads, self, watch)?.endings(limit),
            );
            return Ok(endings?.map(Real::from));
        }
        watch.announce("closed form, 320 bits");
        let endings = ClosedForm::new(FixedPoint, self, watch)?.endings(limit)?;
        Ok(endings.map(|number| number.to_real()))
    }
}
