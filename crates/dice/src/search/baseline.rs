//! Where the search looks from: a tilt, a base hand, and what it costs to leave that hand.
//!
//! Nothing here needs to be accurate, save the period. Any tilt and any means give true bounds, and
//! good ones give tight bounds.

use oddsmith_core::walk::{Tilted, solve_tilt};

use super::{
    grouping::Groups,
    levels::{Levels, ends},
};
use crate::{
    hand::{Hand, hand_of},
    order::by_worth,
};

/// A risk or a chance of a win above about e^−2 is seen well enough without a tilt.
const MIN_GAIN: f64 = 2.0;
const MAX_TILT: f64 = 8.0;

pub(super) struct Baseline {
    /// Above 0 where a good hand's risk is small, and below 0 where its chance of a win is.
    pub(super) tilt: f64,
    /// Each die's mean, averaged over the tilts from −`tilt` to `tilt`.
    pub(super) means: Vec<f64>,
    /// The hand with the highest of those means.
    pub(super) hand: Hand,
    /// The mean of D that is given up when a die leaves the side that it has in that hand. The sum
    /// over another hand's *flips* is its *deficit*.
    pub(super) costs: Vec<f64>,
    /// No hand has a larger deficit.
    pub(super) max_deficit: f64,
    /// An even number above every |D|.
    pub(super) period: u64,
}

impl Baseline {
    pub(super) fn new(levels: &Levels, groups: &Groups, take: usize) -> Self {
        let count = levels.dice.len();
        // The tilt suits the hand of the highest plain means, and moves the means in turn.
        let mut means = groups.shared(&|die| Tilted::new(&levels.dice[die], 0.0).mean);
        let mut order = by_worth(&means);
        let tilt = saddle(levels, &hand_of(&order[..take], count));
        if tilt != 0.0 {
            let ln_scale = |die: usize, tilt| Tilted::new(&levels.dice[die], tilt).ln_scale;
            means =
                groups.shared(&|die| (ln_scale(die, tilt) - ln_scale(die, -tilt)) / (2.0 * tilt));
            order = by_worth(&means);
        }
        let boundary = means[order[take - 1]].midpoint(means[order[take]]);
        let (mut costs, mut strays, mut total) = (Vec::new(), 0.0, 0.0);
        for (&mean, faces) in means.iter().zip(&levels.dice) {
            let [lowest, highest] = ends(faces);
            costs.push(2.0 * (mean - boundary).abs());
            strays += f64::max(mean - lowest, highest - mean);
            total += mean;
        }
        let lead = |mine: &[usize]| {
            levels.offset as f64 + 2.0 * mine.iter().map(|&die| means[die]).sum::<f64>() - total
        };
        let max_lead = f64::max(lead(&order[..take]), -lead(&order[count - take..]));
        let widest = (max_lead + strays) as u64 + levels.blur as u64;
        // The worst hand swaps the best dice for the worst.
        let mut max_deficit = 0.0;
        for swap in 0..take.min(count - take) {
            max_deficit += (costs[order[swap]] + costs[order[count - 1 - swap]]) * (1.0 + 1e-9);
        }
        Self {
            tilt,
            hand: hand_of(&order[..take], count),
            costs,
            max_deficit,
            period: (widest + 3).next_multiple_of(2),
            means,
        }
    }
}

/// The tilt under which a hand's D has the mean 1/2, or 0 if it gains little.
fn saddle(levels: &Levels, hand: &[bool]) -> f64 {
    let offset = levels.offset as f64;
    let mut lowest = offset;
    for (faces, &mine) in levels.dice.iter().zip(hand) {
        let [low, high] = ends(faces);
        lowest += if mine { low } else { -high };
    }
    let (target, mut ln_scale) = (0.5 + lowest.max(0.0), 0.0);
    let tilt = solve_tilt(0.0, [-MAX_TILT, MAX_TILT], |tilt| {
        let (mut mean, mut variance) = (offset, 0.0);
        ln_scale = -tilt * offset;
        for (faces, &mine) in levels.dice.iter().zip(hand) {
            let sign = if mine { 1.0 } else { -1.0 };
            let die = Tilted::new(faces, -sign * tilt);
            ln_scale += die.ln_scale;
            mean += sign * die.mean;
            variance += die.variance;
        }
        [target - mean, variance, 0.1 * variance.sqrt()]
    });
    if ln_scale < -MIN_GAIN { tilt } else { 0.0 }
}
