//! The dice as the series sees them: small whole *levels* with floating chances.
//!
//! The faces lose a common centre and are divided by a unit. Where the unit divides all differences
//! of faces, nothing is lost. Faces too wide for that are rounded, which blurs D by up to half a
//! level for each die, and the series allows for it.

use itertools::Itertools;
use oddsmith_core::{Die, Real, walk::gcd};

use crate::Draft;

/// The levels of all dice together, which bound the period: at least so many for each die,
/// if the series then takes no more than `SMALL_WORK`.
const LEAST_LEVELS_A_DIE: f64 = 1024.0;
const SMALL_WORK: f64 = 5e8;
const MOST_LEVELS: f64 = (1 << 24) as f64;

pub(super) struct Levels {
    pub(super) dice: Vec<Faces>,
    /// I do not win where my levels and this are at most my opponent's levels.
    pub(super) offset: i64,
    /// How many levels that rule may be off. It is 0 if no face was rounded.
    pub(super) blur: i64,
}

/// One die's levels, ascending, with the logarithms of their chances, which may be below any double.
pub(super) struct Faces(pub(super) Vec<(i64, f64)>);

/// A die whose chances are multiplied by e^(tilt · level) and scaled back to a sum of 1.
pub(super) struct Tilted {
    /// ln E[e^(tilt · level)].
    pub(super) ln_scale: f64,
    pub(super) chances: Vec<f64>,
    pub(super) mean: f64,
    pub(super) variance: f64,
}

impl Levels {
    /// Takes as many levels as cost a small part of one exact count.
    pub(super) fn new(draft: &Draft, count_work: f64) -> Self {
        let (dice, count) = (&draft.dice, draft.dice.len() as i128);
        let first = dice[0].lowest();
        let strides = dice
            .iter()
            .flat_map(|die| [die.stride(), die.lowest().abs_diff(first)]);
        let stride = i128::from(strides.fold(0, gcd).max(1));
        let ends = || {
            dice.iter()
                .map(|die| [die.lowest(), die.highest()].map(i128::from))
        };
        let middle = ends().flatten().sum::<i128>() / (2 * count);
        let centre = middle - (middle - i128::from(first)) % stride;

        let span: i128 = ends()
            .map(|[lowest, highest]| (centre - lowest).max(highest - centre))
            .sum();
        let most_faces = dice.iter().map(Die::face_count).max().unwrap_or(1) as f64;
        // The series costs all the levels times those of one die, which has no more than its faces.
        let widest = ends()
            .map(|[lowest, highest]| highest - lowest)
            .fold(1, i128::max);
        let cheap =
            (SMALL_WORK / most_faces).max((SMALL_WORK * (span as f64 / widest as f64)).sqrt());
        let least = cheap.min(LEAST_LEVELS_A_DIE * count as f64);
        let levels = (count_work / (8.0 * most_faces)).clamp(least, MOST_LEVELS);
        let unit = stride.max(span / levels as i128);
        let lead = (2 * draft.take as i128 - count) * centre;
        Self {
            dice: dice
                .iter()
                .map(|die| Faces::new(die, centre, unit))
                .collect(),
            // This is small: otherwise every pick would always win, or never.
            offset: -(-lead).div_euclid(unit) as i64,
            blur: if unit == stride {
                0
            } else {
                count as i64 / 2 + 2
            },
        }
    }
}

impl Faces {
    fn new(die: &Die, centre: i128, unit: i128) -> Self {
        let origin = centre - unit / 2;
        let total = Real::from(die.total_weight());
        let pieces = die.runs().iter().flat_map(|run| {
            let [first, last] = [run.first, run.last].map(|face| i128::from(face) - origin);
            let chance = Real::from(&run.weight) / total;
            (first.div_euclid(unit)..=last.div_euclid(unit)).map(move |level| {
                let faces = (last + 1).min((level + 1) * unit) - first.max(level * unit);
                (level as i64, chance * Real::from(faces as f64))
            })
        });
        let merged = pieces.coalesce(|a, b| {
            if a.0 == b.0 {
                Ok((a.0, a.1 + b.1))
            } else {
                Err((a, b))
            }
        });
        Self(
            merged
                .map(|(level, chance)| (level, chance.ln_magnitude()))
                .collect(),
        )
    }

    pub(super) fn levels(&self) -> impl Iterator<Item = i64> + Clone {
        self.0.iter().map(|&(level, _)| level)
    }

    /// The lowest level and the highest.
    pub(super) fn ends(&self) -> [f64; 2] {
        [0, self.0.len() - 1].map(|end| self.0[end].0 as f64)
    }

    pub(super) fn tilted(&self, tilt: f64) -> Tilted {
        let exponents = self
            .0
            .iter()
            .map(|&(level, ln_chance)| ln_chance + tilt * level as f64);
        let largest = exponents.clone().fold(f64::NEG_INFINITY, f64::max);
        let mut chances = exponents
            .map(|exponent| (exponent - largest).exp())
            .collect_vec();
        let sum: f64 = chances.iter().sum();
        chances.iter_mut().for_each(|chance| *chance /= sum);
        let pairs = || self.levels().map(|level| level as f64).zip(&chances);
        let mean: f64 = pairs().map(|(level, chance)| level * chance).sum();
        let variance = pairs()
            .map(|(level, chance)| (level - mean).powi(2) * chance)
            .sum();
        Tilted {
            ln_scale: largest + sum.ln(),
            chances,
            mean,
            variance,
        }
    }

    /// Bounds the error of a sum of tilted chances times waves, and that of `ln_scale`.
    pub(super) fn rounding(&self, tilt: f64) -> f64 {
        let size = |&(level, ln_chance): &(i64, f64)| (tilt * level as f64).abs() - ln_chance;
        let exponent = self.0.iter().map(size).fold(0.0, f64::max);
        f64::EPSILON * (2.0 * self.0.len() as f64 + 32.0 + 8.0 * exponent)
    }
}
