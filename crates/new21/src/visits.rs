//! The chance of visiting each total below the stop, summed between cuts, for any die.
//!
//! Faces of at least the stop leave at once, as a bust does, so only the others are steps here.

use std::ops::RangeInclusive;

use oddsmith_core::{
    Arithmetic, Cost, Error, Floating, Method, Real, UBig, Watch,
    number::{Field, Semiring, vectorized},
    ops::EstimatedLog2,
    walk::{Frontier, Steps, leap_cost, multisets},
};

use crate::{Game, settle};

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
        let routes = [Route::Step, Route::Leap, Route::Sparse].map(|route| Self { route, ..self });
        arithmetic.cheapest(routes.map(|visits| (visits, visits.route_cost(walk))))
    }

    pub(crate) fn price(self, arithmetic: impl Arithmetic) -> Result<f64, Error> {
        Ok(self.cheapest(arithmetic)?.1)
    }

    pub(crate) fn sums<A: Arithmetic>(self, arithmetic: A) -> Result<Vec<A::Number>, Error> {
        let (method, price) = self.cheapest(arithmetic)?;
        if let Some(from_real) = A::FROM_REAL
            && let Some(sums) = settle::sums(self, price)?
        {
            return Ok(sums.into_iter().map(from_real).collect());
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

/// Sums the chances of ascending totals between the cuts.
struct Sums<'a, N> {
    cuts: &'a [u64],
    /// The last is still open.
    sums: Vec<N>,
}

impl<'a, N: Semiring> Sums<'a, N> {
    fn new(cuts: &'a [u64]) -> Self {
        Self {
            cuts,
            sums: vec![N::zero()],
        }
    }

    /// Adds the chances of the totals from `total` on.
    #[inline(always)]
    fn add(&mut self, mut total: u64, mut chances: &[N]) {
        while !chances.is_empty() {
            let open = self.sums.len() - 1;
            let room = self
                .cuts
                .get(open)
                .map_or(u64::MAX, |cut| cut.saturating_sub(total));
            let (inside, later) = chances.split_at(room.min(chances.len() as u64) as usize);
            self.sums[open] += &N::total(inside);
            if !later.is_empty() {
                self.sums.push(N::zero());
            }
            (total, chances) = (total + inside.len() as u64, later);
        }
    }

    fn finish(mut self) -> Vec<N> {
        self.sums.resize(self.cuts.len() + 1, N::zero());
        self.sums
    }
}
