//! Games as absorbing Markov chains: a start, weighted moves from each state, and outcomes.
//!
//! Let v be the mean number of visits to each state. Then an outcome's chance is
//! Σ v · P(state → outcome) and the mean number of turns is Σ v, so one forward pass gives both.
//! Nothing is ever subtracted, so the smallest chances keep their digits.
//!
//! The crate's front page has an example.

// `numbering` turns the game's states into numbers, and nothing after it sees the game's types.
// So the solver is compiled once for each kind of number, however many games a program has.
mod answer;
mod by_turn;
mod components;
mod eliminate;
mod flow;
mod graph;
mod layers;
mod meter;
mod moves;
mod numbering;
mod opening;
mod solve;
mod visits;

use std::hash::Hash;

pub use self::{
    answer::{Odds, Sums, Turn, Turns},
    moves::Moves,
    opening::Opening,
};
use self::{by_turn::Length, numbering::Numbering};
use crate::{Arithmetic, Error, Watch};

/// The rules of a game.
pub trait Chain {
    /// All that matters of the game so far. States that can repeat are solved in ascending order,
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
    let mut states = Numbering::new(game, true);
    let sums = solve::odds(&mut states, None, arithmetic, watch)?;
    Ok(Odds::new(arithmetic, sums, states.outcomes()))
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
    let mut states = Numbering::new(game, false);
    let sums = solve::odds(&mut states, Some(Length::Within(turns)), arithmetic, watch)?;
    Ok(Odds::new(arithmetic, sums, states.outcomes()))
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
    let mut states = Numbering::new(game, false);
    let rows = solve::table(&mut states, Length::UntilNegligible, arithmetic, watch)?;
    Ok(Turns::new(arithmetic, rows)?.named(states.outcomes()))
}

/// [`turns`] in working numbers, from turn 0, for a crate that computes more from them.
///
/// # Errors
///
/// As for [`turns`].
#[expect(clippy::type_complexity)]
pub fn sums_by_turn<C: Chain, A: Arithmetic>(
    game: &C,
    arithmetic: A,
    watch: &Watch,
) -> Result<Vec<Sums<C::Outcome, A::Number>>, Error> {
    let mut states = Numbering::new(game, false);
    let rows = solve::table(&mut states, Length::UntilNegligible, arithmetic, watch)?;
    Ok(rows
        .into_iter()
        .map(|row| row.named(states.outcomes()))
        .collect())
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
    let (mut states, length) = (
        Numbering::new(game, false),
        Length::Rows(turns.saturating_add(1)),
    );
    let rows = solve::table(&mut states, length, arithmetic, watch)?;
    Ok(Turns::new(arithmetic, rows)?.named(states.outcomes()))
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
