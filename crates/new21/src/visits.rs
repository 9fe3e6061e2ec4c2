//! The chance of visiting each total below the stop, summed between cuts, for any die.
//!
//! Faces of at least the stop leave at once, as a bust does, so only the others are steps here.

use std::ops::RangeInclusive;

use oddsmith_core::{
    Arithmetic, Cost, Error, Floating, Method, Real, UBig, Watch,
    number::{Field, vectorized},
    ops::EstimatedLog2,
    walk::{Frontier, Steps, leap_cost, multisets},
};

use crate::{Game, layers, settle, sums::Sums};

/// Shorter faces are cheap to hold, so layers are tried only for the first few runs from here on.
const LEAST_LONG_FACE: u64 = 1 << 20;
const MOST_SPLITS: usize = 50;

/// The question: the sums before the first cut, between the cuts and after the last.
#[derive(Clone, Copy)]
pub(crate) struct Visits<'a> {
    pub(crate) game: &'a Game,
    /// Ascending, above 0 and below the stop.
    pub(crate) cuts: &'a [u64],
    route: Route,
}

#[derive(Clone, Copy, PartialEq)]
enum Route {
    /// Through every total.
    Step,
    /// By squaring to the first cut, then through every total.
    Leap,
    /// Through only the totals that can be reached.
    Sparse,
    /// Through every total in [layers], with the faces from this one on as the long ones.
    Layers(u64),
}

impl<'a> Visits<'a> {
    pub(crate) fn new(game: &'a Game, cuts: &'a [u64]) -> Self {
        Self {
            game,
            cuts,
            route: Route::Step,
        }
    }

    /// The faces below the stop in runs, each with its weight.
    fn runs(self) -> impl DoubleEndedIterator<Item = (RangeInclusive<u64>, &'a UBig)> {
        let stop = self.game.stop;
        let runs = &self.game.steps[..self
            .game
            .steps
            .partition_point(|run| (run.first as u64) < stop)];
        runs.iter().map(move |run| {
            (
                run.first as u64..=(run.last as u64).min(stop - 1),
                &run.weight,
            )
        })
    }

    pub(crate) fn face_count(self) -> u64 {
        self.runs()
            .map(|(faces, _)| faces.end() - faces.start() + 1)
            .sum()
    }

    pub(crate) fn longest(self) -> u64 {
        self.runs().next_back().map_or(1, |(faces, _)| *faces.end())
    }

    /// The faces below the stop, each with its chance among the draws other than 0.
    pub(crate) fn chances<F: Field>(self, field: F) -> Result<Vec<(u64, F::Number)>, Error> {
        let mut chances = Vec::with_capacity(self.face_count() as usize);
        for (faces, weight) in self.runs() {
            let chance = field.ratio(weight, &self.game.active_weight)?;
            chances.extend(faces.map(|face| (face, chance.clone())));
        }
        Ok(chances)
    }

    pub(crate) fn first_cut(self) -> u64 {
        self.cuts.first().copied().unwrap_or(self.game.stop)
    }

    fn cheapest(self, arithmetic: impl Arithmetic) -> Result<(Self, f64), Error> {
        let walk = self.walk_cost();
        let long_faces = self
            .runs()
            .map(|(faces, _)| *faces.start())
            .filter(|&face| face >= LEAST_LONG_FACE);
        let routes = [Route::Step, Route::Leap, Route::Sparse]
            .into_iter()
            .chain(long_faces.take(MOST_SPLITS).map(Route::Layers))
            .map(|route| Self { route, ..self });
        arithmetic.cheapest(routes.map(|visits| (visits, visits.route_cost(walk))))
    }

    pub(crate) fn price(self, arithmetic: impl Arithmetic) -> Result<f64, Error> {
        Ok(self.cheapest(arithmetic)?.1)
    }

    pub(crate) fn sums<A: Arithmetic>(self, arithmetic: A) -> Result<Vec<A::Number>, Error> {
        let (method, price) = self.cheapest(arithmetic)?;
        if A::IS_FLOATING
            && let Some(sums) = settle::sums(self, price)?
        {
            return Ok(sums
                .into_iter()
                .filter_map(|sum| arithmetic.from_real(sum))
                .collect());
        }
        arithmetic.evaluate(&method, &self.game.watch)
    }

    /// The totals from `lowest` on that can be reached, if so few can that they are worth listing.
    pub(crate) fn few_totals(self, lowest: u64) -> Result<Option<Vec<u64>>, Error> {
        if self.cheapest(Floating)?.0.route != Route::Sparse {
            return Ok(None);
        }
        let mut totals = Vec::new();
        self.walk_sparsely(Floating, |total, _| {
            totals.extend((total >= lowest).then_some(total));
            self.report(&self.game.watch, total)
        })?;
        Ok(Some(totals))
    }

    fn walk_sparsely<F: Field>(
        self,
        field: F,
        mut visit: impl FnMut(u64, &F::Number) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let steps = self.chances(field)?;
        let mut frontier = Frontier::new(0, field.count(1));
        while let Some((total, chance)) = frontier.pop() {
            visit(total, &chance)?;
            for (face, step) in steps
                .iter()
                .take_while(|(face, _)| total + face < self.game.stop)
            {
                frontier.add(total + face, &chance, step);
            }
        }
        Ok(())
    }

    fn report(self, watch: &Watch, total: u64) -> Result<(), Error> {
        watch.report(total as f64 / self.game.stop as f64)
    }

    fn most_draws(self) -> f64 {
        self.runs()
            .next()
            .map_or(1, |(faces, _)| self.game.stop.div_ceil(*faces.start())) as f64
    }

    /// What every route shares.
    pub(crate) fn walk_cost(self) -> Cost {
        let (mut weight, mut length) = (Real::ZERO, Real::ZERO);
        for (faces, each) in self.runs() {
            let (first, last) = (*faces.start() as f64, *faces.end() as f64);
            let run_weight = Real::from(each) * Real::from(last - first + 1.0);
            weight += &run_weight;
            length += &(run_weight * Real::from((first + last) / 2.0));
        }
        // The games that matter take the usual number of draws, and at most one more for each
        // remainder that a rare short face must make up.
        let usual_draws =
            self.game.stop as f64 * (weight / length).to_f64() + self.longest() as f64;
        Cost {
            bits: self.most_draws() * f64::from(self.game.active_weight.log2_bounds().1),
            roundings: 2.0 * self.most_draws().min(usual_draws),
            // A few faces far apart visit most totals very rarely.
            tiny_results: self.longest() > self.face_count().saturating_mul(200),
            ..Cost::default()
        }
    }

    fn route_cost(self, walk: Cost) -> Cost {
        let (stop, faces, longest) = (
            self.game.stop as f64,
            self.face_count() as f64,
            self.longest() as f64,
        );
        // The sums are no answers yet, so they count as numbers held.
        let sums = self.cuts.len() as f64 + faces;
        let stepping = |totals: f64| totals * (faces + 2.0);
        let (operations, products, numbers) = match self.route {
            Route::Step => (stepping(stop), 0.0, stop.min(1.25 * longest)),
            Route::Leap => {
                let leap = leap_cost(self.first_cut(), self.longest(), self.face_count());
                (
                    leap.operations + stepping(stop - self.first_cut() as f64),
                    leap.products,
                    leap.numbers,
                )
            }
            Route::Layers(least_long) => {
                let short = || {
                    self.runs()
                        .map(|(faces, _)| faces)
                        .take_while(|faces| *faces.start() < least_long)
                };
                let count: u64 = short().map(|faces| faces.end() - faces.start() + 1).sum();
                let width = short().last().map_or(1, |faces| *faces.end());
                let cost = layers::cost(
                    self.game.stop,
                    self.cuts.len(),
                    [count, self.face_count() - count],
                    width,
                    least_long,
                );
                (cost.operations, cost.products, cost.numbers)
            }
            Route::Sparse => {
                let draws = self.most_draws();
                let shortest = self.runs().next().map_or(1, |(faces, _)| *faces.start()) as f64;
                let by_draws = draws * (draws * (longest - shortest) / 2.0 + 1.0);
                let totals = stop
                    .min(by_draws)
                    .min(multisets(draws, self.face_count() + 1));
                type Costs = Frontier<u64, f64>;
                let held = totals.min(longest + 1.0);
                (
                    totals * (faces + 1.0) * Costs::OPERATIONS_A_STEP,
                    0.0,
                    held * Costs::NUMBERS_A_PLACE,
                )
            }
        };
        Cost {
            operations,
            products,
            numbers: numbers + sums,
            results: 1.0,
            ..walk
        }
    }
}

impl Method for Visits<'_> {
    fn cost(&self) -> Cost {
        self.route_cost(self.walk_cost())
    }

    fn run<F: Field>(&self, field: F, watch: &Watch) -> Result<Vec<F::Number>, Error> {
        if let Route::Layers(least_long) = self.route {
            let chances = self.chances(field)?;
            let faces = chances.split_at(chances.partition_point(|(face, _)| *face < least_long));
            return layers::sums(
                field.count(1),
                faces.into(),
                self.game.stop,
                self.cuts,
                |total| self.report(watch, total),
            );
        }
        let mut sums = Sums::new(self.cuts);
        if self.route == Route::Sparse {
            self.walk_sparsely(field, |total, chance| {
                sums.add(total, std::slice::from_ref(chance));
                self.report(watch, total)
            })?;
            return Ok(sums.finish());
        }
        let steps = Steps::new(
            self.chances(field)?
                .into_iter()
                .map(|(face, chance)| (face as usize, chance)),
        );
        vectorized(
            #[inline(always)]
            || {
                let (mut from, mut start) = (0, vec![field.count(1)]);
                if self.route == Route::Leap {
                    from = self.first_cut();
                    let done = |stop: u64| (stop as f64).ln() / (from as f64).ln();
                    let front =
                        steps.leap(field.count(1), from, |stop, _| watch.report(done(stop)))?;
                    sums.add(0, &[front.visits]);
                    start = front.chances;
                }
                steps.step(
                    &start,
                    self.game.stop - from,
                    #[inline(always)]
                    |place, chances| {
                        sums.add(from + place, chances);
                        self.report(watch, from + place)
                    },
                )
            },
        )?;
        Ok(sums.finish())
    }
}

#[cfg(test)]
mod tests {
    use oddsmith_core::{Die, Exact};

    use super::*;

    /// Layers are chosen only for faces of a million or more, so here they are forced. Stepping is
    /// itself tested against the oracle.
    #[test]
    fn layers_agree_with_stepping_at_every_split() {
        let dice: [&[i64]; 4] = [
            &[1, 100],
            &[2, 3, 3, 150, 151, 400],
            &[7, 280, 300],
            &[90, 91, 590],
        ];
        for (faces, stop) in itertools::iproduct!(dice, [300, 301, 513, 600]) {
            let game = Game::busting(
                stop,
                Die::from_faces([faces, &[0, 999]].concat()).unwrap(),
                &[999],
            )
            .unwrap();
            let cuts = [1, 99, 100, 256, 257, stop - 2, stop - 1];
            let sums = |route| {
                let visits = Visits {
                    route,
                    ..Visits::new(&game, &cuts)
                };
                let sums = Exact.evaluate(&visits, &Watch::default()).unwrap();
                sums.into_iter()
                    .map(|sum| Exact.value(sum).unwrap())
                    .collect::<Vec<_>>()
            };
            for &face in faces
                .iter()
                .filter(|&&face| (50..stop as i64).contains(&face) && face != 91 && face != 151)
            {
                assert_eq!(
                    sums(Route::Layers(face as u64)),
                    sums(Route::Step),
                    "{faces:?} to {stop}"
                );
            }
        }
    }
}
