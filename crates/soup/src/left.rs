//! What the other pot holds when one runs out.

use std::sync::OnceLock;

use itertools::{Itertools, chain};
use oddsmith_core::{
    Arithmetic, Cost, Error as CoreError, Method, Watch,
    limits::MAX_ROWS,
    number::{Field, Semiring},
};

use crate::{Error, Race, board::Board, table::Table};

/// The chances that a pot holds some amount when the other runs out.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Left<A: Arithmetic> {
    /// The amount, above 0.
    pub left: u64,
    /// The chance that B runs out first and A holds that much.
    pub a: A::Chance,
    /// The chance that A runs out first and B holds that much.
    pub b: A::Chance,
}

impl Race {
    /// The possible amounts left in the pot that does not run out, ascending. With the tie, the
    /// chances sum to 1.
    ///
    /// ```
    /// use oddsmith_soup::{Exact, Menu, Race, Serving};
    ///
    /// let matchboxes = Menu::new([Serving::new(1, 0, 1u8), Serving::new(0, 1, 1u8)])?;
    /// let left = Race::new(3, 3, matchboxes)?.left(Exact)?;
    /// assert_eq!((left[2].left, left[2].a.to_string()), (3, "1/8".into()));
    /// # Ok::<(), oddsmith_soup::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Core`] if the table is past a limit, the modulus divides a denominator, or the watch
    /// cancels.
    pub fn left<A: Arithmetic>(&self, arithmetic: A) -> Result<Vec<Left<A>>, Error> {
        let (amounts, chances) = if self.over_at_once().is_some() {
            let amounts = self
                .amounts
                .into_iter()
                .filter(|&amount| amount > 0)
                .collect_vec();
            let [a, b] = self.amounts.map(|amount| amount > 0);
            (
                amounts,
                [a, b, !a && !b]
                    .map(|holds| arithmetic.count(holds.into()))
                    .into(),
            )
        } else {
            let board = Board::new(self)?;
            let leftovers = Leftovers {
                race: self,
                table: Table::cheapest(&board, arithmetic)?.0,
                amounts: OnceLock::new(),
            };
            MAX_ROWS.check(leftovers.most_rows() / 2.0)?;
            let chances = arithmetic.evaluate(&leftovers, &self.watch)?;
            (leftovers.amounts.into_inner().unwrap_or_default(), chances)
        };
        MAX_ROWS.check(amounts.len() as f64)?;
        let chances = arithmetic.partition(chances)?.into_iter().tuples();
        Ok(amounts
            .into_iter()
            .zip(chances)
            .map(|(left, (a, b))| Left { left, a, b })
            .collect())
    }
}

/// The results are A's and B's chance for each row, and then the tie.
struct Leftovers<'a> {
    race: &'a Race,
    table: Table<'a>,
    /// The rows' amounts, which are the same in every kind of number that does not underflow.
    amounts: OnceLock<Vec<u64>>,
}

impl Leftovers<'_> {
    fn most_rows(&self) -> f64 {
        let [a, b] = self.table.board.amounts.map(|amount| amount as f64);
        (a + b).min(self.table.cells() * self.table.board.servings.len() as f64)
    }
}

impl Method for Leftovers<'_> {
    fn cost(&self) -> Cost {
        Cost {
            results: self.most_rows() / 2.0,
            tiny_results: true,
            ..self.table.cost()
        }
    }

    fn run<F: Field>(&self, field: F, watch: &Watch) -> Result<Vec<F::Number>, CoreError> {
        let endings = self.table.endings(field, watch)?;
        let [a, b] = [0, 1].map(|pot| {
            let (amount, unit) = (self.race.amounts[pot], self.table.board.units[pot]);
            endings.losses[pot]
                .iter()
                .rev()
                .map(move |(loss, chance)| (amount - loss * unit, chance))
        });
        let rows = a.merge_join_by(b, |a, b| a.0.cmp(&b.0)).collect_vec();
        self.amounts.get_or_init(|| {
            rows.iter()
                .map(|row| row.as_ref().reduce(|a, _| a).0)
                .collect()
        });
        let chances = rows
            .into_iter()
            .flat_map(|row| <[_; 2]>::from(row.left_and_right()));
        Ok(chain(
            chances.map(|side| side.map_or_else(F::Number::zero, |(_, chance)| chance.clone())),
            [endings.tie.clone()],
        )
        .collect())
    }
}
