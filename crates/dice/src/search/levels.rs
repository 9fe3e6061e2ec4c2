//! The dice as the series sees them: small whole *levels* with floating chances.
//!
//! The faces lose a common centre and are divided by a unit. Where the unit divides all differences
//! of faces, nothing is lost. Faces too wide for that are rounded, which blurs D by up to half a
//! level for each die, and the series allows for it.

use oddsmith_core::{Die, Real, walk::gcd};

use super::extremes::end_sum;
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
        let (mut stride, mut end_sums, mut widest, mut max_faces) = (0, 0, 1f64, 1f64);
        for die in dice {
            stride = gcd(gcd(stride, die.stride()), die.lowest().abs_diff(first));
            end_sums += end_sum(die);
            widest = widest.max(die.highest().abs_diff(die.lowest()) as f64);
            max_faces = max_faces.max(die.face_count() as f64);
        }
        let (stride, middle) = (i128::from(stride.max(1)), end_sums / (2 * count));
        let centre = middle - (middle - i128::from(first)) % stride;
        let mut span = 0;
        for die in dice {
            span += (centre - i128::from(die.lowest())).max(i128::from(die.highest()) - centre);
        }

        // The series costs all the levels times those of one die, which has no more than its faces.
        let cheap = (SMALL_WORK / max_faces).max((SMALL_WORK * span as f64 / widest).sqrt());
        let least = cheap.min(MIN_LEVELS_A_DIE * count as f64);
        let levels = (count_work / (8.0 * max_faces)).clamp(least, MAX_LEVELS);
        let unit = stride.max(span / levels as i128);
        let mut blur = 0;
        if unit > stride {
            blur = count as i64 / 2 + 2;
            draft.watch.announce("rounded faces");
        }
        let (lead, origin) = (
            (2 * draft.take() as i128 - count) * centre,
            centre - unit / 2,
        );
        Self {
            dice: Vec::from_iter(dice.iter().map(|die| faces(die, origin, unit))),
            // This is small: otherwise every pick would always win, or never.
            offset: -(-lead).div_euclid(unit) as i64,
            blur,
        }
    }
}

/// The level 0 holds the `unit` faces from `origin` up.
fn faces(die: &Die, origin: i128, unit: i128) -> Vec<Face> {
    let total = Real::from(die.total_weight());
    let mut levels: Vec<(i128, Real)> = Vec::new();
    for run in die.runs() {
        let (first, last) = (
            i128::from(run.first) - origin,
            i128::from(run.last) - origin,
        );
        let each = Real::from(&run.weight) / total;
        for level in first.div_euclid(unit)..last.div_euclid(unit) + 1 {
            let faces = (last + 1).min((level + 1) * unit) - first.max(level * unit);
            let chance = each * Real::from(faces as f64);
            match levels.last_mut() {
                Some((same, sum)) if *same == level => *sum = *sum + chance,
                _ => levels.push((level, chance)),
            }
        }
    }
    Vec::from_iter(
        levels
            .iter()
            .map(|&(level, chance)| (level as f64, chance.ln_magnitude())),
    )
}

/// The lowest level and the highest.
pub(super) fn ends(faces: &[Face]) -> [f64; 2] {
    [faces[0].0, faces[faces.len() - 1].0]
}
