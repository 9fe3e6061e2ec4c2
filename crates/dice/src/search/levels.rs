//! The dice as the series sees them: small whole *levels* with floating chances.
//!
//! The faces lose a common centre and are divided by a unit. Where the unit divides all differences
//! of faces, nothing is lost. Faces too wide for that are rounded, which blurs D by up to half a
//! level for each die, and the series allows for it.

use itertools::Itertools;
use oddsmith_core::{Die, Real, walk::gcd};

use crate::Draft;

/// The levels of all dice together bound the period. There are at least so many for each die, if
/// the series then takes no more than `SMALL_WORK`.
const MIN_LEVELS_A_DIE: f64 = 1024.0;
const SMALL_WORK: f64 = 5e7;
const MAX_LEVELS: f64 = (1 << 24) as f64;

/// A level, and the logarithm of its chance, which may be below any double.
pub(super) type Face = (f64, f64);

pub(super) struct Levels {
    /// Each die's faces, ascending.
    pub(super) dice: Vec<Vec<Face>>,
    /// I do not win where my levels and this are at most my opponent's levels.
    pub(super) offset: i64,
    /// How many levels that rule may be off. It is 0 if no face was rounded.
    pub(super) blur: i64,
}

impl Levels {
    /// Takes as many levels as cost a small part of one exact count.
    pub(super) fn new(draft: &Draft, count_work: f64) -> Self {
        let (dice, count) = (draft.dice(), draft.dice().len() as i128);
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
            .map(|[low, high]| (centre - low).max(high - centre))
            .sum();
        let max_faces = dice.iter().map(Die::face_count).max().unwrap_or(1) as f64;
        // The series costs all the levels times those of one die, which has no more than its faces.
        let widest = ends().map(|[low, high]| high - low).fold(1, i128::max) as f64;
        let cheap = (SMALL_WORK / max_faces).max((SMALL_WORK * span as f64 / widest).sqrt());
        let least = cheap.min(MIN_LEVELS_A_DIE * count as f64);
        let levels = (count_work / (8.0 * max_faces)).clamp(least, MAX_LEVELS);
        let unit = stride.max(span / levels as i128);
        if unit > stride {
            draft.watch.announce("rounded faces");
        }
        let lead = (2 * draft.take() as i128 - count) * centre;
        Self {
            dice: dice
                .iter()
                .map(|die| faces(die, centre - unit / 2, unit))
                .collect(),
            // This is small: otherwise every pick would always win, or never.
            offset: -(-lead).div_euclid(unit) as i64,
            blur: if unit > stride {
                count as i64 / 2 + 2
            } else {
                0
            },
        }
    }
}

/// The level 0 holds the `unit` faces from `origin` up.
fn faces(die: &Die, origin: i128, unit: i128) -> Vec<Face> {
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
    merged
        .map(|(level, chance)| (level as f64, chance.ln_magnitude()))
        .collect()
}

/// The lowest level and the highest.
pub(super) fn ends(faces: &[Face]) -> [f64; 2] {
    [faces[0].0, faces[faces.len() - 1].0]
}
