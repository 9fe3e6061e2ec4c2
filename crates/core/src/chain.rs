//! Games as absorbing Markov chains: a start, weighted moves from each state, and outcomes.
//!
//! Let v be the mean number of visits to each state. Then an outcome's chance is
//! Σ v · P(state → outcome) and the mean number of turns is Σ v, so one forward pass gives both.
//! Nothing is ever subtracted, so the smallest chances keep their digits.
//!
//! The crate's front page has an example.

mod answer;
mod by_turn;
mod components;
mod eliminate;
mod graph;
mod meter;
mod moves;
mod opening;
mod ranked;
mod sort;
mod visits;

use std::hash::Hash;

pub use self::{
    answer::{Odds, Sums, Turn, Turns},
    moves::Moves,
    opening::Opening,
};
use self::{
    by_turn::Length,
    graph::Graph,
    meter::{Meter, Stop},
};
use crate::{
    Arithmetic, Error, Floating, Watch,
    number::{Field, Quads},
};

/// The rules of a game.
pub trait Chain {
    /// All that matters of the game so far. States are solved in ascending order,
    /// which is quickest if moves go to near neighbours in that order.
    type State: Clone + Ord + Hash;
    /// A way for the game to end.
    type Outcome: Clone + Ord + Hash;

    /// The state before the first turn.
    fn start(&self) -> Self::State;

    /// How the game has ended, if it is over in this state.
    fn outcome(&self, state: &Self::State) -> Option<Self::Outcome>;

    /// Lists what a turn can lead to, from a state in which the game is not over.
    fn moves(&self, state: &Self::State, moves: &mut Moves<Self::State>);

    /// A measure of progress that every move raises, unless it stays put, such as the cards drawn.
    ///
    /// A game that has one for every state is solved faster, in the memory of a few ranks.
    fn rank(&self, _state: &Self::State) -> Option<u64> {
        None
    }

    /// The stretch from the start, if there is one, in which every turn is alike.
    fn opening(&self) -> Option<Opening<'_, Self::State>> {
        None
    }

    /// The same game, with its outcomes renamed or merged.
    fn map_outcomes<O: Clone + Ord + Hash>(
        &self,
        rename: impl Fn(Self::Outcome) -> O,
    ) -> impl Chain<Outcome = O> {
        Renamed(self, rename)
    }
}

/// The chance of each outcome, and the mean number of turns.
///
/// # Errors
///
/// [`Error::NeverEnds`], [`Error::RankNotRaised`] and [`Error::NegativeWeight`] for faults of the
/// rules. Otherwise if the budget runs out, the modulus cannot serve, or the work is cancelled.
pub fn odds<C: Chain, A: Arithmetic>(
    game: &C,
    arithmetic: A,
    watch: &Watch,
) -> Result<Odds<C::Outcome, A>, Error> {
    let sums = in_enough_digits(&mut ToTheEnd(Graph::new(game)), arithmetic, watch)?;
    Ok(Odds::new(arithmetic, sums))
}

/// [`odds`] for a game that is broken off after so many turns. It need not be sure to end.
///
/// # Errors
///
/// As for [`odds`].
pub fn within<C: Chain, A: Arithmetic>(
    game: &C,
    turns: u64,
    arithmetic: A,
    watch: &Watch,
) -> Result<Odds<C::Outcome, A>, Error> {
    let mut pass = ByTurn(Graph::new(game), Length::Within(turns));
    Ok(Odds::new(
        arithmetic,
        in_enough_digits(&mut pass, arithmetic, watch)?,
    ))
}

/// The chance of each outcome on each turn.
///
/// # Errors
///
/// As for [`odds`], and if the table has too many rows.
pub fn turns<C: Chain, A: Arithmetic>(
    game: &C,
    arithmetic: A,
    watch: &Watch,
) -> Result<Turns<C::Outcome, A>, Error> {
    let mut pass = ByTurn(Graph::new(game), Length::UntilNegligible);
    if !A::IS_FLOATING {
        // Only floating numbers can tell where to cut the table.
        let rows = in_enough_digits(&mut pass, Floating, watch)?.len();
        pass.1 = Length::Rows(rows as u64);
    }
    Turns::new(arithmetic, in_enough_digits(&mut pass, arithmetic, watch)?)
}

/// [`turns`] for a game that is broken off after so many turns. It need not be sure to end.
///
/// # Errors
///
/// As for [`turns`].
pub fn turns_within<C: Chain, A: Arithmetic>(
    game: &C,
    turns: u64,
    arithmetic: A,
    watch: &Watch,
) -> Result<Turns<C::Outcome, A>, Error> {
    let mut pass = ByTurn(Graph::new(game), Length::Rows(turns.saturating_add(1)));
    Turns::new(arithmetic, in_enough_digits(&mut pass, arithmetic, watch)?)
}

/// A pass over a chain, which gives one set of sums or one for each turn.
trait Pass<O> {
    fn run<F: Field>(&mut self, field: F, meter: Meter) -> Result<Vec<Sums<O, F::Number>>, Stop>;
}

/// Runs a pass, and starts again with 106 bits if its floating roundings pile up.
fn in_enough_digits<O, A: Arithmetic>(
    pass: &mut impl Pass<O>,
    arithmetic: A,
    watch: &Watch,
) -> Result<Vec<Sums<O, A::Number>>, Error> {
    watch.announce("chain");
    match pass.run(arithmetic, Meter::new(watch, A::IS_FLOATING)) {
        Err(Stop::TooManyRoundings) if A::IS_FLOATING => {
            watch.announce("chain with 106 bits");
            let sums = pass.run(Quads, Meter::new(watch, false))?;
            let narrow = |sums: Sums<_, _>| sums.map(|sum| arithmetic.from_real(Into::into(sum)));
            Ok(sums.into_iter().filter_map(narrow).collect())
        }
        sums => Ok(sums?),
    }
}

struct ToTheEnd<'a, C: Chain>(Graph<'a, C>);

impl<C: Chain> Pass<C::Outcome> for ToTheEnd<'_, C> {
    fn run<F: Field>(
        &mut self,
        field: F,
        mut meter: Meter,
    ) -> Result<Vec<Sums<C::Outcome, F::Number>>, Stop> {
        let game = self.0.game;
        let (starts, opening_turns) = opening::play_out(game, field, &mut meter)?;
        let mut sums = match game.rank(&game.start()) {
            Some(_) => ranked::solve(game, starts, field, &mut meter)?,
            None => visits::solve(&mut self.0, starts, field, &mut meter)?,
        };
        sums.turns += &opening_turns;
        Ok(vec![sums])
    }
}

struct ByTurn<'a, C: Chain>(Graph<'a, C>, Length);

impl<C: Chain> Pass<C::Outcome> for ByTurn<'_, C> {
    fn run<F: Field>(
        &mut self,
        field: F,
        mut meter: Meter,
    ) -> Result<Vec<Sums<C::Outcome, F::Number>>, Stop> {
        by_turn::play(&mut self.0, self.1, field, &mut meter)
    }
}

struct Renamed<'a, C: ?Sized, R>(&'a C, R);

impl<C: Chain + ?Sized, O: Clone + Ord + Hash, R: Fn(C::Outcome) -> O> Chain for Renamed<'_, C, R> {
    type State = C::State;
    type Outcome = O;

    fn start(&self) -> C::State {
        self.0.start()
    }

    fn outcome(&self, state: &C::State) -> Option<O> {
        self.0.outcome(state).map(&self.1)
    }

    fn moves(&self, state: &C::State, moves: &mut Moves<C::State>) {
        self.0.moves(state, moves);
    }

    fn rank(&self, state: &C::State) -> Option<u64> {
        self.0.rank(state)
    }

    fn opening(&self) -> Option<Opening<'_, C::State>> {
        self.0.opening()
    }
}
