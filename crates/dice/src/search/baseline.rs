//! Where the search looks from: a tilt, a base hand, and what it costs to leave that hand.
//!
//! Nothing here needs to be accurate, save the period. Any tilt and any means give true bounds, and
//! good ones give tight bounds.

use itertools::Itertools;
use oddsmith_core::walk::{Tilted, solve_tilt};

use super::{
    Hand, by_worth,
    grouping::Groups,
    hand_of,
    levels::{Levels, ends},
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
        let means_at = |tilt: f64| {
            groups.shared(|die| {
                let tilted = |tilt| Tilted::new(&levels.dice[die], tilt);
                match tilt {
                    0.0 => tilted(0.0).mean,
                    _ => (tilted(tilt).ln_scale - tilted(-tilt).ln_scale) / (2.0 * tilt),
                }
            })
        };
        let (mut tilt, mut means) = (0.0, means_at(0.0));
        let mut order = by_worth(&means);
        // The tilt suits a hand, and the hand depends on the tilt.
        for _ in 0..2 {
            let hand = hand_of(&order[..take], count);
            tilt = saddle(levels, &hand, tilt);
            if tilt == 0.0 {
                break;
            }
            means = means_at(tilt);
            order = by_worth(&means);
        }
        let boundary = means[order[take - 1]].midpoint(means[order[take]]);
        let lead = |mine: &[usize]| {
            let mine: f64 = mine.iter().map(|&die| means[die]).sum();
            levels.offset as f64 + 2.0 * mine - means.iter().sum::<f64>()
        };
        let max_lead = f64::max(lead(&order[..take]), -lead(&order[count - take..]));
        let strays = means.iter().zip(&levels.dice).map(|(&mean, faces)| {
            let [lowest, highest] = ends(faces);
            f64::max(mean - lowest, highest - mean)
        });
        let widest = (max_lead + strays.sum::<f64>()) as u64 + levels.blur as u64;
        let costs = means
            .iter()
            .map(|mean| 2.0 * (mean - boundary).abs())
            .collect_vec();
        // The worst hand swaps the best dice for the worst.
        let swaps = order[..take].iter().zip(order[take..].iter().rev());
        let max_deficit = swaps.map(|(&a, &b)| costs[a] + costs[b]).sum::<f64>() * (1.0 + 1e-9);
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
fn saddle(levels: &Levels, hand: &[bool], start: f64) -> f64 {
    let sides = || {
        levels
            .dice
            .iter()
            .zip(hand.iter().map(|&mine| if mine { 1.0 } else { -1.0 }))
    };
    let offset = levels.offset as f64;
    let lowest = sides().map(|(faces, sign)| sign * ends(faces)[usize::from(sign < 0.0)]);
    let target = 0.5 + (offset + lowest.sum::<f64>()).max(0.0);
    let mut ln_scale = 0.0;
    let tilt = solve_tilt(start, [-MAX_TILT, MAX_TILT], |tilt| {
        let (mut mean, mut variance) = (offset, 0.0);
        ln_scale = -tilt * offset;
        for (faces, sign) in sides() {
            let die = Tilted::new(faces, -sign * tilt);
            ln_scale += die.ln_scale;
            mean += sign * die.mean;
            variance += die.variance;
        }
        [target - mean, variance, 0.1 * variance.sqrt()]
    });
    if ln_scale < -MIN_GAIN { tilt } else { 0.0 }
}
