//! The game as it is stated. The chain solver answers from these rules alone, and every other
//! method in this crate is a shortcut to the same answers.

use oddsmith_core::{
    Arithmetic, Error,
    chain::{self, Chain, Moves},
    number::Semiring,
};

use crate::Game;

/// Where a player stands, during a game or after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Hand {
    /// The sum of the draws so far.
    Total(u64),
    /// A face that busts was drawn.
    Bust,
}

impl Chain for Game {
    type State = Hand;
    type Outcome = Hand;

    fn start(&self) -> Hand {
        Hand::Total(0)
    }

    fn outcome(&self, &hand: &Hand) -> Option<Hand> {
        match hand {
            Hand::Total(total) if total < self.stop() => None,
            _ => Some(hand),
        }
    }

    fn moves(&self, hand: &Hand, moves: &mut Moves<Hand>) {
        let &Hand::Total(total) = hand else { return };
        for (face, weight) in self.draw().faces() {
            match self.busts().binary_search(&face) {
                Ok(_) => moves.add(weight, Hand::Bust),
                Err(_) => moves.add(weight, Hand::Total(total + face.unsigned_abs())),
            };
        }
    }

    /// A total never falls.
    fn rank(&self, hand: &Hand) -> Option<u64> {
        match *hand {
            Hand::Total(total) => Some(total),
            Hand::Bust => Some(u64::MAX),
        }
    }
}

/// How a game ends, in full.
pub(crate) struct Finals<N> {
    /// The possible totals, ascending, with their chances.
    pub(crate) totals: Vec<(u64, N)>,
    pub(crate) bust: N,
    pub(crate) turns: N,
}

impl Game {
    pub(crate) fn by_chain<A: Arithmetic>(
        &self,
        arithmetic: A,
    ) -> Result<Finals<A::Number>, Error> {
        let odds = chain::odds(self, arithmetic, &self.watch)?;
        let mut finals = Finals {
            totals: Vec::new(),
            bust: A::Number::zero(),
            turns: odds.sums().turns.clone(),
        };
        for (hand, chance) in odds.sums().outcomes.iter().cloned() {
            match hand {
                Hand::Total(total) => finals.totals.push((total, chance)),
                Hand::Bust => finals.bust = chance,
            }
        }
        Ok(finals)
    }
}
