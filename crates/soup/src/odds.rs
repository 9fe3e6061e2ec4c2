//! The headline answer, by the cheapest method that keeps the accuracy promise.

use itertools::Itertools;
use oddsmith_core::{
    Arithmetic, Error as CoreError, Method, Real, Watch,
    limits::MAX_WORK,
    number::Semiring,
    walk::{MarkedStep, invert, invert_price},
};
use smallvec::SmallVec;

use crate::{
    Error, Race,
    board::{Board, tidy},
    line::Line,
    lockstep::Lockstep,
    race::{TIE, outcome},
    rare,
    table::Table,
};

/// Which pot runs out first. The first three chances sum to 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds<A: Arithmetic> {
    /// The chance that A runs out while B holds something.
    pub a_first: A::Chance,
    /// The chance that both run out on the same turn.
    pub tie: A::Chance,
    /// The chance that B runs out while A holds something.
    pub b_first: A::Chance,
    /// `a_first` plus half of `tie`.
    pub score: A::Chance,
}

impl Race {
    /// The chances of the three outcomes, and the score.
    ///
    /// ```
    /// use oddsmith_soup::{Floating, Menu, Race};
    ///
    /// let odds = Race::new(1_000_000_000, 1_000_000_000, Menu::classic())?.odds(Floating)?;
    /// assert_eq!(odds.score.significant(8), "1 - 2.4893564e-889331");
    /// # Ok::<(), oddsmith_soup::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::OutOfReach`], or [`Error::Core`] if the question is past a limit, the modulus divides
    /// a denominator, or the watch cancels.
    pub fn odds<A: Arithmetic>(&self, arithmetic: A) -> Result<Odds<A>, Error> {
        let outcomes = self.outcomes(arithmetic)?;
        let half_tie = match &outcomes[TIE] {
            tie if tie.is_zero() => tie.clone(),
            tie => arithmetic.divide(tie.clone(), 2)?,
        };
        let score = arithmetic.chance(outcomes[0].clone() + &half_tie, half_tie + &outcomes[2])?;
        let [a_first, tie, b_first] = arithmetic.three_ways(outcomes)?;
        Ok(Odds {
            a_first,
            tie,
            b_first,
            score,
        })
    }

    fn outcomes<A: Arithmetic>(&self, arithmetic: A) -> Result<[A::Number; 3], Error> {
        let only_one_drains = outcome(self.menu.drains()).filter(|&outcome| outcome != TIE);
        if let Some(outcome) = self.over_at_once().or(only_one_drains) {
            return Ok(certain(arithmetic, outcome));
        }
        let board = Board::new(self)?;
        let boards = [&board, &board.swapped()];
        // A step that empties a pot by itself is shortened on the board, which can spoil one total.
        let mut whole_steps = self.menu.servings().unwrap_or_default().to_vec();
        tidy(&mut whole_steps);
        let lines = [1, 0].map(|pot| {
            Line::new(board.amounts, &board.servings, pot)
                .or_else(|| Line::new(self.amounts, &whole_steps, pot))
        });

        let mut plan = Plan {
            arithmetic,
            ways: SmallVec::new(),
            refusal: None,
        };
        for (swapped, board, line) in [(false, boards[0], &lines[0]), (true, boards[1], &lines[1])]
        {
            plan.add_ways(swapped, board, line.as_ref());
        }
        plan.follow(&self.watch)
    }
}

/// The outcomes when one is certain.
pub(crate) fn certain<A: Arithmetic>(arithmetic: A, outcome: usize) -> [A::Number; 3] {
    [0, 1, 2].map(|other| arithmetic.count((other == outcome).into()))
}

/// The methods that apply to a race. Each can be run on the race as it is, or with its pots swapped.
struct Plan<'a, A> {
    arithmetic: A,
    /// Each with its price, and whether its pots are swapped.
    ways: SmallVec<[(f64, bool, Way<'a>); 8]>,
    /// Why the first method that was left out was.
    refusal: Option<CoreError>,
}

enum Way<'a> {
    Recurrence(&'a Line<'a>),
    Lockstep(Lockstep<'a>),
    Table(Table<'a>),
    InvertLine(&'a Line<'a>),
    Invert(Vec<MarkedStep<'a>>, u64),
}

impl<'a, A: Arithmetic> Plan<'a, A> {
    /// Inversion gives up after this much work, or five times its usual price if that is more.
    const INVERSION_BUDGET: f64 = 2e9;

    fn add_ways(&mut self, swapped: bool, board: &'a Board, line: Option<&'a Line<'a>>) {
        let (arithmetic, floating) = (self.arithmetic, A::IS_FLOATING);
        let mut add = |priced: Result<(Way<'a>, f64), CoreError>| match priced {
            Ok((way, price)) => self
                .ways
                .extend(price.is_finite().then_some((price, swapped, way))),
            Err(refusal) => _ = self.refusal.get_or_insert(refusal),
        };
        if let Some(line) = line.filter(|line| !floating || line.only_adds()) {
            add(arithmetic.cheapest([(Way::Recurrence(line), line.cost())]));
        }
        if let Some(lockstep) = Lockstep::new(board) {
            add(arithmetic
                .price(&lockstep.cost())
                .map(|price| (Way::Lockstep(lockstep), price)));
        }
        add(Table::cheapest(board, arithmetic).map(|(table, price)| (Way::Table(table), price)));
        match line {
            _ if !floating => {}
            Some(line) => add(Ok((
                Way::InvertLine(line),
                invert_price(&line.steps, line.turns + 1),
            ))),
            None => {
                let (steps, stop) = (board.marked_steps(), board.amounts[0]);
                // Walking the pot that lasts far shorter leaves a distribution too flat to invert.
                let flatness = (board.amounts[1] as f64 / stop as f64 / 100.0).max(1.0);
                let price = invert_price(&steps, stop) * flatness;
                add(Ok((Way::Invert(steps, stop), price)));
            }
        }
    }

    /// Tries the methods from the cheapest up, until one answers.
    fn follow(mut self, watch: &Watch) -> Result<[A::Number; 3], Error> {
        self.ways.sort_by(|a, b| a.0.total_cmp(&b.0));
        let sure_price = self
            .ways
            .iter()
            .find(|way| matches!(way.2, Way::Table(_) | Way::Lockstep(_)))
            .map(|way| way.0);
        let mut bad_modulus = None;
        for (price, swapped, way) in self.ways.iter().filter(|way| way.0 <= MAX_WORK.most as f64) {
            let budget = Self::INVERSION_BUDGET
                .max(5.0 * price)
                .min(sure_price.unwrap_or(MAX_WORK.most as f64));
            match way.run(self.arithmetic, budget, watch) {
                Ok(Some([first, tie, last])) => {
                    return Ok(if *swapped {
                        [last, tie, first]
                    } else {
                        [first, tie, last]
                    });
                }
                Ok(None) => {}
                // The recurrence divides by more numbers than the table does.
                Err(error @ CoreError::NotInvertible(_)) => bad_modulus = Some(error),
                Err(error) => return Err(error.into()),
            }
        }
        let refusal = bad_modulus.or(self.refusal.filter(|_| !A::IS_FLOATING));
        Err(refusal.map_or(Error::OutOfReach, Error::Core))
    }
}

impl Way<'_> {
    /// `None` if the method cannot keep the accuracy promise on this race.
    fn run<A: Arithmetic>(
        &self,
        arithmetic: A,
        budget: f64,
        watch: &Watch,
    ) -> Result<Option<[A::Number; 3]>, CoreError> {
        let from_reals = |chances: Option<[Real; 3]>| {
            chances.map(|chances| chances.map(|x| arithmetic.from_real(x).expect("floating")))
        };
        match self {
            Self::Recurrence(line) => {
                let results = arithmetic.evaluate(*line, watch)?;
                let rest = arithmetic.count(1) - &results[0] - &results[1];
                let cancelled = arithmetic.approximate(&rest).is_some_and(|rest| rest < 0.1);
                Ok(results
                    .into_iter()
                    .take(2)
                    .chain([rest])
                    .next_array()
                    .filter(|_| !cancelled))
            }
            Self::Lockstep(lockstep) => Ok(arithmetic
                .evaluate(lockstep, watch)?
                .into_iter()
                .next_array()),
            Self::Table(table) => Ok(arithmetic.evaluate(table, watch)?.into_iter().next_array()),
            Self::InvertLine(line) => match invert(&line.steps, line.turns + 1, budget, watch)? {
                None => rare::outcomes(line, budget, watch).map(from_reals),
                chances => Ok(from_reals(chances)),
            },
            Self::Invert(steps, stop) => invert(steps, *stop, budget, watch).map(from_reals),
        }
    }
}
