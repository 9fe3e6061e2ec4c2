//! The shortcut for a walk that has forgotten where it started. It is floating only.
//!
//! Without busts, u(n) is a weighted mean of the W values before it, and tends to 1/μ, where μ is the
//! mean face. That limit is never assumed. If W values in a row before m agree to a relative δ, all
//! later ones lie among them. Any W values in a row then depend on the W that lie m + W places back
//! with weights that they share but for δ. So every m + W places shrink the disagreement by that
//! factor again (Doeblin's argument), and it is soon below the last bit.

use oddsmith_core::{Error, Real, UBig, Watch, number::Doubles};

use crate::reduced::{Faces, ReducedGame};

/// How close to its limit u must be shown to be.
const LAST_BIT: f64 = 1e-16;

impl ReducedGame {
    /// Whether stepping for at most `work` shows that u has reached its limit at the total `from`.
    pub(crate) fn settles(&self, from: u64, work: f64, watch: &Watch) -> Result<bool, Error> {
        enum Halt {
            Settled,
            Cancelled(Error),
        }
        let width = self.largest();
        let work = work.min(watch.budget().work as f64);
        let affordable = (work / (1.5 * self.operations() as f64 + 10.0)) as u64;
        let distance = affordable.min((from / 2).saturating_sub(2 * width));
        let has_room = distance / 4 >= width && watch.allow(work, 48.0 * width as f64).is_ok();
        if !self.bust_weight.is_zero() || !has_room {
            return Ok(false);
        }
        let Ok(steps) = self.steps(Doubles, width) else {
            return Ok(false);
        };
        let (mut least, mut most, mut since) = (f64::INFINITY, 0.0_f64, 0);
        let walk = steps.step(&[1.0], distance, |place, chances| {
            for &chance in chances {
                (least, most) = (least.min(chance), most.max(chance));
            }
            let end = place + chances.len() as u64;
            if end - since >= width {
                // Each place adds a few roundings to the disagreement, and μ is at most W.
                let delta = 1.0 - least / most + 8.0 * f64::EPSILON * end as f64;
                let rounds = (from / (end + width)) as f64;
                if delta.powf(rounds) * width as f64 <= LAST_BIT {
                    return Err(Halt::Settled);
                }
                (least, most, since) = (f64::INFINITY, 0.0, end);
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

    /// The sum of u below `from`, and each later u, once the walk has settled. The sum is Wald's
    /// identity, with the mean overshoot E[X(X − 1)]/2μ.
    pub(crate) fn settled_visits(&self, from: u64) -> [Real; 2] {
        // Σ x(x − 1) over the x below n is a third of this.
        let falling = |n: u64| UBig::from(n) * (n - 1) * n.saturating_sub(2);
        let thrice = |run: Faces<'_>| (falling(run.last + 1) - falling(run.first)) * run.weight;
        let pairs = Real::from(&(self.faces(u64::MAX).map(thrice).sum::<UBig>() / 6u8));
        let sum = Real::from(&self.sum_of_faces());
        let limit = Real::from(&self.weight) / sum;
        [(Real::from(from as f64) + pairs / sum) * limit, limit]
    }
}
