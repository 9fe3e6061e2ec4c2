//! The shortcut for a walk that has forgotten where it started. It is floating only.
//!
//! Take the r ≥ 1 at which Σ p(face) · r^face = 1; without busts it is 1. Then v(n) = u(n) · r^n is
//! a weighted mean of the W values before it, and tends to 1/μ, where μ = Σ face · p(face) · r^face.
//! That limit is never assumed. If W values in a row before m agree to a relative δ, all later ones
//! lie among them. Any W values in a row then depend on the W that lie m + W places back with weights
//! that they share but for δ. So every m + W places shrink the disagreement by that factor again
//! (Doeblin's argument), and it is soon below the last bit.

use itertools::Itertools;
use oddsmith_core::{
    Arithmetic, Error, Real, UBig, Watch,
    number::{Field, Precise, Quads},
    walk::{Steps, tilt_to_one},
};

use crate::{
    reduced::{ReducedGame, count},
    visits::Visits,
};

/// How close to its limit v must be shown to be.
const LAST_BIT: f64 = 1e-16;

/// A double holds a chance down to e to the minus this.
const MOST_DECAY: f64 = 600.0;

/// The visits from the total `from` on, if the walk is seen to settle for at most `work`.
pub(crate) fn visits<A: Arithmetic>(
    arithmetic: A,
    game: &ReducedGame,
    from: u64,
    work: f64,
    watch: &Watch,
) -> Result<Option<Visits<A::Number>>, Error> {
    let width = game.width();
    let work = work.min(watch.budget().work as f64);
    let affordable = (work / (1.5 * game.operations() as f64 + 10.0)) as u64;
    let distance = affordable.min((from / 2).saturating_sub(2 * width));
    if width < 2 || distance < 4 * width || watch.allow(work, 48.0 * width as f64).is_err() {
        return Ok(None);
    }
    let walk = Walk::new(game)?;
    let one = Precise::from(1.0);
    let root = if walk.leak.is_zero() {
        one
    } else {
        walk.root()
    };
    let distance = distance.min((MOST_DECAY / root.ln_magnitude().abs()) as u64);
    if !walk.settles_by(from, root.to_f64(), distance, watch)? {
        return Ok(None);
    }

    let [_, mean] = walk.moments(root);
    let (mut at_from, mut decay) = (one / mean, one);
    let before = if walk.leak.is_zero() {
        // Wald's identity, with the mean overshoot of a settled walk.
        let pairs = walk
            .tilted(one)
            .map(|(face, chance)| chance * Quads.count(face * (face - 1) / 2));
        (Quads.count(from) + pairs.fold(Precise::ZERO, |sum, pair| sum + pair) * at_from) * at_from
    } else {
        decay = one / root;
        at_from = at_from * decay.pow(from);
        // All the visits there will ever be, less the geometric tail from `from` on.
        let before = one / walk.leak - at_from / (one - decay);
        // That subtraction magnifies v's last bit, and the 10^−31 by which r may be off.
        let least = 1e-3 + 1e-19 / (root - one).to_f64().abs();
        if least >= 1.0 || (before * walk.leak).to_f64() < least {
            return Ok(None);
        }
        before
    };
    let finish = |chance: Precise| arithmetic.from_real(chance.into());
    let last = itertools::iterate(at_from, |&chance| chance * decay).map_while(finish);
    let last = last.take((game.stop - from) as usize).collect();
    Ok(finish(before).map(|before| Visits { before, from, last }))
}

/// The faces below the stop, in 106 bits, which a power of 10^18 needs.
struct Walk {
    /// Each run's first face, its last, and the chance of one face.
    runs: Vec<(u64, u64, Precise)>,
    /// The chance of any other draw.
    leak: Precise,
}

impl Walk {
    fn new(game: &ReducedGame) -> Result<Self, Error> {
        let one_roll = Quads.ratio(&UBig::ONE, &game.weight)?;
        let chance = |weight: &UBig| Precise::from(weight) * one_roll;
        let runs = game
            .short_faces()
            .map(|(faces, weight)| (*faces.start(), *faces.end(), chance(weight)));
        let kept = game
            .short_faces()
            .map(|(faces, weight)| weight * count(&faces));
        Ok(Self {
            runs: runs.collect(),
            leak: chance(&(&game.weight - kept.sum::<UBig>())),
        })
    }

    /// Each face with p(face) · r^face.
    fn tilted(&self, root: Precise) -> impl Iterator<Item = (u64, Precise)> {
        let faces = (self.runs.iter())
            .flat_map(|&(first, last, chance)| (first..=last).map(move |face| (face, chance)));
        let (mut power, mut below) = (Precise::from(1.0), 0);
        faces.map(move |(face, chance)| {
            if !self.leak.is_zero() {
                power = power
                    * if face == below + 1 {
                        root
                    } else {
                        root.pow(face - below)
                    };
            }
            below = face;
            (face, chance * power)
        })
    }

    /// The sum of the tilted chances, and μ.
    fn moments(&self, root: Precise) -> [Precise; 2] {
        self.tilted(root)
            .fold([Precise::ZERO; 2], |[sum, mean], (face, chance)| {
                [sum + chance, mean + chance * Quads.count(face)]
            })
    }

    /// The r at which the tilted chances sum to 1: found in doubles, and then refined.
    fn root(&self) -> Precise {
        let logs = self.runs.iter().flat_map(|&(first, last, chance)| {
            let log = chance.ln_magnitude();
            (first..=last).map(move |face| (face as f64, log))
        });
        let start = Precise::from(Real::exp(tilt_to_one(&logs.collect_vec())));
        (0..3).fold(start, |root, _| {
            let [sum, mean] = self.moments(root);
            root - root * (sum - Precise::from(1.0)) / mean
        })
    }

    /// Whether the values of v before `distance` show that it has reached its limit at `total`.
    fn settles_by(
        &self,
        total: u64,
        root: f64,
        distance: u64,
        watch: &Watch,
    ) -> Result<bool, Error> {
        enum Halt {
            Settled,
            Cancelled(Error),
        }
        let width = self.runs.last().map_or(1, |&(_, last, _)| last);
        let runs = self.runs.iter();
        let steps = Steps::from_runs(
            runs.map(|&(first, last, chance)| (first as usize..=last as usize, chance.to_f64())),
        );
        let (mut least, mut most, mut growth, mut since) = (f64::INFINITY, 0.0_f64, 1.0, 0);
        let walk = steps.step(&[1.0], distance, |place, chances| {
            for chance in chances {
                (least, most) = (least.min(chance * growth), most.max(chance * growth));
                growth *= root;
            }
            let end = place + chances.len() as u64;
            if end - since >= width {
                // Each place adds a few roundings to the disagreement, and μ is at most W.
                let delta = 1.0 - least / most + 8.0 * f64::EPSILON * end as f64;
                let rounds = (total / (end + width)) as f64;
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
}
