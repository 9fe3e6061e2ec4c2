//! Dice that are rolled again and added while they show certain faces.
//!
//! Let the faces that stop have the generating function S, those that explode E, and all weigh W.
//! The total then has P = S / W + P · E / W, so P = S / (W − E), and that of n dice has Pⁿ.

use std::ops::RangeBounds;

use dashu_int::{UBig, ops::EstimatedLog2};

use super::{
    ends,
    pool::total_of,
    power::{self, Power},
    saturated, size,
};
use crate::{
    Die, Error, Estimate, Real, Watch,
    walk::{gcd, multisets},
};

/// An exploding die. Its totals have no end, but those below any cap have exact weights.
///
/// ```
/// use oddsmith_core::{Die, Watch};
///
/// let ace = Die::uniform(1..=6)?.exploding(6..)?;
/// assert_eq!(ace.capped(1, 601, &Watch::default())?.at_least(13).to_string(), "1/36");
/// # Ok::<(), oddsmith_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Exploding {
    stop: Die,
    /// The faces that explode. All are above 0.
    again: Die,
}

impl Die {
    /// The die that explodes on `faces`.
    ///
    /// # Errors
    ///
    /// [`Error::NoFaces`] if it has none of them, or no other to stop it, and
    /// [`Error::ExplodesDownward`] if one of them is not above 0.
    pub fn exploding(&self, faces: impl RangeBounds<i64>) -> Result<Exploding, Error> {
        let again = Self::new(self.runs_in(ends(&faces)))?;
        if again.lowest() <= 0 {
            return Err(Error::ExplodesDownward);
        }
        let stop = self.rerolled(faces)?;
        Ok(Exploding { stop, again })
    }
}

impl Exploding {
    /// How many of the die and of those that its explosions add show one of `faces`. A face that
    /// explodes and is not one of them is only rolled again. If all are so, this is `None`.
    pub fn passes(&self, faces: impl RangeBounds<i64> + Clone) -> Option<Self> {
        let again = self.again.passes(faces.clone()).rerolled(0..=0).ok()?;
        let stop = self.stop.passes(faces);
        Some(Self { stop, again })
    }

    /// A bound on the 64th root of the mean 64th power of the total, by which a caller can bound
    /// what lies above a cap.
    pub fn norm_bound(&self) -> f64 {
        /// The same root for the exponential distribution, (64!)^(1/64), rounded up.
        const EXPONENTIAL_NORM: f64 = 24.7;
        // The number of explosions is an exponential variable of this rate, rounded down.
        let odds = Real::from(&self.stop.total_weight) / Real::from(&self.again.total_weight);
        let rate = odds.to_f64().min(1e300).ln_1p();
        let stop = f64::max(-(self.stop.lowest() as f64), self.stop.highest() as f64);
        stop + self.again.highest() as f64 * (EXPONENTIAL_NORM / rate).max(1.0)
    }

    /// The sum of `count` such dice, with every total above `cap` counted as `cap`.
    ///
    /// # Errors
    ///
    /// [`Error::FaceOverflow`] if the lowest total does not fit an `i64`, and those of
    /// [`Estimate::check`] and [`Watch::report`].
    pub fn capped(&self, count: u64, cap: i64, watch: &Watch) -> Result<Die, Error> {
        let lowest = total_of([(self.stop.lowest(), count)])?;
        if cap <= lowest {
            return Die::from_faces([cap]);
        }
        Estimate::exploding(self, count, cap).check(watch)?;
        let stride = self.stride();
        let scale = self.whole().pow(size(self.most_explosions(lowest, cap)));
        let power = Power::of_ratio(&self.stop, &self.again, stride);
        let weights = power.weights(count, &scale, cap.abs_diff(lowest).div_ceil(stride), watch)?;
        let rolls = scale * self.whole().pow(size(count));
        Ok(Die::from_steps(weights, lowest, stride, cap, &rolls))
    }

    fn whole(&self) -> UBig {
        &self.stop.total_weight + &self.again.total_weight
    }

    fn stride(&self) -> u64 {
        let strides = gcd(self.stop.stride(), self.again.stride());
        gcd(strides, self.again.lowest().unsigned_abs())
    }

    /// The most explosions of a total below `cap`, however many dice share them.
    fn most_explosions(&self, lowest: i64, cap: i64) -> u64 {
        cap.abs_diff(lowest).saturating_sub(1) / self.again.lowest().unsigned_abs()
    }
}

impl Estimate {
    /// For [`Exploding::capped`].
    pub fn exploding(die: &Exploding, count: u64, cap: i64) -> Self {
        let (stop, again) = (Self::of(&die.stop), Self::of(&die.again));
        let lowest = saturated(i128::from(stop.lowest) * i128::from(count)).min(cap);
        let explosions = die.most_explosions(lowest, cap) as f64;
        let bits = f64::from(die.whole().log2_bounds().1) * (count as f64 + explosions);
        let endless = Self::spanning([lowest, i64::MAX], die.stride(), f64::INFINITY, bits);
        let mut total = endless.clamped(..=cap);
        let length = total.faces;
        if count == 1 {
            // One die repeats the faces that stop after each sum of explosions.
            let sums = multisets(explosions, again.faces as u64 + 1);
            total.faces = length.min(stop.faces * sums + 1.0);
            total = total.in_runs(2.0 * stop.runs * sums);
        }
        power::estimate(total, length, stop, again)
    }
}
