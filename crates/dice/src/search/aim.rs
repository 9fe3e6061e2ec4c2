//! Where the search looks from: a tilt, a base hand, and what it costs to leave that hand.
//!
//! Nothing here needs to be accurate, save the period. Any tilt and any means give true bounds, and
//! good ones give tight bounds.

use itertools::Itertools;

use super::{Hand, by_worth, first_of, grouping::Groups, levels::Levels};

/// A risk or a chance of a win above about e^−2 is seen well enough without a tilt.
const LEAST_GAIN: f64 = 2.0;
const MOST_TILT: f64 = 8.0;

pub(super) struct Aim {
    /// Above 0 where a good hand's risk is small, and below 0 where its chance of a win is.
    pub(super) tilt: f64,
    /// Each die's mean, averaged over the tilts from −`tilt` to `tilt`.
    pub(super) means: Vec<f64>,
    /// The hand with the highest of those means.
    pub(super) base: Hand,
    /// The mean of D that is given up when a die leaves the side that it has in the base. The sum
    /// over a hand's *flips* is its *deficit*.
    pub(super) costs: Vec<f64>,
    /// An even number above every |D|.
    pub(super) period: u64,
}

impl Aim {
    pub(super) fn new(levels: &Levels, groups: &Groups, take: usize) -> Self {
        let means_at = |tilt: f64| {
            groups.shared(|die| match &levels.dice[die] {
                faces if tilt == 0.0 => faces.tilted(0.0).mean,
                faces => {
                    (faces.tilted(tilt).ln_scale - faces.tilted(-tilt).ln_scale) / (2.0 * tilt)
                }
            })
        };
        let (mut tilt, mut means) = (0.0, means_at(0.0));
        // The tilt suits a hand, and the hand's order depends on the tilt.
        for _ in 0..2 {
            tilt = saddle(levels, &first_of(&by_worth(&means), take), tilt);
            means = means_at(tilt);
            if tilt == 0.0 {
                break;
            }
        }
        let order = by_worth(&means);
        let boundary = (means[order[take - 1]] + means[order[take]]) / 2.0;
        let lead = |mine: &[usize]| {
            let mine: f64 = mine.iter().map(|&die| means[die]).sum();
            (levels.offset as f64 + 2.0 * mine - means.iter().sum::<f64>()).abs()
        };
        let most_lead = lead(&order[..take]).max(lead(&order[order.len() - take..]));
        let stray =
            |(&mean, [lowest, highest]): (&f64, [f64; 2])| f64::max(mean - lowest, highest - mean);
        let strays: f64 = means
            .iter()
            .zip(levels.dice.iter().map(|faces| faces.ends()))
            .map(stray)
            .sum();
        Self {
            tilt,
            base: first_of(&order, take),
            costs: means
                .iter()
                .map(|mean| 2.0 * (mean - boundary).abs())
                .collect_vec(),
            period: ((most_lead + strays) as u64 + levels.blur as u64 + 3).next_multiple_of(2),
            means,
        }
    }

    /// The largest deficit that a hand can have, or a little more.
    pub(super) fn most_deficit(&self) -> f64 {
        let [mine, theirs] = [true, false].map(|side| {
            let costs = self
                .costs
                .iter()
                .zip(&self.base)
                .filter(move |(_, mine)| **mine == side);
            costs
                .map(|(&cost, _)| cost)
                .sorted_by(|a, b| b.total_cmp(a))
        });
        mine.zip(theirs).map(|(a, b)| a + b).sum::<f64>() * (1.0 + 1e-9)
    }
}

/// The tilt under which a hand's D has the mean 1/2, by Newton's method, or 0 if it gains little.
fn saddle(levels: &Levels, hand: &[bool], mut tilt: f64) -> f64 {
    let sides = || {
        levels
            .dice
            .iter()
            .zip(hand)
            .map(|(faces, &mine)| (faces, if mine { 1.0 } else { -1.0 }))
    };
    let offset = levels.offset as f64;
    let lowest = offset
        + sides()
            .map(|(faces, sign)| sign * faces.ends()[usize::from(sign < 0.0)])
            .sum::<f64>();
    let target = 0.5 + lowest.max(0.0);
    let (mut low, mut high) = (-MOST_TILT, MOST_TILT);
    for _ in 0..64 {
        let (mut ln_scale, mut mean, mut variance) = (-tilt * offset, offset, 0.0);
        for (faces, sign) in sides() {
            let die = faces.tilted(-sign * tilt);
            (ln_scale, mean, variance) = (
                ln_scale + die.ln_scale,
                mean + sign * die.mean,
                variance + die.variance,
            );
        }
        let excess = mean - target;
        if excess * excess <= 0.01 * variance {
            return if ln_scale < -LEAST_GAIN { tilt } else { 0.0 };
        }
        *(if excess > 0.0 { &mut low } else { &mut high }) = tilt;
        tilt += excess / variance;
        if !(low < tilt && tilt < high) {
            tilt = (low + high) / 2.0;
        }
    }
    tilt
}
