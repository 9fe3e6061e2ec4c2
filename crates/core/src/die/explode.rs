//! Dice that are rolled again and added while they show certain faces.
//!
//! Let the faces that stop have the generating function S, those that explode E, and all weigh W.
//! The total then has P = S / W + P · E / W. The changes of weight from each total to the next obey
//! the same recurrence, and are few where the die has long runs.

use std::{collections::BTreeMap, ops::RangeBounds};

use dashu_int::{
    IBig, UBig,
    ops::{EstimatedLog2, UnsignedAbs},
};

use super::{ends, estimate::product_work, size};
use crate::{
    Die, Error, Estimate, Real, Run, Watch,
    walk::{gcd, multisets},
};

/// An exploding die. Its totals have no end, but those below any cap have exact weights.
///
/// ```
/// use oddsmith_core::{Die, Watch};
///
/// let ace = Die::uniform(1..=6)?.exploding(6..)?;
/// assert_eq!(ace.capped(601, &Watch::default())?.at_least(13).to_string(), "1/36");
/// # Ok::<(), oddsmith_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Exploding {
    stop: Die,
    /// The faces that explode and add something, if there are any. All are above 0.
    again: Option<Die>,
}

impl Die {
    /// The die that explodes on `faces`.
    ///
    /// # Errors
    ///
    /// [`Error::NoFaces`] if no other face is left to stop it, and [`Error::ExplodesDownward`] if
    /// one of them is not above 0.
    pub fn exploding(&self, faces: impl RangeBounds<i64>) -> Result<Exploding, Error> {
        let again = Self::from_runs(self.runs_in(ends(&faces))).ok();
        if again.as_ref().is_some_and(|again| again.lowest() <= 0) {
            return Err(Error::ExplodesDownward);
        }
        let stop = self.rerolled(faces)?;
        Ok(Exploding { stop, again })
    }
}

impl Exploding {
    /// How many of the die and of those that its explosions add show one of `faces`.
    #[must_use]
    pub fn passes(&self, faces: impl RangeBounds<i64> + Clone) -> Self {
        // A face that explodes and does not pass is only rolled again.
        let passing = |again: &Die| again.passes(faces.clone()).rerolled(0..=0).ok();
        Self {
            again: self.again.as_ref().and_then(passing),
            stop: self.stop.passes(faces),
        }
    }

    /// Whether there is no highest total. If there is, [`Exploding::capped`] takes any cap.
    pub fn is_endless(&self) -> bool {
        self.again.is_some()
    }

    /// A bound on the 64th root of the mean 64th power of the total, by which a caller can bound
    /// what lies above a cap.
    pub fn norm_bound(&self) -> f64 {
        /// The same root for the exponential distribution, (64!)^(1/64), rounded up.
        const EXPONENTIAL_NORM: f64 = 24.7;
        let stop = self
            .stop
            .lowest()
            .unsigned_abs()
            .max(self.stop.highest().unsigned_abs());
        // The number of explosions is an exponential variable of this rate, rounded down.
        let explosions = self.again.as_ref().map_or(0.0, |again| {
            let odds = Real::from(&self.stop.total_weight) / Real::from(&again.total_weight);
            let rate = odds.to_f64().min(1e300).ln_1p();
            again.highest() as f64 * (EXPONENTIAL_NORM / rate).max(1.0)
        });
        stop as f64 + explosions
    }

    /// The die on which every total above `cap` counts as `cap`.
    ///
    /// # Errors
    ///
    /// Those of [`Estimate::check`] and [`Watch::report`].
    pub fn capped(&self, cap: i64, watch: &Watch) -> Result<Die, Error> {
        let Some(again) = self.again.as_ref().filter(|_| cap > self.stop.lowest()) else {
            return Ok(self.stop.clamped(..=cap));
        };
        Estimate::exploding(self, cap).check(watch)?;
        let whole = &self.stop.total_weight + &again.total_weight;
        let scale = whole.pow(size(self.most_explosions(cap)));
        let mut changes = BTreeMap::<i64, IBig>::new();
        for run in self.stop.runs_in([i128::MIN, i128::from(cap) - 1]) {
            *changes.entry(run.first).or_default() += &run.weight * &scale;
            *changes.entry(run.last + 1).or_default() -= run.weight * &scale;
        }
        let (mut runs, mut weight) = (Vec::new(), IBig::ZERO);
        while let Some((first, change)) = changes.pop_first().filter(|(total, _)| *total < cap) {
            let room = cap.abs_diff(self.stop.lowest()) as f64;
            watch.report(1.0 - cap.abs_diff(first) as f64 / room)?;
            let share = &change / &whole;
            let totals = again
                .faces()
                .map(|(face, ways)| (first.saturating_add(face), ways));
            for (total, ways) in totals.take_while(|(total, _)| *total < cap) {
                *changes.entry(total).or_default() += &share * ways;
            }
            weight += change;
            let next = changes.first_key_value().map_or(cap, |(next, _)| *next);
            runs.push(Run {
                first,
                last: next - 1,
                weight: (&weight).unsigned_abs(),
            });
        }
        let weight = whole * scale - runs.iter().map(Run::total_weight).sum::<UBig>();
        runs.push(Run {
            first: cap,
            last: cap,
            weight,
        });
        Die::from_runs(runs)
    }

    /// The most explosions of a total below `cap`.
    fn most_explosions(&self, cap: i64) -> u64 {
        let room = cap.max(self.stop.lowest()).abs_diff(self.stop.lowest());
        let least = |again: &Die| room.saturating_sub(1) / again.lowest().unsigned_abs();
        self.again.as_ref().map_or(0, least)
    }
}

impl Estimate {
    /// For [`Exploding::capped`].
    pub fn exploding(die: &Exploding, cap: i64) -> Self {
        let stop = Self::of(&die.stop);
        let Some(again) = &die.again else {
            return stop.clamped(..=cap);
        };
        let whole = &die.stop.total_weight + &again.total_weight;
        let bits = f64::from(whole.log2_bounds().1);
        let (again, explosions) = (Self::of(again), die.most_explosions(cap) as f64);
        let sums = multisets(explosions, again.faces as u64 + 1);
        let endless = Self {
            highest: i64::MAX,
            stride: gcd(stop.stride, gcd(again.stride, again.lowest.unsigned_abs())),
            faces: stop.faces * sums + 1.0,
            runs: 2.0 * stop.runs * sums,
            bits: bits * (explosions + 1.0),
            explosion_bits: bits * explosions,
            ..stop
        };
        let capped = endless.clamped(..=cap);
        let step = 100.0 + product_work(capped.words(), bits / 64.0 + 1.0);
        let work = capped.runs * (again.faces.min(capped.faces) + 3.0) * step;
        capped.costing(work, capped.runs * capped.run_bytes())
    }
}
