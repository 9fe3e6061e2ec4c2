//! The outcome by turn.

use itertools::{Itertools, chain};
use oddsmith_core::{
    Arithmetic, Cost, Die, Error as CoreError, Real, UBig,
    number::{Field, Semiring},
    ops::EstimatedLog2,
    walk::{ByTurn, Spread, by_turn, likely_turns, spread_cost},
};

use crate::{
    Error, Race,
    board::Board,
    layers::{self, Layers},
    odds::certain,
    table::Table,
};

/// How long a race takes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turns<A: Arithmetic> {
    /// The mean number of turns, over all races and not only those in the table.
    pub mean: A::Value,
    /// The turns on which the race can end, ascending. A long or endless table stops where less than
    /// 10^−12 is left.
    pub rows: Vec<Turn<A>>,
    /// The chance that the race outlasts the table.
    pub remaining: A::Chance,
}

/// The chances that a race ends on one turn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Turn<A: Arithmetic> {
    /// The number of turns. One that pours nothing counts too.
    pub turn: u64,
    /// The chance that only A runs out on this turn.
    pub a_first: A::Chance,
    /// The chance that both do.
    pub tie: A::Chance,
    /// The chance that only B does.
    pub b_first: A::Chance,
}

impl Race {
    /// The chance of each outcome on each turn, and the mean number of turns.
    ///
    /// ```
    /// use oddsmith_soup::{Exact, Menu, Race};
    ///
    /// let turns = Race::new(50, 50, Menu::classic())?.turns(Exact)?;
    /// assert_eq!((turns.rows[0].turn, turns.rows[0].a_first.to_string()), (1, "1/2".into()));
    /// # Ok::<(), oddsmith_soup::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Race::left`].
    pub fn turns<A: Arithmetic>(&self, arithmetic: A) -> Result<Turns<A>, Error> {
        let (first_turn, mean, columns) = match self.over_at_once() {
            Some(outcome) => (
                0,
                A::Number::zero(),
                chain(certain(arithmetic, outcome), [A::Number::zero()]).collect(),
            ),
            None => {
                let board = Board::new(self)?;
                let (table, _) = Table::cheapest(&board, arithmetic)?;
                let columns = by_turn(arithmetic, &Servings::new(&board)?, &self.watch)?;
                let turns_a_serving =
                    arithmetic.ratio(&(&board.weight + &board.idle_weight), &board.weight)?;
                (
                    1,
                    turns_a_serving * &arithmetic.evaluate(&table, &self.watch)?[3],
                    columns,
                )
            }
        };
        let possible = (first_turn..)
            .zip(columns.chunks(4))
            .filter(|(_, row)| !row[..3].iter().all(Semiring::is_zero));
        let chances = chain(
            possible.clone().flat_map(|(_, row)| &row[..3]),
            columns.last(),
        )
        .cloned()
        .collect();
        let mut chances = arithmetic.partition(chances)?;
        let remaining = chances.swap_remove(chances.len() - 1);
        let rows = possible.zip(chances.into_iter().tuples());
        let rows = rows
            .map(|((turn, _), (a_first, tie, b_first))| Turn {
                turn,
                a_first,
                tie,
                b_first,
            })
            .collect();
        Ok(Turns {
            mean: arithmetic.value(mean)?,
            rows,
            remaining,
        })
    }
}

struct Servings<'a> {
    board: &'a Board,
    /// Two dice empty their pots independently, so each pot can be followed by itself.
    dice: Option<[Die; 2]>,
    total_weight: UBig,
}

impl<'a> Servings<'a> {
    fn new(board: &'a Board) -> Result<Self, CoreError> {
        let die = |faces: &[(u64, UBig)]| {
            Die::from_weights(
                faces
                    .iter()
                    .map(|(face, weight)| (*face as i64, weight.clone())),
            )
        };
        let dice = match &board.dice {
            Some([a, b]) => Some([die(a)?, die(b)?]),
            None => None,
        };
        let mut servings = Self {
            board,
            dice,
            total_weight: &board.weight + &board.idle_weight,
        };
        // Few long steps leave most totals out, which only the strips make use of.
        let turns = servings.most_turns().min(servings.likely_turns());
        if servings.dice.is_some()
            && servings.strips_cost(turns).operations < servings.cost(turns).operations
        {
            servings.dice = None;
        }
        Ok(servings)
    }

    fn strips_cost(&self, turns: f64) -> Cost {
        let pouring_turns = turns.min(self.board.most_turns());
        let cost = layers::cost(self.board, pouring_turns);
        let mixing = if self.board.idle_weight.is_zero() {
            0.0
        } else {
            turns * pouring_turns
        };
        Cost {
            operations: cost.operations + 2.0 * mixing,
            products: 2.0 * mixing,
            ..cost
        }
    }
}

impl ByTurn for Servings<'_> {
    const COLUMNS: usize = 4;

    fn most_turns(&self) -> f64 {
        if self.board.idle_weight.is_zero() {
            self.board.most_turns()
        } else {
            f64::INFINITY
        }
    }

    fn likely_turns(&self) -> f64 {
        let chance = |weight: &UBig| (Real::from(weight) / Real::from(&self.total_weight)).to_f64();
        let [a, b] = self.board.amounts.map(|amount| amount as f64);
        // While the race is on, A has lost less than all, B too, and so has any mean of the two.
        let bound = |a_share: f64| {
            let share = |serving: &crate::Serving| {
                a_share * serving.a as f64 / a + (1.0 - a_share) * serving.b as f64 / b
            };
            likely_turns(
                &self
                    .board
                    .servings
                    .iter()
                    .map(|serving| (share(serving), chance(&serving.weight)))
                    .collect_vec(),
                1.0,
            )
        };
        bound(0.0).min(bound(0.5)).min(bound(1.0))
    }

    fn cost(&self, turns: f64) -> Cost {
        let bits = turns * f64::from(self.total_weight.log2_bounds().1);
        let Some(dice) = &self.dice else {
            return Cost {
                bits,
                ..self.strips_cost(turns)
            };
        };
        let [a, b] =
            [0, 1].map(|pot| spread_cost(dice[pot].runs(), self.board.amounts[pot], turns));
        Cost {
            bits,
            operations: a.operations + b.operations,
            products: 4.0 * turns,
            numbers: a.numbers + b.numbers,
            ..a
        }
    }

    fn start<F: Field>(&self, field: F) -> Result<impl FnMut(&mut Vec<F::Number>), CoreError> {
        let spread = |die: &Die, amount| Spread::new(field, die.runs(), die.total_weight(), amount);
        let mut pots = match &self.dice {
            Some([a, b]) => Some([
                spread(a, self.board.amounts[0])?,
                spread(b, self.board.amounts[1])?,
            ]),
            None => None,
        };
        let mut layers = Layers::new(field, self.board)?;
        let share = |weight| field.ratio(weight, &self.total_weight);
        let mut idling = Idling::new(
            field.count(1),
            share(&self.board.idle_weight)?,
            share(&self.board.weight)?,
        );
        Ok(move |columns: &mut Vec<F::Number>| match &mut pots {
            Some(pots) => {
                let [(a_empties, a_holds), (b_empties, b_holds)] =
                    pots.each_mut().map(|pot| (pot.turn(), pot.remaining()));
                columns.extend([
                    a_empties.clone() * &b_holds,
                    a_empties * &b_empties,
                    b_empties * &a_holds,
                    a_holds * &b_holds,
                ]);
            }
            None if self.board.idle_weight.is_zero() => columns.extend(layers.turn()),
            None => columns.extend(idling.turn(&mut layers)),
        })
    }
}

/// Spreads the turns that pour over all turns, among which those that pour nothing fall by chance.
struct Idling<N> {
    idle: N,
    pouring: N,
    /// The chance that m of the turns so far have poured, for as long as the race may be on.
    poured: Vec<N>,
    /// By column, the turns that pour. Only the last column has a turn 0.
    columns: [Vec<N>; 4],
}

impl<N: oddsmith_core::number::Number> Idling<N> {
    fn new(one: N, idle: N, pouring: N) -> Self {
        Self {
            idle,
            pouring,
            poured: vec![one.clone()],
            columns: [vec![], vec![], vec![], vec![one]],
        }
    }

    fn turn(&mut self, layers: &mut Layers<N>) -> [N; 4] {
        if self.columns[3]
            .last()
            .is_some_and(|going_on| !going_on.is_zero())
        {
            self.columns
                .iter_mut()
                .zip(layers.turn())
                .for_each(|(column, chance)| column.push(chance));
        }
        let mixed = |poured: &[N], column: &[N]| {
            let mut sum = N::zero();
            sum.add_dot(poured, column);
            sum
        };
        let [a_first, tie, b_first] =
            [0, 1, 2].map(|outcome| mixed(&self.poured, &self.columns[outcome]) * &self.pouring);
        let mut next = vec![N::zero(); self.columns[3].len()];
        N::add_scaled(&mut next, &self.poured, &self.idle);
        N::add_scaled(&mut next[1..], &self.poured, &self.pouring);
        self.poured = next;
        [a_first, tie, b_first, mixed(&self.poured, &self.columns[3])]
    }
}
