//! A race reduced to its smallest terms, which is what every method takes.

use itertools::Itertools;
use oddsmith_core::{
    Cost, Die, Error, Run, UBig,
    ops::EstimatedLog2,
    walk::{MarkedStep, gcd},
};

use crate::{MAX_SERVINGS, Race, Serving};

/// A race whose pots both hold something, with each pot counted in a unit of its own.
#[derive(Clone, Debug)]
pub(crate) struct Board {
    pub(crate) amounts: [u64; 2],
    pub(crate) units: [u64; 2],
    /// Distinct and ascending, with no step above its amount, and without (0, 0).
    pub(crate) servings: Vec<Serving>,
    /// The sum of their weights.
    pub(crate) weight: UBig,
    /// The weight of (0, 0), which changes only the number of turns.
    pub(crate) idle_weight: UBig,
    /// If the servings are all the pairs of two dice: their faces in units, with their weights.
    pub(crate) dice: Option<[Vec<(u64, UBig)>; 2]>,
}

/// One pot's unit: the gcd of the steps that do not empty it by themselves.
#[derive(Clone, Copy)]
struct Scale {
    amount: u64,
    unit: u64,
}

impl Scale {
    fn new(amount: u64, steps: impl Iterator<Item = u64>) -> Self {
        let unit = steps.filter(|&step| step < amount).fold(0, gcd);
        Self {
            amount,
            unit: if unit == 0 { amount } else { unit },
        }
    }

    fn in_units(self, step: u64) -> u64 {
        step.min(self.amount).div_ceil(self.unit)
    }
}

impl Board {
    pub(crate) fn new(race: &Race) -> Result<Self, Error> {
        let [a, b] = race.amounts;
        let Some(dice) = race.menu.dice() else {
            let servings = race.menu.servings().unwrap_or_default();
            let scales = [
                Scale::new(a, servings.iter().map(|s| s.a)),
                Scale::new(b, servings.iter().map(|s| s.b)),
            ];
            let in_units = |s: &Serving| {
                Serving::new(
                    scales[0].in_units(s.a),
                    scales[1].in_units(s.b),
                    s.weight.clone(),
                )
            };
            return Ok(Self::from_servings(
                scales,
                servings.iter().map(in_units).collect(),
                None,
            ));
        };
        let dice = [capped(dice[0], a)?, capped(dice[1], b)?];
        MAX_SERVINGS.check(dice[0].face_count() as f64 * dice[1].face_count() as f64)?;
        let scales = [0, 1].map(|pot| {
            Scale::new(
                race.amounts[pot],
                dice[pot].faces().map(|(face, _)| face as u64),
            )
        });
        let faces = [0, 1].map(|pot| {
            dice[pot]
                .faces()
                .map(|(face, weight)| (scales[pot].in_units(face as u64), weight.clone()))
                .collect_vec()
        });
        let pairs = faces[0].iter().cartesian_product(&faces[1]);
        let servings = pairs
            .map(|((a, a_weight), (b, b_weight))| Serving::new(*a, *b, a_weight * b_weight))
            .collect();
        Ok(Self::from_servings(scales, servings, Some(faces)))
    }

    fn from_servings(
        scales: [Scale; 2],
        mut servings: Vec<Serving>,
        dice: Option<[Vec<(u64, UBig)>; 2]>,
    ) -> Self {
        let idle_weight = tidy(&mut servings);
        Self {
            amounts: scales.map(|scale| scale.in_units(scale.amount)),
            units: scales.map(|scale| scale.unit),
            weight: servings.iter().map(|serving| &serving.weight).sum(),
            servings,
            idle_weight,
            dice,
        }
    }

    /// The same race with the pots' names exchanged.
    pub(crate) fn swapped(&self) -> Self {
        let servings = self
            .servings
            .iter()
            .map(|serving| Serving::new(serving.b, serving.a, serving.weight.clone()));
        Self {
            amounts: [self.amounts[1], self.amounts[0]],
            units: [self.units[1], self.units[0]],
            servings: servings
                .sorted_unstable_by_key(|serving| (serving.a, serving.b))
                .collect(),
            weight: self.weight.clone(),
            idle_weight: self.idle_weight.clone(),
            dice: self.dice.clone().map(|[a, b]| [b, a]),
        }
    }

    /// The most turns that pour something. Each takes at least a least share of A, of B, and of both.
    pub(crate) fn most_turns(&self) -> f64 {
        let [a, b] = self.amounts.map(|amount| amount as f64 - 1.0);
        let (mut least, mut least_share) = ([f64::INFINITY; 2], f64::INFINITY);
        for serving in &self.servings {
            let step = [serving.a as f64, serving.b as f64];
            least = [least[0].min(step[0]), least[1].min(step[1])];
            least_share = least_share.min(step[0] / (a + 1.0) + step[1] / (b + 1.0));
        }
        // A quotient 0/0 is NaN, which `min` passes over.
        (a / least[0])
            .min(b / least[1])
            .min(2.000001 / least_share)
            .floor()
            + 1.0
    }

    /// What every method that walks the board shares.
    pub(crate) fn walk_cost(&self) -> Cost {
        let turns = self.most_turns();
        Cost {
            bits: turns * f64::from(self.weight.log2_bounds().1),
            roundings: 2.0 * turns,
            results: 3.0,
            ..Cost::default()
        }
    }

    /// A's running out as a walk that collects B's loss. What B has lost before A's last step
    /// decides whether that step finds it empty, empties it too, or leaves it something.
    pub(crate) fn marked_steps(&self) -> Vec<MarkedStep<'_>> {
        let b = i128::from(self.amounts[1]);
        let steps = self.servings.iter().map(|serving| MarkedStep {
            length: serving.a,
            mark: serving.b,
            weight: &serving.weight,
            cuts: [b - i128::from(serving.b), b],
        });
        steps.collect()
    }
}

/// Sorts servings, merges equal ones and takes out (0, 0), whose weight it returns.
pub(crate) fn tidy(servings: &mut Vec<Serving>) -> UBig {
    servings.sort_unstable_by_key(|serving| (serving.a, serving.b));
    servings.dedup_by(|later, kept| {
        let same = (later.a, later.b) == (kept.a, kept.b);
        if same {
            kept.weight += &later.weight;
        }
        same
    });
    match servings.first() {
        Some(Serving { a: 0, b: 0, .. }) => servings.remove(0).weight,
        _ => UBig::ZERO,
    }
}

/// The die with every face above `amount` turned into `amount`.
fn capped(die: &Die, amount: u64) -> Result<Die, Error> {
    let cap = i64::try_from(amount).unwrap_or(i64::MAX);
    Die::from_runs(die.runs().iter().flat_map(|run| {
        let above = Run {
            first: run.first.max(cap),
            ..run.clone()
        };
        [
            Run {
                last: run.last.min(cap - 1),
                ..run.clone()
            },
            Run {
                first: cap,
                last: cap,
                weight: &run.weight * above.face_count(),
            },
        ]
    }))
}
