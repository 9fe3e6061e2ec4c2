//! The chance u(n) that the total is ever n, for any die: u(n) = Σ p(face) · u(n − face).
//!
//! A game ends on a draw from a total below the stop, so every answer is a weighted sum of u. The
//! weights differ only near the stop, and the totals before that are needed only in sum.

use oddsmith_core::{
    Cost, Error, Method, Real, Results, Watch,
    number::{Field, Semiring},
    walk::leap_cost,
};

use crate::reduced::ReducedGame;

/// The values of u below the stop.
pub(crate) struct Visits<N> {
    /// The sum over the totals before those of `last`.
    pub(crate) before: N,
    /// One for each of the last totals below the stop.
    pub(crate) last: Vec<N>,
}

impl Results for Visits<()> {
    type Of<N> = Visits<N>;

    fn map<N, M>(visits: Visits<N>, mut convert: impl FnMut(N) -> M) -> Visits<M> {
        Visits {
            before: convert(visits.before),
            last: visits.last.into_iter().map(convert).collect(),
        }
    }
}

impl<N: Semiring> Visits<N> {
    /// Each visit is followed by one draw other than 0.
    pub(crate) fn draws(&self) -> N {
        let mut draws = N::total(&self.last);
        draws += &self.before;
        draws
    }
}

/// Runs the recurrence.
#[derive(Clone, Copy)]
pub(crate) struct Recurrence<'a> {
    pub(crate) game: &'a ReducedGame,
    pub(crate) from: u64,
    /// Whether it gets to `from` by squaring, and not through every total.
    pub(crate) squares: bool,
}

impl Method<Visits<()>> for Recurrence<'_> {
    fn cost(&self) -> Cost {
        let Self { game, from, .. } = *self;
        let (width, operations) = (game.width(), game.operations());
        let (start, stepped) = match self.squares {
            true => (leap_cost(from, width, operations), game.stop - from),
            false => (Cost::default(), game.stop),
        };
        let (mut faces, mut weight, mut length) = (0.0, Real::ZERO, Real::ZERO);
        for run in game.faces(game.stop - 1) {
            let run_weight = Real::from(run.weight) * Real::from(run.count() as f64);
            faces += run.count() as f64;
            weight += &run_weight;
            length += &(run_weight * Real::from((run.first + run.last) as f64 / 2.0));
        }
        // A draw rounds once for each face, and these roundings can all go the same way. A rare
        // total may take up to W/F draws more than usual, to make up a remainder.
        let usual_draws = game.stop as f64 * (weight / length).to_f64();
        let draws = game
            .most_draws()
            .min(usual_draws + 2.0 * width as f64 / faces);
        Cost {
            operations: start.operations + stepped as f64 * (operations + 2) as f64,
            products: start.products,
            numbers: start.numbers.max(1.25 * width as f64 + faces) + (game.stop - from) as f64,
            results: 1.0,
            bits: game.bits(),
            roundings: draws * (faces + 1.0) + stepped as f64 / 256.0,
            // Near the start, or with a few faces far apart, some totals are rare or impossible.
            tiny_results: from < width || width as f64 > 200.0 * faces,
        }
    }

    fn run<F: Field>(&self, field: F, watch: &Watch) -> Result<Visits<F::Number>, Error> {
        let Self { game, from, .. } = *self;
        let steps = game.steps(field, game.stop - 1)?;
        let (mut first, mut start, mut before) = (0, vec![field.count(1)], F::Number::zero());
        if self.squares {
            let done = |stop: u64| (stop as f64).ln() / (from as f64).ln();
            let front = steps.leap(field.count(1), from, |stop, _| watch.report(done(stop)))?;
            (first, start, before) = (from, front.chances, front.visits);
        }
        let mut last = Vec::with_capacity((game.stop - from) as usize);
        steps.step(&start, game.stop - first, |place, chances| {
            let early = from.saturating_sub(first + place).min(chances.len() as u64);
            let (early, late) = chances.split_at(early as usize);
            before += &Semiring::total(early);
            last.extend_from_slice(late);
            watch.report((first + place) as f64 / game.stop as f64)
        })?;
        Ok(Visits { before, last })
    }
}
