//! The distribution of the final total.

use itertools::{Itertools, chain};
use oddsmith_core::{
    Arithmetic, Cost, Error as CoreError, Total, limits::MAX_ROWS, number::Semiring, walk::Frontier,
};

use crate::{Error, Game, visits::Visits};

/// The final totals of a game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Totals<A: Arithmetic> {
    /// The possible totals, ascending. A bust has no total, so it is neither at most nor at least one.
    pub rows: Vec<Total<u64, A>>,
    /// The mean final total, where a bust and a total above the limit count as 0.
    pub mean_score: A::Value,
}

/// The possible final totals in units, with their chances, and the chance of a bust.
type Finals<N> = (Vec<(u64, N)>, N);

impl Game {
    /// The chance of each final total, and the mean score.
    ///
    /// ```
    /// use oddsmith_new21::{Exact, Game};
    ///
    /// let totals = Game::uniform(2, 2)?.totals(Exact)?;
    /// assert_eq!((totals.rows[0].total, totals.rows[0].exactly.to_string()), (2, "3/4".into()));
    /// assert_eq!(totals.mean_score.to_string(), "9/4");
    /// # Ok::<(), oddsmith_new21::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Game::odds`]. A table has at most [`MAX_ROWS`] rows.
    pub fn totals<A: Arithmetic>(&self, arithmetic: A) -> Result<Totals<A>, Error> {
        let (mut finals, bust) = self.finals(arithmetic)?;
        let mut score = A::Number::zero();
        for (total, chance) in &mut finals {
            let scores = *total <= self.limit;
            *total *= self.unit;
            if scores {
                score.add_product(chance, &arithmetic.count(*total));
            }
        }
        Ok(Totals {
            rows: Total::tabulate(arithmetic, finals, &bust)?,
            mean_score: arithmetic.value(score)?,
        })
    }

    fn finals<A: Arithmetic>(&self, arithmetic: A) -> Result<Finals<A::Number>, CoreError> {
        if self.stop == 0 {
            return Ok((vec![(0, arithmetic.count(1))], A::Number::zero()));
        }
        // Drawn from the highest total below the stop, each face gives a total of its own.
        let faces: f64 = self.steps.iter().map(|run| run.face_count() as f64).sum();
        MAX_ROWS.check(faces)?;
        match self.by_closed_form(arithmetic, faces, |uniform| {
            uniform.finals(arithmetic, &self.watch)
        }) {
            Some(chances) => Ok(((self.stop..).zip(chances?).collect(), A::Number::zero())),
            None => self.finals_from_visits(arithmetic, faces),
        }
    }

    fn finals_from_visits<A: Arithmetic>(
        &self,
        arithmetic: A,
        faces: f64,
    ) -> Result<Finals<A::Number>, CoreError> {
        // The last draw starts from one of the totals `starts`.
        let longest = self.steps.last().map_or(1, |run| run.last as u64);
        let lowest_start = self.stop.saturating_sub(longest);
        let whole_walk = Visits::new(self, &[]);
        let few_starts = whole_walk.few_totals(lowest_start)?;
        let start_count = few_starts
            .as_ref()
            .map_or((self.stop - lowest_start) as f64, |starts| {
                starts.len() as f64
            });
        let dense = few_starts.is_none() && longest <= 4 * MAX_ROWS.most;
        let pairs = start_count * faces;
        let operations = pairs
            * if dense {
                0.5
            } else {
                Frontier::<u64, f64>::OPERATIONS_A_STEP
            };
        let results = pairs.min(longest as f64).min(MAX_ROWS.most as f64);
        arithmetic.price(&Cost {
            operations,
            numbers: 3.0 * start_count + faces,
            results,
            ..whole_walk.walk_cost()
        })?;

        let starts = few_starts.unwrap_or_else(|| (lowest_start..self.stop).collect());
        let cuts = starts.strip_prefix(&[0]).unwrap_or(&starts);
        let visits = Visits::new(self, cuts).sums(arithmetic)?;
        let bust =
            arithmetic.ratio(&self.bust_weight, &self.active_weight)? * &Semiring::sum(&visits);
        let visits = &visits[visits.len() - starts.len()..];

        let mut by_overshoot = vec![A::Number::zero(); if dense { longest as usize } else { 0 }];
        let mut by_total = Frontier::new(self.stop, A::Number::zero());
        for run in &self.steps {
            let chance = arithmetic.ratio(&run.weight, &self.active_weight)?;
            for face in run.first as u64..=run.last as u64 {
                self.watch.report(face as f64 / longest as f64)?;
                let too_low = starts.partition_point(|start| start + face < self.stop);
                if dense {
                    let overshoot = (starts[too_low] + face - self.stop) as usize;
                    Semiring::add_scaled(
                        &mut by_overshoot[overshoot..],
                        &visits[too_low..],
                        &chance,
                    );
                    continue;
                }
                for (start, visit) in starts
                    .iter()
                    .zip(visits)
                    .skip(too_low)
                    .filter(|(_, visit)| !visit.is_zero())
                {
                    by_total.add(start + face, visit, &chance);
                    MAX_ROWS.check(by_total.place_count() as f64 - 1.0)?;
                }
            }
        }
        let finals = chain(
            (self.stop..).zip(by_overshoot),
            std::iter::from_fn(|| by_total.pop()),
        );
        let finals = finals.filter(|(_, chance)| !chance.is_zero()).collect_vec();
        MAX_ROWS.check(finals.len() as f64)?;
        Ok((finals, bust))
    }
}
