//! The shortcut for a walk that has forgotten where it started. It is floating only.
//!
//! Take the r ≥ 1 at which Σ p(face) · r^face = 1; without busts it is 1. Then v(n) = u(n) · r^n is
//! a weighted mean of the W values before it, and tends to 1/μ, where μ = Σ face · p(face) · r^face.
//! That limit is never assumed. If W values in a row before m agree to a relative δ, all later ones
//! lie among them. Any W values in a row then depend on the W that lie m + W places back with weights
//! that they share but for δ. So every m + W places shrink the disagreement by that factor again
//! (Doeblin's argument), and it is soon below the last bit.

use oddsmith_core::{
    Error, Real, UBig, Watch,
    number::{Doubles, Precise},
    walk::tilt_to_one,
};

use crate::{
    reduced::{Faces, ReducedGame},
    visits::Visits,
};

/// How close to its limit v must be shown to be.
const LAST_BIT: f64 = 1e-16;

/// A double holds a chance down to e to the minus this.
const MOST_DECAY: f64 = 600.0;

impl ReducedGame {
    /// The visits from the total `from` on, if the walk is seen to settle for at most `work`.
    pub(crate) fn settled(
        &self,
        from: u64,
        work: f64,
        watch: &Watch,
    ) -> Result<Option<Visits<Real>>, Error> {
        let width = self.largest();
        let work = work.min(watch.budget().work as f64);
        let affordable = (work / (1.5 * self.operations() as f64 + 10.0)) as u64;
        let distance = affordable.min((from / 2).saturating_sub(2 * width));
        if width < 2 || distance / 4 < width || watch.allow(work, 48.0 * width as f64).is_err() {
            return Ok(None);
        }
        let root = (!self.bust_weight.is_zero()).then(|| self.root());
        let growth = root.map_or(1.0, Precise::to_f64);
        let distance = distance.min((MOST_DECAY / growth.ln().abs()) as u64);
        Ok(match root {
            _ if !self.settles_by(from, growth, distance, watch)? => None,
            Some(root) => self.decaying_visits(from, root),
            None => Some(self.level_visits(from)),
        })
    }

    /// Whether the values of v before `distance` show that it has reached its limit at `from`.
    fn settles_by(
        &self,
        from: u64,
        root: f64,
        distance: u64,
        watch: &Watch,
    ) -> Result<bool, Error> {
        enum Halt {
            Settled,
            Cancelled(Error),
        }
        let width = self.largest();
        let Ok(steps) = self.steps(Doubles, width) else {
            return Ok(false);
        };
        let (mut least, mut most, mut growth, mut since) = (f64::INFINITY, 0.0_f64, 1.0, 0);
        let walk = steps.step(&[1.0], distance, |place, chances| {
            for &chance in chances {
                (least, most) = (least.min(chance * growth), most.max(chance * growth));
                growth *= root;
            }
            let end = place + chances.len() as u64;
            if end - since >= width {
                // Each place adds a few roundings to the disagreement, and μ is at most W.
                let delta = 1.0 - least / most + 8.0 * f64::EPSILON * end as f64;
                let rounds = (from / (end + width)) as f64;
                if delta.powf(rounds) * width as f64 <= LAST_BIT {
                    return Err(Halt::Settled);
                }
                (least, most, growth, since) = (f64::INFINITY, 0.0, 1.0, end);
            }
            let done = place as f64 / distance as f64;
            watch.report(done).map_err(Halt::Cancelled)
        });
        match walk {
            Ok(_) => Ok(false),
            Err(Halt::Settled) => Ok(true),
            Err(Halt::Cancelled(error)) => Err(error),
        }
    }

    /// Without busts, the sum of u is Wald's identity, with the mean overshoot E[X(X − 1)]/2μ.
    fn level_visits(&self, from: u64) -> Visits<Real> {
        // Σ x(x − 1) over the x below n is a third of this.
        let falling = |n: u64| UBig::from(n) * (n - 1) * n.saturating_sub(2);
        let thrice = |run: Faces<'_>| (falling(run.last + 1) - falling(run.first)) * run.weight;
        let pairs = Real::from(&(self.faces(u64::MAX).map(thrice).sum::<UBig>() / 6u8));
        let sum = Real::from(&self.sum_of_faces());
        let limit = Real::from(&self.weight) / sum;
        Visits {
            before: (Real::from(from as f64) + pairs / sum) * limit,
            last: vec![limit; (self.stop - from) as usize],
        }
    }

    /// With busts, it is all the visits that there will ever be, less the geometric tail.
    fn decaying_visits(&self, from: u64, root: Precise) -> Option<Visits<Real>> {
        let (one, [_, mean]) = (Precise::from(1.0), self.tilted_moments(root));
        let (decay, bust) = (one / root, self.chance(&self.bust_weight));
        let at_from = decay.pow(from) / mean;
        let before = one / bust - at_from / (one - decay);
        // That subtraction magnifies v's last bit, and the 10^−31 by which r may be off.
        let least = 1e-3 + 1e-19 / (root - one).to_f64().abs();
        let last = itertools::iterate(at_from, |&chance| chance * decay).map(Real::from);
        (least < 1.0 && (before * bust).to_f64() >= least).then(|| Visits {
            before: before.into(),
            last: last.take((self.stop - from) as usize).collect(),
        })
    }

    /// r, found in doubles and refined to the 106 bits that a power of 10^18 needs.
    fn root(&self) -> Precise {
        let mut logs = Vec::new();
        for run in self.faces(u64::MAX) {
            let log = self.chance(run.weight).ln_magnitude();
            logs.extend((run.first..=run.last).map(|face| (face as f64, log)));
        }
        let start = Precise::from(Real::exp(tilt_to_one(&logs)));
        (0..3).fold(start, |root, _| {
            let [sum, mean] = self.tilted_moments(root);
            root - root * (sum - Precise::from(1.0)) / mean
        })
    }

    /// Σ p(face) · r^face, and μ.
    fn tilted_moments(&self, root: Precise) -> [Precise; 2] {
        let (mut sum, mut mean) = (Precise::ZERO, Precise::ZERO);
        for run in self.faces(u64::MAX) {
            let mut tilted = self.chance(run.weight) * root.pow(run.first);
            for face in run.first..=run.last {
                (sum, mean) = (sum + tilted, mean + tilted * Precise::from(face as f64));
                tilted = tilted * root;
            }
        }
        [sum, mean]
    }

    fn chance(&self, weight: &UBig) -> Precise {
        Precise::from(weight) / Precise::from(&self.weight)
    }
}
