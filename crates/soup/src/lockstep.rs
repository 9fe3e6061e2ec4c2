//! Menus on which both pots always lose the same, in their units: a race along one line.

use oddsmith_core::{
    Cost, Error, Method, Watch,
    number::{Field, Semiring},
    walk::{Steps, leap_cost},
};

use crate::board::Board;

/// Finds where the common loss first reaches A's amount, which is the smaller.
pub(crate) struct Lockstep<'a>(&'a Board);

impl<'a> Lockstep<'a> {
    pub(crate) fn new(board: &'a Board) -> Option<Self> {
        let applies = board.amounts[0] <= board.amounts[1]
            && board.servings.iter().all(|serving| serving.a == serving.b);
        applies.then_some(Self(board))
    }
}

impl Method for Lockstep<'_> {
    fn cost(&self) -> Cost {
        let Board {
            amounts, servings, ..
        } = self.0;
        let leap = leap_cost(
            amounts[0],
            servings[servings.len() - 1].a,
            servings.len() as u64,
        );
        Cost {
            operations: leap.operations,
            products: leap.products,
            numbers: leap.numbers,
            ..self.0.walk_cost()
        }
    }

    fn run<F: Field>(&self, field: F, watch: &Watch) -> Result<Vec<F::Number>, Error> {
        let Board {
            amounts: [a, b],
            servings,
            weight,
            ..
        } = self.0;
        let steps = servings
            .iter()
            .map(|serving| Ok((serving.a as usize, field.ratio(&serving.weight, weight)?)));
        let steps = Steps::new(steps.collect::<Result<Vec<_>, Error>>()?);
        let front = steps.leap(field.count(1), *a, |stop, _| {
            watch.report(stop as f64 / *a as f64)
        })?;
        let (a_first, tie) = front
            .chances
            .split_at((b - a).min(front.chances.len() as u64) as usize);
        Ok(vec![
            Semiring::sum(a_first),
            Semiring::sum(tie),
            F::Number::zero(),
        ])
    }
}
