//! The distribution of the number of draws.

use itertools::{Itertools, chain};
use oddsmith_core::{
    Arithmetic, Cost, Error as CoreError, IBig, Run, Total, UBig,
    chain::{self, Chain},
    number::{Field, Semiring},
    ops::EstimatedLog2,
    walk::{ByTurn, Spread, by_turn, likely_turns, most_turns, spread_cost},
};

use crate::{Error, Game, reduced::ReducedGame};

/// How many draws a game takes.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Turns<A: Arithmetic> {
    /// The turns on which the game can end, ascending. A long or endless table stops where less than
    /// 10^−12 is left.
    #[cfg_attr(feature = "serde", serde(bound = ""))]
    pub rows: Vec<Turn<A>>,
    /// The chance that the game outlasts the table.
    pub remaining: A::Chance,
}

/// The chance that a game ends on one turn, by a bust or by reaching the stop.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Turn<A: Arithmetic> {
    /// The number of draws.
    pub turn: u64,
    /// The chance of exactly so many.
    pub exactly: A::Chance,
    /// The chance of at most so many.
    pub at_most: A::Chance,
}

impl Game {
    /// The chance of each number of draws.
    ///
    /// ```
    /// use oddsmith_new21::{Exact, Game};
    ///
    /// let turns = Game::uniform(7, 6)?.turns(Exact)?;
    /// assert_eq!((turns.rows[0].turn, turns.rows[0].exactly.to_string()), (2, "7/12".into()));
    /// # Ok::<(), oddsmith_new21::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Game::odds`]. A table has at most [`MAX_ROWS`](crate::limits::MAX_ROWS) rows.
    pub fn turns<A: Arithmetic>(&self, arithmetic: A) -> Result<Turns<A>, Error> {
        let (mut endings, mut remaining) = (Vec::new(), A::Number::zero());
        let draws = Draws::new(self);
        if self.stop() == 0 || draws.are_sparse() {
            let game = self.map_outcomes(|_| ());
            for (turn, sums) in (0..).zip(chain::sums_by_turn(&game, arithmetic, &self.watch)?) {
                endings.extend(sums.outcomes.into_iter().map(|((), chance)| (turn, chance)));
                remaining = sums.unfinished;
            }
        } else {
            self.watch.announce(match draws.wide {
                Some(_) => "inclusion and exclusion",
                None => "convolution",
            });
            let columns = by_turn(arithmetic, &draws, &self.watch)?;
            for (turn, (ended, going_on)) in (1..).zip(columns.into_iter().tuples()) {
                endings.push((turn, ended));
                remaining = going_on;
            }
        }
        let ended = Semiring::sum(endings.iter().map(|(_, chance)| chance));
        let rows = Total::tabulate(arithmetic, endings, &remaining)?;
        let turn = |row: Total<u64, A>| Turn {
            turn: row.total,
            exactly: row.exactly,
            at_most: row.at_most,
        };
        Ok(Turns {
            rows: rows.into_iter().map(turn).collect(),
            remaining: arithmetic.chance(remaining, ended)?,
        })
    }
}

struct Draws<'a> {
    game: &'a ReducedGame,
    /// The faces that do not bust, 0 among them.
    runs: Vec<Run>,
    total_weight: &'a UBig,
    /// W, if the die is uniform on 1..=W and so wide that counting rolls is the cheaper method.
    wide: Option<u64>,
}

impl<'a> Draws<'a> {
    fn new(game: &'a Game) -> Self {
        let (total_weight, game) = (game.draw().total_weight(), &game.reduced);
        let zero = Run::new(0, 0, total_weight - &game.weight);
        let zero = Some(zero).filter(|run| !run.weight.is_zero());
        let is_wide = |&width: &u64| zero.is_none() && width / 32 >= (game.stop / width).max(1);
        Self {
            game,
            wide: game.uniform_width().filter(is_wide),
            runs: chain(zero, game.runs.iter().cloned()).collect(),
            total_weight,
        }
    }
}

impl Draws<'_> {
    /// Whether so few totals can be reached that the chain is the cheaper.
    fn are_sparse(&self) -> bool {
        let turns = self.most_turns().min(self.likely_turns());
        self.game.chain_cost().operations * turns < self.cost(turns).operations
    }
}

impl ByTurn for Draws<'_> {
    const COLUMNS: usize = 2;

    fn most_turns(&self) -> f64 {
        most_turns(&self.runs, self.game.stop)
    }

    fn likely_turns(&self) -> f64 {
        likely_turns(&self.runs, self.total_weight, self.game.stop)
    }

    fn cost(&self, turns: f64) -> Cost {
        let bits = turns * f64::from(self.total_weight.log2_bounds().1);
        let Some(width) = self.wide else {
            return Cost {
                bits,
                ..spread_cost(&self.runs, self.game.stop, turns)
            };
        };
        // The counts are long whole numbers in every arithmetic.
        let (laps, words) = ((self.game.stop / width + 1) as f64, bits / 64.0);
        Cost {
            bits,
            operations: turns * laps * (100.0 + words * turns / 100.0),
            numbers: laps * words,
            ..Cost::default()
        }
    }

    fn start<F: Field>(&self, field: F) -> Result<impl FnMut(&mut Vec<F::Number>), CoreError> {
        let mut spread = Spread::new(field, &self.runs, self.total_weight, self.game.stop)?;
        let mut rolls = self
            .wide
            .map(|width| ShortRolls::new(self.game.stop, width));
        let bust = field.ratio(&self.game.bust_weight, self.total_weight)?;
        let one_face = field.ratio(&UBig::ONE, self.total_weight)?;
        let (mut going_on, mut one_roll) = (field.count(1), field.count(1));
        Ok(move |columns: &mut Vec<F::Number>| {
            if let Some(rolls) = &mut rolls {
                one_roll = one_roll.clone() * &one_face;
                columns.extend(rolls.turn().map(|count| field.whole(&count) * &one_roll));
            } else {
                let ended = spread.turn() + &(bust.clone() * &going_on);
                going_on = spread.remaining();
                columns.extend([ended, going_on.clone()]);
            }
        })
    }
}

/// Counts the rolls of t dice on 1..=W that stay below k, as Σ_j (−1)^j · C(t, j) · C(k − 1 − jW, t).
struct ShortRolls {
    width: u64,
    turn: u64,
    /// For each j, k − 1 − jW and its binomial coefficient with t.
    binomials: Vec<(u64, IBig)>,
    short: IBig,
}

impl ShortRolls {
    fn new(stop: u64, width: u64) -> Self {
        let tops = (0..=(stop - 1) / width).map(|j| stop - 1 - j * width);
        Self {
            width,
            turn: 0,
            binomials: tops.map(|top| (top, IBig::ONE)).collect(),
            short: IBig::ONE,
        }
    }

    /// The rolls that reach the stop on the next turn, and those that still fall short.
    fn turn(&mut self) -> [IBig; 2] {
        self.turn += 1;
        let (mut short, mut signed_choices) = (IBig::ZERO, IBig::ONE);
        for (j, (top, binomial)) in (0..).zip(&mut self.binomials) {
            *binomial = &*binomial * top.saturating_sub(self.turn - 1) / self.turn;
            short += &signed_choices * &*binomial;
            signed_choices = -signed_choices * self.turn.saturating_sub(j) / (j + 1);
        }
        let reaching = &self.short * self.width - &short;
        self.short = short.clone();
        [reaching, short]
    }
}
