//! Menus whose servings have one total, u·(A's step) + v·(B's step) = s, for some whole u, v ≥ 1.
//!
//! After t = ⌊(ua + vb − 1)/s⌋ turns at most one pot is empty, and one more turn ends every game.
//! So all that matters is one pot's loss after t turns, whose chances are the coefficients c(k) of
//! f(x)^t, where f is the polynomial of that pot's steps. From f · (f^t)′ = t · f′ · f^t follows
//!
//! k · c(k) = Σ_j ((t + 1)·j − k) · f(j)/f(0) · c(k − j).

use oddsmith_core::{
    Cost, Error, Method, Results, UBig, Watch,
    number::{Field, Semiring},
    ops::EstimatedLog2,
    walk::{MarkedStep, gcd},
};

use crate::{Serving, reduced::walk_roundings};

/// The last turn of a race on such a menu, as seen from one pot.
///
/// The outcomes come in the order in which the pot's loss leads to them: the other pot runs out
/// first, both run out, this pot runs out first.
pub(crate) struct ConstantTotalRace<'a> {
    /// t.
    pub(crate) turns: u64,
    /// By ascending mark: the pot's step, less its least step, in strides between servings.
    pub(crate) steps: Vec<MarkedStep<'a>>,
}

/// The u, v and s of servings that have one total.
fn total_of(servings: &[Serving]) -> Option<([u64; 2], u128)> {
    let first = servings.iter().min_by_key(|serving| serving.a)?;
    let last = servings.iter().max_by_key(|serving| serving.a)?;
    let (u, v) = (first.b.checked_sub(last.b)?, last.a - first.a);
    let common = gcd(u, v).max(1);
    let factors = [u / common, v / common];
    // The bound keeps all that follows within 128 bits.
    let small = factors.iter().all(|factor| (1..1 << 60).contains(factor));
    let total = |serving: &Serving| small.then(|| weighted_sum(factors, [serving.a, serving.b]));
    let s = total(first)?;
    servings
        .iter()
        .all(|serving| total(serving) == Some(s))
        .then_some((factors, s))
}

#[inline(always)]
fn weighted_sum(factors: [u64; 2], amounts: [u64; 2]) -> u128 {
    u128::from(factors[0]) * u128::from(amounts[0])
        + u128::from(factors[1]) * u128::from(amounts[1])
}

/// The losses of one pot after t turns at which the last turn's outcome changes.
///
/// `own` is the pot's amount. The other pot is empty after t turns at a loss below `other_empty[0]`,
/// and after one more at a loss below `other_empty[1]`. `step` is the pot's last step.
#[inline(always)]
pub(crate) fn cuts<T>(own: T, other_empty: [T; 2], step: T) -> [T; 2]
where
    T: Copy + Ord + std::ops::Sub<Output = T>,
{
    [
        other_empty[0].max(own - step),
        own.min(other_empty[1] - step),
    ]
}

/// The fewest strides that make `loss` or more, beyond `least` for each turn.
pub(crate) fn in_strides(loss: i128, least: u64, turns: u64, stride: u64) -> i128 {
    let beyond = (loss - i128::from(least) * i128::from(turns)).max(0);
    (beyond as u128).div_ceil(stride.into()) as i128
}

impl<'a> ConstantTotalRace<'a> {
    /// `None` unless the servings, which are distinct, have one total.
    pub(crate) fn new(amounts: [u64; 2], servings: &'a [Serving], pot: usize) -> Option<Self> {
        let (factors, total) = total_of(servings)?;
        let turns = u64::try_from((weighted_sum(factors, amounts) - 1) / total)
            .ok()
            .filter(|&turns| turns < u64::MAX)?;
        let other_amount = i128::from(factors[1 - pot]) * i128::from(amounts[1 - pot]);
        let other_empty = [turns, turns + 1].map(|turns| {
            ((total * u128::from(turns)) as i128 - other_amount).div_euclid(factors[pot].into()) + 1
        });

        let step = |serving: &Serving| [serving.a, serving.b][pot];
        let least = servings.iter().map(step).min()?;
        let stride = servings
            .iter()
            .map(|serving| step(serving) - least)
            .fold(0, gcd);
        let in_marks = |loss| in_strides(loss, least, turns, stride);
        let marked = servings.iter().map(|serving| MarkedStep {
            length: 1,
            mark: (step(serving) - least) / stride,
            weight: &serving.weight,
            cuts: cuts(amounts[pot].into(), other_empty, step(serving).into()).map(in_marks),
        });
        let mut steps: Vec<_> = marked.collect();
        steps.sort_unstable_by_key(|step| step.mark);
        Some(Self { turns, steps })
    }

    /// How many coefficients the recurrence needs.
    fn coefficients(&self) -> u64 {
        self.steps
            .iter()
            .map(|step| step.cuts[1] as u64)
            .max()
            .unwrap_or(0)
    }

    fn total_weight(&self) -> UBig {
        self.steps.iter().map(|step| step.weight).sum()
    }

    /// Whether the recurrence has no negative term, and so is safe in floating numbers.
    pub(crate) fn only_adds(&self) -> bool {
        self.coefficients().saturating_sub(1) <= (self.turns + 1).saturating_mul(self.steps[1].mark)
    }
}

/// The chances of the first two outcomes.
pub(crate) struct Lower<N> {
    pub(crate) other_first: N,
    pub(crate) tie: N,
}

impl Results for Lower<()> {
    type Of<N> = Lower<N>;

    fn map<N, M>(lower: Lower<N>, mut convert: impl FnMut(N) -> M) -> Lower<M> {
        let (other_first, tie) = (convert(lower.other_first), convert(lower.tie));
        Lower { other_first, tie }
    }
}

impl Method<Lower<()>> for ConstantTotalRace<'_> {
    fn cost(&self) -> Cost {
        let coefficients = self.coefficients() as f64;
        let degree = self.steps[self.steps.len() - 1].mark as f64;
        let total_bits = f64::from(self.total_weight().log2_bounds().1);
        let (lowest_floor, lowest_bits) = self.steps[0].weight.log2_bounds();
        let (turns, servings) = (self.turns as f64, self.steps.len() as f64);
        Cost {
            operations: (coefficients + 1.0) * (3.0 * degree + 6.0)
                + coefficients.min(degree + 1.0) * servings,
            products: 2.0,
            numbers: 3.0 * degree,
            results: 3.0,
            bits: (turns + 1.0) * total_bits + coefficients * f64::from(lowest_bits),
            // The third outcome is 1 minus the others, which may cost a digit.
            roundings: 10.0 * (turns + walk_roundings(coefficients, 3.0 * servings)),
            // All grows from c(0), which must not underflow.
            tiny_results: turns * (total_bits - f64::from(lowest_floor)) > 890.0,
        }
    }

    fn run<F: Field>(&self, field: F, watch: &Watch) -> Result<Lower<F::Number>, Error> {
        let (total, lowest) = (self.total_weight(), self.steps[0].weight);
        let mut ratios = vec![F::Number::zero(); self.steps[self.steps.len() - 1].mark as usize];
        for step in &self.steps[1..] {
            ratios[step.mark as usize - 1] = field.ratio(step.weight, lowest)?;
        }
        let mut last_turn = Vec::new();
        for MarkedStep { weight, cuts, .. } in &self.steps {
            last_turn.push((field.ratio(weight, &total)?, cuts.map(|cut| cut as u64)));
        }
        let mut recent = vec![F::Number::zero(); ratios.len()];
        recent[0] = field.power(&last_turn[0].0, self.turns);
        lower_outcomes(field, self.turns, &ratios, &mut recent, &last_turn, watch)
    }
}

/// `ratios` holds f(j)/f(0) from j = 1 on, `recent` holds c(0) and then zeros and is as long, and
/// `last_turn` has each serving's chance and cuts. Given arrays, all of it stays in registers.
#[inline(always)]
pub(crate) fn lower_outcomes<F: Field>(
    field: F,
    turns: u64,
    ratios: &[F::Number],
    recent: &mut [F::Number],
    last_turn: &[(F::Number, [u64; 2])],
    watch: &Watch,
) -> Result<Lower<F::Number>, Error> {
    let first_cut = last_turn.iter().map(|(_, cuts)| cuts[0]).min().unwrap_or(0);
    let last_cut = last_turn.iter().map(|(_, cuts)| cuts[1]).max().unwrap_or(0);
    let (mut other_first, mut tie) = (F::Number::zero(), F::Number::zero());
    for k in 0..first_cut {
        if k % 1024 == 1023 {
            watch.report(k as f64 / last_cut as f64)?;
        }
        other_first += &recent[0];
        next_coefficient(field, turns, k + 1, ratios, recent)?;
    }
    for k in first_cut..last_cut {
        let [mut low, mut middle] = [F::Number::zero(), F::Number::zero()];
        for (chance, cuts) in last_turn {
            if k < cuts[0] {
                low += chance;
            } else if k < cuts[1] {
                middle += chance;
            }
        }
        other_first.add_product(&recent[0], &low);
        tie.add_product(&recent[0], &middle);
        if k + 1 < last_cut {
            watch.report(k as f64 / last_cut as f64)?;
            next_coefficient(field, turns, k + 1, ratios, recent)?;
        }
    }
    Ok(Lower { other_first, tie })
}

/// Puts c(k) at the front of the coefficients before it.
#[inline(always)]
fn next_coefficient<F: Field>(
    field: F,
    turns: u64,
    k: u64,
    ratios: &[F::Number],
    recent: &mut [F::Number],
) -> Result<(), Error> {
    let term = |j: usize| {
        (field.count(turns + 1) * &field.count(j as u64) - &field.count(k)) * &ratios[j - 1]
    };
    // The oldest coefficient comes first, so that the newest is waited for last.
    let mut sum = term(ratios.len()) * &recent[ratios.len() - 1];
    for j in (1..ratios.len()).rev() {
        if !ratios[j - 1].is_zero() {
            sum.add_product(&term(j), &recent[j - 1]);
        }
        recent.swap(j, j - 1);
    }
    recent[0] = field.divide(sum, k)?;
    Ok(())
}
