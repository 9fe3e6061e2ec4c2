//! Two dice that are rolled independently, so that each pot can be followed by itself.
//!
//! Call a roll above 0 a hit. Each pot has its own chances of outlasting i hits and of running out on
//! the next. Let g(i, j) be the chance that A ever has had i hits when B has had j, whatever their
//! sizes. Then every answer is a sum of g(i, j) times a chance of A's and one of B's. If neither die
//! misses, only i = j counts, and P(A first) = Σ P(A runs out on turn t) · P(B outlasts turn t).

use oddsmith_core::{
    Cost, Error, Method, UBig, Watch,
    number::{Field, Semiring},
    walk::{Spread, likely_turns},
};

use crate::{
    Pot,
    drain::{Drain, cost},
    tally::{Tally, Want},
};

pub(crate) struct TwoDice<'a> {
    pub(crate) drains: &'a [Drain; 2],
    pub(crate) first: Option<Pot>,
    pub(crate) want: Want,
    /// Whether to stop following a pot once it is all but surely empty, in floating numbers.
    pub(crate) is_cut: bool,
}

impl TwoDice<'_> {
    /// All that a cut leaves out has a few times this chance at most.
    const NEGLIGIBLE: f64 = 1e-32;
    /// So a chance as large as this loses no digit that matters.
    pub(crate) const LEAST_AFTER_CUT: f64 = 1e-18;

    /// The chances that a turn with a hit has one on A alone, on both, and on B alone, and the
    /// mean wait for such a turn.
    fn hit_chances<F: Field>(&self, field: F) -> Result<[F::Number; 4], Error> {
        let [a, b] = self.drains;
        let total = &a.total_weight * &b.total_weight;
        let hitting = &total - &a.miss_weight * &b.miss_weight;
        let share = |weight: UBig| field.ratio(&weight, &hitting);
        Ok([
            share(a.hit_weight() * &b.miss_weight)?,
            share(a.hit_weight() * b.hit_weight())?,
            share(&a.miss_weight * b.hit_weight())?,
            share(total)?,
        ])
    }
}

impl Method<Tally<()>> for TwoDice<'_> {
    fn cost(&self) -> Cost {
        let [a, b] = self.drains;
        let [mut i, mut j] = [a, b].map(|drain| {
            let most = drain.most_hits();
            if self.is_cut {
                most.min(1.5 * likely_turns(drain.hits(), &drain.hit_weight(), drain.units))
            } else {
                most
            }
        });
        // A pot that is hit on every turn bounds the hits on the other.
        (i, j) = (
            if b.can_miss() { i } else { i.min(j) },
            if a.can_miss() { j } else { j.min(i) },
        );
        let cells = if a.can_miss() || b.can_miss() {
            i * j
        } else {
            i
        };
        let cost = cost(
            self.drains,
            [a, b].map(|drain| drain.hits_to_follow(self.is_cut)),
            [i, j],
        );
        let is_left = self.want == Want::Left;
        let amounts = if is_left {
            a.units as f64 + b.units as f64
        } else {
            0.0
        };
        Cost {
            operations: cost.operations * if is_left { 2.2 } else { 1.0 } + 4.0 * cells,
            products: 3.0 * cells + amounts * (i + j) / 4.0,
            numbers: cost.numbers + 4.0 * (i + j),
            results: 4.0 + amounts / 2.0,
            tiny_results: is_left,
            ..cost
        }
    }

    fn run<F: Field>(&self, field: F, watch: &Watch) -> Result<Tally<F::Number>, Error> {
        let [only_a, both, only_b, wait] = self.hit_chances(field)?;
        let negligible = if self.is_cut { Self::NEGLIGIBLE } else { 0.0 };
        let mut a = Hits::new(&self.drains[0], field, negligible, watch)?;
        let mut b = Hits::new(&self.drains[1], field, negligible, watch)?;
        let mut tally = Tally::<F::Number>::zero();
        // g(i, j) for the present i, from j = `start` on.
        let (mut row, mut start) = (vec![field.count(1)], 0);
        for i in 0.. {
            if row.is_empty() || !a.may_outlast(i)? {
                break;
            }
            let mut length = 0;
            while (length < row.len() || !only_b.is_zero()) && b.may_outlast(start + length)? {
                row.resize(row.len().max(length + 1), F::Number::zero());
                if let [.., before, cell] = &mut row[..=length] {
                    cell.add_product(before, &only_b);
                }
                length += 1;
            }
            if length == 0 {
                break;
            }
            row.truncate(length);
            let over_row = |chances: &[F::Number]| {
                let mut sum = F::Number::zero();
                sum.add_dot(&row, chances);
                sum
            };
            let b_holds = over_row(&b.holds[start..]);
            let b_holds_next = over_row(&b.holds[start + 1..]);
            let b_empties = over_row(&b.empties[start..]);
            let a_empties_alone = only_a.clone() * &a.empties[i];
            let a_empties_too = both.clone() * &a.empties[i];
            let b_empties_alone = only_b.clone() * &b_empties;
            let b_empties_too = both.clone() * &b_empties;
            tally.a_first.add_product(&a_empties_alone, &b_holds);
            tally.a_first.add_product(&a_empties_too, &b_holds_next);
            tally.tie.add_product(&a_empties_too, &b_empties);
            tally.b_first.add_product(&b_empties_alone, &a.holds[i]);
            tally.b_first.add_product(&b_empties_too, &a.holds[i + 1]);
            tally.mean_turns.add_product(&a.holds[i], &b_holds);
            if self.want == Want::Left {
                // The pot that is drained second is spared the hit of the last turn.
                let a_next = usize::from(self.first != Some(Pot::B));
                let b_next = usize::from(self.first != Some(Pot::A));
                a.other_empties[i] += &b_empties_alone;
                a.other_empties[i + a_next] += &b_empties_too;
                Semiring::add_scaled(&mut b.other_empties[start..], &row, &a_empties_alone);
                Semiring::add_scaled(&mut b.other_empties[start + b_next..], &row, &a_empties_too);
            }
            let mut next = vec![F::Number::zero(); length + 1];
            Semiring::add_scaled(&mut next, &row, &only_a);
            Semiring::add_scaled(&mut next[1..], &row, &both);
            let unreached = next.iter().take_while(|cell| cell.is_zero()).count();
            next.drain(..unreached);
            (row, start) = (next, start + unreached);
        }
        tally.mean_turns = wait * &tally.mean_turns;
        if self.want == Want::Left {
            tally.left = [a.left()?, b.left()?];
        }
        Ok(tally)
    }
}

/// One pot's chances by the number of its hits, found as far as they are needed.
struct Hits<'a, F: Field> {
    drain: &'a Drain,
    field: F,
    negligible: f64,
    watch: &'a Watch,
    spread: Spread<F>,
    /// The chance that the pot outlasts so many hits.
    holds: Vec<F::Number>,
    /// The chance that it runs out on the hit after that.
    empties: Vec<F::Number>,
    /// The chance that it has had so many hits, whatever their sizes, when the other runs out.
    other_empties: Vec<F::Number>,
}

impl<'a, F: Field> Hits<'a, F> {
    fn new(drain: &'a Drain, field: F, negligible: f64, watch: &'a Watch) -> Result<Self, Error> {
        Ok(Self {
            drain,
            field,
            negligible,
            watch,
            spread: drain.after_hits(field, negligible > 0.0)?,
            holds: vec![field.count(1)],
            empties: Vec::new(),
            other_empties: vec![F::Number::zero()],
        })
    }

    /// Whether the pot may outlast so many hits. If so, the lists reach the hit after that.
    fn may_outlast(&mut self, hits: usize) -> Result<bool, Error> {
        while self.empties.len() <= hits {
            let holds = &self.holds[self.empties.len()];
            if holds.is_zero() || self.field.is_below(holds, self.negligible) {
                return Ok(false);
            }
            self.watch.report(hits as f64 / self.drain.most_hits())?;
            self.empties.push(self.spread.turn());
            self.holds.push(self.spread.remaining());
            self.other_empties.push(F::Number::zero());
        }
        Ok(true)
    }

    /// What the pot may hold when the other runs out, with the chances.
    fn left(&self) -> Result<Vec<(u64, F::Number)>, Error> {
        let mut losses = vec![F::Number::zero(); self.drain.units as usize];
        let mut spread = self.drain.after_hits(self.field, false)?;
        for (hits, chance) in self.other_empties.iter().enumerate() {
            self.watch
                .report(hits as f64 / self.other_empties.len() as f64)?;
            let (distance, chances) = spread.totals();
            let lowest = losses.len() - distance as usize;
            Semiring::add_scaled(&mut losses[lowest..], chances, chance);
            spread.turn();
        }
        Ok(self.drain.scale.left(losses))
    }
}
