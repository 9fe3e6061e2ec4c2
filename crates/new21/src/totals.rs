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
    odds::score,
    reduced::{ReducedGame, count},
    visits::Visits,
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
        let (totals, bust) = self.finals(arithmetic)?;
        Ok(Totals {
            mean_score: arithmetic.value(score(arithmetic, self.split_at_limit(&totals)[0]))?,
            remaining: arithmetic.chance(A::Number::zero(), arithmetic.count(1))?,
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
        if let Some(first) = totals
            .rows
            .split_off(kept.max(1).min(rows.len()))
            .into_iter()
            .next()
        {
            totals.remaining = first.at_least;
        }
        Ok(totals)
    }

    /// The possible final totals with their chances, and the chance of a bust.
    fn finals<A: Arithmetic>(
        &self,
        arithmetic: A,
    ) -> Result<(Chances<A::Number>, A::Number), CoreError> {
        let game = &self.reduced;
        let solution = match game.stop {
            0 => Solution::Finals(self.by_chain(arithmetic)?),
            _ => self.solve(arithmetic, game.need_of_totals(arithmetic)?)?,
        };
        let (totals, bust) = match solution {
            Solution::Finals(finals) => (finals.totals, finals.bust),
            Solution::Visits(visits) => {
                let draws = Semiring::total(&visits.last) + &visits.before;
                let bust = arithmetic.ratio(&game.bust_weight, &game.weight)? * &draws;
                (self.last_draws(arithmetic, &visits)?, bust)
            }
        };
        MAX_ROWS.check(totals.len() as f64)?;
        Ok((totals, bust))
    }

    /// Convolves the last visits with the die.
    fn last_draws<A: Arithmetic>(
        &self,
        arithmetic: A,
        visits: &Visits<A::Number>,
    ) -> Result<Chances<A::Number>, CoreError> {
        let game = &self.reduced;
        let mut chances = vec![A::Number::zero(); game.largest() as usize];
        let steps = game.steps(arithmetic, game.faces())?;
        steps.add_overshoots(&mut chances, &visits.last);
        let finals = (game.stop..).zip(chances);
        let possible = finals.filter(|(_, chance)| !chance.is_zero());
        Ok(possible
            .map(|(total, chance)| (total * game.unit, chance))
            .collect())
    }
}

type Chances<N> = Vec<(u64, N)>;

impl ReducedGame {
    fn need_of_totals(&self, arithmetic: impl Arithmetic) -> Result<Need, CoreError> {
        // Drawn from the highest total below the stop, each face gives a total of its own.
        let faces: f64 = self.runs.iter().map(|run| run.face_count() as f64).sum();
        MAX_ROWS.check(faces)?;
        arithmetic.price(&Cost {
            results: faces,
            bits: self.bits(),
            ..Cost::default()
        })?;
        let (largest, span) = (self.largest() as f64, self.largest().min(self.stop));
        let operations = self
            .faces()
            .map(|(faces, _)| run_operations(count(&faces)) as f64 * span.min(*faces.end()) as f64);
        Ok(Need {
            from: self.stop - span,
            reading: Cost {
                operations: operations.sum::<f64>() + largest,
                numbers: largest + span as f64,
                bits: self.bits(),
                ..Cost::default()
            },
        })
    }
}
