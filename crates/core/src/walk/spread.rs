//! Convolve, one turn at a time: the distribution of a sum that has not yet reached its stop.

use super::{advance::kernel, window::window_sums};
use crate::{
    Cost, Error, Run, UBig,
    number::{Field, Semiring},
};

/// From this many faces on, a run is cheaper by window sums than face by face.
const LONG_RUN: u64 = 5;

/// The totals below a stop that a walk may hold after some turns, with their chances.
///
/// ```
/// use oddsmith_core::{Die, number::Doubles, walk::Spread};
///
/// let d4 = Die::uniform(1..=4)?;
/// let mut spread = Spread::new(Doubles, d4.runs(), d4.total_weight(), 4)?;
/// assert_eq!(spread.turn(), 0.25);
/// assert_eq!(spread.remaining(), 0.75);
/// # Ok::<(), oddsmith_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Spread<F: Field> {
    field: F,
    /// Each run's first face, last face and chance of one face.
    runs: Vec<(u64, u64, F::Number)>,
    /// From the lowest total to the stop.
    distance: u64,
    chances: Vec<F::Number>,
}

impl<F: Field> Spread<F> {
    /// A walk at 0 with a stop above 0. Its steps are ascending runs of faces of at least 0, whose
    /// weights may fall short of `total_weight`.
    ///
    /// # Errors
    ///
    /// Those of [`Field::ratio`].
    pub fn new(field: F, runs: &[Run], total_weight: &UBig, stop: u64) -> Result<Self, Error> {
        let with_chance = |run: &Run| {
            Ok((
                run.first as u64,
                run.last as u64,
                field.ratio(&run.weight, total_weight)?,
            ))
        };
        let runs = runs.iter().map(with_chance).collect::<Result<_, Error>>()?;
        Ok(Self {
            field,
            runs,
            distance: stop,
            chances: vec![field.count(1)],
        })
    }

    /// The chance that the walk goes on.
    pub fn remaining(&self) -> F::Number {
        Semiring::total(&self.chances)
    }

    /// How far the lowest total is from the stop, and the chances of the totals from it on.
    pub fn totals(&self) -> (u64, &[F::Number]) {
        (self.distance, &self.chances)
    }

    /// Takes a turn, and returns the chance that it reached the stop.
    pub fn turn(&mut self) -> F::Number {
        let reached = self.reaching();
        let short_runs = &self.runs[..self.runs.partition_point(|run| run.0 < self.distance)];
        let mut next = Vec::new();
        if let (Some(&(least, ..)), Some(&(_, most, _)), false) = (
            short_runs.first(),
            short_runs.last(),
            self.chances.is_empty(),
        ) {
            self.distance -= least;
            next.resize(
                self.distance
                    .min(self.chances.len() as u64 + (most - least)) as usize,
                F::Number::zero(),
            );
            // Runs of one length, as an exploding die has, share their window sums.
            let (mut width, mut windows) = (0, Vec::new());
            for (first, last, chance) in short_runs {
                let sums = &mut next[(first - least) as usize..];
                let faces = (last - first + 1).min(sums.len() as u64);
                if faces < LONG_RUN {
                    (0..faces as usize)
                        .for_each(|face| add(&mut sums[face..], &self.chances, chance));
                } else {
                    if width != faces {
                        (width, windows) = (faces, window_sums(&self.chances, faces as usize));
                    }
                    add(sums, &windows, chance);
                }
            }
        }
        self.chances = next;
        reached
    }

    fn reaching(&self) -> F::Number {
        let mut reached = F::Number::zero();
        for (first, last, chance) in &self.runs {
            let mut rolls = F::Number::zero();
            let too_low = self.distance.saturating_sub(*last);
            let near = &self.chances[too_low.min(self.chances.len() as u64) as usize..];
            for (total, from) in (too_low..).zip(near) {
                let faces = last + 1 - (self.distance - total).max(*first);
                rolls.add_product(from, &self.field.count(faces));
            }
            reached.add_product(&rolls, chance);
        }
        reached
    }
}

fn add<N: Semiring>(sums: &mut [N], terms: &[N], factor: &N) {
    kernel::<N, _>(
        #[inline(always)]
        || N::add_scaled(sums, terms, factor),
    );
}

/// The operations, numbers and roundings that a [`Spread`] takes over `turns` turns.
pub fn spread_cost(runs: &[Run], stop: u64, turns: f64) -> Cost {
    let short_runs = || runs.iter().filter(|run| (run.first as u64) < stop);
    let reach = short_runs()
        .next_back()
        .zip(runs.first())
        .map_or(0, |(high, low)| high.last - low.first);
    let span = (turns * reach as f64 + 1.0).min(stop as f64);
    let passes: f64 = runs
        .iter()
        .map(|run| run.face_count().min(LONG_RUN.into()) as f64)
        .sum();
    let faces: f64 = short_runs()
        .map(|run| (run.face_count() as f64).min(span))
        .sum();
    Cost {
        operations: turns * (0.7 * span + 20.0) * (passes + 2.0),
        numbers: 4.0 * span,
        // A turn rounds once for each face, and its sum once for each total. The terms change from
        // turn to turn, so these mostly cancel. Even if none did, an eighth keeps within 10^−10.
        roundings: turns * (faces / 8.0 + 1.0) + span / 8.0,
        ..Cost::default()
    }
}
