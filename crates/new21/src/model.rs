//! The game as it is stated. The chain solver answers from these rules alone, and every other
//! method in this crate is a shortcut to the same answers.

use oddsmith_core::chain::{Chain, Moves};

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
