//! The distribution of the final total.

use oddsmith_core::{
    Arithmetic, Cost, Error as CoreError, Floating, Total,
    limits::MAX_ROWS,
    number::Semiring,
    walk::{NEGLIGIBLE_REST, run_operations},
};

use crate::{
    Error, Game,
    method::{Need, Solution},
    reduced::ReducedGame,
};

/// The final totals of a game.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Totals<A: Arithmetic> {
    /// The possible totals, ascending. A bust has no total, so it is neither at most nor at least one.
    #[cfg_attr(feature = "serde", serde(bound = ""))]
    pub rows: Vec<Total<u64, A>>,
    /// The chance of a total past the last row, which is 0 unless the table is cut.
    pub remaining: A::Chance,
    /// The mean final total, where a bust and a total above the limit count as 0.
    pub mean_score: A::Value,
}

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
        let game = &self.reduced;
        let solution = match game.stop {
            0 => Solution::Finals(self.by_chain(arithmetic)?),
            _ => self.solve(arithmetic, game.need_of_totals(arithmetic)?)?,
        };
        let (totals, bust) = match solution {
            Solution::Finals(finals) => (finals.totals, finals.bust),
            Solution::Visits(visits) => {
                let bust = arithmetic.ratio(&game.bust_weight, &game.weight)? * &visits.draws();
                (game.overshoots(arithmetic, &visits.last)?, bust)
            }
        };
        MAX_ROWS.check(totals.len() as f64)?;
        Ok(Totals {
            mean_score: arithmetic.value(self.score(arithmetic, &totals))?,
            remaining: A::impossible(),
            rows: Total::tabulate(arithmetic, totals, &bust)?,
        })
    }

    /// [`Game::totals`], cut at the same row in every arithmetic: where less than 10^−12 is left.
    ///
    /// This is the table for an exploding draw. Cap the draw where less than that is left of it, and
    /// past the stop and the limit. The rows that remain are then those of the endless die.
    ///
    /// # Errors
    ///
    /// As for [`Game::totals`].
    pub fn cut_totals<A: Arithmetic>(&self, arithmetic: A) -> Result<Totals<A>, Error> {
        let mut totals = self.totals(arithmetic)?;
        let rows = self.totals(Floating)?.rows;
        let kept = rows.partition_point(|row| row.at_least.to_f64() >= NEGLIGIBLE_REST);
        // A game that nearly always busts still shows its likeliest totals.
        let cut = totals.rows.split_off(kept.max(1).min(rows.len()));
        if let Some(first) = cut.into_iter().next() {
            totals.remaining = first.at_least;
        }
        Ok(totals)
    }
}

impl ReducedGame {
    /// The possible final totals with their chances: the last visits convolved with the die.
    fn overshoots<A: Arithmetic>(
        &self,
        arithmetic: A,
        visits: &[A::Number],
    ) -> Result<Vec<(u64, A::Number)>, CoreError> {
        let mut chances = vec![A::Number::zero(); self.largest() as usize];
        let steps = self.steps(arithmetic, u64::MAX)?;
        steps.add_overshoots(&mut chances, visits);
        let finals = (self.stop..).zip(chances);
        let possible = finals.filter(|(_, chance)| !chance.is_zero());
        let in_full = |(total, chance)| (total * self.unit, chance);
        Ok(possible.map(in_full).collect())
    }

    fn need_of_totals(&self, arithmetic: impl Arithmetic) -> Result<Need, CoreError> {
        let (largest, span) = (self.largest() as f64, self.largest().min(self.stop));
        let mut reading = Cost {
            operations: largest,
            numbers: largest + span as f64,
            bits: self.bits(),
            ..Cost::default()
        };
        // Drawn from the highest total below the stop, each face gives a total of its own.
        let mut results = 0.0;
        for run in self.faces(u64::MAX) {
            results += run.count() as f64;
            reading.operations += run_operations(run.count()) as f64 * span.min(run.last) as f64;
        }
        MAX_ROWS.check(results)?;
        let bits = self.bits();
        arithmetic.price(&Cost {
            results,
            bits,
            ..Cost::default()
        })?;
        let from = self.stop - span;
        Ok(Need { from, reading })
    }
}
