//! One total, with a serving so rare that inversion cancels.
//!
//! An outcome may need a serving that hardly ever comes, as an odd total needs the one odd step. Its
//! chance is then lost beside those of the neighbouring totals. So the turns are sorted by the number
//! r of such servings among them:
//!
//! P(marks in a range) = Σ_r C(t, r) · p^r · (1 − p)^(t − r) · P(the others' marks in that range − r·m).
//!
//! No term is negative, and each is a sum without that serving. Chernoff's bound on the later terms
//! tells when to stop.

use itertools::Itertools;
use oddsmith_core::{
    Error, Real, UBig, Watch,
    number::{Field, Precise, Quads},
    walk::{MarkedStep, Tilted, gcd, invert, invert_price, solve_tilt},
};

use crate::constant_total::{ConstantTotalRace, in_strides};

/// The share of an outcome that the later terms may hold.
const TOLERANCE: f64 = 1e-12;
const MOST_TERMS: u64 = 64;

/// The chances of the three outcomes, or `None` if `budget` units of work do not give them.
pub(crate) fn outcomes(
    race: &ConstantTotalRace<'_>,
    budget: f64,
    watch: &Watch,
) -> Result<Option<[Real; 3]>, Error> {
    watch.announce("inversion by the count of the rarest serving");
    let total: UBig = race.steps.iter().map(|step| step.weight).sum();
    let mut sums = Splitter { budget, watch };
    let mut outcomes = [Real::ZERO; 3];
    for last in &race.steps {
        let Some(chances) = sums.split(&race.steps, race.turns, last.cuts)? else {
            return Ok(None);
        };
        add_scaled(&mut outcomes, chances, Quads.ratio(last.weight, &total)?);
    }
    Ok(Some(outcomes))
}

fn add_scaled(sums: &mut [Real; 3], terms: [Real; 3], factor: Precise) {
    *sums = [0, 1, 2].map(|outcome| sums[outcome] + terms[outcome] * Real::from(factor));
}

struct Splitter<'a> {
    budget: f64,
    watch: &'a Watch,
}

impl Splitter<'_> {
    /// The chances that the marks of so many turns are below the cuts, between them, and above.
    fn split(
        &mut self,
        steps: &[MarkedStep<'_>],
        turns: u64,
        cuts: [i128; 2],
    ) -> Result<Option<[Real; 3]>, Error> {
        let least = steps[0].mark;
        let stride = steps
            .iter()
            .map(|step| step.mark - least)
            .fold(0, gcd)
            .max(1);
        let cuts = cuts.map(|cut| in_strides(cut, least, turns, stride));
        if steps.len() == 1 || turns == 0 || cuts[1] == 0 {
            let outcome = cuts.partition_point(|&cut| cut == 0);
            return Ok(Some(
                [0, 1, 2].map(|other| Real::from(f64::from(other == outcome))),
            ));
        }
        let steps = steps
            .iter()
            .map(|step| MarkedStep {
                mark: (step.mark - least) / stride,
                cuts,
                ..*step
            })
            .collect_vec();
        self.budget -= invert_price(&steps, turns + 1);
        match invert(&steps, turns + 1, self.budget, self.watch)? {
            None if self.budget > 0.0 => self.by_rarest(&steps, turns, cuts),
            chances => Ok(chances),
        }
    }

    fn by_rarest(
        &mut self,
        steps: &[MarkedStep<'_>],
        turns: u64,
        cuts: [i128; 2],
    ) -> Result<Option<[Real; 3]>, Error> {
        let total: UBig = steps.iter().map(|step| step.weight).sum();
        let ln_chance =
            |step: &MarkedStep<'_>| (Real::from(step.weight) / Real::from(&total)).ln_magnitude();
        let marks = steps
            .iter()
            .map(|step| (step.mark as f64, ln_chance(step)))
            .collect_vec();
        let edges = [
            0,
            cuts[0],
            cuts[1],
            i128::from(steps[steps.len() - 1].mark) * i128::from(turns) + 1,
        ];
        let mut tilts = [0, 1, 2].map(|outcome| {
            Bound::new(&marks, turns as f64, edges[outcome], edges[outcome + 1] - 1)
        });
        let shares = tilts
            .iter()
            .flatten()
            .min_by(|a, b| a.ln_bound.total_cmp(&b.ln_bound))
            .map(|tilt| &tilt.ln_chances);
        let rarest = shares
            .and_then(|shares| shares.iter().position_min_by(|a, b| a.total_cmp(b)))
            .unwrap_or(0);

        let mut others = steps.to_vec();
        let rare = others.remove(rarest);
        let odds = Quads.ratio(rare.weight, &(&total - rare.weight))?;
        let mut weight = Quads.ratio(&(&total - rare.weight), &total)?.pow(turns);
        let mut sums = [Real::ZERO; 3];
        for count in 0..=turns.min(MOST_TERMS) {
            let cuts = cuts.map(|cut| cut - i128::from(count) * i128::from(rare.mark));
            let Some(chances) = self.split(&others, turns - count, cuts)? else {
                break;
            };
            add_scaled(&mut sums, chances, weight);
            weight = weight * odds * Quads.count(turns - count) / Quads.count(count + 1);
            let later_marks = [count + 1, turns]
                .into_iter()
                .cartesian_product([others[0], others[others.len() - 1]]);
            let later_marks = later_marks.map(|(count, other)| {
                i128::from(count) * i128::from(rare.mark)
                    + (i128::from(turns) - i128::from(count)) * i128::from(other.mark)
            });
            let (lowest, highest) = later_marks.minmax().into_option().unwrap_or_default();
            for (outcome, slot) in tilts.iter_mut().enumerate() {
                let is_past =
                    count == turns || highest < edges[outcome] || lowest >= edges[outcome + 1];
                // Under the tilt, more than r rare servings have a chance below C(t, r + 1)·p^(r + 1).
                slot.take_if(|tilt| {
                    tilt.ln_bound += tilt.ln_chances[rarest]
                        + ((turns - count) as f64 / (count + 1) as f64).ln();
                    is_past || tilt.ln_bound < sums[outcome].ln_magnitude() + TOLERANCE.ln()
                });
            }
            match tilts.iter().positions(Option::is_some).at_most_one() {
                Ok(None) => return Ok(Some(sums)),
                Ok(Some(open)) if (sums[(open + 1) % 3] + sums[(open + 2) % 3]).to_f64() < 0.9 => {
                    sums[open] = Real::ONE - sums[(open + 1) % 3] - sums[(open + 2) % 3];
                    return Ok(Some(sums));
                }
                _ => {}
            }
        }
        Ok(None)
    }
}

/// What the tilt that brings the mean marks into a range tells.
struct Bound {
    /// Chernoff's bound on the chance of that range.
    ln_bound: f64,
    /// Each step's tilted chance.
    ln_chances: Vec<f64>,
}

impl Bound {
    /// `marks` pairs each mark with the logarithm of its chance. `None` if the range is empty.
    fn new(marks: &[(f64, f64)], turns: f64, from: i128, to: i128) -> Option<Self> {
        let mean = turns * Tilted::new(marks, 0.0).mean;
        let target = (from <= to).then(|| mean.clamp(from as f64, to as f64))?;
        let tilt = solve_tilt(0.0, [-600.0, 600.0], |tilt| {
            let Tilted { mean, variance, .. } = Tilted::new(marks, tilt);
            [turns * mean - target, turns * variance, 1e-6]
        });
        let bound = |tilt: f64| {
            let ln_scale = Tilted::new(marks, tilt).ln_scale;
            let nearest = if tilt < 0.0 { to } else { from } as f64;
            Self {
                ln_bound: turns * ln_scale - tilt * nearest,
                ln_chances: marks
                    .iter()
                    .map(|(mark, ln_chance)| ln_chance + tilt * mark - ln_scale)
                    .collect(),
            }
        };
        // A tilt that is no help gives way to the bound 1.
        Some(
            Some(bound(tilt))
                .filter(|bound| bound.ln_bound < 0.0)
                .unwrap_or_else(|| Self {
                    ln_bound: 0.0,
                    ..bound(0.0)
                }),
        )
    }
}
