//! The table of all states, walked forward from the full pots.
//!
//! A cell holds the chance that the pots ever have lost so much. The table is the method for small,
//! exact and awkward races, and for what is left in the other pot. It only adds and multiplies.

use itertools::Itertools;
use oddsmith_core::{
    Arithmetic, Cost, Error, Method, Watch,
    number::{Field, Semiring, vectorized},
    walk::{Frontier, multisets},
};

use crate::{
    board::Board,
    race::{A_FIRST, B_FIRST, outcome},
};

/// As a [`Method`], its results are the three outcomes and the mean number of turns that pour.
#[derive(Clone, Copy)]
pub(crate) struct Table<'a> {
    pub(crate) board: &'a Board,
    /// Whether to hold only the cells that are reached.
    sparse: bool,
}

/// How the races end.
pub(crate) struct Endings<N> {
    /// For each pot, by ascending loss: the chance that it has lost so much when the other runs out.
    pub(crate) losses: [Vec<(u64, N)>; 2],
    pub(crate) tie: N,
    pub(crate) turns: N,
}

impl<'a> Table<'a> {
    /// The cheaper kind of table, with its price.
    pub(crate) fn cheapest(
        board: &'a Board,
        arithmetic: impl Arithmetic,
    ) -> Result<(Self, f64), Error> {
        arithmetic.cheapest(
            [false, true]
                .map(|sparse| Self { board, sparse })
                .map(|table| (table, table.cost())),
        )
    }

    pub(crate) fn endings<F: Field>(
        self,
        field: F,
        watch: &Watch,
    ) -> Result<Endings<F::Number>, Error> {
        if self.sparse {
            self.walk_cells(field, watch)
        } else {
            vectorized(
                #[inline(always)]
                || self.walk_rows(field, watch),
            )
        }
    }

    /// The servings that leave A as it is come first.
    fn standing(self) -> usize {
        self.board
            .servings
            .partition_point(|serving| serving.a == 0)
    }

    fn longest_a(self) -> u64 {
        self.board.servings[self.board.servings.len() - 1].a
    }

    /// A bound on the cells that are reached.
    pub(crate) fn cells(self) -> f64 {
        let [a, b] = self.board.amounts.map(|amount| amount as f64);
        (a * b).min(multisets(
            self.board.most_turns(),
            self.board.servings.len() as u64 + 1,
        ))
    }

    fn walk_cells<F: Field>(self, field: F, watch: &Watch) -> Result<Endings<F::Number>, Error> {
        let Board {
            amounts,
            servings,
            weight,
            ..
        } = self.board;
        let chances: Vec<_> = servings
            .iter()
            .map(|serving| field.ratio(&serving.weight, weight))
            .try_collect()?;
        let mut endings = Endings {
            losses: [vec![], vec![]],
            tie: F::Number::zero(),
            turns: F::Number::zero(),
        };
        let mut frontier = Frontier::new([0, 0], field.count(1));
        while let Some((loss, chance)) = frontier.pop() {
            match outcome([0, 1].map(|pot| loss[pot] == amounts[pot])) {
                Some(A_FIRST) => endings.losses[1].push((loss[1], chance)),
                Some(B_FIRST) => endings.losses[0].push((loss[0], chance)),
                Some(_) => endings.tie = chance,
                None => {
                    watch.report(loss[0] as f64 / amounts[0] as f64)?;
                    endings.turns += &chance;
                    for (serving, step) in servings.iter().zip(&chances) {
                        let next = [
                            loss[0].saturating_add(serving.a),
                            loss[1].saturating_add(serving.b),
                        ];
                        frontier.add([0, 1].map(|pot| next[pot].min(amounts[pot])), &chance, step);
                    }
                }
            }
        }
        Ok(endings)
    }

    /// A row is one loss of A. Its last cell stands for an empty B, and the last row for an empty A.
    #[inline(always)]
    fn walk_rows<F: Field>(self, field: F, watch: &Watch) -> Result<Endings<F::Number>, Error> {
        let [a, b] = self.board.amounts.map(|amount| amount as usize);
        let Moves {
            within_row,
            b_roll,
            to_later_rows,
        } = self.moves(field)?;
        let blank = vec![F::Number::zero(); b + 1];
        let mut ring = vec![blank.clone(); (self.longest_a() as usize + 1).min(a)];
        let (mut last_row, mut row, mut rolled) = (blank.clone(), blank.clone(), blank);
        let (mut a_losses, mut turns) = (Vec::new(), F::Number::zero());
        ring[0][0] = field.count(1);
        let ring_size = ring.len();
        for a_loss in 0..a {
            watch.report(a_loss as f64 / a as f64)?;
            row.fill(F::Number::zero());
            std::mem::swap(&mut row, &mut ring[a_loss % ring_size]);
            let first = row[..b]
                .iter()
                .position(|cell| !cell.is_zero())
                .unwrap_or(b);
            if !within_row.is_empty() {
                fill_row(&mut row[first..], &within_row);
            }
            a_losses.extend((!row[b].is_zero()).then(|| (a_loss as u64, row[b].clone())));
            let end = row[..b]
                .iter()
                .rposition(|cell| !cell.is_zero())
                .map_or(first, |last| last + 1);
            let mut cells = &row[first..end];
            turns += &Semiring::total(cells);
            if !b_roll.is_empty() {
                rolled[first..].fill(F::Number::zero());
                for (step, weight) in &b_roll {
                    pour(&mut rolled[first..], cells, *step, weight);
                }
                cells = &rolled[first..];
            }
            for ([a_step, b_step], chance) in &to_later_rows {
                let target = if a_loss + a_step < a {
                    &mut ring[(a_loss + a_step) % ring_size]
                } else {
                    &mut last_row
                };
                pour(&mut target[first..], cells, *b_step, chance);
            }
        }
        let tie = last_row.pop().unwrap_or_else(F::Number::zero);
        let b_losses = (0..)
            .zip(last_row)
            .filter(|(_, chance)| !chance.is_zero())
            .collect();
        Ok(Endings {
            losses: [a_losses, b_losses],
            tie,
            turns,
        })
    }

    fn moves<F: Field>(self, field: F) -> Result<Moves<F::Number>, Error> {
        let (standing, moving) = self.board.servings.split_at(self.standing());
        let chance = |weight| field.ratio(weight, &self.board.weight);
        let within_row = standing
            .iter()
            .map(|s| Ok((s.b as usize, chance(&s.weight)?)))
            .collect::<Result<_, Error>>()?;
        let (b_roll, to_later_rows) = match &self.board.dice {
            Some([a_die, b_die]) => (
                b_die
                    .iter()
                    .map(|(face, weight)| (*face as usize, field.whole(weight.as_ibig())))
                    .collect(),
                a_die
                    .iter()
                    .filter(|(face, _)| *face > 0)
                    .map(|(face, weight)| Ok(([*face as usize, 0], chance(weight)?)))
                    .collect(),
            ),
            None => (
                vec![],
                moving
                    .iter()
                    .map(|s| Ok(([s.a as usize, s.b as usize], chance(&s.weight)?)))
                    .collect::<Result<_, Error>>(),
            ),
        };
        Ok(Moves {
            within_row,
            b_roll,
            to_later_rows: to_later_rows?,
        })
    }
}

/// The menu as the rows need it. Two dice are rolled one after the other, so that a cell costs the
/// sum of their faces and not the product.
struct Moves<N> {
    within_row: Vec<(usize, N)>,
    b_roll: Vec<(usize, N)>,
    to_later_rows: Vec<([usize; 2], N)>,
}

/// Adds `chance` times `cells`, moved on by `step`, to a row whose last cell takes what goes past it.
#[inline(always)]
fn pour<N: Semiring>(row: &mut [N], cells: &[N], step: usize, chance: &N) {
    let last = row.len() - 1;
    let (inside, past) = cells.split_at(last.saturating_sub(step).min(cells.len()));
    N::add_scaled(&mut row[step.min(last)..], inside, chance);
    row[last].add_product(&N::total(past), chance);
}

/// Lets the servings that drain only B work along a row.
#[inline(always)]
fn fill_row<N: Semiring>(row: &mut [N], steps: &[(usize, N)]) {
    let last = row.len() - 1;
    for place in 1..last {
        let (before, rest) = row.split_at_mut(place);
        for (step, chance) in steps.iter().rev().filter(|(step, _)| *step <= place) {
            rest[0].add_product(&before[place - step], chance);
        }
    }
    for (step, chance) in steps {
        let emptying = N::total(&row[last.saturating_sub(*step)..last]);
        row[last].add_product(&emptying, chance);
    }
}

impl Method for Table<'_> {
    fn cost(&self) -> Cost {
        let [a, b] = self.board.amounts.map(|amount| amount as f64);
        let servings = self.board.servings.len() as f64;
        let (operations, numbers) = if self.sparse {
            type Costs = Frontier<u64, f64>;
            (
                self.cells() * (servings + 1.0) * Costs::OPERATIONS_A_STEP,
                self.cells() * Costs::NUMBERS_A_PLACE,
            )
        } else {
            let passes = self
                .board
                .dice
                .as_ref()
                .map_or(servings, |[a, b]| (a.len() + b.len()) as f64)
                + self.standing() as f64;
            (
                a * (0.7 * b + 10.0) * (passes + 2.0),
                (self.longest_a() as f64 + 6.0) * (b + 4.0) + 2.0 * a,
            )
        };
        Cost {
            operations,
            numbers,
            ..self.board.walk_cost()
        }
    }

    fn run<F: Field>(&self, field: F, watch: &Watch) -> Result<Vec<F::Number>, Error> {
        let Endings { losses, tie, turns } = self.endings(field, watch)?;
        let [b_first, a_first] =
            losses.map(|losses| Semiring::sum(losses.iter().map(|(_, chance)| chance)));
        Ok(vec![a_first, tie, b_first, turns])
    }
}
