//! A race in its smallest terms, which is what the fast methods for a list of servings take.

use oddsmith_core::{
    Cost, UBig,
    number::Semiring,
    ops::EstimatedLog2,
    walk::{MarkedStep, gcd, multisets},
};

use crate::{Serving, model::Model};

/// A race whose pots both hold something, with each pot counted in a unit of its own.
#[derive(Clone, Debug)]
pub(crate) struct ReducedRace {
    pub(crate) scales: [Scale; 2],
    pub(crate) amounts: [u64; 2],
    /// Distinct and ascending, with no step above its amount, and without (0, 0).
    pub(crate) servings: Vec<Serving>,
    /// The sum of their weights.
    pub(crate) weight: UBig,
    /// The weight of (0, 0), which changes only the number of turns.
    pub(crate) idle_weight: UBig,
}

/// A pot's amount, and its unit: the gcd of the steps that do not empty it by themselves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    amount: u64,
    unit: u64,
}

impl Scale {
    pub(crate) fn new(amount: u64, steps: impl Iterator<Item = u64>) -> Self {
        let unit = steps.filter(|&step| step < amount).fold(0, gcd);
        Self {
            amount,
            unit: if unit == 0 { amount } else { unit },
        }
    }

    pub(crate) fn in_units(self, step: u64) -> u64 {
        step.min(self.amount).div_ceil(self.unit)
    }

    /// The amount in units.
    pub(crate) fn units(self) -> u64 {
        self.in_units(self.amount)
    }

    /// From the chance of each loss in units, the amounts that the pot may hold, ascending.
    pub(crate) fn left<N: Semiring>(self, losses: Vec<N>) -> Vec<(u64, N)> {
        let mut left = Vec::new();
        for (loss, chance) in losses.into_iter().enumerate().rev() {
            if !chance.is_zero() {
                left.push((self.amount - loss as u64 * self.unit, chance));
            }
        }
        left
    }
}

/// The roundings to count for a walk of so many turns, each of which sums so many terms.
///
/// A chance's own rounding comes back alike on every turn, while those of the sums differ from one
/// state to the next and mostly cancel. Even if none did, forty times the count at which 106 bits
/// take over would keep the promise.
pub(crate) fn walk_roundings(turns: f64, terms: f64) -> f64 {
    turns * (1.0 + terms / 40.0)
}

impl ReducedRace {
    pub(crate) fn new(model: &Model) -> Self {
        let (amounts, servings) = (model.amounts, &model.servings);
        let scales @ [a, b] = [
            Scale::new(amounts[0], servings.iter().map(|s| s.a)),
            Scale::new(amounts[1], servings.iter().map(|s| s.b)),
        ];
        let in_units = |s: &Serving| Serving::new(a.in_units(s.a), b.in_units(s.b), &s.weight);
        let mut servings = servings.iter().map(in_units).collect();
        let idle_weight = tidy(&mut servings);
        Self {
            scales,
            amounts: scales.map(Scale::units),
            weight: servings.iter().map(|serving| &serving.weight).sum(),
            servings,
            idle_weight,
        }
    }

    /// The same race with the pots' names exchanged.
    pub(crate) fn swapped(&self) -> Self {
        let swap = |serving: &Serving| Serving::new(serving.b, serving.a, &serving.weight);
        let mut servings = self.servings.iter().map(swap).collect();
        tidy(&mut servings);
        Self {
            amounts: [self.amounts[1], self.amounts[0]],
            scales: [self.scales[1], self.scales[0]],
            servings,
            weight: self.weight.clone(),
            idle_weight: self.idle_weight.clone(),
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

    /// What every method that walks the states shares.
    pub(crate) fn walk_cost(&self) -> Cost {
        let turns = self.most_turns();
        Cost {
            bits: turns * f64::from(self.weight.log2_bounds().1),
            roundings: walk_roundings(turns, self.servings.len() as f64),
            results: 4.0,
            ..Cost::default()
        }
    }

    /// A bound on the states that can be reached.
    pub(crate) fn states(&self) -> f64 {
        let [a, b] = self.amounts.map(|amount| amount as f64);
        (a * b).min(multisets(self.most_turns(), self.servings.len() as u64 + 1))
    }

    /// About what the chain takes, which visits only those.
    pub(crate) fn chain_cost(&self, has_opening: bool) -> Cost {
        let [a, b] = self.amounts.map(|amount| amount as f64);
        let (turns, servings) = (self.most_turns(), self.servings.len() as f64);
        let (states, work, held) = if has_opening {
            (turns * (a.min(b) / 2.0 + 100.0), 0.7, a.min(b))
        } else {
            let longest = self
                .servings
                .iter()
                .map(|s| s.a as f64 + s.b as f64)
                .fold(0.0, f64::max);
            (a * b, 15.0, a.min(b) * longest)
        };
        let states = states.min(self.states());
        Cost {
            operations: work * (states + 20.0) * (servings + 1.0),
            numbers: 5.0 * held.min(states),
            roundings: 0.0,
            ..self.walk_cost()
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
